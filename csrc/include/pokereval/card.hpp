#pragma once

#include <cstdint>

namespace pokereval {

// 4 * rank + suit. Ranks 2..A are 0..12, suits c d h s are 0..3, and jokers are 52 and 53.
using Card = std::uint8_t;

inline constexpr int kRanks = 13;
inline constexpr int kSuits = 4;
inline constexpr int kSix = 4;
inline constexpr int kAce = 12;
inline constexpr int kNaturalCards = 52;
inline constexpr Card kJoker = 52;
inline constexpr int kCardIds = 54;

// Pads a row of an array, where a card is still to come.
inline constexpr Card kNoCard = 255;

constexpr int rank_of(Card card) { return card >> 2; }
constexpr int suit_of(Card card) { return card & 3; }
constexpr Card make_card(int rank, int suit) { return static_cast<Card>(4 * rank + suit); }

}  // namespace pokereval
