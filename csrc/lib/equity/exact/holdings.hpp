// Two hole cards as one suit sees them: their ranks, and which of them are of that suit.
#pragma once

#include <utility>

#include "equity/spot.hpp"

namespace pokereval::equity {

// No card is of this suit, so it sees ranks alone.
inline constexpr int kNoSuit = kSuits;

struct Holding {
  std::array<int, 2> ranks;
  int suited;  // so many of the ranks, from the first, are of the suit

  unsigned suited_ranks() const {
    return (suited > 0 ? 1U << ranks[0] : 0) | (suited > 1 ? 1U << ranks[1] : 0);
  }
  int outside_suit(int rank) const {
    return (suited < 1 && ranks[0] == rank ? 1 : 0) + (suited < 2 && ranks[1] == rank ? 1 : 0);
  }
};

// The different holdings that some suits see in a player's combos, the most suited first.
class Holdings {
 public:
  Holdings(std::span<const Combo> combos, std::span<const int> suits) {
    for (const Combo& combo : combos) {
      for (int suit : suits) places_[code(combo, suit)] = 1;
    }
    for (int code = 0; code < kCodes; ++code) {
      if (std::exchange(places_[code], static_cast<std::uint16_t>(all_.size())) != 0)
        all_.push_back({{code / kRanks % kRanks, code % kRanks}, 2 - code / kOrderedPairs});
    }
  }

  std::size_t size() const { return all_.size(); }
  const Holding& operator[](std::size_t place) const { return all_[place]; }
  std::uint16_t place(const Combo& combo, int suit) const { return places_[code(combo, suit)]; }

  // How many can make a flush with so many of the suit on the board, which is at least three.
  std::size_t flushing_with(int on_board) const {
    return on_board == 5 ? size() : places_[(on_board - 2) * kOrderedPairs];
  }

 private:
  static constexpr int kOrderedPairs = kRanks * kRanks, kCodes = 3 * kOrderedPairs;

  static int code(const Combo& combo, int suit) {
    const auto seen = [suit](Card card) {
      return rank_of(card) + (suit_of(card) == suit ? 16 : 0);
    };
    const int one = seen(combo.cards[0]), other = seen(combo.cards[1]);
    return (2 - one / 16 - other / 16) * kOrderedPairs + std::max(one, other) % 16 * kRanks +
           std::min(one, other) % 16;
  }

  std::vector<Holding> all_;
  std::array<std::uint16_t, kCodes> places_{};
};

}  // namespace pokereval::equity
