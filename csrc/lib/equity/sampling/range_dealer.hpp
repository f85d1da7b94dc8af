// Deals from ranges one deal at a time, for callers that play the hand out themselves.
#pragma once

#include <memory>

#include "pokereval/equity.hpp"

namespace pokereval::equity {

struct Spot;
class Dealer;

// Crowded ranges are slow to prepare and quick to deal, so make it once. Threads may share it.
class POKEREVAL_API RangeDealer {
 public:
  // Takes 1 to kMaxPlayers ranges of kCombos weights each, and copies them. Throws Refusal if they
  // cannot all be held at once or dealt fairly, and std::invalid_argument if they are unsound.
  explicit RangeDealer(std::span<const std::span<const double>> ranges);

  // Two cards for each range. A deal's chance goes by the product of its combos' weights.
  std::vector<Card> deal(std::uint64_t seed) const;

  // For dealing by the block, in which each range has the seat of its place.
  const Spot& spot() const { return *spot_; }
  const Dealer& dealer() const { return *dealer_; }

 private:
  std::shared_ptr<const Spot> spot_;
  std::shared_ptr<const Dealer> dealer_;  // points into the spot
};

}  // namespace pokereval::equity
