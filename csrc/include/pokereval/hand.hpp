#pragma once

#include <cstdint>

namespace pokereval {

inline constexpr int kMaxHandSize = 7;

// A hand is the sum of its cards, so a board is added once and reused. Ranking::hand makes one.
//
//   key   bits  0-15  how many of each rank from 2 to 6
//         bits 16-31  how many of each rank from 7 to T, and how many lower cards
//         bits 32-44  how many of each rank from J to A, and how many wilds
//         bits 45-47  how many cards
//         bits 48-63  four bits a suit: its cards, plus the wilds
//   mask  sixteen bits a suit: a bit for each rank held. Bits 13-14 count the jokers.
struct Hand {
  // With three of each suit added to a key, a fifth card carries into the top bit of its count.
  static constexpr std::uint64_t kSuitHeadStart = std::uint64_t{0x3333} << 48;
  static constexpr std::uint64_t kFullSuits = std::uint64_t{0x8888} << 48;

  std::uint64_t key = 0;
  std::uint64_t mask = 0;

  constexpr Hand& operator+=(const Hand& other) {
    key += other.key;
    mask += other.mask;
    return *this;
  }
  friend constexpr Hand operator+(Hand left, const Hand& right) { return left += right; }

  constexpr int size() const { return static_cast<int>(key >> 45 & 7); }

  // Bit 4 * suit + 3 for each suit with five cards: adding three carries its count that far.
  constexpr std::uint64_t five_suited() const { return ((key >> 48) + 0x3333) & 0x8888; }
};

}  // namespace pokereval
