// Proves that ranges need more cards of some kind than the deck has.
#pragma once

#include "equity/omaha/live_range.hpp"

namespace pokereval::equity {

// True only if there is no deal. It looks for a price for each card, such that the cheapest hands
// of the ranges together cost more than the whole deck: for three ranges of AA, 1 for each ace.
bool proves_a_shortage(std::span<const LiveRange> ranges, const Job& job);

}  // namespace pokereval::equity
