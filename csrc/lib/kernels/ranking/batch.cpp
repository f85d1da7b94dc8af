// Ranks a whole array: cuts it into tasks for the threads, and chooses the kernel for its shape.
#include "pokereval/batch.hpp"

#include <algorithm>
#include <stdexcept>

#include "kernels/ranking/columns.hpp"
#include "kernels/ranking/omaha.hpp"
#include "kernels/ranking/staging.hpp"
#include "runtime/rows.hpp"

namespace pokereval {
namespace {

// Ctrl-C is answered only between tasks, so slower rows make shorter ones.
constexpr std::size_t kTaskRows = 1 << 15;
constexpr std::size_t kSlowTaskRows = 1 << 12;

// Fewer rows than this are quicker one by one.
constexpr std::size_t kFewestInABlock = 16;

struct Batch {
  const Ranking& ranking;
  const CardMatrix &hands, &boards;
  int use;
  Strength* out;
  std::size_t width = hands.width + boards.width;

  // Returns `end`, or the first row that is refused.
  std::size_t rank(std::size_t first, std::size_t end) const {
    if (is_omaha(ranking, hands.width, boards.width, use))
      return rank_omaha(ranking, hands, boards, first, end, out);
    if (use == 0 && width >= 1 && width <= kMaxCards)
      return rank_any_five(ranking, hands, boards, first, end, out);
    constexpr std::size_t kStagedCards = 2048;
    const std::size_t block = 1 + kStagedCards / (width + 1);
    std::vector<Card> staged(std::min(block, end - first) * width + 1);
    for (; first < end; first += block) {
      const std::size_t count = std::min(block, end - first);
      stage_rows(hands, first, count, staged.data(), width);
      stage_rows(boards, first, count, &staged[hands.width], width);
      for (std::size_t row = 0; row < count; ++row) {
        const std::span<const Card> cards(&staged[row * width], width);
        out[first + row] =
            rank_with_board(ranking, cards.first(hands.width), cards.subspan(hands.width), use);
        if (out[first + row] == kRefused) return first + row;
      }
    }
    return end;
  }
};

}  // namespace

std::size_t evaluate_rows(const Ranking& ranking, const Card* rows, std::size_t count, int width,
                          Strength* out) {
  if (width < 1 || width > kMaxCards) throw std::invalid_argument("a row holds 1 to 10 cards");
  const CardMatrix hands{rows, count, static_cast<std::size_t>(width)}, no_boards{rows, count, 0};
  if (count >= kFewestInABlock) return rank_any_five(ranking, hands, no_boards, 0, count, out);
  for (std::size_t row = 0; row < count; ++row) {
    out[row] = ranking.evaluate({rows + row * hands.width, hands.width});
    if (out[row] == kRefused) return row;
  }
  return count;
}

std::size_t evaluate_with_boards(const Ranking& ranking, const CardMatrix& hands,
                                 const CardMatrix& boards, int use, Strength* out, const Job& job) {
  if (boards.rows != hands.rows) throw std::invalid_argument("each hand needs one board");
  const Batch batch{ranking, hands, boards, use, out};
  const bool quick = use == 0 && batch.width <= kMaxCards;
  return run_rows(job, hands.rows, quick ? kTaskRows : kSlowTaskRows,
                  [&](std::size_t first, std::size_t end) { return batch.rank(first, end); });
}

std::size_t evaluate_many(const Ranking& ranking, const CardMatrix& hands,
                          std::span<const Card> board, int use, Strength* out, const Job& job) {
  if (std::ranges::count(board, kNoCard) > 0) return 0;
  const CardMatrix boards{
      .data = board.data(), .rows = hands.rows, .width = board.size(), .row_stride = 0};
  return evaluate_with_boards(ranking, hands, boards, use, out, job);
}

}  // namespace pokereval
