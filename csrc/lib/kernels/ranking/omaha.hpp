#pragma once

#include "pokereval/card_matrix.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval {

// Whether the Omaha kernel takes such rows: two of four to six cards, and a board of up to five.
bool is_omaha(const Ranking& ranking, std::size_t held, std::size_t shared, int use);

// Ranks these rows into the same places of `out`. Returns `end`, or the first row that is refused.
std::size_t rank_omaha(const Ranking& ranking, const CardMatrix& hands, const CardMatrix& boards,
                       std::size_t first, std::size_t end, Strength* out);

}  // namespace pokereval
