// Draws a hand for every range, and starts again if anything does not fit. Each deal that is kept
// is independent of the others, and exactly as likely as it should be.
//
// A hand comes in one of three ways, whichever keeps most deals: whole from its range's list; as a
// core and any cards that are left; or as any cards that are left. The last two are then tested.
// Those come after all the rest, and the ways to choose them are the same in number in every deal.
#pragma once

#include "equity/omaha/cores.hpp"

namespace pokereval::equity {

class RedrawDealer {
 public:
  // The ranges must outlive it, and have the narrowest first.
  explicit RedrawDealer(std::span<const LiveRange> ranges);

  // Roughly how long a deal takes. It is infinite if no trial gave one, and then `deal` may not
  // end.
  double seconds() const { return seconds_; }

  class Stream {
   public:
    explicit Stream(const RedrawDealer& dealer);
    void deal(Random& random, std::span<Hands> deals);

   private:
    friend RedrawDealer;
    // Adds the time that it took to `seconds`.
    bool try_once(Random& random, Hands& hands, double& seconds);

    const RedrawDealer& dealer_;
    std::optional<CoreDealer::Stream> cores_;
  };

 private:
  // Indices of ranges.
  struct Plan {
    std::vector<std::size_t> whole, cored, open;
  };

  void try_plans(bool with_cores);
  double time_the_plan() const;

  std::span<const LiveRange> ranges_;
  std::unique_ptr<const CoreDealer> cores_;
  Plan plan_;
  double seconds_ = INFINITY;
};

}  // namespace pokereval::equity
