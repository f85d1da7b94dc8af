// Tests the core without Python, for other processors and for ThreadSanitizer.
// Usage: check_core [KERNEL], where KERNEL must be the one that the processor chooses.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <string_view>
#include <utility>

#include "casino/draws.hpp"
#include "classes/classify.hpp"
#include "equity/methods.hpp"
#include "equity/rows/rows.hpp"
#include "pokereval/batch.hpp"
#include "pokereval/census.hpp"
#include "pokereval/random.hpp"
#include "solver/postflop/solver.hpp"
#include "solver/preflop/measure.hpp"
#include "solver/preflop/trainer.hpp"
#include "solver/tournament/icm.hpp"

namespace {

using namespace pokereval;

const Job kThreaded = {3, [](std::size_t, std::size_t) {}};
int passed = 0, failed = 0;

void expect(bool holds, std::string_view what) {
  ++(holds ? passed : failed);
  if (!holds) std::cout << "FAILED on " << active_kernel() << ": " << what << '\n';
}

// Returns a checksum of the strengths.
std::uint64_t check_batches(const Ranking& ranking, std::size_t width) {
  constexpr std::size_t kRows = 20'011;
  std::vector<Card> rows(kRows * width);
  std::vector<Strength> strengths(kRows);
  const auto rank = [&](std::size_t count) {
    return evaluate_rows(ranking, rows.data(), count, static_cast<int>(width), strengths.data());
  };
  const auto alone = [&](std::size_t row) { return ranking.evaluate({&rows[row * width], width}); };
  deal_rows(ranking, 1, rows.data(), kRows, width, kThreaded);

  bool agrees = rank(kRows) == kRows;
  std::uint64_t checksum = 0;
  for (std::size_t row = 0; row < kRows; ++row) {
    agrees = agrees && strengths[row] == alone(row);
    checksum = 31 * checksum + strengths[row];
  }
  expect(agrees, "a batch agrees with single hands");

  for (std::size_t id = 0; id < 256; ++id) {
    const std::size_t row = id % 70, place = row * width + id % width;
    const Card sound = rows[place];
    rows[place] = static_cast<Card>(id);
    agrees = agrees && rank(70) == (alone(row) == kRefused ? row : 70);
    rows[place] = sound;
  }
  expect(agrees, "a batch refuses what single hands refuse");
  return checksum;
}

// Rows of `held` cards and a board of three to five, against the best of every choice of five.
void check_boards(const Ranking& ranking, std::size_t held, int use) {
  constexpr std::size_t kRows = 1'003;
  const std::size_t width = held + 5;
  std::vector<Card> rows(kRows * width);
  std::vector<Strength> strengths(kRows);
  deal_rows(ranking, 1, rows.data(), kRows, width, kThreaded);
  for (std::size_t row = 0; row < kRows; ++row)
    std::fill_n(rows.data() + (row + 1) * width - row % 3, row % 3, kNoCard);
  const auto stride = static_cast<std::ptrdiff_t>(width);
  const CardMatrix hands{rows.data(), kRows, held, 1, stride},
      boards{&rows[held], kRows, 5, 1, stride};
  const auto rank = [&] {
    return evaluate_with_boards(ranking, hands, boards, use, strengths.data(), kThreaded);
  };

  bool agrees = rank() == kRows;
  for (std::size_t row = 0; row < kRows; ++row) {
    Strength best = 0;
    for (unsigned set = 0; set < 1U << (width - row % 3); ++set) {
      if (std::popcount(set) != 5 || (use != 0 && std::popcount(set % (1U << held)) != use))
        continue;
      std::array<Card, 5> five{};
      unsigned rest = set;
      for (Card& card : five) {
        card = rows[row * width + std::countr_zero(rest)];
        rest &= rest - 1;
      }
      best = std::max(best, ranking.evaluate(five));
    }
    agrees = agrees && strengths[row] == best;
  }
  expect(agrees, "a row with its own board is worth its best five");

  for (std::size_t id = kCardIds; id < kNoCard; id += 5) {
    const std::size_t row = 3 * id, place = row * width + id % width;
    const Card sound = std::exchange(rows[place], static_cast<Card>(id));
    agrees = agrees && rank() == row;
    rows[place] = sound;
  }
  expect(agrees, "a bad card in a hand or a board is refused");
}

void check_kernel() {
  std::uint64_t checksum = 0;
  for (const RankingOptions& options : {RankingOptions{},
                                        {.jokers = 2, .wild = 15},
                                        {.jokers = 1, .bug = true},
                                        {.jokers = 1, .decks = 2},
                                        {.kind = Kind::kShortDeck, .jokers = 1},
                                        {.kind = Kind::kEightOrBetter},
                                        {.kind = Kind::kDeuceToSeven}}) {
    for (std::size_t width = 1; width <= kMaxHandSize; ++width)
      checksum += check_batches(Ranking(options), width);
    for (std::size_t width = kMaxHandSize + 1; width <= kMaxCards; ++width)
      check_batches(Ranking(options), width);
    for (std::size_t held : {4, 5, 6}) check_boards(Ranking(options), held, 2);
    for (std::size_t held : {2, 5}) check_boards(Ranking(options), held, 0);
  }
  for (std::size_t width = 1; width <= kMaxCards; ++width)
    check_batches(Ranking({.kind = Kind::kBadugi, .jokers = 2}), width);
  expect(checksum == 9906231395279245551U,
         "a seed and its strengths are the same on every platform");

  const Ranking ranking;
  const std::vector<std::uint64_t> counts = census(ranking, 5, kThreaded);
  expect(std::ranges::count_if(counts, [](auto count) { return count > 0; }) == 7462, "the census");
}

void check_equity() {
  using namespace equity;
  const Game holdem;
  Question question{{{{46, 50}}, {}}, {0, 21, 30}};
  const auto exact = by_every_exact_method(holdem, question, {.by_combo = false}, kThreaded);
  expect(exact.size() == 4, "every exact method for two players applies");
  for (const auto& [name, result] : exact)
    expect(std::abs(result.players[0].equity - 0.548799745839524) < 1e-12, name);
  // Before the flop there is enough work for the threads to share.
  const Result aces = calculate(holdem, {{{{50, 51}}, {}}}, {}, kThreaded);
  expect(std::round(aces.players[0].win * 2'097'572'400) == 1'781'508'418, "AhAs v random");

  std::array<double, kCombos> one{}, other{};
  one[combo_index(48, 49)] = 1, one[combo_index(44, 48)] = 0.3, one[combo_index(1, 2)] = 0.7;
  other[combo_index(44, 45)] = other[combo_index(40, 49)] = 1;
  question.players.insert(question.players.end(), {{.weights = one}, {.weights = other}});
  const Result sampled = calculate(holdem, question, {Method::kSample, 200'000, 0, 1}, kThreaded);
  expect(std::round(sampled.players[0].win * 200'000) == 7994,
         "a seed samples the same on every platform");
}

// Where every second copy is dead, two decks play as one.
void check_equity_with_two_decks() {
  using namespace equity;
  const Game two_decks(Ranking({.decks = 2}));
  const Question question{{{{46, 50}}, {}}, {0, 21, 30}, Ranking().deck()};
  const Result exact = calculate(two_decks, question, {Method::kExact}, kThreaded);
  expect(std::abs(exact.players[0].equity - 0.548799745839524) < 1e-12, "two decks, exactly");
  const Options options{Method::kSample, 300'000, 0, 1};
  const Result::Share sampled = calculate(two_decks, question, options, kThreaded).players[0];
  expect(std::abs(sampled.equity - exact.players[0].equity) < 4 * sampled.standard_error &&
             sampled.equity == calculate(two_decks, question, options).players[0].equity,
         "two decks, sampled alike on any threads");
}

// Every seat holds two pairs.
void check_omaha_ranges() {
  using namespace equity;
  const Game omaha(Ranking(), {.hole = 4, .use = 2});
  std::vector<std::uint8_t> paired((270'725 + 7) / 8);
  std::size_t index = 0;
  for (int d = 3; d < 52; ++d) {
    for (int c = 2; c < d; ++c) {
      for (int b = 1; b < c; ++b) {
        for (int a = 0; a < b; ++a, ++index)
          paired[index / 8] |= (a / 4 == b / 4 && c / 4 == d / 4 ? 1 : 0) << index % 8;
      }
    }
  }
  const auto ask = [&](int seats) {
    const Question question{std::vector<Player>(seats, {.omaha = OmahaRange{paired}}),
                            {0, 21, 30, 43, 50}};
    return calculate(omaha, question, {.samples = 10'000, .seed = 1}, kThreaded);
  };
  for (const int seats : {2, 5}) {
    const Result result = ask(seats);
    const Result::Share first = result.players[0];
    expect((result.samples == 0) == (seats == 2), "only the small Omaha spot is exact");
    expect(std::abs(first.equity - 1.0 / seats) < 4 * first.standard_error + 1e-12,
           "equal Omaha ranges have equal shares");
  }
  bool refused = false;
  try {
    ask(10);
  } catch (const Refusal&) {
    refused = true;
  }
  expect(refused, "Omaha ranges that hardly ever fit are refused");
}

// Rows that each have a hand and a flop, against the calls for one hand.
void check_rows() {
  using namespace equity;
  constexpr std::size_t kRows = 70'000, kFewRows = 400;
  std::vector<Card> cards(kRows * 5);
  deal_rows(Ranking(), 1, cards.data(), kRows, 5, kThreaded);
  const auto hands = [&](std::size_t rows) { return CardMatrix{&cards[0], rows, 2, 1, 5}; };
  const auto flops = [&](std::size_t rows) { return CardMatrix{&cards[2], rows, 3, 1, 5}; };

  const Game holdem;
  const Rows rows{hands(kFewRows), flops(kFewRows), {cards.data(), kFewRows, 0}, {}};
  std::array<std::array<double, kFewRows>, 4> out{};
  const RowShares shares{out[0].data(), out[1].data(), out[2].data(), out[3].data()};
  const auto last = cards.begin() + (kFewRows - 1) * 5;
  const double alone =
      calculate(holdem, {{{{last, last + 2}}, {}}, {last + 2, last + 5}}, {}).players[0].equity;
  expect(equity_many(holdem, rows, 0, 0, shares, kThreaded) == kFewRows &&
             std::abs(out[0].back() - alone) < 1e-12,
         "a row's equity is that of its hand alone");
  expect(equity_many(holdem, rows, 1000, 1, shares, kThreaded) == kFewRows &&
             std::abs(out[0].back() - alone) < 4 * out[3].back(),
         "a row's sampled equity is near it");
  const RowPotentials potentials{out[0].data(), out[1].data(), out[2].data()};
  potential_many(holdem, rows, potentials, kThreaded);
  const double strength = out[0].back(), positive = out[1].back(), negative = out[2].back();
  expect(std::abs(strength * (1 - negative) + (1 - strength) * positive - alone) < 1e-12,
         "strength and potential add up to equity");

  std::vector<std::uint8_t> made(kRows), draws(kRows), outs(kRows);
  const classes::RowClasses found{made.data(), draws.data(), outs.data()};
  bool agrees = classes::classify_many(hands(kRows), flops(kRows), found, kThreaded) == kRows;
  for (std::size_t at = 0; at < kRows; at += 97) {
    classes::Row row{0, 0, 0, 0, 0, kNoCard, kNoCard};
    std::copy_n(&cards[at * 5], 5, row.begin());
    const classes::HandClass one = classes::classify(row).value();
    agrees = agrees && classes::Made{made[at]} == one.made && draws[at] == one.draws &&
             outs[at] == std::popcount(one.outs);
  }
  expect(agrees, "a row's class is that of its hand alone");
}

// A paytable whose line 1 is five cards of one suit.
void check_draws() {
  using casino::Draws;
  std::vector<std::uint8_t> lines(2 * Draws::kRankPatterns);
  for (std::size_t suited = 1; suited < lines.size(); suited += 2) lines[suited] = 1;
  std::vector<std::uint32_t> counts(Draws::kHolds * Draws::kLines);
  Draws(kNaturals, 0, lines, kThreaded).count(std::array<Card, 5>{0, 8, 20, 36, 49}, counts);
  expect(counts[15 * Draws::kLines] == 38 && counts[15 * Draws::kLines + 1] == 9,
         "four to a flush have nine outs");
  expect(counts[1] == 126 + 792 + 2 * 1287, "five new cards may be a flush of what is left");
}

// On the turn and the river the first player may bet the pot, and the second may call or fold.
void check_solver() {
  using postflop::Kind;
  const std::array<cfr::Payoff, 2> none{}, folded{{{1}, {0}}}, checked{{{0, 0.5}, {0, 0.5}}},
      called{{{-1, 1.5}, {-1, 1.5}}};
  const std::vector<postflop::GivenNode> nodes = {
      {Kind::kFirstActs, 1, 2, none},   {Kind::kDeal, 3, 1, none},
      {Kind::kSecondActs, 4, 2, none},  {Kind::kFirstActs, 6, 2, none},
      {Kind::kFold, 0, 0, folded},      {Kind::kDeal, 8, 1, none},
      {Kind::kShowdown, 0, 0, checked}, {Kind::kSecondActs, 9, 2, none},
      {Kind::kShowdown, 0, 0, called},  {Kind::kFold, 0, 0, folded},
      {Kind::kShowdown, 0, 0, called}};
  std::array<double, kCombos> first{}, second{};
  for (std::size_t combo = 0; combo < kCombos; ++combo)
    first[combo] = combo % 7 == 0 ? 1 : 0, second[combo] = combo % 5 == 0 ? 0.5 : 0;
  const std::array<Card, 4> board = {0, 21, 30, 47};
  const postflop::Game game(Ranking(), {board, {first, second}, nodes});
  std::uint64_t checksum = 0;
  Pool pool(kThreaded);
  for (const auto precision : {postflop::Precision::kFloats, postflop::Precision::kWords}) {
    postflop::Solver solver(game, precision, 2);
    while (solver.iterations < 30) solver.iterate(pool);
    const auto total = [&](bool best) {
      double sum = 0;
      for (int player = 0; player < 2; ++player) {
        const auto values = solver.values({0, {}}, player, std::vector(kCombos, 1.0F), best, pool);
        for (std::size_t combo = 0; combo < kCombos; ++combo)
          sum += std::isnan(values[combo]) ? 0 : values[combo] * game.weights[player][combo];
      }
      return sum;
    };
    expect(total(true) >= total(false) && total(true) < 1.02 * total(false),
           "the solver converges");
    for (float share : solver.strategy({3, {9}}))
      checksum = 31 * checksum + (std::isnan(share) ? 0 : std::bit_cast<std::uint32_t>(share));
  }
  expect(checksum == 2475034705093251354U, "a solution is the same on every kernel and platform");
}

// Seat 1 folds or calls. Then it folds or calls any bet of the flop, and seat 2 has only its ante.
void check_preflop() {
  using namespace preflop;
  const std::vector<GivenNode> nodes = {{1, 1, 2, 1},       {kEnding, 0, 0, 0}, {kDeal, 3, 1, 0},
                                        {0, 4, 2, 0},       {kEnding, 0, 0, 1}, {1, 6, 2, 1},
                                        {kEnding, 0, 0, 2}, {kEnding, 0, 0, 3}};
  const std::vector<double> stacks = {8, 9, 0, 8, 8, 0, 8, 8, 0, 0, 0, 0};
  const std::vector<double> amounts = {3, 1, 3, 2, 3, 2, 3, 18};
  const std::vector<std::uint32_t> counts = {2, 2, 2, 2}, contenders = {5, 1, 7, 3, 5, 1, 7, 3};
  const auto payoffs = std::make_shared<solver::Payoffs>(
      solver::GivenPayoffs{stacks, counts, amounts, contenders, true, {10, 10, 1}, {7}, {5, 3}});
  const Ranking ranking({.kind = Kind::kShortDeck});
  const Game game(ranking, nodes, payoffs, {}, 1, {});
  const Buckets buckets(ranking, kThreaded);
  Pool pool(kThreaded);
  Trainer trainer(game, &buckets, nullptr, 1);
  while (trainer.iterations < 50) trainer.iterate(pool);
  const std::shared_ptr<const Table> average = trainer.average();
  std::uint64_t checksum = 0;
  for (float sum : average->all()) checksum = 31 * checksum + std::bit_cast<std::uint32_t>(sum);
  expect(checksum == 1778803518323706274U, "a seed solves the same on every platform");
  const Gain gain = sample_gains(game, &buckets, *average, {32, 20, 1}, pool)[1];
  expect(gain.high > 0 && gain.high < 0.1, "a response gains little");
}

void check_tournament() {
  using namespace tournament;
  const std::vector<double> payouts = {50, 30, 20};
  std::vector<double> chips(4 * 20'000), values(chips.size()), errors(4);
  for (std::size_t i = 0; i < chips.size(); ++i) chips[i] = 4000.0 - 1000.0 * (i % 4);
  icm({chips, 4}, payouts, values, kThreaded);
  expect(std::abs(values.back() - 13.321429) < 1e-6, "exact ICM");
  sample_icm({std::span(chips).first(4), 4}, payouts, 200'000, 1, values, errors, kThreaded);
  expect(values[0] == 33.60241380952368, "a seed samples ICM the same on every platform");

  // The count takes too long under emulation, so the threads share only its first tasks.
  struct Stopped {};
  bool stopped = false;
  try {
    preflop::count_wins(Ranking(), {3, [](std::size_t, std::size_t) { throw Stopped(); }});
  } catch (Stopped) {
    stopped = true;
  }
  expect(stopped, "counting preflop wins can be stopped");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) expect(active_kernel() == argv[1], "the processor's own kernel is chosen");
  const std::vector<std::string_view> usable = usable_kernels();
  for (std::string_view name : {"avx2", "neon", "portable"}) {
    const bool is_usable = std::ranges::count(usable, name) > 0;
    expect(set_kernel(name) == is_usable, "just the usable kernels can be forced");
    if (is_usable) check_kernel(), check_solver();
  }
  check_equity();
  check_tournament();
  check_preflop();
  check_equity_with_two_decks();
  check_omaha_ranges();
  check_rows();
  check_draws();
  std::cout << passed << " passed, " << failed << " failed\n";
  return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
