// The one numbering of two-card hands.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "pokereval/card.hpp"

namespace pokereval {

// Pairs of natural cards come first, by the lower card and then the higher, as in Python's COMBOS.
inline constexpr int kCombos = kNaturalCards * (kNaturalCards - 1) / 2;
inline constexpr int kCombosWithJokers = kCardIds * (kCardIds - 1) / 2;

// The cards must differ. The arithmetic stays in 16 bits, so that loops over it vectorise.
constexpr std::uint16_t combo_index(Card one, Card other) {
  const Card high = std::max(one, other), low = std::min(one, other);
  const auto before = static_cast<std::uint16_t>(low * (2 * kNaturalCards - 3 - low));
  const auto natural = static_cast<std::uint16_t>(before / 2 + high - 1);
  const auto with_joker = static_cast<std::uint16_t>(kCombos + (high - kJoker) * kJoker + low);
  return high < kJoker ? natural : with_joker;
}

// The lower card and the higher, by index.
inline constexpr auto kComboCards = [] {
  std::array<std::array<Card, 2>, kCombosWithJokers> cards{};
  for (Card high = 1; high < kCardIds; ++high) {
    for (Card low = 0; low < high; ++low) cards[combo_index(low, high)] = {low, high};
  }
  return cards;
}();

}  // namespace pokereval
