#pragma once

#include "pokereval/ranking.hpp"

namespace pokereval {

// Ranks packed rows of one to ten cards. Returns `count`, or the first row that is refused.
std::size_t rank_badugi(const Ranking& ranking, const Card* rows, std::size_t count,
                        std::size_t width, Strength* out);

}  // namespace pokereval
