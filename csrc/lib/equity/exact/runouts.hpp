// Every board for known hands, without visiting each one. Boards with the same ranks have the same
// winners unless someone makes a flush. So it walks the multisets of ranks with their weights, and
// then moves the weight of the boards where a flush is best.
#pragma once

#include "equity/scorer.hpp"
#include "ranking/rank_multisets.hpp"

namespace pokereval::equity {

class Runouts {
 public:
  Runouts(const Spot& spot, const Showdowns& showdowns);

  static bool apply_to(const Spot& spot) {
    return spot.board_to_come() >= 2 && separable(spot.game.high());
  }
  static double seconds(const Spot& spot);

  // Adds each board that can be drawn from `unseen`, with weight 1.
  void add_all(const Deal& deal, CardSet unseen, Tally& tally);

 private:
  void add_flushes(int suit, int twins, CardSet unseen, RankCounts left, Tally& tally);
  template <bool kHiLo>
  void move_to_flush(Best flush, std::uint64_t suited_key, int others, Tally& tally);

  const Spot& spot_;
  const Showdowns& showdowns_;
  Hand board_;
  std::uint32_t first_slot_;
  std::array<Hand, kMaxPlayers> holes_;
  ByMultiset<std::uint64_t> keys_;
  ByMultiset<std::int16_t> ways_;

  // For each multiset that completes the board: its boards that no flush has taken, and who wins
  // them with what.
  std::vector<std::int16_t> boards_;
  std::vector<Strength> strengths_;
  std::vector<std::uint16_t> high_, low_;
};

}  // namespace pokereval::equity
