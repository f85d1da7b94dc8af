// How many boards one holding wins and loses against another. One table counts by ranks alone. A
// table for each suit then corrects it, on the boards that have three or more of that suit.
#pragma once

#include <mutex>

#include "equity/exact/holdings.hpp"
#include "equity/tally.hpp"
#include "ranking/rank_multisets.hpp"

namespace pokereval::equity {

// Suits that have the same cards on the board and in the deck share a table. An entry means nothing
// if its two holdings cannot be held at once.
struct MatchupTable {
  std::vector<int> suits;
  Holdings rows, columns;
  std::vector<WinLoss> counts;  // [row][column]
};

class MatchupCounter {
 public:
  // The combos are each player's. The ranking must be separable.
  MatchupCounter(const Spot& spot, std::span<const Combo> rows, std::span<const Combo> columns);

  double seconds() const;
  std::vector<MatchupTable> count(const Job& job) &&;

 private:
  int most_outside(int suit) const;

  void rank_the_holdings();
  const std::int16_t* strengths(const Holding& holding) const;
  void count_by_ranks(std::size_t row);
  void correct_for_flushes(MatchupTable& table, std::array<int, 2> outside,
                           std::span<std::mutex> row_locks);

  const Spot& spot_;
  CardSet deck_;  // the board and both hands come from it, so it includes known hole cards
  std::vector<MatchupTable> tables_;
  // [higher rank][lower rank][the multiset that completes the board]
  std::array<std::array<std::vector<std::int16_t>, kRanks>, kRanks> strengths_;
};

}  // namespace pokereval::equity
