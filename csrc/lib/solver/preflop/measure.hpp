// What a strategy is worth, and what could be gained against it, on sampled deals.
#pragma once

#include <optional>

#include "runtime/pool.hpp"
#include "solver/preflop/deal.hpp"

namespace pokereval::preflop {

// A seat's values at a node.
struct Question {
  std::uint32_t node;
  int seat;
};

struct Sampling {
  std::size_t blocks, deals;  // in each block. Blocks are independent, and so give errors
  std::uint64_t seed;
};

// [block][question][combo], summed over the deals that leave the combo, and then a row that counts
// those deals. Without `ranges`, every seat has any hand. With them, the questions are of one seat.
POKEREVAL_API std::vector<double> sample_values(const Game& game, const Buckets* buckets,
                                                const Table& strategy,
                                                std::span<const Question> questions,
                                                const std::optional<Ranges>& ranges,
                                                Sampling sampling, Pool& pool);

// What a best response gains. Both figures are biased, and the truth lies between them.
struct Gain {
  double high;       // chosen and valued on all the deals
  double low;        // chosen on half of them, and valued on the rest
  double low_error;  // its standard error
};

// By seat. The response changes only its play before the flop.
POKEREVAL_API std::vector<Gain> sample_gains(const Game& game, const Buckets* buckets,
                                             const Table& strategy, Sampling sampling, Pool& pool);

}  // namespace pokereval::preflop
