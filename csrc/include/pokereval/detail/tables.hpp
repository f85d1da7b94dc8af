#pragma once

#include <cstddef>

#include "pokereval/card.hpp"
#include "pokereval/shape.hpp"

namespace pokereval::detail {

inline constexpr int kRankSets = 1 << kRanks;

// More wilds than this make five of a kind, or the best badugi.
inline constexpr int kMostUsefulWilds = 4;

// One ranking's generated tables. An entry is 0 where the cards make no such hand.
struct Tables {
  const Strength* by_ranks;     // [slot]: the best hand, suits aside
  const Strength* flushes;      // [wilds][set of one suit's ranks], or in badugi of all four's
  const Strength* straights;    // [wilds][set of ranks]
  const Strength* suited_five;  // [slot - first_slot(5)]: five of one suit, from several decks
  const Shape* shapes;          // [strength]
  std::size_t strengths;
};

}  // namespace pokereval::detail
