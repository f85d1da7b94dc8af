// Deals from ranges one deal at a time, for callers that play the hand out themselves.
#pragma once

#include <memory>

#include "pokereval/equity.hpp"

namespace pokereval::equity {

// Crowded ranges are slow to prepare and quick to deal, so make it once. Threads may share it.
class POKEREVAL_API RangeDealer {
 public:
  // Takes 1 to kMaxPlayers ranges of kCombos weights each, and copies them. Throws Refusal if they
  // cannot all be held at once or dealt fairly, and std::invalid_argument if they are unsound.
  explicit RangeDealer(std::span<const std::span<const double>> ranges);

  // Two cards for each range. A deal's chance goes by the product of its combos' weights.
  std::vector<Card> deal(std::uint64_t seed) const;

 private:
  struct Prepared;
  std::shared_ptr<const Prepared> prepared_;
};

}  // namespace pokereval::equity
