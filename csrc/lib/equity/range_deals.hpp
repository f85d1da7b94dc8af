// Whether a spot's ranges can all be held at once, and in how many ways.
#pragma once

#include "equity/spot.hpp"

namespace pokereval::equity {

// True only if that is certain.
bool has_no_deal(const Spot& spot);

// About how many deals there are, and how many combos are tried to list them.
struct RangeDeals {
  double deals, tries;
};
RangeDeals count_range_deals(const Spot& spot);

}  // namespace pokereval::equity
