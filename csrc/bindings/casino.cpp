#include "bindings.hpp"
#include "cards/suit_symmetry.hpp"
#include "casino/counting.hpp"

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

}  // namespace

void bind_casino(py::module_& module) {
  module.def("suit_classes", list_suit_classes);
  module.def("count_weaker_hands", count_weaker_hands);
  module.def("find_patterns", find_patterns);
  module.def("count_patterns", count_patterns);
}

}  // namespace pokereval::bindings
