#include "equity/rows/row_reader.hpp"

#include <stdexcept>

namespace pokereval::equity {

RowReader::RowReader(const Game& game, const Rows& rows)
    : game_(game), rows_(rows), width_(rows.hands.width + rows.known.width + rows.boards.width) {
  const std::size_t hole = game.hole_size(), count = rows.hands.rows;
  const bool sound =
      game.is_tuned() && rows.opponents >= 1 && rows.opponents < kMaxPlayers &&
      rows.hands.width == hole &&
      (rows.opponents + 1) * game.hole_size() + game.board_size() <= std::popcount(game.deck()) &&
      rows.boards.width <= static_cast<std::size_t>(game.board_size()) &&
      (rows.known.width == 0 ||
       (rows.known.width == hole * rows.opponents && rows.weights.empty())) &&
      (rows.weights.empty() || (rows.weights.size() == kCombos && hole == 2)) &&
      rows.boards.rows == count && rows.known.rows == count;
  if (!sound) throw std::invalid_argument("the arrays do not suit the game");
}

std::vector<Card> RowReader::stage(std::size_t first, std::size_t end) const {
  std::vector<Card> staged((end - first) * width_);
  Card* next = staged.data();
  for (const CardMatrix* matrix : {&rows_.hands, &rows_.known, &rows_.boards}) {
    if (matrix->width > 0) matrix->copy_rows(first, end - first, next, width_);
    next += matrix->width;
  }
  return staged;
}

bool RowReader::read(const Card* ids, Row& row) const {
  CardSet unseen = game_.deck();
  bool sound = true;
  // Moves the next ids to `place` in the deal, without the padding, and returns how many are cards.
  const auto take = [&](std::size_t width, std::size_t place) {
    int count = 0;
    for (const Card* end = ids + width; ids < end; ++ids) {
      Card card = *ids;
      if (card >= kJoker) [[unlikely]] {
        if (card == kNoCard) continue;
        sound = sound && card < kCardIds;
        card = (unseen & bit(kJoker)) != 0 ? kJoker : kJoker + 1;  // either id is either joker
      }
      sound &= (unseen & bit(card)) != 0;
      unseen &= ~bit(card);
      row.deal[place + count++] = card;
    }
    return count;
  };
  const std::size_t hole = game_.hole_size(), board_start = hole * (rows_.opponents + 1);
  row.missing = 0;
  for (int seat = 0; seat <= (rows_.known.width > 0 ? rows_.opponents : 0); ++seat) {
    row.held[seat] = take(hole, seat * hole);
    row.missing += game_.hole_size() - row.held[seat];
  }
  const int shown = take(rows_.boards.width, board_start);
  row.unseen = unseen;
  row.hand = std::span(row.deal).first(row.held[0]);
  row.board = std::span(row.deal).subspan(board_start, shown);
  return sound && shown != 1 && shown != 2;
}

Question RowReader::question(const Row& row) const {
  Question question{{}, {row.board.begin(), row.board.end()}, {}};
  for (int seat = 0; seat <= rows_.opponents; ++seat) {
    const auto cards = std::span(row.deal).subspan(seat * game_.hole_size(), row.held[seat]);
    question.players.push_back(
        {{cards.begin(), cards.end()}, seat > 0 ? rows_.weights : std::span<const double>()});
  }
  return question;
}

std::vector<Combo> RowReader::opposing_combos() const {
  if (game_.hole_size() != 2) return {};
  const Spot spot(game_, {{{}, {.weights = rows_.weights}}});
  return spot.blocked >= 0 ? std::vector<Combo>() : spot.combos(1);
}

}  // namespace pokereval::equity
