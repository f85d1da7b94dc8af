// The 169 starting hands, and how they fare against each other.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pokereval/combos.hpp"
#include "pokereval/job.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval::preflop {

inline constexpr std::size_t kStartingHands = 169;

// A number for each starting hand, padded to whole vectors.
inline constexpr std::size_t kHandLanes = 176;
template <typename T>
using ByHand = std::array<T, kHandLanes>;

// Each combo's cell of the grid, where aces come first and suited hands lie above the pairs.
inline constexpr auto kCellOf = [] {
  std::array<std::uint8_t, kCombos> cells{};
  for (int combo = 0; combo < kCombos; ++combo) {
    const auto [low, high] = kComboCards[combo];
    const int near = kAce - rank_of(high), far = kAce - rank_of(low);
    const bool suited = suit_of(low) == suit_of(high);
    cells[combo] = static_cast<std::uint8_t>(suited ? kRanks * near + far : kRanks * far + near);
  }
  return cells;
}();

// Throws std::invalid_argument unless the deck is one, without jokers, and its suits are all alike.
void require_starting_hands(const Ranking& ranking);

// [one starting hand][another], in the order of the range grid: the deals of a combo of each and a
// board in which the first hand wins at hold'em.
POKEREVAL_API std::vector<std::uint32_t> count_wins(const Ranking& ranking, const Job& job);

}  // namespace pokereval::preflop
