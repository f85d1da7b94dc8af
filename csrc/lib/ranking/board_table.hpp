// What each two ranks in the hand make with a five-card board. The tables are built on first use.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "ranking/tables.hpp"
#include "runtime/built_once.hpp"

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

// The multisets of five ranks.
inline constexpr std::size_t kBoardRanks = detail::choose(kRanks + 4, 5);

// Strengths by ranks alone, with a row for each board.
class BoardTable {
 public:
  // With the best five of all seven cards.
  static const BoardTable& any_five(const Ranking& ranking);

  // With both cards of the hand and the best three of the board.
  static const BoardTable& using_two(const Ranking& ranking);

  BoardTable(const Ranking& ranking, bool using_two);

  const RankPairRow& row(std::uint64_t board_key) const {
    return rows_[detail::kRankHash.slot(board_key) - detail::first_slot(5)];
  }

  // One pair's strength on every board, in the order of their slots.
  std::span<const Strength> column(std::size_t pair) const;

 private:
  struct Column {
    Column(const std::vector<RankPairRow>& rows, std::size_t pair);
    std::array<Strength, kBoardRanks> strengths;
  };

  std::vector<RankPairRow> rows_;
  mutable std::array<BuiltOnce<Column>, kRankPairs> columns_;
};

// The places in a row of each two cards of a hand, which has up to six.
class RankPairs {
 public:
  explicit RankPairs(std::span<const Card> hand) {
    for (std::size_t one = 1; one < hand.size(); ++one) {
      for (Card other : hand.first(one))
        places_[size_++] = kRankPair[rank_of(hand[one])][rank_of(other)];
    }
  }

  std::span<const std::uint8_t> all() const { return {places_.data(), size_}; }

  Strength best_in(const RankPairRow& row) const {
    Strength best = 0;
    for (std::uint8_t place : all()) best = std::max(best, row[place]);
    return best;
  }

 private:
  std::array<std::uint8_t, 15> places_;
  std::size_t size_ = 0;
};

}  // namespace pokereval
