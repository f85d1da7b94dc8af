#include "bindings.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace pokereval::bindings;
  bind_batch(module);
  bind_casino(module);
  bind_census(module);
  bind_equity(module);
  bind_solver(module);
}
