#include "bindings.hpp"
#include "cards/suit_symmetry.hpp"
#include "casino/counting.hpp"
#include "casino/draws.hpp"

namespace pokereval::bindings {
namespace {

py::tuple list_suit_classes(int size) {
  const SuitClasses classes = suit_classes(size);
  const py::ssize_t count = std::ssize(classes.copies);
  return py::make_tuple(Array<Card>({count, py::ssize_t{size}}, classes.cards.data()),
                        Array<std::uint8_t>(count, classes.copies.data()));
}

Array<std::int32_t> count_weaker_hands(const Array<Card>& hands, const Array<Strength>& limits,
                                       py::handle progress) {
  Array<std::int32_t> counts({limits.size(), py::ssize_t{kNaturalCards}});
  without_gil([&, out = writable(counts)] {
    casino::count_weaker_hands(readable(hands), readable(limits), out, python_job(1, progress));
  });
  return counts;
}

Array<std::uint32_t> find_patterns(const Array<Card>& rows) {
  Array<std::uint32_t> patterns(rows.size() / 7);
  without_gil([&, out = writable(patterns)] { casino::find_patterns(readable(rows), out); });
  return patterns;
}

py::tuple count_patterns(const std::vector<Card>& deck, py::handle progress) {
  const auto found =
      without_gil([&] { return casino::count_patterns(deck, python_job(1, progress)); });
  const py::ssize_t count = std::ssize(found.counts);
  return py::make_tuple(Array<std::uint32_t>(count, found.counts.data()),
                        Array<Card>({count, py::ssize_t{7}}, found.examples.front().data()));
}

using casino::Draws;

Draws count_draws(CardSet deck, CardSet wild, const Array<std::uint8_t>& lines) {
  const py::none silent;
  return without_gil([&] { return Draws(deck, wild, readable(lines), python_job(1, silent)); });
}

Array<std::uint32_t> count_holds(const Draws& draws, const std::vector<Card>& hand) {
  Array<std::uint32_t> counts({Draws::kHolds, Draws::kLines});
  draws.count(hand, writable(counts));
  return counts;
}

Array<std::uint8_t> choose_holds(const Draws& draws, const Array<Card>& hands,
                                 const std::vector<std::uint64_t>& pays,
                                 const std::vector<std::uint64_t>& weights, py::handle progress) {
  Array<std::uint8_t> holds(hands.size() / 5);
  without_gil([&, out = writable(holds)] {
    draws.choose(readable(hands), pays, weights, out, python_job(1, progress));
  });
  return holds;
}

Array<std::uint64_t> add_up_draws(const Draws& draws, const Array<Card>& hands,
                                  const Array<std::uint8_t>& holds,
                                  const Array<std::uint8_t>& copies) {
  const py::none silent;
  Array<std::uint64_t> totals({6, Draws::kLines});
  without_gil([&, out = writable(totals)] {
    std::ranges::fill(out, 0);
    draws.add_up(readable(hands), readable(holds), readable(copies), out, python_job(1, silent));
  });
  return totals;
}

}  // namespace

void bind_casino(py::module_& module) {
  module.def("suit_classes", list_suit_classes);
  module.def("count_weaker_hands", count_weaker_hands);
  module.def("find_patterns", find_patterns);
  module.def("count_patterns", count_patterns);
  py::class_<Draws>(module, "Draws")
      .def(py::init(&count_draws))
      .def("count", count_holds)
      .def("choose", choose_holds)
      .def("add_up", add_up_draws);
}

}  // namespace pokereval::bindings
