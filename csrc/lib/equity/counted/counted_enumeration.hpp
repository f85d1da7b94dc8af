// Exact equity over a counted deck. Deals that differ only in which copy of a card they take are
// visited once, and weigh as many as they stand for.
#pragma once

#include "equity/counted/counted_spot.hpp"

namespace pokereval::equity {

class CountedEnumeration {
 public:
  explicit CountedEnumeration(const CountedSpot& spot);

  // Estimates from the spot alone, which err on the high side.
  double deals() const { return deals_; }
  double seconds() const { return seconds_; }

  Totals run(const Job& job) const;

 private:
  // One choice on the way to a deal: a card, or a combo from a range.
  struct Step {
    int holder, place;
    std::size_t options;
    std::vector<int> finishes;  // the seats that can be ranked once it is made
  };
  class Walk;

  const CountedSpot& spot_;
  std::vector<int> finished_at_first_;
  std::vector<Step> steps_;
  double deals_ = 1, seconds_ = 0;
};

}  // namespace pokereval::equity
