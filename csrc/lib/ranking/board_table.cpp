#include "ranking/board_table.hpp"

#include <algorithm>

#include "runtime/built_once.hpp"

namespace pokereval {
namespace {

using namespace detail;

// Calls `visit` with the key of each multiset of `size` ranks.
template <typename Visit>
void each_multiset(int size, int from, std::uint64_t key, Card* ranks, const Visit& visit) {
  if (size == 0) return visit(key);
  for (int rank = from; rank < kRanks; ++rank) {
    ranks[size - 1] = static_cast<Card>(rank);
    each_multiset(size - 1, rank, key + symbol_key(rank), ranks, visit);
  }
}

constinit std::array<BuiltOnce<BoardTable>, kOrders> tables_using_two;

}  // namespace

const BoardTable& BoardTable::using_two(const Ranking& ranking) {
  return tables_using_two[order_of(ranking)].get(RankingAccess::tables(ranking).by_ranks);
}

BoardTable::BoardTable(const Strength* by_ranks) : rows_(choose(kRanks + 4, 5)) {
  std::array<Card, 5> ranks{};
  std::vector<RankPairRow> by_three(choose(kRanks + 2, 3));
  each_multiset(3, 0, 0, ranks.data(), [&](std::uint64_t three) {
    RankPairRow& row = by_three[kRankHash.slot(three) - first_slot(3)];
    each_multiset(2, 0, three, &ranks[3], [&](std::uint64_t five) {
      row[kRankPair[ranks[3]][ranks[4]]] = by_ranks[kRankHash.slot(five)];
    });
  });
  each_multiset(5, 0, 0, ranks.data(), [&](std::uint64_t board) {
    RankPairRow best{};
    for (int one = 1; one < 5; ++one) {
      for (int other = 0; other < one; ++other) {
        const std::uint64_t three = board - symbol_key(ranks[one]) - symbol_key(ranks[other]);
        const RankPairRow& row = by_three[kRankHash.slot(three) - first_slot(3)];
        for (std::size_t i = 0; i < best.size(); ++i) best[i] = std::max(best[i], row[i]);
      }
    }
    rows_[kRankHash.slot(board) - first_slot(5)] = best;
  });
}

}  // namespace pokereval
