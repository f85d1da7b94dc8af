#pragma once

#include <cstdint>
#include <vector>

#include "pokereval/job.hpp"

namespace pokereval::tournament {

inline constexpr std::size_t kStartingHands = 169;

// [one starting hand][another], in the order of the range grid: the deals of a combo of each and a
// board in which the first hand wins at hold'em.
POKEREVAL_API std::vector<std::uint32_t> count_preflop_wins(const Job& job);

}  // namespace pokereval::tournament
