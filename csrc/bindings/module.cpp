#include "bindings.hpp"

PYBIND11_MODULE(_core, module, pybind11::mod_gil_not_used()) {
  using namespace pokereval::bindings;
  bind_casino(module);
  bind_classes(module);
  bind_dealing(module);
  bind_listed_rows(module);
  bind_ranking(module);
  bind_equity(module);
  bind_postflop(module);
  bind_preflop(module);
  bind_solver(module);
  bind_tournament(module);
}
