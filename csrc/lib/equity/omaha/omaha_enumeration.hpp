// Exact equity with Omaha ranges: visits each way to deal the players' hands.
#pragma once

#include "equity/omaha/live_range.hpp"
#include "equity/tally.hpp"

namespace pokereval::equity {

// About how many seconds it takes on one thread, or anything above `limit` if that is too few.
// Throws Refusal if it finds that there is no deal.
double omaha_enumeration_seconds(const Spot& spot, std::span<const LiveRange> ranges, double limit);

// It lists the ranges that were not. Throws Refusal if there is no deal.
Totals enumerate_omaha(Spot& spot, std::span<LiveRange> ranges, double seconds, const Job& job);

}  // namespace pokereval::equity
