// Who wins a finished deal.
#pragma once

#include <optional>

#include "equity/tally.hpp"
#include "ranking/board_table.hpp"

namespace pokereval::equity {

// The best strength so far, and the seats that have it.
struct Best {
  Strength strength = 0;
  unsigned seats = 0;

  void offer(int seat, Strength offered) {
    // Masks, because a branch here is often mispredicted.
    const unsigned kept = seats & (static_cast<unsigned>(offered > strength) - 1);
    seats = kept | static_cast<unsigned>(offered >= strength) << seat;
    strength = std::max(strength, offered);
  }
  unsigned qualifiers() const { return strength > 0 ? seats : 0; }
};

// Compares the players by one ranking.
class Scorer {
 public:
  Scorer(const Spot& spot, const Ranking& ranking);

  // `holes` has a Hand for each seat, and `board` is all five cards.
  Best best_by_ranks(const Deal& deal, const Hand* holes, std::uint64_t board_key) const {
    Best best;
    if (use_ == 0) {
      for (int seat = 0; seat < seats_; ++seat) {
        best.offer(seat, tables_.by_ranks[detail::kRankHash.slot(holes[seat].key + board_key)]);
      }
      return best;
    }
    const RankPairRow& row = using_two_->row(board_key);
    for (int seat = 0; seat < seats_; ++seat) {
      const Card* cards = &deal[static_cast<std::size_t>(seat) * hole_size_];
      Strength strength = 0;
      for (int one = 1; one < hole_size_; ++one) {
        for (int other = 0; other < one; ++other) {
          strength = std::max(strength, row[kRankPair[rank_of(cards[one])][rank_of(cards[other])]]);
        }
      }
      best.offer(seat, strength);
    }
    return best;
  }

  // `ranks` are the board's in this suit.
  Best best_flush(const Hand* holes, int suit, unsigned ranks) const;

  Best best(const Deal& deal) const {
    if (use_ != 0) return best_using_two(deal);
    const Hand board = sum(&deal[static_cast<std::size_t>(seats_) * hole_size_], board_size_);
    Best best;
    for (int seat = 0; seat < seats_; ++seat) {
      const Hand hole = sum(&deal[static_cast<std::size_t>(seat) * hole_size_], hole_size_);
      best.offer(seat, ranking_.strength_unchecked(board + hole));
    }
    return best;
  }

 private:
  // The usual sizes are spelt out so that their loops unroll.
  Hand sum(const Card* cards, int size) const {
    if (size == 2) return ranking_.hand({cards, 2});
    if (size == 5) return ranking_.hand({cards, 5});
    return ranking_.hand({cards, static_cast<std::size_t>(size)});
  }

  Best best_using_two(const Deal& deal) const;

  const Ranking& ranking_;
  detail::Tables tables_;
  int seats_, hole_size_, board_size_, use_;

  const BoardTable* using_two_ = nullptr;  // for Omaha, if the ranking is separable
};

// Who wins each half of the pot.
struct Showdowns {
  Scorer high;
  std::optional<Scorer> low;

  explicit Showdowns(const Spot& spot) : high(spot, spot.game.high()) {
    if (spot.game.hi_lo()) low.emplace(spot, spot.game.low());
  }

  Winners winners(const Deal& deal) const {
    return {high.best(deal).seats, low ? low->best(deal).qualifiers() : 0};
  }
};

// Roughly how long `Showdowns::winners` takes. The default number of samples depends on it.
double showdown_seconds(const Spot& spot);

}  // namespace pokereval::equity
