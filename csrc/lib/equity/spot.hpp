// A checked question, in the form that the methods work on.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "cards/suit_symmetry.hpp"
#include "pokereval/equity.hpp"

namespace pokereval::equity {

// Sums of weights below this have begun to lose their digits.
inline constexpr double kLeastWeight = 1e-290;

struct Combo {
  CardSet set;
  double weight;
  std::array<Card, 2> cards;
};

using Ranges = std::vector<const std::vector<Combo>*>;

// A player holds one of `range`, or if that is empty, `known` and then random cards.
struct HoleCards {
  std::vector<Card> known;
  std::vector<Combo> range;  // without the combos that known cards block; the heaviest weighs 1
};

// Every card of one deal: each player's in turn, and then the board's.
using Deal = std::array<Card, 64>;

struct POKEREVAL_API Spot {
  // The game must be tuned, and must outlive the spot. Throws std::invalid_argument.
  Spot(const Game& game, const Question& question, const Options& options = {});

  // Sets `symmetry`, which exact methods use, and which sampling need not wait for.
  void find_symmetry();

  const Game& game;
  std::vector<HoleCards> players;
  std::vector<Card> board;
  CardSet unseen;
  Deal known_cards{};
  bool is_blocked = false;  // known cards leave nothing of some range, so no method may run
  bool by_combo;            // results by combo are wanted, and some two-card hand is not known
  int watched;              // the seat whose categories are wanted, or -1
  SuitSymmetry symmetry = SuitSymmetry::none();

  int seats() const { return static_cast<int>(players.size()); }
  int board_start() const { return seats() * game.hole_size(); }
  int deal_size() const { return board_start() + game.board_size(); }
  int board_to_come() const { return game.board_size() - static_cast<int>(board.size()); }
  int missing(const HoleCards& player) const {
    return player.range.empty() ? game.hole_size() - static_cast<int>(player.known.size()) : 0;
  }
  double boards_for_each_deal() const;

  // A deal of the watched seat's cards and the known board, as if nobody else were playing.
  Deal watched_alone(const Deal& deal) const;

  // Whether two players hold two cards each, not all known, and the high hand takes all.
  bool is_heads_up_by_combo() const;

  // All that a player of two cards may hold.
  std::vector<Combo> combos(int seat) const;
  double count_combos(int seat) const;

  // The seats that have ranges, the narrowest first, which is the quickest order to deal them in.
  std::vector<int> narrowest_first() const;
};

}  // namespace pokereval::equity
