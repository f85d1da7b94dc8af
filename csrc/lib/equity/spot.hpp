// The question that equity answers: who holds what, and which cards are yet to come.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pokereval/ranking.hpp"

namespace pokereval::equity {

inline constexpr int kMaxPlayers = 10;

// Bit n is card n. Here the two jokers are different cards.
using CardSet = std::uint64_t;

inline constexpr CardSet kClubs = 0x1111111111111;

constexpr CardSet bit(int card) { return CardSet{1} << card; }

inline CardSet set_of(std::span<const Card> cards) {
  CardSet set = 0;
  for (Card card : cards) set |= bit(card);
  return set;
}

std::vector<Card> cards_in(CardSet set);

// Numbers the pairs of different cards.
inline constexpr int kPairs = kCardIds * (kCardIds - 1) / 2;
constexpr std::uint16_t pair_index(Card one, Card other) {
  const Card high = std::max(one, other), low = std::min(one, other);
  return static_cast<std::uint16_t>(static_cast<std::uint16_t>(high * (high - 1)) / 2 + low);
}

struct Combo {
  CardSet set;
  double weight;
  std::array<Card, 2> cards;
};

using Ranges = std::vector<const std::vector<Combo>*>;

// Sums of weights below this have begun to lose their digits.
inline constexpr double kLeastWeight = 1e-290;

// A player holds one of `range`, or if that is empty, `known` and then random cards.
struct Player {
  std::vector<Card> known;
  std::vector<Combo> range;
};

// Every card of one deal: each player's in turn, and then the board's.
using Deal = std::array<Card, 64>;

struct POKEREVAL_API Spot {
  const Ranking* high = nullptr;
  const Ranking* low = nullptr;  // for half the pot, if any hand has a strength above 0
  int hole_size = 0;
  int board_size = 0;
  int use = 0;  // 0 is any five
  std::vector<Player> players;
  std::vector<Card> board;
  std::vector<Card> dead;

  // Checks the fields above, fills those below, and drops the combos that known cards block.
  // Throws std::invalid_argument.
  void prepare();

  CardSet unseen = 0;
  Deal known_cards{};

  int seats() const { return static_cast<int>(players.size()); }
  int board_start() const { return seats() * hole_size; }
  int deal_size() const { return board_start() + board_size; }
  int board_to_come() const { return board_size - static_cast<int>(board.size()); }
  int missing(const Player& player) const {
    return player.range.empty() ? hole_size - static_cast<int>(player.known.size()) : 0;
  }
  double boards_for_each_deal() const;

  // Whether two players hold two cards each, not all known, and the high hand takes all.
  bool is_heads_up_by_combo() const;

  // All that a player of two cards may hold.
  std::vector<Combo> combos(int seat) const;
};

}  // namespace pokereval::equity
