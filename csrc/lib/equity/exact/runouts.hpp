// Every board for known hands, without visiting each one. Boards with the same ranks have the same
// winners unless someone makes a flush. So it walks the multisets of ranks with their weights, and
// then moves the weight of the boards where a flush is best.
#pragma once

#include "equity/scorer.hpp"
#include "ranking/rank_multisets.hpp"

namespace pokereval::equity {

class Runouts {
 public:
  Runouts(const Game& game, int seats, int to_come);

  static bool apply_to(const Game& game, int to_come) {
    return to_come >= 2 && game.is_tuned() && separable(game.high());
  }
  static double seconds(const Game& game, int seats, int to_come);

  // Adds each board that can be drawn from `unseen`, with this weight.
  void add_all(const Deal& deal, CardSet unseen, double weight, Tally& tally);

  // Adds the same boards by the category of the best high hand.
  void add_categories(const Deal& deal, CardSet unseen, double weight, ByCategory& sums);

 private:
  using Numbers = std::vector<std::int16_t>;  // for each multiset that completes the board

  // These call `take(flush, low winners, boards)` for the boards that they take out of `boards_`.
  template <typename Take>
  void count(const Deal& deal, CardSet unseen, const Take& take);
  template <typename Take>
  void take_flushes(int suit, int twins, CardSet unseen, RankCounts left, const Take& take);
  template <std::size_t kCount, typename Take>
  void take_for_flush(Best flush, std::span<const std::int16_t, kCount> ways,
                      const std::uint16_t* places, const Take& take);

  void compare_by_ranks(const Scorer& scorer, const Deal& deal, Numbers& best, Numbers& winners);

  const Game& game_;
  int seats_, to_come_;
  Showdowns showdowns_;
  Hand board_;
  std::array<Hand, kMaxPlayers> holes_;
  ByMultiset<std::int16_t> ways_;

  // The boards that no flush has taken, and who wins them with what.
  Numbers boards_, strengths_, high_, low_;
  Numbers own_;  // one seat's strengths
};

}  // namespace pokereval::equity
