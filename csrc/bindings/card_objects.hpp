// Reads cards from Python objects for the one-hand call, with no reference counting and no Python
// code run. It knows only the commonest spellings. All else, errors included, is left unread for
// the Python parser.
#pragma once

#include <Python.h>

#include <array>
#include <string_view>

#include "pokereval/ranking.hpp"

namespace pokereval::bindings {

// The value of an int. A negative or very large one gives some other number above 255.
inline std::size_t small_value(PyObject* number) {
  auto* whole = reinterpret_cast<PyLongObject*>(number);
#if PY_VERSION_HEX >= 0x030C0000
  return PyUnstable_Long_IsCompact(whole) ? PyUnstable_Long_CompactValue(whole) : 256;
#else
  const auto digits = static_cast<std::size_t>(Py_SIZE(number));
  return digits <= 1 ? digits * whole->ob_digit[0] : 256;
#endif
}

inline bool is_int(PyObject* object) { return PyLong_Check(object) && !PyBool_Check(object); }

class CardReader {
 public:
  // Appends the cards. Returns false if it could not read them all.
  bool read(PyObject* cards) {
    if (!PyList_CheckExact(cards) && !PyTuple_CheckExact(cards)) return read_text(cards);
    for (PyObject* item : std::span(PySequence_Fast_ITEMS(cards), Py_SIZE(cards))) {
      if (!(is_int(item) ? append(small_value(item)) : read_text(item))) return false;
    }
    return true;
  }

  std::span<const Card> cards() const { return {ids_.data(), size_}; }

 private:
  // What each character adds to a card's id. Any other makes the id too large.
  static constexpr std::array<std::uint8_t, 128> parts(std::string_view letters, int step) {
    std::array<std::uint8_t, 128> table{};
    table.fill(kCardIds);
    for (std::size_t i = 0; i < letters.size(); ++i) {
      table[letters[i]] = table[letters[i] | ' '] = static_cast<std::uint8_t>(step * i);
    }
    return table;
  }

  bool read_text(PyObject* text) {
    static constexpr auto kRankPart = parts("23456789TJQKA", 4), kSuitPart = parts("CDHS", 1);
    if (!PyUnicode_CheckExact(text) || !PyUnicode_IS_COMPACT_ASCII(text)) return false;
    const Py_UCS1* letters = PyUnicode_1BYTE_DATA(text);
    const Py_ssize_t length = PyUnicode_GET_LENGTH(text);
    if (length > 4 * std::ssize(ids_)) return false;
    for (Py_ssize_t at = 0; at < length; ++at) {
      if (letters[at] == ' ') continue;
      // The text ends in a NUL, so there is always a second character.
      if (!append(kRankPart[letters[at]] + kSuitPart[letters[at + 1]])) return false;
      ++at;
    }
    return true;
  }

  bool append(std::size_t id) {
    if (id >= kCardIds || size_ == ids_.size()) return false;
    ids_[size_++] = static_cast<Card>(id);
    return true;
  }

  std::array<Card, std::size_t{2} * kMaxChoice> ids_;
  std::size_t size_ = 0;
};

// The strength of these arguments of evaluate(), or kRefused.
inline Strength strength_of(const Ranking& ranking, PyObject* cards, PyObject* board,
                            PyObject* use) {
  CardReader reader;
  if (!reader.read(cards)) return kRefused;
  const std::size_t held = reader.cards().size();
  if (!reader.read(board)) return kRefused;
  const std::span<const Card> all = reader.cards();
  if (use == Py_None) return ranking.evaluate(all);
  if (!is_int(use) || small_value(use) > 5) return kRefused;
  return ranking.evaluate_using(all.first(held), all.subspan(held),
                                static_cast<int>(small_value(use)));
}

// The same for the commonest call of all, a list of seven ints, with the loop unrolled.
inline Strength strength_of_seven(const Ranking& ranking, PyObject* cards) {
  if (!PyList_CheckExact(cards) || PyList_GET_SIZE(cards) != 7) return kRefused;
  PyObject* const* items = reinterpret_cast<PyListObject*>(cards)->ob_item;
  if (!is_int(items[0])) return kRefused;
  std::array<Card, 7> ids;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (Py_TYPE(items[i]) != Py_TYPE(items[0])) return kRefused;
    const std::size_t id = small_value(items[i]);
    if (id >= kCardIds) return kRefused;
    ids[i] = static_cast<Card>(id);
  }
  return ranking.evaluate(ids);
}

}  // namespace pokereval::bindings
