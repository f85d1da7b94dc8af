// Sets of cards, and the ways to choose from them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "pokereval/card.hpp"

namespace pokereval {

// Bit n is card n. Here the two jokers are different cards.
using CardSet = std::uint64_t;

inline constexpr CardSet kClubs = 0x1111111111111;
inline constexpr CardSet kNaturals = 15 * kClubs;

constexpr CardSet bit(int card) { return CardSet{1} << card; }

constexpr CardSet set_of(std::span<const Card> cards) {
  CardSet set = 0;
  for (Card card : cards) set |= bit(card);
  return set;
}

// The cards of one suit, moved to clubs so that suits compare.
constexpr CardSet as_clubs(CardSet cards, int suit) { return cards >> suit & kClubs; }

inline std::vector<Card> cards_in(CardSet set) {
  std::vector<Card> cards;
  for (; set != 0; set &= set - 1) cards.push_back(static_cast<Card>(std::countr_zero(set)));
  return cards;
}

// Writes them from the lowest up.
inline void write_cards(CardSet set, Card* cards) {
  for (; set != 0; set &= set - 1) *cards++ = static_cast<Card>(std::countr_zero(set));
}

// Calls `visit` with each way to fill `chosen` from `cards`, keeping their order.
template <typename Visit>
void each_choice(std::span<const Card> cards, std::span<Card> chosen, const Visit& visit) {
  if (chosen.empty()) return visit();
  for (std::size_t first = 0; first + chosen.size() <= cards.size(); ++first) {
    chosen[0] = cards[first];
    if (chosen.size() == 1) {
      visit();
    } else {
      each_choice(cards.subspan(first + 1), chosen.subspan(1), visit);
    }
  }
}

}  // namespace pokereval
