#include "pokereval/census.hpp"

#include "bindings.hpp"

namespace pokereval::bindings {

void bind_census(py::module_& module) {
  module.def("census", [](const py::capsule& capsule, int size, int threads, py::handle progress) {
    const Ranking& ranking = ranking_in(capsule);
    return without_gil([&] { return census(ranking, size, python_job(threads, progress)); });
  });
}

}  // namespace pokereval::bindings
