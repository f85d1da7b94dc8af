#include "equity/scorer.hpp"

#include <algorithm>

namespace pokereval::equity {
namespace {

using namespace detail;

unsigned lowest_bit(unsigned bits) { return bits & (0 - bits); }

}  // namespace

Scorer::Scorer(const Spot& spot, const Ranking& ranking)
    : ranking_(ranking),
      tables_(RankingAccess::tables(ranking)),
      seats_(spot.seats()),
      hole_size_(spot.game.hole_size()),
      board_size_(spot.game.board_size()),
      use_(spot.game.use()) {
  if (use_ != 0 && separable(ranking)) using_two_ = &BoardTable::using_two(ranking);
}

Best Scorer::best_flush(const Hand* holes, int suit, unsigned ranks) const {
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

Best Scorer::best_using_two(const Deal& deal) const {
  const auto cards_of = [&](std::size_t seat, int size) {
    return std::span(deal).subspan(seat * hole_size_, size);
  };
  if (using_two_ == nullptr) {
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

double showdown_seconds(const Spot& spot) {
  const auto pairs = static_cast<double>(choose(spot.game.hole_size(), 2));
  const bool quick = separable(spot.game.high());
  const double any_five = quick                                                   ? 10
                          : spot.game.high().options().kind < Kind::kDeuceToSeven ? 20
                                                                                  : 100;
  const double each = spot.game.use() == 0 ? any_five : (quick ? 5 : 100) * pairs;
  return 1e-9 * each * spot.seats() * (spot.game.hi_lo() ? 2.5 : 1);
}

}  // namespace pokereval::equity
