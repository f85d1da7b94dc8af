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
  Scorer(const Game& game, int seats, const Ranking& ranking);

  // The ranking must be separable, and the game must have a board.
  const BoardTable& board_table() const {
    return use_ == 0 ? BoardTable::any_five(ranking_) : *using_two_;
  }

  Strength strength(const Deal& deal, int seat) const;

  // `holes` has a Hand for each seat, and `ranks` are the board's in this suit.
  Best best_flush(const Hand* holes, int suit, unsigned ranks) const {
    if (use_ != 0) return best_flush_using_two(holes, suit, ranks);
    Best best;
    for (int seat = 0; seat < seats_; ++seat)
      best.offer(seat, tables_.flushes[ranks_in_suit(holes[seat], suit) | ranks]);
    return best;
  }

  Best best(const Deal& deal) const {
    if (!adds_up_) return best_by_choosing(deal);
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

  Best best_by_choosing(const Deal& deal) const;
  Best best_flush_using_two(const Hand* holes, int suit, unsigned ranks) const;

  const Ranking& ranking_;
  detail::Tables tables_;
  int seats_, hole_size_, board_size_, use_;
  bool adds_up_;  // a hand is the sum of its cards and the board's, with nothing to choose or check

  const BoardTable* using_two_ = nullptr;  // for Omaha, if the ranking is separable
};

// Who wins each half of the pot.
struct Showdowns {
  Scorer high;
  std::optional<Scorer> low;

  Showdowns(const Game& game, int seats) : high(game, seats, game.high()) {
    if (game.hi_lo()) low.emplace(game, seats, game.low());
  }

  Winners winners(const Deal& deal) const {
    return {high.best(deal).seats, low ? low->best(deal).qualifiers() : 0};
  }
};

// Roughly how long it takes to rank one seat's hand. The default number of samples depends on it.
double hand_seconds(const Game& game);

}  // namespace pokereval::equity
