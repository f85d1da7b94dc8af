// The Independent Chip Model: each place in turn goes to a player who is left, by share of chips.
#pragma once

#include <cstdint>
#include <span>

#include "pokereval/job.hpp"

namespace pokereval::tournament {

// Rows of `players` stacks, which all play for the same payouts.
struct Stacks {
  std::span<const double> chips;
  std::size_t players;

  std::size_t rows() const { return chips.size() / players; }
  std::span<const double> row(std::size_t row) const {
    return chips.subspan(row * players, players);
  }
};

// A stack or a prize is 0 or lies between these, so that no ratio of them overflows.
inline constexpr double kLeastAmount = 1e-30, kMostAmount = 1e30;

// The exact method visits each set of players who may be placed above a prize.
inline constexpr std::size_t kMostSets = 10'000'000;

// Whether every amount is in range, there is a prize, and every row has chips.
POKEREVAL_API bool is_sound(Stacks stacks, std::span<const double> payouts);

// The most sets that any row needs, or kMostSets + 1 if that is more.
POKEREVAL_API std::size_t count_sets(Stacks stacks, std::span<const double> payouts);

// Fills a value for each stack. The input must be sound, and need at most kMostSets.
POKEREVAL_API void icm(Stacks stacks, std::span<const double> payouts, std::span<double> values,
                       const Job& job);

// Fills an estimate and its standard error for each stack, from two or more samples a row.
POKEREVAL_API void sample_icm(Stacks stacks, std::span<const double> payouts, std::uint64_t samples,
                              std::uint64_t seed, std::span<double> values,
                              std::span<double> errors, const Job& job);

}  // namespace pokereval::tournament
