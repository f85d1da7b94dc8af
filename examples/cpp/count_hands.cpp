// Ranks all 133,784,560 seven-card hands, adding each card once to those before it.
// It prints how many there are of each category, from the lowest.
#include <array>
#include <cstdint>
#include <iostream>
#include <vector>

#include "pokereval/ranking.hpp"

using pokereval::Card;
using pokereval::Hand;
using pokereval::Ranking;

template <int kCardsToAdd>
void count(const Ranking& ranking, Hand so_far, Card from, std::uint32_t* by_strength) {
  for (Card card = from; card < pokereval::kNaturalCards; ++card) {
    const Hand longer = so_far + ranking.hand(card);
    if constexpr (kCardsToAdd == 1) {
      ++by_strength[ranking.strength_unchecked(longer)];
    } else {
      count<kCardsToAdd - 1>(ranking, longer, card + 1, by_strength);
    }
  }
}

int main() {
  const Ranking ranking;
  std::vector<std::uint32_t> by_strength(ranking.shapes().size());
  count<7>(ranking, {}, 0, by_strength.data());

  std::array<std::uint64_t, 16> by_category{};
  for (std::size_t strength = 0; strength < by_strength.size(); ++strength) {
    by_category[static_cast<int>(ranking.shapes()[strength].category())] += by_strength[strength];
  }
  for (std::uint64_t hands : by_category) {
    if (hands > 0) std::cout << hands << '\n';
  }
}
