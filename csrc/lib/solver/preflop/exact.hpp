// Two seats and no betting after the flop: every deal is counted, through the starting hands' wins.
#pragma once

#include "solver/preflop/game.hpp"

namespace pokereval::preflop {

// [the opponent's starting hand][one's own], for one combo against all of the opponent's.
struct POKEREVAL_API Matchups {
  // `wins` are those of `count_wins`.
  Matchups(const Ranking& ranking, std::span<const std::uint32_t> wins);

  std::vector<ByHand<double>> edges, ties;  // an edge is the wins less the losses
  ByHand<double> sizes{};                   // the combos that the deck has of each
};

// One thread may use it at a time. A value is of one combo, summed over the opponent's reach.
class POKEREVAL_API ExactWalk {
 public:
  ExactWalk(const Game& game, const Matchups& matchups);

  ByHand<double> values(const Table& strategy, std::uint32_t node, int seat,
                        const ByHand<double>& reach, bool best_response);

  // One step of discounted CFR for this seat, counting from 1. It plays by `forecasts`, which are
  // its regrets and a part of the latest again.
  void update(Table& regrets, Table& forecasts, int seat, std::uint64_t step);

 private:
  // A showdown is worth `level` against each hand met, and then so much for each edge and tie.
  struct Stakes {
    double level, per_edge, per_tie;
  };

  void walk(std::uint32_t at, const double* reach, double* out);
  void choose(std::uint32_t at, const double* reach, double* out);
  void settle(const Node& ending, const double* reach, double* out) const;

  const Game& game_;
  const Matchups& matchups_;
  std::vector<std::array<Stakes, 2>> stakes_;  // by ending and seat
  Scratch<double> scratch_;
  const Table* strategy_ = nullptr;
  Table *regrets_ = nullptr, *forecasts_ = nullptr;
  int seat_ = 0;
  bool best_response_ = false;
  std::array<float, 2> kept_{};  // of positive regrets, and of negative ones
};

}  // namespace pokereval::preflop
