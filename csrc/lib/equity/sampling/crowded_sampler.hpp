// Draws exactly from ranges that are too crowded to redraw, and too many to count in full.
//
// It counts deals as if only a few contested cards could clash, which gives a bound on the weight
// of the deals that complete each partial one. Players draw in turn by those bounds, and the whole
// deal starts again if a draw falls on weight that the bound had and the real cards do not. That is
// rejection sampling: the bounds decide only how often a deal is kept, and never which.
#pragma once

#include "equity/spot.hpp"
#include "pokereval/random.hpp"

namespace pokereval::equity {

class CrowdedSampler {
 public:
  // Follows more and more cards, those that clash most first, until enough deals are kept.
  explicit CrowdedSampler(Ranges ranges);

  // True if the count has shown that there is no deal, or none whose weight a double can hold.
  bool counted_nothing() const { return !(bounds_[0][0] > kLeastWeight); }

  // Whether deals are kept often enough for `draw` to be of use.
  bool usable() const { return kept_ >= kLeastKept; }

  // Roughly how long `draw` takes.
  double seconds() const;

  // Writes a combo for each range.
  void draw(Random& random, std::span<const Combo*> combos) const {
    while (!try_to_draw(random, combos)) {
    }
  }

 private:
  static constexpr double kLeastKept = 1e-4;

  // A bit for each of the contested cards, in the order that they were chosen.
  using Contested = std::uint32_t;

  // A player's combos that hold the same contested cards.
  struct Group {
    Contested cards;
    std::vector<const Combo*> combos;
    // The most that they can weigh, by how many contested cards the earlier players hold.
    std::array<double, 2 * kMaxPlayers + 1> most;
  };

  void group_the_combos();
  void count_bounds();
  const Group* draw_group(Random& random, std::size_t player, Contested held) const;
  bool try_to_draw(Random& random, std::span<const Combo*> combos) const;
  double measure_kept(int most_tries) const;
  bool follow_more_cards();

  Ranges ranges_;
  std::vector<Card> contested_;
  std::vector<std::vector<Group>> groups_;   // [player]
  std::vector<std::vector<double>> bounds_;  // [player][contested cards held before that player]
  double kept_ = 0;                          // the part of all tries that give a deal
};

}  // namespace pokereval::equity
