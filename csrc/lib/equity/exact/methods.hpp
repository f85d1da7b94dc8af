// The ways to work out equity exactly. Each has an estimate of its seconds on one thread, which
// depends on the spot alone, and is infinite where the method does not apply.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "equity/tally.hpp"

namespace pokereval::equity {

// For any spot: visits each way to deal the players' cards.
double enumeration_seconds(const Spot& spot);
Totals enumerate(const Spot& spot, const Job& job);
double count_deals(const Spot& spot);

// For two players of two cards: sorts their combos once a board.
double sweep_seconds(const Spot& spot);
Totals sweep(const Spot& spot, const Job& job);

// For two players of two cards without wilds: counts the boards for each kind of match-up.
double matchup_seconds(const Spot& spot);
Totals matchups(const Spot& spot, const Job& job);

// For three players of two cards: the same sweep, over pairs of opponents.
double three_way_seconds(const Spot& spot);
Totals three_way_sweep(const Spot& spot, const Job& job);

// For a known hand against a range from the flop on, with no results by combo.
double one_hand_seconds(const Spot& spot);
Totals one_hand(const Spot& spot, const Job& job);

struct ExactMethod {
  std::string_view name;
  double (*seconds)(const Spot&);
  Totals (*run)(const Spot&, const Job&);
};

inline constexpr std::array<ExactMethod, 5> kExactMethods = {{
    {"one hand", one_hand_seconds, one_hand},
    {"enumeration", enumeration_seconds, enumerate},
    {"sweep", sweep_seconds, sweep},
    {"matchups", matchup_seconds, matchups},
    {"three-way sweep", three_way_seconds, three_way_sweep},
}};

// An exact request that would take longer than this is refused.
inline constexpr double kLongestSeconds = 600;

struct ExactChoice {
  const ExactMethod* method;
  double seconds;
};
ExactChoice quickest_exact(const Spot& spot);

// By the quickest method, or with no weight if there is no deal. Throws Refusal if it is too long.
Totals exact_or_nothing(const Spot& spot, const Job& job);

// The result, unless it would take more than a moment. It runs on the caller's thread alone.
POKEREVAL_API std::optional<Result> if_instant(const Game& game, const Question& question);

std::string to_digits(double number, int digits);

// The result of every method that applies, so that tests can set them side by side.
POKEREVAL_API std::vector<std::pair<std::string_view, Result>> by_every_exact_method(
    const Game& game, const Question& question, const Options& options, const Job& job);

}  // namespace pokereval::equity
