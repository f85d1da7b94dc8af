// Choosing a method, for callers that need more than `calculate`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "equity/dealers/dealer.hpp"
#include "equity/tally.hpp"

namespace pokereval::equity {

// An exact request that would take longer than this is refused.
inline constexpr double kLongestSeconds = 600;

// How long the quickest exact method should take on one thread.
double exact_seconds(Spot spot);

// The spot's totals, with no weight if there is no deal. Throws Refusal.
Totals totals_or_nothing(Spot spot, const Options& options, const Job& job);

// Throws Refusal if the ranges fit together too seldom for every dealer.
AnyDealer choose_dealer(const Spot& spot);

// The result, unless it would take more than a moment. It runs on the caller's thread alone.
POKEREVAL_API std::optional<Result> if_instant(const Game& game, const Question& question);

// The result of every exact method that applies, so that tests can set them side by side.
POKEREVAL_API std::vector<std::pair<std::string_view, Result>> by_every_exact_method(
    const Game& game, const Question& question, const Options& options, const Job& job);

// For messages: a number to two digits.
std::string roughly(double number);

}  // namespace pokereval::equity
