// Tests the core without Python, for other processors and for ThreadSanitizer.
// Usage: check_core [KERNEL], where KERNEL must be the one that the processor chooses.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <string_view>
#include <utility>

#include "equity/exact/methods.hpp"
#include "pokereval/batch.hpp"
#include "pokereval/census.hpp"
#include "pokereval/random.hpp"
#include "solver/postflop/solver.hpp"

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
  expect(std::round(sampled.players[0].win * 200'000) == 7947,
         "a seed samples the same on every platform");
}

// On the turn and the river the first player may bet the pot, and the second may call or fold.
void check_solver() {
  using postflop::Kind;
  const std::vector<postflop::GivenNode> nodes = {
      {Kind::kFirstActs, 1, 2, 0, {}},      {Kind::kDeal, 3, 1, 0, {}},
      {Kind::kSecondActs, 4, 2, 0, {}},     {Kind::kFirstActs, 6, 2, 0, {}},
      {Kind::kFold, 0, 0, 0, {1, 0}},       {Kind::kDeal, 8, 1, 0, {}},
      {Kind::kShowdown, 0, 0, 1, {}},       {Kind::kSecondActs, 9, 2, 0, {}},
      {Kind::kShowdown, 0, 0, 3, {-1, -1}}, {Kind::kFold, 0, 0, 0, {1, 0}},
      {Kind::kShowdown, 0, 0, 3, {-1, -1}}};
  std::array<double, kCombos> first{}, second{};
  for (std::size_t combo = 0; combo < kCombos; ++combo)
    first[combo] = combo % 7 == 0 ? 1 : 0, second[combo] = combo % 5 == 0 ? 0.5 : 0;
  const postflop::Game game(Ranking(), std::array<Card, 4>{0, 21, 30, 47}, {first, second}, nodes,
                            {}, true);
  std::uint64_t checksum = 0;
  for (const bool compressed : {false, true}) {
    postflop::Solver solver(game, compressed, true);
    solver.iterate(30, kThreaded);
    const auto total = [&](bool best) {
      return solver.value(0, best, kThreaded) + solver.value(1, best, kThreaded);
    };
    expect(total(true) >= total(false) && total(true) < 1.02 * total(false),
           "the solver converges");
    for (float share : solver.strategy({3, {9}}))
      checksum = 31 * checksum + (std::isnan(share) ? 0 : std::bit_cast<std::uint32_t>(share));
  }
  expect(checksum == 6042235271207884749U, "a solution is the same on every kernel and platform");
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
  std::cout << passed << " passed, " << failed << " failed\n";
  return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
