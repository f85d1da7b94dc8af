// Who wins a finished deal.
#pragma once

#include <optional>

#include "equity/tally.hpp"
#include "kernel.hpp"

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
class Judge {
 public:
  Judge(const Spot& spot, const Ranking& ranking);

  // Whether every strength is the better of `best_by_ranks` and `best_flush`.
  static bool separable(const Ranking& ranking) {
    return !ranking.has_wilds() && ranking.options().kind < Kind::kDeuceToSeven;
  }

  // `holes` has a Hand for each seat, and `board` is all five cards.
  Best best_by_ranks(const Deal& deal, const Hand* holes, std::uint64_t board_key) const {
    Best best;
    if (use_ == 0) {
      for (int seat = 0; seat < seats_; ++seat) {
        best.offer(seat, tables_.by_ranks[detail::kRankHash.slot(holes[seat].key + board_key)]);
      }
      return best;
    }
    const PairRow& row = by_board_[detail::kRankHash.slot(board_key) - detail::first_slot(5)];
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
  using PairRow = std::array<Strength, 96>;  // 91 pairs of ranks, padded to whole vectors

  static constexpr auto kRankPair = [] {
    std::array<std::array<std::uint8_t, kRanks>, kRanks> index{};
    for (int one = 0; one < kRanks; ++one) {
      for (int other = 0; other <= one; ++other) {
        index[one][other] = index[other][one] =
            static_cast<std::uint8_t>(one * (one + 1) / 2 + other);
      }
    }
    return index;
  }();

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

  // For Omaha: [the board's ranks][two ranks from the hand], with the best three of the board.
  std::vector<PairRow> by_board_;
};

struct Scorer {
  Judge high;
  std::optional<Judge> low;

  explicit Scorer(const Spot& spot) : high(spot, *spot.high) {
    if (spot.low != nullptr) low.emplace(spot, *spot.low);
  }

  Winners winners(const Deal& deal) const {
    return {high.best(deal).seats, low ? low->best(deal).qualifiers() : 0};
  }

  // Roughly how long `winners` takes.
  static double seconds(const Spot& spot);
};

}  // namespace pokereval::equity
