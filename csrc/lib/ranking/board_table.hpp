// What each two ranks in the hand make with a five-card board, suits aside.
#pragma once

#include <array>
#include <vector>

#include "ranking/tables.hpp"

namespace pokereval {

// The 91 pairs of ranks, padded to whole vectors.
inline constexpr std::size_t kRankPairs = 96;
using RankPairRow = std::array<Strength, kRankPairs>;

// [one rank][another]: their place in a row.
inline constexpr auto kRankPair = [] {
  std::array<std::array<std::uint8_t, kRanks>, kRanks> index{};
  for (int one = 0; one < kRanks; ++one) {
    for (int other = 0; other <= one; ++other)
      index[one][other] = index[other][one] =
          static_cast<std::uint8_t>(one * (one + 1) / 2 + other);
  }
  return index;
}();

class BoardTable {
 public:
  // With both cards of the hand and the best three of the board. It is built on first use.
  static const BoardTable& using_two(const Ranking& ranking);

  explicit BoardTable(const Strength* by_ranks);

  const RankPairRow& row(std::uint64_t board_key) const {
    return rows_[detail::kRankHash.slot(board_key) - detail::first_slot(5)];
  }

 private:
  std::vector<RankPairRow> rows_;
};

}  // namespace pokereval
