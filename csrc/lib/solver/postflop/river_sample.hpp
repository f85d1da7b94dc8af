#pragma once

#include <map>
#include <vector>

#include "cards/suit_symmetry.hpp"

namespace pokereval::postflop {

// Chooses a few rivers after each turn of one flop, so that the run-outs are like the whole deck's.
//
// It counts what a hand's strength depends on: the ranks and suits of each turn's rivers, and over
// all turns the rivers, and the pairs of ranks, suits and cards. Each river is the one that has
// come most below its share in these. That errs a third as much as every sixth card does.
class RiverSample {
 public:
  RiverSample(SuitSymmetry of_flop, std::size_t count) : symmetry_(of_flop), count_(count) {}

  // Give it each turn once, always in the same order.
  std::vector<Card> after(Card turn, std::vector<Card> unseen);

 private:
  struct Tally {
    std::int64_t* surplus;
    int weight;
  };
  std::array<Tally, 8> tallies(Card turn, Card river);

  SuitSymmetry symmetry_;
  std::size_t count_;
  std::map<std::array<int, 4>, std::int64_t> surplus_;  // by what is counted
};

}  // namespace pokereval::postflop
