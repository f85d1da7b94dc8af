#pragma once

#include "kernels/ranking/ranking_kernel.hpp"

namespace pokereval {

// Stands in for any kernel's `look_up`.
void look_up_badugis(const Ranking& ranking, const Columns& columns, bool padded, Strength* out,
                     RowBits& doubtful);

}  // namespace pokereval
