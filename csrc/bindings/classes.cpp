#include "bindings.hpp"
#include "card_objects.hpp"
#include "classes/classify.hpp"

namespace pokereval::bindings {
namespace {

using namespace classes;

// Reads text, a list or an array into the start of `places`. Returns false if it cannot.
bool read_cards(py::handle given, std::span<Card> places) {
  auto cards = py::reinterpret_borrow<py::object>(given);
  if (py::isinstance<py::array>(cards)) {
    const auto array = py::reinterpret_borrow<py::array>(cards);
    const char kind = array.dtype().kind();
    if (array.ndim() != 1 || array.size() > std::ssize(places)) return false;
    if (kind != 'i' && kind != 'u') return false;
    cards = array.attr("tolist")();
  }
  if (PyList_CheckExact(cards.ptr()) && py::len(cards) <= places.size()) {
    py::list dealt;
    for (const py::handle item : py::reinterpret_borrow<py::list>(cards)) {
      if (!is_int(item.ptr()) || small_value(item.ptr()) != kNoCard) dealt.append(item);
    }
    cards = dealt;
  }
  CardReader reader;
  if (!reader.read(cards.ptr()) || reader.cards().size() > places.size()) return false;
  std::ranges::copy(reader.cards(), places.begin());
  return true;
}

// The made hand, the draws and the outs as bytes. None leaves the cards to the Python parser.
py::object classify_one(py::handle hand, py::handle board) {
  Row row;
  row.fill(kNoCard);
  const std::span<Card> places(row);
  if (!read_cards(hand, places.first(kHole)) || !read_cards(board, places.subspan(kHole))) {
    return py::none();
  }
  const std::optional<HandClass> found = classify(row);
  if (!found) return py::none();
  const std::vector<Card> outs = cards_in(found->outs);
  return py::make_tuple(static_cast<int>(found->made), found->draws,
                        py::bytes(std::string(outs.begin(), outs.end())));
}

// Fills the three rows of `out`. Returns the first refused row, or else the number of rows.
std::size_t classify_array(const py::array& hands, const py::array& boards, Array<std::uint8_t> out,
                           int threads, py::handle progress) {
  const CardMatrix held = card_matrix(hands), shown = card_matrix(boards);
  if (writable(out).size() != 3 * held.rows) throw py::value_error("out has the wrong size");
  std::uint8_t* made = out.mutable_data();
  const RowClasses columns{made, made + held.rows, made + 2 * held.rows};
  return without_gil(
      [&] { return classify_many(held, shown, columns, python_job(threads, progress)); });
}

}  // namespace

void bind_classes(py::module_& module) {
  module.def("classify", classify_one);
  module.def("classify_many", classify_array);
}

}  // namespace pokereval::bindings
