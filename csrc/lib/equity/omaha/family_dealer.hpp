// Deals ranges that fit together too seldom to start again at each clash.
//
// It deals to one range at a time, in thousands of deals side by side. Each partial deal gets some
// tries at the next hand, and every try that fits goes on as a deal of its own. One that leaves the
// cards that later ranges need gets more tries, and weighs less by just as much. So every whole
// deal is expected with just the weight that it should have. Deals that grew from the same first
// hand are a family. They are not independent, so the error is worked out from the families'
// totals.
#pragma once

#include "equity/omaha/live_range.hpp"

namespace pokereval::equity {

class FamilyDealer {
 public:
  struct Part {
    Hands hands{};
    CardSet used = 0;
    double favour = 1;  // how many times too often such a deal comes up
    std::uint32_t family = 0;
  };

  // Families lie together. `weight` is that of each deal, beside the deals of other batches.
  struct Batch {
    std::vector<Part> deals;
    double weight;
  };

  // The ranges must outlive it, and have the narrowest first. The job may stop it.
  FamilyDealer(std::span<const LiveRange> ranges, const Job& job);

  bool found_a_deal() const { return families_ > 0; }

  // Whether a batch has enough families for its error to be trusted.
  bool usable() const { return families_ >= kLeastFamilies && !is_lopsided_; }

  // About how many deals a batch has, and roughly how long each takes.
  std::size_t batch_size() const { return batch_size_; }
  double seconds() const;

  Batch deal(Random& random) const;

 private:
  static constexpr double kLeastFamilies = 40;

  struct Turn {
    bool from_list = true;  // or else any cards that are left are drawn, and tested
    double try_seconds = 0;
    std::size_t tries = 0, kept = 0;           // in a batch
    std::array<double, kNaturalCards> spared;  // the chance that no later range holds each card

    double seconds() const;
  };

  void guess_what_is_spared();
  void learn_what_is_spared(std::span<const Part> deals);
  std::vector<Part> choose_tries(Random& random, const Job& job);
  void widen();
  void choose_how_to_try(Random& random, std::span<const Part> parents, std::size_t turn);
  Batch grow(Random& random, std::span<const Part> parents, std::size_t turn) const;

  std::span<const LiveRange> ranges_;
  std::vector<Turn> turns_;
  // [turn]: hands that weigh the same, if they are not too many. Trying a run of them from a random
  // start is as fair as drawing each, and several times quicker.
  std::vector<std::vector<CardSet>> shuffled_;
  std::size_t batch_size_ = 4096;
  bool is_lopsided_ = false;  // light hands, which are seldom drawn, may be in most deals
  double families_ = 0;       // how many of equal size would tell as much as a batch's do
};

}  // namespace pokereval::equity
