#include "bindings.hpp"
#include "equity/sampling/range_dealer.hpp"

namespace pokereval::bindings {
namespace {

using equity::RangeDealer;

RangeDealer make_dealer(const std::vector<Array<double>>& weights) {
  std::vector<std::span<const double>> ranges(weights.size());
  for (std::size_t i = 0; i < ranges.size(); ++i) ranges[i] = readable(weights[i]);
  return without_gil([&] { return RangeDealer(ranges); });
}

}  // namespace

void bind_dealing(py::module_& module) {
  py::class_<RangeDealer>(module, "RangeDealer")
      .def(py::init(&make_dealer))
      .def("deal", &RangeDealer::deal, py::call_guard<py::gil_scoped_release>());
}

}  // namespace pokereval::bindings
