// The ways to work out equity exactly. Each has an estimate of its seconds on one thread, which
// depends on the spot alone, and is infinite where the method does not apply.
#pragma once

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

struct ExactMethod {
  std::string_view name;
  double (*seconds)(const Spot&);
  Totals (*run)(const Spot&, const Job&);
};

inline constexpr std::array<ExactMethod, 3> kExactMethods = {{
    {"enumeration", enumeration_seconds, enumerate},
    {"sweep", sweep_seconds, sweep},
    {"matchups", matchup_seconds, matchups},
}};

// The result of every method that applies, so that tests can set them side by side.
POKEREVAL_API std::vector<std::pair<std::string_view, Result>> by_every_exact_method(
    const Game& game, const Question& question, const Job& job);

}  // namespace pokereval::equity
