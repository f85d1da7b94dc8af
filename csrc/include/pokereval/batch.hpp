#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "pokereval/card_matrix.hpp"
#include "pokereval/job.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval {

// Ranks `count` rows of `width` cards on the active kernel, checking every card. Returns `count`,
// or else the first row that the deck cannot hold, and then `out` holds nothing of use.
// Throws std::invalid_argument unless the width is from 1 to 10.
[[nodiscard]] POKEREVAL_API std::size_t evaluate_rows(const Ranking& ranking, const Card* rows,
                                                      std::size_t count, int width, Strength* out);

// The same for any array, on the job's threads. Each row is joined by `board`. `use` is how many
// cards must come from the row, or 0 for any five.
[[nodiscard]] POKEREVAL_API std::size_t evaluate_many(const Ranking& ranking,
                                                      const CardMatrix& hands,
                                                      std::span<const Card> board, int use,
                                                      Strength* out, const Job& job = {});

// The same with a board for each row, in which kNoCard stands for a card that is still to come.
// Throws std::invalid_argument unless there are as many boards as hands.
[[nodiscard]] POKEREVAL_API std::size_t evaluate_with_boards(const Ranking& ranking,
                                                             const CardMatrix& hands,
                                                             const CardMatrix& boards, int use,
                                                             Strength* out, const Job& job = {});

// The kernels that this processor can run, fastest first.
POKEREVAL_API std::vector<std::string_view> usable_kernels();

POKEREVAL_API std::string_view active_kernel();

// Returns false, and changes nothing, unless `name` is a usable kernel.
[[nodiscard]] POKEREVAL_API bool set_kernel(std::string_view name);

}  // namespace pokereval
