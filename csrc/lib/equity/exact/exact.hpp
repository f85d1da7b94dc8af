// The ways to work out equity exactly. The table in methods.cpp says where each applies. Each has
// an estimate of its seconds on one thread, which it is given back so that it can size its tasks.
#pragma once

#include "equity/tally.hpp"

namespace pokereval::equity {

// Visits each way to deal the players' cards.
double enumeration_seconds(const Spot& spot);
Totals enumerate(const Spot& spot, double seconds, const Job& job);
double count_deals(const Spot& spot);

// Counts the run-outs of a known hand against every two cards at once.
double one_hand_seconds(const Spot& spot);
Totals one_hand(const Spot& spot, double seconds, const Job& job);

// Sorts two players' combos once a board.
double sweep_seconds(const Spot& spot);
Totals sweep(const Spot& spot, double seconds, const Job& job);

// The same sweep, over pairs of opponents.
double three_way_seconds(const Spot& spot);
Totals three_way_sweep(const Spot& spot, double seconds, const Job& job);

// Card removal subtracts, so these two could lose a weight that is less than this.
inline constexpr double kLightestInASweep = 1e-6, kLightestThreeWay = 0.01;

// Counts the boards for each kind of match-up.
double matchup_seconds(const Spot& spot);
Totals matchups(const Spot& spot, double seconds, const Job& job);

}  // namespace pokereval::equity
