#include "bindings.hpp"
#include "card_objects.hpp"
#include "equity/methods.hpp"
#include "equity/rows/rows.hpp"

namespace pokereval::bindings {
namespace {

using namespace equity;

std::vector<Card> cards_of(std::string_view bytes) { return {bytes.begin(), bytes.end()}; }

py::bytes bytes_of(std::span<const Card> cards) {
  return {reinterpret_cast<const char*>(cards.data()), cards.size()};
}

template <typename T>
std::span<const T> array_in(py::handle given) {
  if (!py::isinstance<Array<T>>(given)) throw py::type_error("a range's array has the wrong type");
  return readable(py::reinterpret_borrow<Array<T>>(given));
}

// A player is bytes of cards, an array of weights, or a tuple of an Omaha range's three arrays. The
// caller keeps them alive.
Question read_question(const py::list& players, std::string_view board, std::string_view dead) {
  Question question{{}, cards_of(board), cards_of(dead)};
  for (py::handle given : players) {
    Player& player = question.players.emplace_back();
    if (py::isinstance<py::bytes>(given)) {
      player.cards = cards_of(given.cast<std::string_view>());
    } else if (py::isinstance<py::tuple>(given)) {
      const auto arrays = py::reinterpret_borrow<py::tuple>(given);
      player.omaha = OmahaRange{array_in<std::uint8_t>(arrays[0]),
                                array_in<std::uint64_t>(arrays[1]), array_in<double>(arrays[2])};
    } else {
      player.weights = array_in<double>(given);
    }
  }
  return question;
}

using OptionFields = std::tuple<std::uint8_t, std::uint64_t, double, std::uint64_t, bool, int>;

Options read_options(const OptionFields& fields) {
  const auto [method, samples, error, seed, by_combo, categories_of] = fields;
  return {static_cast<Method>(method), samples, error, seed, by_combo, categories_of};
}

py::tuple by_player(const Result& result, double Result::Share::* field) {
  py::tuple numbers(result.players.size());
  for (std::size_t seat = 0; seat < result.players.size(); ++seat)
    PyTuple_SET_ITEM(numbers.ptr(), seat, py::float_(result.players[seat].*field).release().ptr());
  return numbers;
}

// None where no low wins anything, which spares most small questions a tuple.
py::object lows_of(const Result& result) {
  for (const Result::Share& share : result.players) {
    if (share.low > 0) return by_player(result, &Result::Share::low);
  }
  return py::none();
}

// Equity, win, tie, standard error and the low's part by player, and then the rest.
template <typename... Rest>
py::tuple shares_and(const Result& result, const Rest&... rest) {
  using Share = Result::Share;
  return py::make_tuple(by_player(result, &Share::equity), by_player(result, &Share::win),
                        by_player(result, &Share::tie), by_player(result, &Share::standard_error),
                        lows_of(result), rest...);
}

py::tuple report(const Result& result) {
  py::object by_combo = py::none();
  if (!result.by_combo.empty())
    by_combo = Array<double>({result.players.size(), std::size_t{kCombos}}, result.by_combo.data());
  return shares_and(result, result.samples, by_combo, result.by_category);
}

Game make_game(const py::capsule& ranking, int hole, int board, int use, bool hi_lo,
               std::string_view cards) {
  return Game(ranking_in(ranking), {hole, board, use, hi_lo}, cards_of(cards));
}

py::tuple equity_of(const Game& game, const py::list& players, std::string_view board,
                    std::string_view dead, const OptionFields& options, int threads,
                    py::handle progress) {
  const Question question = read_question(players, board, dead);
  return report(without_gil([&] {
    return calculate(game, question, read_options(options), python_job(threads, progress));
  }));
}

bool read_plainly(py::handle given, std::vector<Card>& cards) {
  CardReader reader;
  if (!reader.read(given.ptr())) return false;
  cards.assign(reader.cards().begin(), reader.cards().end());
  return true;
}

// Takes the arguments as the user gave them. Returns the shares, and the cards of the players, the
// board and the dead. For all but plain, sound and small questions it returns None, and then Python
// reads them in full.
py::object instantly(const Game& game, py::handle players, py::handle board, py::handle dead) {
  if (!PyList_CheckExact(players.ptr()) && !PyTuple_CheckExact(players.ptr())) return py::none();
  if (py::len(players) > kMaxPlayers) return py::none();
  const py::tuple seats = py::reinterpret_borrow<py::object>(players);  // a list may change
  const std::span<PyObject*> given(PySequence_Fast_ITEMS(seats.ptr()), seats.size());
  Question question{std::vector<Player>(given.size())};
  py::tuple held(given.size());
  for (std::size_t seat = 0; seat < given.size(); ++seat) {
    std::vector<Card>& cards = question.players[seat].cards;
    const bool is_random = PyUnicode_CheckExact(given[seat]) &&
                           PyUnicode_CompareWithASCIIString(given[seat], "random") == 0;
    if (!is_random && (!read_plainly(given[seat], cards) || cards.empty())) return py::none();
    if (cards.size() == 1 && cards[0] >= kJoker) return py::none();  // "JK" may mean king-jack
    held[seat] = bytes_of(cards);
  }
  if (!read_plainly(board, question.board) || !read_plainly(dead, question.dead)) return py::none();
  try {
    const std::optional<Result> result = if_instant(game, question);
    if (result) return shares_and(*result, held, bytes_of(question.board), bytes_of(question.dead));
  } catch (const std::invalid_argument&) {
    return py::none();
  }
  return py::none();
}

py::dict every_exact_method(const Game& game, const py::list& players, std::string_view board,
                            std::string_view dead, const OptionFields& options) {
  const Question question = read_question(players, board, dead);
  py::dict results;
  for (const auto& [name, result] :
       by_every_exact_method(game, question, read_options(options), {2, {}}))
    results[py::str(name)] = report(result);
  return results;
}

using RowFields = std::tuple<py::array, py::array, py::array, Array<double>, int>;

Rows read_rows(const RowFields& fields) {
  const auto& [hands, boards, known, weights, opponents] = fields;
  return {card_matrix(hands), card_matrix(boards), card_matrix(known), readable(weights),
          opponents};
}

template <std::size_t kColumns>
std::array<double*, kColumns> columns_of(Array<double>& out, const Rows& rows) {
  if (writable(out).size() != kColumns * rows.hands.rows)
    throw py::value_error("out has the wrong size");
  std::array<double*, kColumns> columns;
  for (std::size_t i = 0; i < kColumns; ++i) columns[i] = out.mutable_data() + i * rows.hands.rows;
  return columns;
}

std::size_t equity_of_rows(const Game& game, const RowFields& fields, std::uint64_t samples,
                           std::uint64_t seed, Array<double> out, int threads,
                           py::handle progress) {
  const Rows rows = read_rows(fields);
  const auto [equity, win, tie, error] = columns_of<4>(out, rows);
  const RowShares shares{equity, win, tie, error};
  return without_gil([&] {
    return equity_many(game, rows, samples, seed, shares, python_job(threads, progress));
  });
}

std::size_t potential_of_rows(const Game& game, const RowFields& fields, Array<double> out,
                              int threads, py::handle progress) {
  const Rows rows = read_rows(fields);
  const auto [strength, positive, negative] = columns_of<3>(out, rows);
  const RowPotentials potentials{strength, positive, negative};
  return without_gil(
      [&] { return potential_many(game, rows, potentials, python_job(threads, progress)); });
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
      .def("is_tuned", &Game::is_tuned)
      .def("equity", equity_of)
      .def("instantly", instantly)
      .def("by_every_exact_method", every_exact_method)
      .def("equity_many", equity_of_rows)
      .def("potential_many", potential_of_rows);
}

}  // namespace pokereval::bindings
