#include "bindings.hpp"
#include "solver/postflop/solver.hpp"

namespace pokereval::bindings {
namespace {

using postflop::Solver;

using LockFields = std::tuple<std::uint32_t, std::vector<Card>, Array<float>>;
using ArrivalFields = std::tuple<Array<float>, Array<float>, float>;

template <typename T>
std::vector<T> copy_of(const Array<T>& array) {
  return {array.data(), array.data() + array.size()};
}

// `links` has (kind, first child, children) for each node, and `payoffs` has a cfr::Payoff for
// each node and player.
std::unique_ptr<postflop::Game> make_postflop_game(
    const py::capsule& capsule, const std::vector<Card>& board, const Array<double>& first,
    const Array<double>& second, const Array<std::uint32_t>& links, const Array<float>& payoffs,
    std::uint32_t root, const std::vector<LockFields>& given_locks,
    const std::array<ArrivalFields, 2>& arrivals, bool use_symmetry, std::size_t sampled_rivers) {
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
    locks.push_back({{node, dealt}, copy_of(strategy)});
  postflop::GivenGame given{
      board,         {readable(first), readable(second)}, nodes, root, locks, {}, use_symmetry,
      sampled_rivers};
  for (int player = 0; const auto& [reach, elsewhere, most_added] : arrivals)
    given.arrivals[player++] = {copy_of(reach), copy_of(elsewhere), most_added};
  const Ranking& ranking = ranking_in(capsule);
  return without_gil([&] { return std::make_unique<postflop::Game>(ranking, given); });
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

postflop::Precision precision_of(int bits) {
  using enum postflop::Precision;
  return bits == 32 ? kFloats : bits == 16 ? kWords : kBytes;
}

Array<float> hand_values(Solver& solver, std::uint32_t node, std::vector<Card> dealt, int player,
                         const Array<float>& reach, bool best_response, Pool& pool) {
  const postflop::Position position{node, std::move(dealt)};
  return as_array(without_gil(
      [&] { return solver.values(position, player & 1, readable(reach), best_response, pool); }));
}

py::bytes save_board(const Solver& solver, std::uint32_t board) {
  const std::vector<std::byte> saved = without_gil([&] { return solver.storage.save(board); });
  return {reinterpret_cast<const char*>(saved.data()), saved.size()};
}

void load_board(Solver& solver, std::uint32_t board, std::string_view saved) {
  without_gil([&] { solver.storage.load(board, std::as_bytes(std::span(saved))); });
}

}  // namespace

void bind_postflop(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> released;
  py::class_<Pool>(module, "Pool")
      .def(py::init(
          [](int threads) { return std::make_unique<Pool>(python_job(threads, Py_None)); }))
      .def("dismiss", &Pool::dismiss);
  py::class_<postflop::Game>(module, "PostflopGame")
      .def(py::init(&make_postflop_game))
      .def("count_boards", count_boards)
      .def("bytes", [](const postflop::Game& game, int bits, std::size_t streets, int threads) {
        return Solver::bytes(game, precision_of(bits), streets, threads);
      });
  py::class_<Solver>(module, "PostflopSolver")
      .def(py::init([](const postflop::Game& game, int bits, std::size_t streets) {
             return std::make_unique<Solver>(game, precision_of(bits), streets);
           }),
           py::keep_alive<1, 2>())
      .def_readwrite("iterations", &Solver::iterations)
      .def_property(
          "least_sum", [](const Solver& solver) { return solver.storage.least_sum; },
          [](Solver& solver, float least) { solver.storage.least_sum = least; })
      .def_property_readonly("centre", &Solver::centre)
      .def("iterate", &Solver::iterate, released)
      .def("round_from", &Solver::round_from, released)
      .def("values", hand_values)
      .def("strategy",
           [](const Solver& solver, std::uint32_t node, std::vector<Card> dealt) {
             return as_array(solver.strategy({node, std::move(dealt)}));
           })
      .def("starting_reach", [](const Solver& solver,
                                int player) { return as_array(solver.starting_reach(player & 1)); })
      .def("save_board", save_board)
      .def("load_board", load_board)
      .def("save_deal_values",
           [](Solver& solver, std::size_t streets, Pool& pool) {
             return as_array(without_gil([&] { return solver.save_deal_values(streets, pool); }));
           })
      .def("load_deal_values", [](Solver& solver, const Array<float>& saved) {
        solver.load_deal_values(readable(saved));
      });
}

}  // namespace pokereval::bindings
