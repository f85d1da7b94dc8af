// Ranks the best five of one to ten cards, a block at a time, on the active kernel.
#pragma once

#include "kernels/ranking/ranking_kernel.hpp"
#include "pokereval/card_matrix.hpp"

namespace pokereval {

// Checks every card. Returns the number of rows, or the first that is refused.
std::size_t rank_columns(const Ranking& ranking, const Columns& columns, Strength* out);

// Ranks these rows into the same places of `out`. Returns `end`, or the first row that is refused.
std::size_t rank_any_five(const Ranking& ranking, const CardMatrix& hands, const CardMatrix& boards,
                          std::size_t first, std::size_t end, Strength* out);

}  // namespace pokereval
