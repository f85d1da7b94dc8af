// Ranges such as AA are two cards, the core, and any others. Several of them seldom fit together,
// but their cores are hold'em ranges, which can be dealt exactly however crowded they are. The
// other cards then come from what is left, and the deal is kept if every hand is in its range.
#pragma once

#include <memory>

#include "equity/omaha/live_range.hpp"
#include "equity/sampling/range_sampler.hpp"

namespace pokereval::equity {

// Pairs of cards, at least one of which is in each hand of a range.
class Cores {
 public:
  // Nothing for a range with weights, or one where few hands with these pairs would be in it.
  static std::optional<Cores> of(const LiveRange& range);

  // A hand may hold several of the pairs. Only the lowest counts, or it would come up too often.
  CardSet core_of(CardSet hand) const {
    for (CardSet rest = hand; rest != 0; rest &= rest - 1) {
      const int card = std::countr_zero(rest);
      const CardSet partners = partners_[card] & hand;
      if (partners != 0) return bit(card) | (partners & (0 - partners));
    }
    return 0;
  }

  std::vector<double> as_weights() const;

 private:
  std::array<CardSet, kNaturalCards> partners_{};  // [the lower card]
};

class CoreDealer {
 public:
  // Null if no range has cores, or if they cannot be dealt.
  static std::unique_ptr<const CoreDealer> of(std::span<const LiveRange> ranges);

  CoreDealer(std::vector<std::optional<Cores>> cores, const Question& question);

  const std::optional<Cores>& cores(std::size_t range) const { return cores_[range]; }
  double seconds() const { return sampler_.seconds(); }

  // One task's deals of the cores.
  class Stream {
   public:
    explicit Stream(const CoreDealer& dealer)
        : dealer_(dealer), block_(std::make_unique<Block>(dealer.spot_)) {}

    // Writes the core of each range that has them, and returns all of those cards.
    CardSet next(Random& random, Hands& hands);

   private:
    const CoreDealer& dealer_;
    std::unique_ptr<Block> block_;
  };

 private:
  std::vector<std::optional<Cores>> cores_;
  Spot spot_;
  RangeSampler sampler_;  // points into the spot
};

}  // namespace pokereval::equity
