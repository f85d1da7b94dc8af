// Estimates equity with Omaha ranges, by the fairest way to deal them that is quick enough.
#pragma once

#include "equity/omaha/family_dealer.hpp"
#include "equity/omaha/redraw_dealer.hpp"
#include "equity/sampling/sampler.hpp"

namespace pokereval::equity {

class OmahaSampler {
 public:
  // Throws Refusal if the ranges have no deal, or cannot be dealt with an honest error.
  OmahaSampler(const Spot& spot, std::span<const LiveRange> ranges, const Job& job);

  // Roughly how long a sample takes. The default number of samples depends on it.
  double seconds() const { return dealing_seconds_ + rest_.seconds(); }

  Totals run(std::uint64_t seed, std::uint64_t most_samples, double error, const Job& job) const;

 private:
  bool try_the_graph();
  Totals sample_independently(Random random, std::uint64_t samples) const;
  Totals sample_families(Random random, std::uint64_t samples) const;
  void draw_from_graph(Random& random, std::span<Hands> deals) const;
  void start_block(std::span<const Hands> deals, Block& block) const;

  const Spot& spot_;
  std::span<const LiveRange> ranges_;
  Sampler rest_;  // deals the other cards, and finds the winners
  RedrawDealer redraws_;
  double dealing_seconds_;

  // At most one of these takes the place of redrawing.
  std::vector<std::vector<Combo>> combos_;  // what the graph points into
  std::unique_ptr<const DealGraph> graph_;
  std::unique_ptr<const FamilyDealer> families_;
};

}  // namespace pokereval::equity
