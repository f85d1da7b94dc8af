// Estimates equity from independent, fair deals.
#pragma once

#include "equity/sampling/block_tally.hpp"
#include "equity/sampling/card_sampler.hpp"
#include "equity/sampling/range_sampler.hpp"
#include "equity/scorer.hpp"

namespace pokereval::equity {

class Sampler {
 public:
  // Throws Refusal for ranges that cannot be dealt fairly. `ranged` has a bit for each seat whose
  // range the caller deals, which must then use `run_task` or `play_out`.
  explicit Sampler(const Spot& spot, unsigned ranged = 0)
      : spot_(spot), showdowns_(spot.game, spot.seats()), ranges_(spot), cards_(spot, ranged) {}

  // Roughly how long a sample takes. The default number of samples depends on it.
  double seconds() const {
    return ranges_.seconds() + showdown_seconds(spot_) + 2e-9 * spot_.deal_size();
  }

  // Stops at `most_samples`, or once every player's standard error is down to `error`.
  Totals run(std::uint64_t seed, std::uint64_t most_samples, double error, const Job& job) const;

  // Starts a block with up to `wanted` samples, by dealing the ranges.
  using StartBlock = std::function<void(Random& random, Block& block, std::size_t wanted)>;
  Totals run_task(Random random, std::uint64_t samples, const StartBlock& start_block) const;

  // Deals the rest of a block's cards, finds its winners, and adds to the watched categories.
  void play_out(Random& random, Block& block, SeatBits& high, SeatBits& low,
                ByCategory& by_category) const;

 private:
  using Strengths = std::array<Column<Strength>, kMaxPlayers>;

  void add_categories(const Block& block, ByCategory& sums) const;
  void rank_one_by_one(const Block& block, SeatBits& high, SeatBits& low) const;
  void rank_any_five(const Ranking& ranking, const Block& block, Strengths& strengths) const;
  void rank_using_two(const Ranking& ranking, const Block& block, Strengths& strengths) const;
  void rank_by_kernel(const Ranking& ranking, const Block& block, Strength least,
                      SeatBits& winners) const;

  const Spot& spot_;
  Showdowns showdowns_;
  RangeSampler ranges_;
  CardSampler cards_;
};

}  // namespace pokereval::equity
