// Brings rows from a user's arrays into blocks of bytes that a kernel can read.
#pragma once

#include <span>

#include "pokereval/card_matrix.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval {

// CardMatrix::copy_rows, but quicker where the rows go apart. It writes nothing between them.
void stage_rows(const CardMatrix& matrix, std::size_t first, std::size_t count, Card* out,
                std::size_t pitch);

// One row by itself: a hand, and a board that kNoCard may pad. `use` is 0 for any five.
inline Strength rank_with_board(const Ranking& ranking, std::span<const Card> hand,
                                std::span<const Card> board, int use) {
  std::array<Card, std::size_t{2} * kMaxChoice> cards;
  if (hand.size() > cards.size()) return kRefused;
  std::size_t size = 0;
  for (Card card : hand) cards[size++] = card;
  for (Card card : board) {
    if (card == kNoCard) continue;
    if (size == cards.size()) return kRefused;
    cards[size++] = card;
  }
  const std::span<const Card> all(cards.data(), size);
  return use == 0 ? ranking.evaluate(all)
                  : ranking.evaluate_using(hand, all.subspan(hand.size()), use);
}

}  // namespace pokereval
