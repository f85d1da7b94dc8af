// Estimates equity over a counted deck, from independent, fair deals.
#pragma once

#include "equity/counted/counted_spot.hpp"
#include "pokereval/random.hpp"

namespace pokereval::equity {

class CountedSampler {
 public:
  // Throws Refusal for ranges that seldom fit together.
  explicit CountedSampler(const CountedSpot& spot);

  // Roughly how long a sample takes. The default number of samples depends on it.
  double seconds() const;

  // Stops at `most_samples`, or once every player's standard error is down to `error`.
  Totals run(std::uint64_t seed, std::uint64_t most_samples, double error, const Job& job) const;

 private:
  struct RangeSeat {
    int seat;
    std::vector<double> running_weight;  // of its combos, each times the ways to take it
  };
  // The copies of a card are numbered from 0, and ranges take the highest.
  struct Copy {
    Card card;
    std::uint8_t number;
  };

  bool try_ranges(Random& random, CountedDeal& deal, CardCounts& left) const;
  Totals run_task(Random random, std::uint64_t samples) const;

  const CountedSpot& spot_;
  std::vector<RangeSeat> ranges_;
  std::vector<Copy> stub_;
  double fit_rate_ = 1;
};

}  // namespace pokereval::equity
