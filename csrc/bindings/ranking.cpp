#include "bindings.hpp"
#include "pokereval/batch.hpp"
#include "pokereval/census.hpp"
#include "pokereval/random.hpp"

namespace pokereval::bindings {
namespace {

// Returns the strengths, and the first refused row or else the number of rows.
py::tuple rank_array(const py::capsule& capsule, const py::array& hands, const py::array& boards,
                     int use, int threads, py::handle progress) {
  const Ranking& ranking = ranking_in(capsule);
  const CardMatrix matrix = card_matrix(hands), shared = card_matrix(boards);
  Array<Strength> strengths(static_cast<py::ssize_t>(matrix.rows));
  const std::size_t refused = without_gil([&, out = strengths.mutable_data()] {
    return evaluate_with_boards(ranking, matrix, shared, use, out, python_job(threads, progress));
  });
  return py::make_tuple(strengths, refused);
}

Array<Card> random_hands(const std::vector<Card>& deck, std::size_t count, std::size_t width,
                         std::uint64_t seed, int threads) {
  Array<Card> hands({count, width});
  Card* rows = hands.mutable_data();
  without_gil([&] { deal_rows(deck, seed, rows, count, width, python_job(threads, Py_None)); });
  return hands;
}

std::vector<std::uint64_t> count_hands(const py::capsule& capsule, const std::vector<Card>& deck,
                                       int size, int threads, py::handle progress) {
  const Ranking& ranking = ranking_in(capsule);
  return without_gil([&] { return census(ranking, deck, size, python_job(threads, progress)); });
}

}  // namespace

void bind_ranking(py::module_& module) {
  module.def("evaluate_many", rank_array);
  module.def("census", count_hands);
  module.def("random_hands", random_hands);
  module.def("usable_kernels", usable_kernels);
  module.def("active_kernel", active_kernel);
  module.def("set_kernel", set_kernel);
}

}  // namespace pokereval::bindings
