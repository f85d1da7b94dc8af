#include "ranking/board_table.hpp"

#include <algorithm>

#include "ranking/omaha_table.hpp"
#include "ranking/rank_multisets.hpp"

namespace pokereval {
namespace {

using namespace detail;

// A row for each multiset of `size` ranks, from which the best five of all the cards play.
std::vector<RankPairRow> rows_with_every_card(const Strength* by_ranks, int size) {
  std::vector<RankPairRow> rows(choose(kRanks + size - 1, size));
  std::array<std::uint8_t, 5> board{};
  std::array<std::uint8_t, 2> hand{};
  each_multiset(std::span(board).first(size), 0, kRanks, 0, [&](std::uint64_t shared) {
    RankPairRow& row = rows[kRankHash.slot(shared) - first_slot(size)];
    each_multiset(hand, 0, kRanks, shared, [&](std::uint64_t all) {
      row[kRankPair[hand[1]][hand[0]]] = by_ranks[kRankHash.slot(all)];
    });
  });
  return rows;
}

constinit std::array<BuiltOnce<BoardTable>, kOrders> tables_of_any_five, tables_using_two;

}  // namespace

const BoardTable& BoardTable::using_two(const Ranking& ranking) {
  return tables_using_two[order_of(ranking)].get(ranking, true);
}

const BoardTable& BoardTable::any_five(const Ranking& ranking) {
  return tables_of_any_five[order_of(ranking)].get(ranking, false);
}

std::span<const Strength> BoardTable::column(std::size_t pair) const {
  return columns_[pair].get(rows_, pair).strengths;
}

BoardTable::Column::Column(const std::vector<RankPairRow>& rows, std::size_t pair) {
  std::ranges::transform(rows, strengths.begin(),
                         [=](const RankPairRow& row) { return row[pair]; });
}

BoardTable::BoardTable(const Ranking& ranking, bool using_two) {
  if (!using_two) {
    rows_ = rows_with_every_card(RankingAccess::tables(ranking).by_ranks, 5);
    return;
  }
  // Wilds sort last, both among the boards and within a row.
  const OmahaTable& omaha = OmahaTable::of(ranking);
  rows_.resize(kBoardRanks);
  for (std::size_t board = 0; board < kBoardRanks; ++board) {
    std::copy_n(omaha.row(first_slot(5) + board).begin(), choose(kRanks + 1, 2),
                rows_[board].begin());
  }
}

}  // namespace pokereval
