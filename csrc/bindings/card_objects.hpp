// Reads cards from Python objects for the one-hand call, with no reference counting and no Python
// code run. It knows only the commonest spellings. All else, errors included, is left unread for
// the Python parser.
#pragma once

#include <Python.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "free_threading.hpp"
#include "number_objects.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval::bindings {

class CardReader {
 public:
  // Appends the cards. Returns false if it could not read them all.
  bool read(PyObject* cards) {
    if (PyList_CheckExact(cards) || PyTuple_CheckExact(cards)) {
      const ListLock lock(cards);
      return read_items({PySequence_Fast_ITEMS(cards), static_cast<std::size_t>(Py_SIZE(cards))});
    }
    if (PyUnicode_CheckExact(cards)) return read_text(cards);
    if (PyBytes_CheckExact(cards)) {
      return read_ids<std::uint8_t>(PyBytes_AS_STRING(cards), PyBytes_GET_SIZE(cards), 1);
    }
    const NumpyArray* row = NumpyArray::from(cards);
    if (row == nullptr || row->dimensions != 1 || row->integer_size() == 0) return false;
    return with_unsigned(row->integer_size(), [&](auto zero) {
      return read_ids<decltype(zero)>(row->data, row->shape[0], row->strides[0]);
    });
  }

  std::span<const Card> cards() const { return {ids_.data(), size_}; }

 private:
  static constexpr Py_ssize_t kLongestText = 256;

  // What each character adds to a card's id. Any other makes the id too large.
  static constexpr std::array<std::uint8_t, 128> parts(std::string_view letters, int step) {
    std::array<std::uint8_t, 128> table{};
    table.fill(kCardIds);
    for (std::size_t i = 0; i < letters.size(); ++i) {
      table[letters[i]] = table[letters[i] | ' '] = static_cast<std::uint8_t>(step * i);
    }
    return table;
  }

  bool read_items(std::span<PyObject* const> items) {
    for (PyObject* item : items) {
      if (!(PyUnicode_CheckExact(item) ? read_text(item) : append(small_value(item)))) return false;
    }
    return true;
  }

  template <typename Unsigned>
  bool read_ids(const char* item, Py_ssize_t count, Py_ssize_t stride) {
    if (static_cast<std::size_t>(count) > ids_.size() - size_) return false;
    Card* next = ids_.data() + size_;
    for (Py_ssize_t i = 0; i < count; ++i) {
      const std::uint64_t id = number_at<Unsigned>(item + i * stride);
      if (id >= kCardIds) return false;
      next[i] = static_cast<Card>(id);
    }
    size_ += count;
    return true;
  }

  bool read_text(PyObject* text) {
    if (PyUnicode_IS_COMPACT_ASCII(text)) [[likely]]
      return read_letters(PyUnicode_1BYTE_DATA(text), PyUnicode_GET_LENGTH(text));
    return PyUnicode_IS_COMPACT(text) && PyUnicode_KIND(text) == PyUnicode_2BYTE_KIND &&
           read_symbols({PyUnicode_2BYTE_DATA(text), std::size_t(PyUnicode_GET_LENGTH(text))});
  }

  // Spells the suit symbols as letters, and drops the selector that makes one an emoji.
  bool read_symbols(std::span<const Py_UCS2> text) {
    constexpr Py_UCS2 kFirstSymbol = 0x2660, kEmojiSelector = 0xFE0F;
    constexpr std::string_view kSuitOfSymbol = "shdcshdc";
    if (std::ssize(text) > kLongestText) return false;
    std::array<Py_UCS1, kLongestText + 1> letters;
    Py_ssize_t length = 0;
    for (Py_UCS2 character : text) {
      const auto symbol = static_cast<std::size_t>(character - kFirstSymbol);
      if (character == kEmojiSelector) continue;
      if (symbol < kSuitOfSymbol.size()) character = kSuitOfSymbol[symbol];
      if (character > 127) return false;
      letters[length++] = static_cast<Py_UCS1>(character);
    }
    letters[length] = 0;
    return read_letters(letters.data(), length);
  }

