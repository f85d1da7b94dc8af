// Deals the cards that are neither known nor part of a range, with no clashes to redraw.
#pragma once

#include "equity/block.hpp"

namespace pokereval::equity {

// A card's code is its place among the unseen cards that are left at its turn. A random code is
// turned into a place by stepping over each earlier code, from the latest back: a Lehmer code.
class CardDealer {
 public:
  explicit CardDealer(const Spot& spot);

  // The block's ranges must have been dealt.
  void deal(Random& random, Block& block) const;

 private:
  // A run of ids that are not unseen.
  struct Gap {
    std::int8_t place;  // how many unseen cards are below it
    std::int8_t size;
  };

  std::vector<Gap> gaps_;  // the lowest first
  std::vector<int> range_columns_, open_columns_;
  int unseen_;
};

}  // namespace pokereval::equity
