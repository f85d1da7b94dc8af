#pragma once

#include <cstdint>

namespace pokereval {

// A hand's place in its ranking. Higher is better, and the numbers never change.
using Strength = std::uint16_t;

enum class Category : std::uint8_t {
  kHighCard,
  kPair,
  kTwoPair,
  kThreeOfAKind,
  kStraight,
  kFlush,
  kFullHouse,
  kFourOfAKind,
  kStraightFlush,
  kRoyalFlush,
  kFiveOfAKind,
  kNoLow,
  kOneCardBadugi,
  kTwoCardBadugi,
  kThreeCardBadugi,
  kFourCardBadugi,
};

// What a strength stands for: a category and up to five ranks, the most telling first.
//
//   bits 20-23  category
//   bits 16-19  first rank + 1, and so on down to bits 0-3; 0 is a missing card
struct Shape {
  std::uint32_t bits;

  constexpr Category category() const { return static_cast<Category>(bits >> 20); }

  // The rank at `place` (0 to 4), or -1 where the hand has no such card.
  constexpr int rank(int place) const {
    return static_cast<int>(bits >> (16 - 4 * place) & 15) - 1;
  }
};

}  // namespace pokereval
