#include "bindings.hpp"
#include "solver/preflop/measure.hpp"
#include "solver/preflop/trainer.hpp"

namespace pokereval::bindings {
namespace {

using preflop::Table;
using preflop::Trainer;
using solver::Payoffs;

std::shared_ptr<Payoffs> make_payoffs(const Array<double>& stacks,
                                      const Array<std::uint32_t>& pot_counts,
                                      const Array<double>& amounts,
                                      const Array<std::uint32_t>& contenders, bool whole_chips,
                                      std::vector<double> before, std::vector<double> others,
                                      std::vector<double> payouts) {
  return std::make_shared<Payoffs>(solver::GivenPayoffs{
      readable(stacks), readable(pot_counts), readable(amounts), readable(contenders), whole_chips,
      std::move(before), std::move(others), std::move(payouts)});
}

// Takes and gives [ending, seat].
Array<double> settle_all(const Payoffs& payoffs, const Array<Strength>& strengths) {
  const std::size_t seats = payoffs.seats();
  const auto given = readable(strengths);
  if (given.size() != payoffs.endings() * seats) throw py::value_error("each seat has a strength");
  Array<double> found({payoffs.endings(), seats});
  without_gil([&, out = writable(found)] {
    run_tasks(python_job(1, Py_None), payoffs.endings(), [&](std::size_t ending, int) {
      solver::BySeat<Strength> row{};
      std::copy_n(&given[ending * seats], seats, row.begin());
      std::copy_n(payoffs.settle(ending, row).begin(), seats, &out[ending * seats]);
    });
  });
  return found;
}

// `rows` has the fields of a GivenNode for each node.
std::unique_ptr<preflop::Game> make_preflop_game(const py::capsule& capsule,
                                                 const Array<std::uint32_t>& rows,
                                                 std::shared_ptr<Payoffs> payoffs,
                                                 const solver::BySeat<double>& zeros, double unit,
                                                 preflop::Locks locks) {
  std::vector<preflop::GivenNode> nodes(rows.size() / 4);
  std::memcpy(nodes.data(), rows.data(), nodes.size() * sizeof nodes[0]);
  const Ranking& ranking = ranking_in(capsule);
  return without_gil([&] {
    return std::make_unique<preflop::Game>(ranking, nodes, std::move(payoffs), zeros, unit,
                                           std::move(locks));
  });
}

// The table's own numbers, which the array keeps alive.
Array<float> view_of(Table& table, py::handle owner) {
  return Array<float>(std::ssize(table.all()), table.all().data(), owner);
}

preflop::Ranges ranges_of(std::vector<Card> board, const Array<float>& reaches) {
  preflop::Ranges ranges{std::move(board), {}};
  ranges.reaches.resize(reaches.size() / kCombos);
  std::memcpy(ranges.reaches.data(), reaches.data(),
              ranges.reaches.size() * kCombos * sizeof(float));
  return ranges;
}

using Sampling = std::tuple<std::size_t, std::size_t, std::uint64_t>;

Array<double> values_by_block(const preflop::Game& game, const preflop::Buckets* buckets,
                              const Table& strategy,
                              const std::vector<std::pair<std::uint32_t, int>>& asked,
                              std::vector<Card> board, const Array<float>& reaches,
                              Sampling sampling, Pool& pool) {
  std::vector<preflop::Question> questions;
  for (const auto& [node, seat] : asked) questions.push_back({node, seat});
  std::optional<preflop::Ranges> ranges;
  if (reaches.size() > 0) ranges = ranges_of(std::move(board), reaches);
  const auto [blocks, deals, seed] = sampling;
  const std::vector<double> found =
      without_gil([&, given = preflop::Sampling{blocks, deals, seed}] {
        return sample_values(game, buckets, strategy, questions, ranges, given, pool);
      });
  return Array<double>({blocks, asked.size() + 1, std::size_t{kCombos}}, found.data());
}

std::vector<std::array<double, 3>> gains_by_seat(const preflop::Game& game,
                                                 const preflop::Buckets* buckets,
                                                 const Table& strategy, Sampling sampling,
                                                 Pool& pool) {
  const auto [blocks, deals, seed] = sampling;
  std::vector<std::array<double, 3>> rows;
  for (const auto [high, low, error] :
       sample_gains(game, buckets, strategy, {blocks, deals, seed}, pool))
    rows.push_back({high, low, error});
  return rows;
}

Array<std::uint32_t> preflop_wins(const py::capsule& capsule, int threads, py::handle progress) {
  const Ranking& ranking = ranking_in(capsule);
  const auto wins =
      without_gil([&] { return preflop::count_wins(ranking, python_job(threads, progress)); });
  return Array<std::uint32_t>({preflop::kStartingHands, preflop::kStartingHands}, wins.data());
}

}  // namespace

void bind_preflop(py::module_& module) {
  using preflop::Buckets, preflop::ExactWalk, preflop::Game, preflop::Matchups;
  const py::call_guard<py::gil_scoped_release> released;
  module.def("preflop_wins", preflop_wins);
  py::class_<Payoffs, std::shared_ptr<Payoffs>>(module, "Payoffs")
      .def(py::init(&make_payoffs))
      .def("settle", settle_all);
  py::class_<Matchups>(module, "Matchups")
      .def(py::init([](const py::capsule& capsule, const Array<std::uint32_t>& wins) {
        return Matchups(ranking_in(capsule), readable(wins));
      }));
  py::class_<Buckets>(module, "Buckets")
      .def(py::init([](const py::capsule& capsule, int threads) {
        const Ranking& ranking = ranking_in(capsule);
        return without_gil(
            [&] { return std::make_unique<Buckets>(ranking, python_job(threads, Py_None)); });
      }))
      .def("of_all", [](const Buckets& buckets, const std::vector<Card>& board) {
        return Array<std::uint8_t>(kCombos, buckets.of_all(board).data());
      });
  py::class_<Table, std::shared_ptr<Table>>(module, "PreflopTable")
      .def("numbers", [](const py::object& table) { return view_of(table.cast<Table&>(), table); });
  py::class_<Game>(module, "PreflopGame")
      .def(py::init(&make_preflop_game))
      .def("start_of",
           [](const Game& game, std::uint32_t node) {
             return game.nodes.at(node).place * preflop::Node::kPlaceSize;
           })
      .def("bytes", Trainer::bytes)
      .def("in_bytes",
           [](const Game& game, const Table& table) {
             const auto bytes = without_gil([&] { return in_bytes(game, table); });
             return Array<std::uint8_t>(std::ssize(bytes), bytes.data());
           })
      .def("sample_values", values_by_block)
      .def("sample_gains", gains_by_seat, released)
      .def(
          "exact_values",
          [](const Game& game, const Matchups& matchups, const Table& strategy, std::uint32_t node,
             int seat, const preflop::ByHand<double>& reach, bool best_response) {
            return ExactWalk(game, matchups).values(strategy, node, seat, reach, best_response);
          },
          released)
      .def("solve_part",
           [](const Game& game, const Buckets& buckets, std::uint32_t node, std::vector<Card> board,
              const Array<float>& reaches, std::uint64_t seed, std::size_t iterations, Pool& pool) {
             preflop::Part part{node, ranges_of(std::move(board), reaches)};
             return without_gil([&] {
               Trainer trainer(game, &buckets, nullptr, seed, std::move(part));
               while (trainer.iterations < iterations) trainer.iterate(pool);
               return trainer.average();
             });
           });
  py::class_<Trainer>(module, "PreflopTrainer")
      .def(py::init<const Game&, const Buckets*, const Matchups*, std::uint64_t>(),
           py::keep_alive<1, 2>(), py::keep_alive<1, 3>(), py::keep_alive<1, 4>())
      .def_readwrite("iterations", &Trainer::iterations)
      .def_readwrite("deals", &Trainer::deals)
      .def("iterate", &Trainer::iterate, released)
      .def("average", &Trainer::average)
      .def("regrets", [](const py::object& trainer) {
        std::vector<Array<float>> views;
        for (Table* table : trainer.cast<Trainer&>().regrets())
          views.push_back(view_of(*table, trainer));
        return views;
      });
}

}  // namespace pokereval::bindings
