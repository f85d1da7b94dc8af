// Whether a spot's ranges can all be held at once, and in how many ways.
#pragma once

#include "equity/spot.hpp"

namespace pokereval::equity {

inline constexpr const char* kNoDeal = "there is no deal: these ranges cannot all be held at once";

// True only if that is certain. The job may stop it.
bool has_no_deal(const Spot& spot, const Job& job = {});

// True only if Omaha ranges need more cards of some kind than the deck has.
bool proves_a_shortage(const Spot& spot, const Job& job);

// What to throw where all of the spot's deals together have no weight.
Refusal no_weight(const Spot& spot);

// About how many deals there are, and how many hands are tried to list them.
struct RangeDeals {
  double deals, tries;
};
RangeDeals count_range_deals(const Spot& spot);

}  // namespace pokereval::equity
