#include "bindings.hpp"
#include "solver/tournament/icm.hpp"
#include "solver/tournament/preflop.hpp"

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

Array<std::uint32_t> preflop_wins(int threads, py::handle progress) {
  using tournament::kStartingHands;
  const auto wins =
      without_gil([&] { return tournament::count_preflop_wins(python_job(threads, progress)); });
  return Array<std::uint32_t>({kStartingHands, kStartingHands}, wins.data());
}

}  // namespace

void bind_tournament(py::module_& module) {
  module.def("icm", icm);
  module.def("sample_icm", sample_icm);
  module.def("preflop_wins", preflop_wins);
}

}  // namespace pokereval::bindings
