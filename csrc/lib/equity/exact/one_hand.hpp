// One known hold'em hand against every two cards, from the flop on.
//
// Opposing hands fall into 91 pairs of ranks, which sit side by side in vectors. Run-outs with the
// same ranks are taken together. Those that put three of a suit on the board are then taken again,
// to correct the counts of the opponents by which of their cards are of that suit.
#pragma once

#include "equity/tally.hpp"
#include "ranking/board_table.hpp"

namespace pokereval::equity {

// Sums over opponents and run-outs, by the opponents' weights.
struct HeadsUp {
  double won = 0, tied = 0, all = 0;
};

class OneHand {
 public:
  static bool applies_to(const Game& game, int to_come) {
    return game.is_tuned() && game.hole_size() == 2 && game.use() == 0 && to_come <= 2;
  }

  explicit OneHand(const Game& game);

  // `unseen` is the deck less the hand, the board and any dead cards.
  void count(std::span<const Card> hand, std::span<const Card> board, CardSet unseen);

  // The rest are about the last hand counted. Any two unseen cards meet it on so many run-outs.
  int runouts() const { return runouts_; }
  WinLoss against(std::array<Card, 2> cards) const;
  HeadsUp against(std::span<const Combo> range) const;
  HeadsUp against_random() const;

  // A number for each pair of ranks.
  using Lanes = std::array<std::int16_t, kRankPairs>;

  // Which of an opponent's cards are of a suit: bit 0 for the higher, and bit 1 for the lower.
  static constexpr int kSuitings = 4;
  struct Flushes;

 private:
  struct Counts {
    Lanes won, lost;
  };
  struct SuitChanges {
    int suit;
    std::array<Counts, kSuitings> by_suiting;
  };

  void count_by_ranks();
  void correct_for_flushes(SuitChanges& changes, int needed);
  HeadsUp add_up_lanes() const;

  const Game& game_;
  const BoardTable* table_ = nullptr;  // null unless the ranking is separable
  const Flushes* flushes_ = nullptr;

  Hand hand_, board_;
  CardSet unseen_ = 0;
  int to_come_ = 0, runouts_ = 0;
  std::size_t own_pair_ = 0;
  Counts by_ranks_;
  std::array<SuitChanges, 3> suits_;
  std::size_t flush_suits_ = 0;

  // Where the ranking is not separable, each run-out is listed, and ranked for each opponent.
  struct Runout {
    Hand board;
    CardSet drawn;
    Strength own;
  };
  std::vector<Runout> listed_;
};

}  // namespace pokereval::equity
