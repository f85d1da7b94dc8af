// A checked question, in the form that the methods work on.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "equity/ranges/live_range.hpp"

namespace pokereval::equity {

// Sums of weights below this have begun to lose their digits.
inline constexpr double kLeastWeight = 1e-290;

// The cost of what cannot be done.
inline constexpr double kNever = std::numeric_limits<double>::infinity();

// With several decks the two cards may be copies of one.
struct Combo {
  CardSet set;
  double weight;
  std::array<Card, 2> cards;
};

// A player holds a hand of `range`, or else `known` and then random cards.
struct HoleCards {
  std::vector<Card> known;
  std::optional<LiveRange> range;
  std::vector<Combo> combos;  // the range's hands again, if they are of two cards
};

// Every card of one deal: each player's in turn, and then the board's.
using Deal = std::array<Card, 112>;
static_assert((kMaxPlayers + 1) * kMaxCards <= int{sizeof(Deal)});

// How many there are of each card.
using Copies = std::array<int, kCardIds>;

inline int ways_to_take(const Copies& left, std::array<Card, 2> cards) {
  const int first = left[cards[0]];
  return cards[0] == cards[1] ? first * (first - 1) / 2 : first * left[cards[1]];
}

struct POKEREVAL_API Spot {
  // The game and what the question points to must outlive the spot. Throws std::invalid_argument.
  Spot(const Game& game, const Question& question, const Options& options = {});

  // Sets `symmetry`, which exact methods use, and which sampling need not wait for. Omaha ranges
  // are slow to check, so they are left with none until `full_symmetry` is called.
  void find_symmetry();
  SuitSymmetry full_symmetry() const;

  const Game& game;
  std::vector<HoleCards> players;
  std::vector<Card> board;
  CardSet unseen;                // the cards of which a copy is left
  std::optional<Copies> copies;  // of those, if there are several decks
  int cards_left;
  Deal known_cards{};
  std::vector<int> range_seats;  // the narrowest first, which is the quickest order to deal them in
  int blocked = -1;              // a seat whose range has no hand left, so that no method may run
  bool by_combo;                 // results by combo are wanted, and some two-card hand is not known
  int watched;                   // the seat whose categories are wanted, or -1
  SuitSymmetry symmetry = SuitSymmetry::none();

  int seats() const { return static_cast<int>(players.size()); }
  int board_start() const { return seats() * game.hole_size(); }
  int deal_size() const { return board_start() + game.board_size(); }
  int board_to_come() const { return game.board_size() - static_cast<int>(board.size()); }

  // How many random cards this seat has yet to be dealt.
  int missing(int seat) const {
    return players[seat].range ? 0
                               : game.hole_size() - static_cast<int>(players[seat].known.size());
  }

  // The places in a deal of the seats' random cards and then the board's.
  std::vector<int> open_places() const;

  // The range of each of `range_seats`.
  std::vector<const LiveRange*> ranges() const;
  bool has_omaha_ranges() const { return !range_seats.empty() && game.hole_size() > 2; }

  // Of any hand in any range, where the heaviest of each range weighs 1.
  double lightest_weight() const;

  // How many hands of `size` differ, among `left` of the cards. With several decks it is a bound.
  double count_hands(int left, int size) const;
  double boards_for_each_deal() const;

  // All that a player of two cards may hold, with one deck.
  std::vector<Combo> combos(int seat) const;
  double count_combos(int seat) const;

 private:
  void take(std::span<const Card> cards);
  void add_range(int seat, const Player& player);
};

}  // namespace pokereval::equity
