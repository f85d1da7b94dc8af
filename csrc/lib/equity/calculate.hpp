// What every kind of question shares in choosing a method, and in giving its result.
#pragma once

#include "equity/tally.hpp"

namespace pokereval::equity {

// An exact method is chosen if its estimate is within this. Estimates come from the spot alone, so
// the choice is the same on any machine.
inline constexpr double kQuickSeconds = 0.8;

inline constexpr const char* kNoDeal = "there is no deal: these ranges cannot all be held at once";
inline constexpr const char* kNoWeight =
    "these ranges have no deal, or only with weights too small to multiply";

// Where sampling stops, if it has not reached the options' error.
std::uint64_t most_samples(const Options& options, double seconds_each);

// Throws Refusal if the totals have no weight.
Result result_of(const Spot& spot, const Totals& totals);

}  // namespace pokereval::equity
