// The ways to work out equity. Each takes a prepared Spot.
#pragma once

#include "equity/tally.hpp"

namespace pokereval::equity {

// True only if it is certain that the ranges cannot all be held at once.
POKEREVAL_API bool has_no_deal(const Spot& spot);

// About how many ways the ranges can be held at once, and how many combos are tried to list them.
struct RangeDeals {
  double deals, tries;
};
RangeDeals count_range_deals(const Spot& spot);

// The seats that have ranges, the narrowest first, which is the quickest order to deal them in.
std::vector<int> narrowest_first(const Spot& spot);

// The sizes and times are estimates for one thread, and depend on the spot alone.
POKEREVAL_API double count_deals(const Spot& spot);
POKEREVAL_API double enumeration_seconds(const Spot& spot);
POKEREVAL_API double sweep_seconds(const Spot& spot);    // infinite where it does not apply
POKEREVAL_API double matchup_seconds(const Spot& spot);  // the same
POKEREVAL_API double sample_seconds(const Spot& spot);

// Exact, for any spot: visits each way to deal the players' cards.
POKEREVAL_API Totals enumerate(const Spot& spot, const Job& job);

// Exact, for two players of two cards: sorts their combos once a board.
POKEREVAL_API Totals sweep(const Spot& spot, const Job& job);

// Exact, for two players of two cards without wilds: counts the boards for each kind of match-up.
POKEREVAL_API Totals matchups(const Spot& spot, const Job& job);

// Stops at `most_samples`, or once every player's standard error is down to `error`.
POKEREVAL_API Totals sample(const Spot& spot, std::uint64_t seed, std::uint64_t most_samples,
                            double error, const Job& job);

}  // namespace pokereval::equity