  // The letters are ASCII and end in a NUL, so there is always another to look at.
  bool read_letters(const Py_UCS1* letters, Py_ssize_t length) {
    static constexpr auto kRankPart = parts("23456789TJQKA", 4), kSuitPart = parts("CDHS", 1);
    if (length > kLongestText) return false;
    for (Py_ssize_t at = 0; at < length; ++at) {
      Py_UCS1 rank = letters[at];
      if (rank == ' ' || rank == ',') continue;
      if (rank == '1' && letters[at + 1] == '0') {
        rank = 'T';
        ++at;
      }
      const Py_UCS1 suit = letters[++at];
      if (append(kRankPart[rank] + kSuitPart[suit])) continue;
      if ((rank | ' ') != 'j' || (suit | ' ') != 'k' || !append(next_joker())) return false;
    }
    return true;
  }

  // A second joker takes the second id, so that a deck's cards stay distinct.
  Card next_joker() const { return std::ranges::count(cards(), kJoker) == 0 ? kJoker : kJoker + 1; }

  bool append(std::uint64_t id) {
    if (id >= kCardIds || size_ == ids_.size()) return false;
    ids_[size_++] = static_cast<Card>(id);
    return true;
  }

  std::array<Card, kCardIds> ids_;
  std::size_t size_ = 0;
};

// The strength of these arguments of evaluate(), or kRefused. `board` may be null.
Py_NO_INLINE inline Strength strength_of(const Ranking& ranking, PyObject* cards, PyObject* board,
                                         PyObject* use) {
  CardReader reader;
  if (!reader.read(cards)) return kRefused;
  const std::size_t held = reader.cards().size();
  if (board != nullptr && !reader.read(board)) return kRefused;
  const std::span<const Card> all = reader.cards();
  if (use == Py_None) return ranking.evaluate(all);
  const std::uint64_t used = small_value(use);
  if (used > 5) return kRefused;
  return ranking.evaluate_using(all.first(held), all.subspan(held), static_cast<int>(used));
}

// Ranks the seven ids that `id_at` gives, with the loops unrolled.
template <typename IdAt>
Strength strength_of_ids(const Ranking& ranking, const IdAt& id_at) {
  std::array<Card, 7> ids;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::uint64_t id = id_at(static_cast<Py_ssize_t>(i));
    if (id >= kCardIds) return kRefused;
    ids[i] = static_cast<Card>(id);
  }
  return ranking.evaluate(ids);
}

// Kept out of line, like strength_of, so that the call on a list has few registers to save.
Py_NO_INLINE inline Strength strength_of_numpy_seven(const Ranking& ranking, PyObject* cards) {
  const NumpyArray* row = NumpyArray::from(cards);
  if (row == nullptr || row->dimensions != 1 || row->shape[0] != 7 || row->integer_size() == 0)
    return kRefused;
  return with_unsigned(row->integer_size(), [&](auto zero) {
    return strength_of_ids(ranking, [&](Py_ssize_t i) {
      return number_at<decltype(zero)>(row->data + i * row->strides[0]);
    });
  });
}

// The same as strength_of for the commonest calls of all: seven ints in a list or in a NumPy row.
inline Strength strength_of_seven(const Ranking& ranking, PyObject* cards) {
  if (!PyList_CheckExact(cards)) [[unlikely]]
    return strength_of_numpy_seven(ranking, cards);
  const ListLock lock(cards);
  PyObject* const* items = reinterpret_cast<PyListObject*>(cards)->ob_item;
  if (PyList_GET_SIZE(cards) != 7 || !is_int(items[0])) return kRefused;
  return strength_of_ids(ranking, [&](Py_ssize_t i) {
    return Py_TYPE(items[i]) == Py_TYPE(items[0]) ? small_int(items[i]) : kNotSmall;
  });
}

}  // namespace pokereval::bindings
