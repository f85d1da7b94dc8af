#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pokereval/combos.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval::solver {

// Values of every combo against a range on one board. A call adds the reach into a table with a row
// for each strength and a column for each card. Running sums down the table then give each value.
class POKEREVAL_API Showdown {
 public:
  // Throws std::invalid_argument unless the board is five cards that the one deck holds.
  Showdown(const Ranking& ranking, std::span<const Card> board);

  // Takes and gives kCombos numbers, of float or double. Returns false, with `out` unwritten, if a
  // reach is not finite or is large enough to overflow a sum.
  template <typename T, bool kFolding>
  bool compute(const T* reach, T* out) const;

 private:
  // One card with the four of a rank. Those combos lie together and mostly tie, so they are handled
  // as one vector.
  struct Block {
    std::uint16_t place;  // of the first of the four
    std::uint32_t row;    // in the table, whose first row stays empty
    Card card, others;
    std::uint8_t lanes;  // a bit for each of the four that can be held and has this strength
  };

  template <typename T, bool kFolding>
  bool add_up(const T* reach, T* out) const;

  std::vector<Block> blocks_;
  std::size_t rows_;
};

}  // namespace pokereval::solver
