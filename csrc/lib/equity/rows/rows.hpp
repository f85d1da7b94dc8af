// Equity and potential for whole arrays, in which each row has its own hand and board.
#pragma once

#include "equity/spot.hpp"
#include "pokereval/card_matrix.hpp"

namespace pokereval::equity {

// In each matrix, kNoCard is a card that is still to come.
struct Rows {
  CardMatrix hands;
  CardMatrix boards;                // each has 0, 3, 4 or 5 cards
  CardMatrix known;                 // the opponents' hands side by side, or no columns
  std::span<const double> weights;  // the range of each opponent, or nothing
  int opponents = 1;
};

// Each has a number for each row, which is NaN where the opponents have no hand left to hold.
struct RowShares {
  double *equity, *win, *tie, *standard_error;
};
struct RowPotentials {
  double *strength, *positive, *negative;
};

// These return the number of rows, or else the first that the deck cannot hold or that has a board
// of the wrong size. They throw Refusal. With no `samples` for each row, equity is exact.
POKEREVAL_API std::size_t equity_many(const Game& game, const Rows& rows, std::uint64_t samples,
                                      std::uint64_t seed, const RowShares& out, const Job& job);
POKEREVAL_API std::size_t potential_many(const Game& game, const Rows& rows,
                                         const RowPotentials& out, const Job& job);

}  // namespace pokereval::equity
