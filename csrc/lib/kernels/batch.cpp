// Ranks a whole array: cuts it into tasks for the threads, and stages rows for the kernel.
#include "pokereval/batch.hpp"

#include <algorithm>
#include <stdexcept>

#include "runtime/rows.hpp"

namespace pokereval {
namespace {

constexpr std::size_t kTaskRows = 1 << 15;
constexpr std::size_t kStagedRows = 1024;

struct Batch {
  const Ranking& ranking;
  const CardMatrix& hands;
  std::span<const Card> board;
  int use;
  Strength* out;

  // Returns `end`, or the first row that is refused.
  std::size_t rank(std::size_t first, std::size_t end) const {
    const std::size_t held = hands.width, width = held + board.size();
    if (hands.packed() != nullptr && board.empty() && use == 0) {
      return first + rank_packed(hands.packed() + first * width, end - first, out + first);
    }
    std::vector<Card> staged(std::min(kStagedRows, end - first) * width);
    for (std::size_t at = held; at < staged.size() && !board.empty(); at += width) {
      std::ranges::copy(board, &staged[at]);
    }
    for (; first < end; first += kStagedRows) {
      const std::size_t count = std::min(kStagedRows, end - first);
      hands.copy_rows(first, count, staged.data(), width);
      const std::size_t ranked = rank_packed(staged.data(), count, out + first);
      if (ranked < count) return first + ranked;
    }
    return end;
  }

  std::size_t rank_packed(const Card* rows, std::size_t count, Strength* strengths) const {
    const std::size_t width = hands.width + board.size();
    if (use == 0) return evaluate_rows(ranking, rows, count, static_cast<int>(width), strengths);
    for (std::size_t row = 0; row < count; ++row) {
      strengths[row] = ranking.evaluate_using({rows + row * width, hands.width}, board, use);
      if (strengths[row] == kRefused) return row;
    }
    return count;
  }
};

}  // namespace

std::size_t evaluate_many(const Ranking& ranking, const CardMatrix& hands,
                          std::span<const Card> board, int use, Strength* out, const Job& job) {
  const Batch batch{ranking, hands, board, use, out};
  // Choosing from the hand is slower, and Ctrl-C is answered only between tasks.
  return run_rows(job, hands.rows, use == 0 ? kTaskRows : kStagedRows,
                  [&](std::size_t first, std::size_t end) { return batch.rank(first, end); });
}

}  // namespace pokereval
