// The ways to deal ranges. Every dealer's deals are independent, and each is as likely as the
// product of its hands' weights says. So dealers differ only in speed, and every sample weighs the
// same.
#pragma once

#include <memory>

#include "equity/sampling/block.hpp"

namespace pokereval::equity {

// Its spot must outlive it. Threads may share it.
class Dealer {
 public:
  virtual ~Dealer() = default;

  // Roughly how long a deal takes, by counting steps and not by a clock, so that a seed gives the
  // same on any machine. If it is kNever, then `deal` must not be called.
  virtual double seconds() const = 0;

  // Starts the block with 1 to `wanted` deals, which is at most kBlock.
  virtual void deal(Random& random, Block& block, std::size_t wanted) const = 0;
};

using AnyDealer = std::unique_ptr<const Dealer>;

// Those for one deck give a hand to each seat with a range, and leave the other cards to the Stub.
// They throw Refusal if they find that there is no deal.
AnyDealer redraw_dealer(const Spot& spot);
AnyDealer omaha_dealer(const Spot& spot);
AnyDealer graph_dealer(const Spot& spot);
AnyDealer contested_dealer(const Spot& spot);

// This one deals every card that is not known.
AnyDealer shoe_dealer(const Spot& spot);

// True only if these ranges of two cards have no deal, as the contested dealer's count can show.
bool contested_cards_run_out(const Spot& spot);

}  // namespace pokereval::equity
