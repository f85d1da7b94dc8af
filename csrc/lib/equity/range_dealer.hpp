// Draws a combo for each player who has a range, so that no two clash.
#pragma once

#include <optional>

#include "equity/alias_table.hpp"
#include "equity/deal_graph.hpp"

namespace pokereval::equity {

class RangeDealer {
 public:
  // Throws std::domain_error for ranges that cannot be sampled with an honest error.
  explicit RangeDealer(const Spot& spot);

  // Starts a block with up to `wanted` samples, and returns how many it took. Those that have no
  // weight are counted, but left out of the block.
  std::size_t deal(Random& random, Block& block, std::size_t wanted) const;

  bool gives_weights() const { return in_turn_; }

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
  void deal_from(const DealGraph& graph, Random& random, Block& block) const;
  void deal_in_turn(Random& random, Block& block) const;

  std::vector<Seat> seats_;
  double fit_rate_ = 1;
  std::optional<DealGraph> graph_;
  bool in_turn_ = false;
};

}  // namespace pokereval::equity
