#include "equity/scorer.hpp"

#include <algorithm>

#include "combinations.hpp"

namespace pokereval::equity {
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

unsigned lowest_bit(unsigned bits) { return bits & (0 - bits); }

}  // namespace

Judge::Judge(const Spot& spot, const Ranking& ranking)
    : ranking_(ranking),
      tables_(KernelAccess::tables(ranking)),
      seats_(spot.seats()),
      hole_size_(spot.hole_size),
      board_size_(spot.board_size),
      use_(spot.use) {
  if (use_ == 0 || !separable(ranking)) return;
  std::array<Card, 5> ranks{};
  std::vector<PairRow> by_three(choose(kRanks + 2, 3));
  each_multiset(3, 0, 0, ranks.data(), [&](std::uint64_t three) {
    PairRow& row = by_three[kRankHash.slot(three) - first_slot(3)];
    each_multiset(2, 0, three, &ranks[3], [&](std::uint64_t five) {
      row[kRankPair[ranks[3]][ranks[4]]] = tables_.by_ranks[kRankHash.slot(five)];
    });
  });
  by_board_.resize(choose(kRanks + 4, 5));
  each_multiset(5, 0, 0, ranks.data(), [&](std::uint64_t board) {
    PairRow best{};
    for (int one = 1; one < 5; ++one) {
      for (int other = 0; other < one; ++other) {
        const std::uint64_t three = board - symbol_key(ranks[one]) - symbol_key(ranks[other]);
        const PairRow& row = by_three[kRankHash.slot(three) - first_slot(3)];
        for (std::size_t i = 0; i < best.size(); ++i) best[i] = std::max(best[i], row[i]);
      }
    }
    by_board_[kRankHash.slot(board) - first_slot(5)] = best;
  });
}

Best Judge::best_flush(const Hand* holes, int suit, unsigned ranks) const {
  Best best;
  for (int seat = 0; seat < seats_; ++seat) {
    const unsigned held = ranks_in_suit(holes[seat], suit);
    Strength strength = use_ == 0 ? tables_.flushes[held | ranks] : 0;
    if (use_ != 0 && (held & (held - 1)) != 0) {
      // Three of the board's, with each pair of the hand's.
      for (unsigned three = ranks; three != 0; three = (three - 1) & ranks) {
        if (std::popcount(three) != 3) continue;
        for (unsigned one = held; one != 0; one &= one - 1) {
          for (unsigned other = one & (one - 1); other != 0; other &= other - 1) {
            strength =
                std::max(strength, tables_.flushes[three | lowest_bit(one) | lowest_bit(other)]);
          }
        }
      }
    }
    best.offer(seat, strength);
  }
  return best;
}

Best Judge::best_using_two(const Deal& deal) const {
  const auto cards_of = [&](std::size_t seat, int size) {
    return std::span(deal).subspan(seat * hole_size_, size);
  };
  if (by_board_.empty()) {
    Best best;
    for (int seat = 0; seat < seats_; ++seat) {
      best.offer(seat, ranking_.evaluate_using(cards_of(seat, hole_size_), cards_of(seats_, 5), 2));
    }
    return best;
  }
  const Hand board = sum(cards_of(seats_, 5).data(), 5);
  const Best by_ranks = best_by_ranks(deal, nullptr, board.key);
  // Two more of each suit make five where the board has three.
  const std::uint64_t suited = Hand{board.key + (std::uint64_t{0x2222} << 48), 0}.five_suited();
  if (suited == 0) return by_ranks;
  std::array<Hand, kMaxPlayers> holes;
  for (int seat = 0; seat < seats_; ++seat) holes[seat] = ranking_.hand(cards_of(seat, hole_size_));
  const int suit = std::countr_zero(suited) / 4;
  const Best flush = best_flush(holes.data(), suit, ranks_in_suit(board, suit));
  return flush.strength > by_ranks.strength ? flush : by_ranks;
}

double Scorer::seconds(const Spot& spot) {
  const auto pairs = static_cast<double>(choose(spot.hole_size, 2));
  const bool quick = Judge::separable(*spot.high);
  const double any_five = quick ? 10 : spot.high->options().kind < Kind::kDeuceToSeven ? 20 : 100;
  const double each = spot.use == 0 ? any_five : (quick ? 5 : 100) * pairs;
  return 1e-9 * each * spot.seats() * (spot.low != nullptr ? 2.5 : 1);
}

}  // namespace pokereval::equity
