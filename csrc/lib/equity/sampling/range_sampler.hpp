// Draws a combo for each player who has a range, so that no two clash.
#pragma once

#include <optional>

#include "equity/sampling/alias_table.hpp"
#include "equity/sampling/crowded_sampler.hpp"
#include "equity/sampling/deal_graph.hpp"

namespace pokereval::equity {

class RangeSampler {
 public:
  // Throws Refusal for ranges that cannot be sampled with an honest error.
  explicit RangeSampler(const Spot& spot);

  // Starts a block with up to `wanted` samples.
  void deal(Random& random, Block& block, std::size_t wanted) const;

  // Each task is one stream of the generator, so changing this changes what a seed gives.
  std::uint64_t samples_in_a_task() const;

  // Roughly how long a sample takes.
  double seconds() const;

 private:
  struct Seat {
    std::size_t column;
    const std::vector<Combo>* range;
    AliasTable table;
  };

  void choose_for_crowded_ranges();
  void try_together(Random& random, Block& block) const;
  void deal_by_counts(Random& random, Block& block) const;

  std::vector<Seat> seats_;
  double fit_rate_ = 1;
  std::optional<DealGraph> graph_;
  std::optional<CrowdedSampler> crowded_;
};

}  // namespace pokereval::equity
