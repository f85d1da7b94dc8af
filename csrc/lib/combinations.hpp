#pragma once

#include <cstddef>
#include <span>

#include "pokereval/card.hpp"

namespace pokereval {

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
