// A row's cards as sets of ranks, and the sums on such sets.
#pragma once

#include "classes/classify.hpp"
#include "runtime/unroll.hpp"

namespace pokereval::classes {

// Bit n is rank n.
using Ranks = std::uint32_t;

inline constexpr Ranks kAllRanks = (1 << kRanks) - 1;

constexpr bool several(Ranks ranks) { return (ranks & (ranks - 1)) != 0; }

// Moves each rank up one place, and puts the ace below the deuce as well.
constexpr Ranks with_low_ace(Ranks ranks) { return ranks << 1 | ranks >> kAce; }

// A bit for each straight, from the wheel at bit 0.
constexpr Ranks straights(Ranks ranks) {
  const Ranks line = with_low_ace(ranks), twos = line & line >> 1;
  return twos & twos >> 2 & line >> 4;
}

constexpr Ranks best_straight(Ranks ranks) { return std::bit_floor(straights(ranks)); }

// The ranks that have four neighbours in a row, on one side or on both.
constexpr Ranks completing_ranks(Ranks ranks) {
  const Ranks line = with_low_ace(ranks), twos = line & line >> 1, threes = twos & line >> 2;
  const Ranks fours = twos & twos >> 2;
  const Ranks gaps = fours >> 1 | (threes >> 1 & line << 1) | (twos >> 1 & twos << 2) |
                     (line >> 1 & threes << 3) | fours << 4;
  return (gaps >> 1 | gaps << kAce) & kAllRanks;
}

// The ranks of which there are at least one, two, three and four cards.
struct Copies {
  Ranks one, two, three, four;
};

// Some cards, as the sum of each.
struct Pile {
  std::uint64_t cards = 0;   // sixteen bits a suit, with a bit for each rank
  std::uint32_t counts = 0;  // four bits for each suit, for all cards, and for ids that are no card

  constexpr Pile operator+(const Pile& other) const {
    return {cards + other.cards, counts + other.counts};
  }

  constexpr Ranks of_suit(int suit) const { return cards >> 16 * suit & kAllRanks; }

  constexpr Ranks ranks() const {
    const auto halves = static_cast<Ranks>(cards | cards >> 32);
    return (halves | halves >> 16) & kAllRanks;
  }

  constexpr Copies copies() const {
    const auto low = static_cast<Ranks>(cards), high = static_cast<Ranks>(cards >> 32);
    const Ranks either = low | high, both = low & high;
    return {(either | either >> 16) & kAllRanks,
            (both | both >> 16 | (either & either >> 16)) & kAllRanks,
            (both & either >> 16) | (either & both >> 16), both & both >> 16};
  }

  // Above 7 if some id was no card.
  constexpr std::uint32_t size() const { return counts >> 16; }

  // Bit 4 * suit + 3 for each suit with that many cards or more: the sum carries that far.
  constexpr std::uint32_t suits_with(int least) const {
    return (counts + 0x1111 * (8 - least)) & 0x8888;
  }
};

// The lowest suit in a result of `suits_with`.
constexpr int suit_in(std::uint32_t suits) { return std::countr_zero(suits) / 4; }

inline constexpr std::array<Pile, 256> kPileOf = [] {
  std::array<Pile, 256> piles;
  piles.fill({0, 1 << 20});
  for (Card card = 0; card < kNaturalCards; ++card) {
    const int suit = suit_of(card);
    piles[card] = {bit(16 * suit + rank_of(card)), 1U << 16 | 1U << 4 * suit};
  }
  piles[kNoCard] = {};
  return piles;
}();

struct Holding {
  Pile hole, board, all;

  // Reads a Row, and returns whether `classify` takes it.
  bool read(const Card* ids) {
    hole = kPileOf[ids[0]] + kPileOf[ids[1]];
    board = {};
    std::uint64_t seen = kPileOf[ids[0]].cards | kPileOf[ids[1]].cards;
    POKEREVAL_UNROLL
    for (std::size_t place = kHole; place < kHole + kFullBoard; ++place) {
      board = board + kPileOf[ids[place]];
      seen |= kPileOf[ids[place]].cards;
    }
    all = hole + board;
    // A card that comes twice carries, so the sum is no longer the union.
    return seen == all.cards && hole.size() == kHole && board.size() >= 3 &&
           board.size() <= kFullBoard;
  }
};

}  // namespace pokereval::classes
