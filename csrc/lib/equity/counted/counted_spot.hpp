// A checked question over a deck that is given as a count of each card. It serves every game that
// the tuned methods do not: those of several decks, and those with unusual numbers of cards.
#pragma once

#include <array>
#include <vector>

#include "equity/scorer.hpp"

namespace pokereval::equity {

// Copies of each card. Every joker counts as kJoker.
using CardCounts = std::array<int, kJoker + 1>;

// The ways to take these two cards, which may be copies of one.
inline int ways_to_take(const CardCounts& left, std::array<Card, 2> cards) {
  const int first = left[cards[0]];
  return cards[0] == cards[1] ? first * (first - 1) / 2 : first * left[cards[1]];
}

// Each player's cards and then the board's, with a place for the cards still to come.
using CountedDeal = std::array<std::array<Card, kMaxCards>, kMaxPlayers + 1>;

// Each seat's high and low strength. A low of 0 does not qualify.
struct SeatStrengths {
  std::array<Strength, kMaxPlayers> high{}, low{};
};

struct CountedSpot {
  // The game must outlive the spot. Throws std::invalid_argument, or Refusal for a blocked range.
  CountedSpot(const Game& game, const Question& question, const Options& options);

  // A player's hand, or the board.
  struct Holder {
    int known = 0, missing = 0;
    std::vector<Combo> range;  // if not empty, it gives the two missing cards
  };

  const Game& game;
  std::vector<Holder> holders;  // the seats, and then the board
  CountedDeal known_cards{};
  CardCounts unseen{};
  bool by_combo;
  int watched;

  int seats() const { return static_cast<int>(holders.size()) - 1; }
  int cards_unseen() const;

  // Ranks one seat's whole hand on the whole board.
  void rank(const CountedDeal& deal, int seat, SeatStrengths& strengths) const;

  // Roughly how long that takes. The default number of samples depends on it.
  double rank_seconds() const;
};

// Adds up the finished deals of one task.
class CountedTally {
 public:
  explicit CountedTally(const CountedSpot& spot);

  void add(const CountedDeal& deal, const SeatStrengths& strengths, double weight);
  Totals finish();

 private:
  const CountedSpot& spot_;
  Tally tally_;
  Totals details_;  // by combo and by category
};

}  // namespace pokereval::equity
