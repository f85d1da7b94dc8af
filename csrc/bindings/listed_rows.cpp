// Rows of cards in Python lists. A row that CardReader does not know goes to a Python function,
// which reads it or words the error. Each row is used before the next is asked for, since a
// generator may yield one list again and again.
#include "bindings.hpp"
#include "card_objects.hpp"
#include "kernels/ranking/staging.hpp"

namespace pokereval::bindings {
namespace {

// Ranks hands from `first_row` on, until they end or `out` is full. Returns how many.
std::size_t evaluate_listed(const py::capsule& capsule, const py::iterator& hands,
                            const py::array& boards, std::size_t first_row, int use,
                            const py::function& rank_slowly, Array<Strength> out) {
  const Ranking& ranking = ranking_in(capsule);
  const CardMatrix matrix = card_matrix(boards);
  const std::span<Strength> strengths = writable(out);
  std::vector<Card> board(matrix.width);
  for (std::size_t count = 0; count < strengths.size(); ++count) {
    const auto hand = py::reinterpret_steal<py::object>(PyIter_Next(hands.ptr()));
    if (!hand && PyErr_Occurred() != nullptr) throw py::error_already_set();
    if (!hand) return count;
    const std::size_t row = first_row + count;
    if (row >= matrix.rows) throw py::value_error("there are more hands than boards");
    if (count == 0 || matrix.row_stride != 0) matrix.copy_rows(row, 1, board.data(), board.size());
    CardReader reader;
    const Strength strength =
        reader.read(hand.ptr()) ? rank_with_board(ranking, reader.cards(), board, use) : kRefused;
    strengths[count] = strength != kRefused ? strength : rank_slowly(row, hand).cast<Strength>();
  }
  return strengths.size();
}

// Appends a list of ids that may be padded. Returns false, and appends nothing, for anything else.
bool append_padded(PyObject* row, std::vector<Card>& cards) {
  if (!PyList_CheckExact(row) && !PyTuple_CheckExact(row)) return false;
  const ListLock lock(row);
  const std::span items(PySequence_Fast_ITEMS(row), Py_SIZE(row));
  const auto is_place = [](PyObject* item) {
    return is_int(item) && (small_int(item) < kCardIds || small_int(item) == kNoCard);
  };
  if (items.size() > kCardIds || !std::ranges::all_of(items, is_place)) return false;
  for (PyObject* item : items) cards.push_back(static_cast<Card>(small_int(item)));
  return true;
}

// The rows as a matrix, with the shorter ones padded.
Array<Card> pad_rows(const py::iterable& rows, const py::function& read_slowly) {
  constexpr std::size_t kRowsBetweenSignals = 1 << 16;
  std::vector<Card> cards;
  std::vector<std::uint16_t> sizes;
  for (py::handle row : rows) {
    const std::size_t before = cards.size();
    if (CardReader reader; reader.read(row.ptr())) {
      cards.insert(cards.end(), reader.cards().begin(), reader.cards().end());
    } else if (!append_padded(row.ptr(), cards)) {
      const auto read = read_slowly(sizes.size(), row).cast<std::vector<Card>>();
      cards.insert(cards.end(), read.begin(), read.end());
    }
    sizes.push_back(static_cast<std::uint16_t>(cards.size() - before));
    if (sizes.size() % kRowsBetweenSignals == 0 && PyErr_CheckSignals() != 0)
      throw py::error_already_set();
  }
  const std::size_t width = sizes.empty() ? 0 : std::ranges::max(sizes);
  Array<Card> padded({sizes.size(), width});
  const Card* from = cards.data();
  Card* to = padded.mutable_data();
  for (std::size_t size : sizes) {
    to = std::fill_n(std::copy_n(from, size, to), width - size, kNoCard);
    from += size;
  }
  return padded;
}

}  // namespace

void bind_listed_rows(py::module_& module) {
  module.def("evaluate_listed", evaluate_listed);
  module.def("pad_rows", pad_rows);
}

}  // namespace pokereval::bindings
