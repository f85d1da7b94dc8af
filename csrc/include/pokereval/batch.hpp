#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "pokereval/ranking.hpp"

namespace pokereval {

// Ranks `count` rows of `width` cards on the active kernel, checking every card. Returns `count`,
// or else the first row that the deck cannot hold, and then `out` holds nothing of use.
// Throws std::invalid_argument unless the width is from 1 to 7.
[[nodiscard]] POKEREVAL_API std::size_t evaluate_rows(const Ranking& ranking, const Card* rows,
                                                      std::size_t count, int width, Strength* out);

// The kernels that this processor can run, fastest first.
POKEREVAL_API std::vector<std::string_view> usable_kernels();

POKEREVAL_API std::string_view active_kernel();

// Returns false, and changes nothing, unless `name` is a usable kernel.
[[nodiscard]] POKEREVAL_API bool set_kernel(std::string_view name);

}  // namespace pokereval
