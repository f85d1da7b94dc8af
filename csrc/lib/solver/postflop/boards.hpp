// The boards that can come, and the hands that each player may hold on them.
//
// Cards that differ only by suits that nothing tells apart are one board. In the same way, combos
// that a board does not tell apart are one hand, with one strategy.
#pragma once

#include <vector>

#include "cards/suit_symmetry.hpp"
#include "kernels/solver/cfr.hpp"

namespace pokereval::postflop {

using Weights = std::array<std::span<const double>, 2>;  // kCombos for each player

// One player's hands on one board. On the river they run from the weakest.
struct Hands {
  std::size_t count = 0, blocks = 0;  // at least one place is left over, which has no weight
  std::vector<cfr::Holding> hands;    // padded. Each is the first of its combos
  std::vector<cfr::Holding> combos;
  std::vector<cfr::Level> levels;
  std::vector<float> weights;  // padded

  // Each hand's place on the board before, and how much of its value is passed up to that.
  std::vector<std::uint16_t> parents;
  std::vector<float> shares;

  std::size_t padded() const { return blocks * cfr::kBlock; }

  // The place of each combo, or -1.
  std::vector<int> places() const;
};

struct Board {
  std::uint32_t street = 0;
  std::uint32_t first_child = 0, children = 0;
  Card last_card = 0;
  CardSet cards = 0;
  SuitSymmetry symmetry;
  std::array<Hands, 2> players;

  cfr::Matchups matchups(int player) const {
    const Hands &own = players[player], &other = players[1 - player];
    return {own.hands, other.combos, own.levels,  other.weights.data(),
            own.count, own.blocks,   other.blocks};
  }
  std::size_t bytes() const;
};

// The starting board is first, and each street follows the one before, in the order of its cards.
// `symmetry` must already keep the starting board, the wild cards and the weights.
std::vector<Board> list_boards(const Ranking& ranking, CardSet start, const Weights& weights,
                               SuitSymmetry symmetry);

}  // namespace pokereval::postflop
