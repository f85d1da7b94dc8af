// Ranks all 133,784,560 seven-card hands in order, adding each card once to those before it.
// It prints how many there are of each category, from the lowest.
#include <array>
#include <cstdint>
#include <iostream>
#include <vector>

#include "pokereval/ranking.hpp"

using pokereval::Card;
using pokereval::Hand;
using pokereval::kNaturalCards;
using pokereval::Ranking;

// For each card, the sums of all pairs of cards from that one up. Adding the last two cards at once
// makes the innermost loop long, so that the processor seldom has to guess where it ends.
using Pairs = std::array<std::vector<Hand>, kNaturalCards + 1>;

Pairs pairs_from_each_card(const Ranking& ranking) {
  Pairs pairs;
  for (Card from = 0; from < kNaturalCards; ++from) {
    for (Card first = from; first < kNaturalCards; ++first) {
      for (Card second = first + 1; second < kNaturalCards; ++second) {
        pairs[from].push_back(ranking.hand(first) + ranking.hand(second));
      }
    }
  }
  return pairs;
}

template <int kCardsToAdd>
void count(const Ranking& ranking, const Pairs& pairs, Hand so_far, Card from,
           std::uint32_t* by_strength) {
  if constexpr (kCardsToAdd == 2) {
    for (const Hand& pair : pairs[from]) ++by_strength[ranking.strength_unchecked(so_far + pair)];
  } else {
    for (Card card = from; card <= kNaturalCards - kCardsToAdd; ++card) {
      count<kCardsToAdd - 1>(ranking, pairs, so_far + ranking.hand(card), card + 1, by_strength);
    }
  }
}

int main() {
  const Ranking ranking;
  std::vector<std::uint32_t> by_strength(ranking.shapes().size());
  count<7>(ranking, pairs_from_each_card(ranking), {}, 0, by_strength.data());

  std::array<std::uint64_t, 16> by_category{};
  for (std::size_t strength = 0; strength < by_strength.size(); ++strength) {
    by_category[static_cast<int>(ranking.shapes()[strength].category())] += by_strength[strength];
  }
  for (std::uint64_t hands : by_category) {
    if (hands > 0) std::cout << hands << '\n';
  }
}
