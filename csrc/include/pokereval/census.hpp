#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pokereval/job.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval {

// How many hands of `size` cards have each strength, by ranking them all on the active kernel.
// Throws std::invalid_argument unless the size is from 1 to 7.
POKEREVAL_API std::vector<std::uint64_t> census(const Ranking& ranking, int size,
                                                const Job& job = {});

// The same among these cards, which must be a part of the ranking's deck.
POKEREVAL_API std::vector<std::uint64_t> census(const Ranking& ranking, std::span<const Card> deck,
                                                int size, const Job& job = {});

}  // namespace pokereval
