// Estimates equity from independent, fair deals.
#pragma once

#include "equity/sampling/block_tally.hpp"
#include "equity/sampling/card_sampler.hpp"
#include "equity/sampling/range_sampler.hpp"
#include "equity/scorer.hpp"

namespace pokereval::equity {

class Sampler {
 public:
  // Throws Refusal for ranges that cannot be dealt fairly.
  explicit Sampler(const Spot& spot)
      : spot_(spot), showdowns_(spot.game, spot.seats()), ranges_(spot), cards_(spot) {}

  // Roughly how long a sample takes. The default number of samples depends on it.
  double seconds() const {
    return ranges_.seconds() + showdown_seconds(spot_) + 2e-9 * spot_.deal_size();
  }

  // Stops at `most_samples`, or once every player's standard error is down to `error`.
  Totals run(std::uint64_t seed, std::uint64_t most_samples, double error, const Job& job) const;

 private:
  Totals run_task(Random random, std::uint64_t samples) const;
  void add_categories(const Block& block, ByCategory& sums) const;
  void rank_one_by_one(const Block& block, SeatBits& high, SeatBits& low) const;
  void rank_by_kernel(const Ranking& ranking, const Block& block, Strength least,
                      SeatBits& winners) const;

  const Spot& spot_;
  Showdowns showdowns_;
  RangeSampler ranges_;
  CardSampler cards_;
};

}  // namespace pokereval::equity
