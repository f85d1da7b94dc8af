// Every board for known hands, without visiting each one. Boards with the same ranks have the same
// winners unless someone makes a flush. So it walks the multisets of ranks with their weights, and
// then moves the weight of the boards where a flush is best.
#pragma once

#include "equity/scorer.hpp"

namespace pokereval::equity {

class Runouts {
 public:
  Runouts(const Spot& spot, const Scorer& scorer);

  static bool apply_to(const Spot& spot) {
    return spot.board_to_come() >= 2 && Judge::separable(*spot.high);
  }
  static double seconds(const Spot& spot);

  // Adds each board that can be drawn from `unseen`, with weight 1.
  void add_all(const Deal& deal, CardSet unseen, Tally& tally);

 private:
  struct Multiset {
    std::uint64_t key;
    std::int32_t boards;
  };
  struct Outcome {
    std::int32_t boards;
    Strength strength;
    std::uint16_t high, low;
  };
  using Counts = std::array<int, kRanks>;

  void list_multisets(const Counts& left, int size, std::vector<Multiset>& found) const;
  bool alike(int one, int other, CardSet unseen) const;
  void add_flushes(int suit, int twins, CardSet unseen, Counts left, Tally& tally);
  Outcome& outcome_of(std::uint64_t drawn) {
    return outcomes_[detail::kRankHash.slot(drawn) - first_slot_];
  }

  const Spot& spot_;
  const Scorer& scorer_;
  Hand board_;
  std::uint32_t first_slot_;
  std::array<Hand, kMaxPlayers> holes_;
  std::vector<Outcome> outcomes_;
  std::vector<Multiset> all_, off_suit_;
};

}  // namespace pokereval::equity
