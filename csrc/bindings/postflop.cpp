#include "bindings.hpp"
#include "solver/postflop/solver.hpp"

namespace pokereval::bindings {
namespace {

using postflop::Solver;

using LockFields = std::tuple<std::uint32_t, std::vector<Card>, Array<float>>;

// `links` has (kind, first child, children) for each node, and `payoffs` has a cfr::Payoff for
// each node and player.
std::unique_ptr<postflop::Game> make_postflop_game(
    const py::capsule& capsule, const std::vector<Card>& board, const Array<double>& first,
    const Array<double>& second, const Array<std::uint32_t>& links, const Array<float>& payoffs,
    const std::vector<LockFields>& given_locks, bool use_symmetry) {
  if (2 * links.size() != payoffs.size()) throw py::value_error("each node has its payoffs");
  std::vector<postflop::GivenNode> nodes;
  for (py::ssize_t at = 0; at + 2 < links.size(); at += 3) {
    const std::uint32_t* link = links.data() + at;
    const auto payoff = [first = payoffs.data() + 2 * at](std::size_t player) {
      return cfr::Payoff{first[3 * player], first[3 * player + 1], first[3 * player + 2]};
    };
    nodes.push_back(
        {static_cast<postflop::Kind>(link[0]), link[1], link[2], {payoff(0), payoff(1)}});
  }
  std::vector<postflop::GivenLock> locks;
  for (const auto& [node, dealt, strategy] : given_locks)
    locks.push_back({{node, dealt}, {strategy.data(), strategy.data() + strategy.size()}});
  const Ranking& ranking = ranking_in(capsule);
  const postflop::Weights weights = {readable(first), readable(second)};
  return without_gil([&] {
    return std::make_unique<postflop::Game>(ranking, board, weights, nodes, locks, use_symmetry);
  });
}

// How many boards each street has.
std::vector<int> count_boards(const postflop::Game& game) {
  std::vector<int> counts(game.tree.streets.size());
  for (const postflop::Board& board : game.boards) ++counts[board.street];
  return counts;
}

Array<float> as_array(const std::vector<float>& numbers) {
  return Array<float>(std::ssize(numbers), numbers.data());
}

void iterate(Solver& solver, int count, int threads) {
  without_gil([&] { solver.iterate(count, python_job(threads, Py_None)); });
}

double value(Solver& solver, int player, bool best_response, int threads) {
  return without_gil(
      [&] { return solver.value(player & 1, best_response, python_job(threads, Py_None)); });
}

Array<float> strategy(const Solver& solver, std::uint32_t node, std::vector<Card> dealt) {
  return as_array(solver.strategy({node, std::move(dealt)}));
}

Array<float> action_values(Solver& solver, std::uint32_t node, std::vector<Card> dealt, int player,
                           const Array<float>& reach, int threads) {
  const postflop::Position position{node, std::move(dealt)};
  return as_array(without_gil([&] {
    return solver.action_values(position, player & 1, readable(reach),
                                python_job(threads, Py_None));
  }));
}

py::bytes save_board(const Solver& solver, std::uint32_t board) {
  const std::vector<std::byte> saved = without_gil([&] { return solver.save_board(board); });
  return {reinterpret_cast<const char*>(saved.data()), saved.size()};
}

void load_board(Solver& solver, std::uint32_t board, std::string_view saved) {
  without_gil([&] { solver.load_board(board, std::as_bytes(std::span(saved))); });
}

Array<float> save_river_values(Solver& solver, int threads) {
  return as_array(
      without_gil([&] { return solver.save_river_values(python_job(threads, Py_None)); }));
}

}  // namespace

void bind_postflop(py::module_& module) {
  py::class_<postflop::Game>(module, "PostflopGame")
      .def(py::init(&make_postflop_game))
      .def("count_boards", count_boards)
      .def("bytes", Solver::bytes);
  py::class_<Solver>(module, "PostflopSolver")
      .def(py::init<const postflop::Game&, bool, bool>(), py::keep_alive<1, 2>())
      .def_readwrite("iterations", &Solver::iterations)
      .def("iterate", iterate)
      .def("value", value)
      .def("strategy", strategy)
      .def("action_values", action_values)
      .def("save_board", save_board)
      .def("load_board", load_board)
      .def("save_river_values", save_river_values)
      .def("load_river_values", [](Solver& solver, const Array<float>& saved) {
        solver.load_river_values(readable(saved));
      });
}

}  // namespace pokereval::bindings
