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
  std::vector<cfr::Holding> hands;    // each is the first of its combos
  std::vector<cfr::Holding> combos;
  std::vector<cfr::Level> levels;
  std::vector<std::uint16_t> parents;  // padded, as in cfr::Descent
  std::vector<std::uint8_t> parts;

  std::size_t padded() const { return blocks * cfr::kBlock; }

  // The place of each combo, or -1.
  std::array<std::int16_t, kCombos> places() const;
};

struct Board {
  std::uint32_t street = 0;
  std::uint32_t first_child = 0, children = 0;
  Card last_card = 0;
  CardSet cards = 0;
  float chance = 1;
  SuitSymmetry symmetry;
  std::array<Hands, 2> players;

  cfr::Matchups matchups(int player, const float* other_weights) const {
    const Hands &own = players[player], &other = players[1 - player];
    return {own.hands, other.combos, own.levels,  other_weights,
            own.count, own.blocks,   other.blocks};
  }
  cfr::Descent descent(int player) const {
    return {players[player].parents, players[player].parts.data(), chance};
  }
  void prefetch(int player) const;  // what that player's pass will read
  std::size_t bytes() const;
};

// The starting board is first, and each street follows the one before, in the order of its cards.
// `symmetry` must already keep the starting board, the wild cards and the weights. Unless
// `sampled_rivers` is 0, each turn has only that many rivers, which stand for them all.
std::vector<Board> list_boards(const Ranking& ranking, CardSet start, const Weights& weights,
                               SuitSymmetry symmetry, std::size_t sampled_rivers);

// For a board of four cards, [the other's combo][padded own hand]: the rivers on which the own hand
// wins, less those on which it loses. With it, an all-in need not walk the rivers.
using Edges = std::vector<std::int8_t>;
std::size_t edges_size(const Board& board, int player);
Edges count_edges(const Ranking& ranking, const Board& board, int player);

}  // namespace pokereval::postflop
