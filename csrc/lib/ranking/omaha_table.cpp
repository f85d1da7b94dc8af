#include "ranking/omaha_table.hpp"

#include <bit>

#include "ranking/rank_multisets.hpp"
#include "runtime/built_once.hpp"

namespace pokereval {
namespace {

using namespace detail;

constinit std::array<BuiltOnce<OmahaTable>, kOrders> omaha_tables;

template <int kCount>
unsigned highest_ranks(unsigned ranks) {
  unsigned rest = ranks;
  for (int i = 0; i < kCount; ++i) rest ^= 1U << (std::bit_width(rest | 1) - 1);
  return ranks ^ rest;
}

// A suit's cards, each as what it adds to an index into the table of flushes.
struct SuitedCards {
  std::array<unsigned, kMaxHandSize> terms;
  int size;

  SuitedCards(unsigned ranks, int with_wilds) : size(with_wilds) {
    for (unsigned& term : terms) {
      term = ranks == 0 ? kRankSets : ranks & (0 - ranks);
      ranks &= ranks - 1;
    }
  }
};

Strength best_of_every_choice(const Strength* flushes, const SuitedCards& held,
                              const SuitedCards& shared) {
  std::array<unsigned, choose(kOmahaBoard, 3)> threes;
  std::size_t count = 0;
  for (int third = 2; third < shared.size; ++third) {
    for (int second = 1; second < third; ++second) {
      for (int first = 0; first < second; ++first)
        threes[count++] = shared.terms[first] + shared.terms[second] + shared.terms[third];
    }
  }
  // Five wilds are five of a kind, which the ranks have found already.
  constexpr unsigned kLast = (kMostUsefulWilds + 1) * kRankSets - 1;
  Strength best = 0;
  for (unsigned three : std::span(threes).first(count)) {
    for (int one = 1; one < held.size; ++one) {
      for (int other = 0; other < one; ++other)
        best =
            std::max(best, flushes[std::min(three + held.terms[one] + held.terms[other], kLast)]);
    }
  }
  return best;
}

}  // namespace

const OmahaTable& OmahaTable::of(const Ranking& ranking) {
  return omaha_tables[order_of(ranking)].get(RankingAccess::tables(ranking).by_ranks);
}

OmahaTable::OmahaTable(const Strength* by_ranks) : rows_(first_slot(kOmahaBoard + 1)) {
  std::array<std::uint8_t, kOmahaBoard> symbols{};
  std::array<std::uint8_t, 2> pair{};
  for (std::size_t size = 0; size <= kOmahaBoard; ++size) {
    const auto board = std::span(symbols).first(size);
    each_multiset(board, 0, kSymbols, 0, [&](std::uint64_t key) {
      Row best{};
      if (size <= 3) {
        each_multiset(pair, 0, kSymbols, key, [&](std::uint64_t all) {
          best[place(pair[0], pair[1])] = by_ranks[kRankHash.slot(all)];
        });
      } else {
        for (std::uint8_t left_out : board) {
          const Row& smaller = rows_[kRankHash.slot(key - symbol_key(left_out))];
          for (std::size_t i = 0; i < best.size(); ++i) best[i] = std::max(best[i], smaller[i]);
        }
      }
      rows_[kRankHash.slot(key)] = best;
    });
  }
}

Strength best_omaha_flush(const Ranking& ranking, Hand hole, Hand board) {
  const Tables& tables = RankingAccess::tables(ranking);
  const std::uint64_t naturals = RankingAccess::natural_bits(ranking);
  const bool has_wilds = ((hole.mask | board.mask) & ~naturals) != 0;
  Strength best = 0;
  for (std::uint64_t suits = omaha_flush_suits(hole, board); suits != 0; suits &= suits - 1) {
    const int suit = std::countr_zero(suits) / 4;
    const unsigned held = ranks_in_suit({0, hole.mask & naturals}, suit);
    const unsigned shared = ranks_in_suit({0, board.mask & naturals}, suit);
    // With no straight flush to look for, the highest cards play.
    if (!has_wilds && tables.straights[held | shared] == 0) {
      return tables.flushes[highest_ranks<2>(held) | highest_ranks<3>(shared)];
    }
    best = std::max(best, best_of_every_choice(tables.flushes, {held, cards_in_suit(hole, suit)},
                                               {shared, cards_in_suit(board, suit)}));
  }
  return best;
}

}  // namespace pokereval
