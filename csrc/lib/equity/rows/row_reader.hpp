// Reads and checks the cards of each row.
#pragma once

#include "equity/rows/rows.hpp"

namespace pokereval::equity {

struct Row {
  std::size_t index;
  Deal deal;                          // the row's own hand is seat 0
  std::array<int, kMaxPlayers> held;  // how many cards each seat is known to have
  int missing;                        // from its own hand, and from any known opponent's
  CardSet unseen;
  std::span<const Card> hand, board;

  int to_come(const Game& game) const { return game.board_size() - static_cast<int>(board.size()); }
};

class RowReader {
 public:
  static constexpr std::size_t kMostRows = 4096;

  // Throws std::invalid_argument if the matrices do not suit the game, or each other.
  RowReader(const Game& game, const Rows& rows);

  // Calls `visit` with up to kMostRows rows. Returns `end`, or the first row that is bad.
  template <typename Visit>
  std::size_t each(std::size_t first, std::size_t end, const Visit& visit) const {
    const std::vector<Card> staged = stage(first, end);
    Row row{};
    for (row.index = first; row.index < end; ++row.index) {
      if (!read(&staged[(row.index - first) * width_], row)) break;
      visit(row);
    }
    return row.index;
  }

  Question question(const Row& row) const;

  // All that an opponent may hold, if hands are two cards. The heaviest weighs 1.
  std::vector<Combo> opposing_combos() const;

 private:
  std::vector<Card> stage(std::size_t first, std::size_t end) const;
  bool read(const Card* ids, Row& row) const;

  const Game& game_;
  const Rows& rows_;
  std::size_t width_;
};

}  // namespace pokereval::equity
