#pragma once

#include "pokereval/detail/tables.hpp"
#include "pokereval/hand.hpp"

namespace pokereval {

// A bit for each rank that the hand has in this suit, as the table of flushes takes them.
constexpr unsigned ranks_in_suit(Hand hand, int suit) {
  return static_cast<unsigned>(hand.mask >> 16 * suit) % detail::kRankSets;
}

}  // namespace pokereval
