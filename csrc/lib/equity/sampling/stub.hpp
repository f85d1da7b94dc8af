// Deals the cards that are neither known nor part of a range from the stub, with no clashes to
// redraw.
#pragma once

#include "equity/sampling/block.hpp"

namespace pokereval::equity {

// A card's code is its place among the cards that are left at its turn (a Lehmer code), so every
// code below their number is a card that is free. From 3 5 6 8 9, the codes 1 and 2 deal the 5, and
// then the 8. Going between cards and codes takes only comparisons, which vectorise, where a
// shuffle would need a deck for each deal.
class Stub {
 public:
  // A run of ids that are known, dead or not in the deck.
  struct Gap {
    std::int8_t place;  // how many unseen cards are below it
    std::int8_t size;
  };

  // The spot must have one deck.
  explicit Stub(const Spot& spot);

  // The block's ranges must have been dealt.
  void deal(Random& random, Block& block) const;

 private:
  std::vector<Gap> gaps_;  // the lowest first
  std::vector<int> range_columns_, open_columns_;
  int unseen_;
};

}  // namespace pokereval::equity
