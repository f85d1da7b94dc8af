#include "bindings.hpp"
#include "solver/tournament/icm.hpp"

namespace pokereval::bindings {
namespace {

using tournament::Stacks;

Stacks stacks_in(const Array<double>& chips) {
  return {readable(chips), static_cast<std::size_t>(chips.shape(chips.ndim() - 1))};
}

Array<double> shaped_like(const Array<double>& chips) {
  return Array<double>(std::vector<py::ssize_t>(chips.shape(), chips.shape() + chips.ndim()));
}

// None if the input is unsound or too large.
py::object icm(const Array<double>& chips, const Array<double>& payouts, int threads,
               py::handle progress) {
  const Stacks stacks = stacks_in(chips);
  const auto prizes = readable(payouts);
  Array<double> values = shaped_like(chips);
  const bool done = without_gil([&, out = writable(values)] {
    if (!is_sound(stacks, prizes) || count_sets(stacks, prizes) > tournament::kMostSets)
      return false;
    tournament::icm(stacks, prizes, out, python_job(threads, progress));
    return true;
  });
  return done ? py::object(values) : py::none();
}

py::tuple sample_icm(const Array<double>& chips, const Array<double>& payouts,
                     std::uint64_t samples, std::uint64_t seed, int threads, py::handle progress) {
  const Stacks stacks = stacks_in(chips);
  const auto prizes = readable(payouts);
  if (!is_sound(stacks, prizes)) throw py::value_error("a stack or a prize is out of range");
  Array<double> values = shaped_like(chips), errors = shaped_like(chips);
  without_gil([&, means = writable(values), spreads = writable(errors)] {
    tournament::sample_icm(stacks, prizes, samples, seed, means, spreads,
                           python_job(threads, progress));
  });
  return py::make_tuple(values, errors);
}

std::size_t count_icm_sets(std::size_t players, const std::vector<double>& payouts) {
  const std::vector<double> chips(players, 1);
  return count_sets(Stacks{chips, players}, payouts);
}

}  // namespace

void bind_tournament(py::module_& module) {
  module.def("icm", icm);
  module.def("sample_icm", sample_icm);
  module.def("count_icm_sets", count_icm_sets);
  module.attr("MOST_ICM_SETS") = tournament::kMostSets;
}

}  // namespace pokereval::bindings
