#include "bindings.hpp"
#include "equity/exact/methods.hpp"

namespace pokereval::bindings {
namespace {

using namespace equity;

// A player is a list of cards, or an array of weights, which the caller keeps alive.
Question read_question(const py::list& players, std::vector<Card> board, std::vector<Card> dead) {
  Question question{{}, std::move(board), std::move(dead)};
  for (py::handle given : players) {
    Player& player = question.players.emplace_back();
    if (py::isinstance<Array<double>>(given)) {
      player.weights = readable(py::reinterpret_borrow<Array<double>>(given));
    } else {
      player.cards = given.cast<std::vector<Card>>();
    }
  }
  return question;
}

// ([(equity, win, tie, standard error) a player], samples, equity by [player, combo] or None)
py::tuple report(const Result& result) {
  py::list players;
  for (const auto& [equity, win, tie, error] : result.players)
    players.append(py::make_tuple(equity, win, tie, error));
  py::object by_combo = py::none();
  if (!result.by_combo.empty())
    by_combo = Array<double>({players.size(), std::size_t{kCombos}}, result.by_combo.data());
  return py::make_tuple(players, result.samples, by_combo);
}

Game make_game(const py::capsule& ranking, int hole, int board, int use, bool hi_lo) {
  return Game(ranking_in(ranking), {hole, board, use, hi_lo});
}

py::tuple equity_of(const Game& game, const py::list& players, std::vector<Card> board,
                    std::vector<Card> dead, std::uint8_t method, std::uint64_t samples,
                    double error, std::uint64_t seed, int threads, py::handle progress) {
  const Question question = read_question(players, std::move(board), std::move(dead));
  const Options options{static_cast<Method>(method), samples, error, seed};
  return report(without_gil(
      [&] { return calculate(game, question, options, python_job(threads, progress)); }));
}

py::dict every_exact_method(const Game& game, const py::list& players, std::vector<Card> board,
                            std::vector<Card> dead) {
  const Question question = read_question(players, std::move(board), std::move(dead));
  py::dict results;
  for (const auto& [name, result] : by_every_exact_method(game, question, {2, {}}))
    results[py::str(name)] = report(result);
  return results;
}

}  // namespace

void bind_equity(py::module_& module) {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Refusal& error) {
      py::set_error(py::module_::import("pokereval").attr("PokerError"), error.what());
    }
  });
  py::class_<Game>(module, "Game")
      .def(py::init(&make_game))
      .def("equity", equity_of)
      .def("by_every_exact_method", every_exact_method);
}

}  // namespace pokereval::bindings
