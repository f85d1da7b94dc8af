// Estimates equity from independent, fair deals, whichever dealer makes them.
#pragma once

#include "equity/dealers/dealer.hpp"
#include "equity/tally.hpp"

namespace pokereval::equity {

// Stops at the options' samples, or once every player's standard error is down to their error.
Totals sample(const Spot& spot, const Dealer& dealer, const Options& options, const Job& job);

}  // namespace pokereval::equity
