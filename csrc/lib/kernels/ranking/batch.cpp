// Ranks a whole array: cuts it into tasks for the threads, and joins each hand to its board.
#include "pokereval/batch.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "kernels/ranking/omaha.hpp"
#include "kernels/ranking/staging.hpp"
#include "runtime/rows.hpp"

namespace pokereval {
namespace {

// Ctrl-C is answered only between tasks, so slower rows make shorter ones.
constexpr std::size_t kTaskRows = 1 << 15;
constexpr std::size_t kSlowTaskRows = 1 << 12;
constexpr std::size_t kStagedRows = 2048;

// A row is moved as this many bytes, whatever its width.
constexpr std::size_t kMoved = 16;

// Sorts padded rows by their number of cards, since a kernel takes rows of one width.
class RowsBySize {
 public:
  // Returns false if a row is refused, or has a card after its padding.
  bool rank(const Ranking& ranking, const Card* rows, std::size_t count, std::size_t held,
            std::size_t width, Strength* out) {
    std::fill_n(sizes_.begin(), count, static_cast<std::uint8_t>(held));
    for (std::size_t i = held; i < width; ++i) {
      for (std::size_t row = 0; row < count; ++row) sizes_[row] += rows[row * width + i] != kNoCard;
    }
    std::array<std::size_t, kMaxCards + 1> counts{};
    for (std::size_t row = 0; row < count; ++row) {
      const std::size_t size = sizes_[row], place = counts[size]++;
      std::memcpy(&cards_[size][place * size], rows + row * width, kMoved);
      rows_[size][place] = static_cast<std::uint16_t>(row);
    }
    for (int size = 1; size <= kMaxCards; ++size) {
      if (counts[size] == 0) continue;
      if (evaluate_rows(ranking, cards_[size].data(), counts[size], size, strengths_.data()) <
          counts[size]) {
        return false;
      }
      for (std::size_t i = 0; i < counts[size]; ++i) out[rows_[size][i]] = strengths_[i];
    }
    return counts[0] == 0;
  }

 private:
  std::array<std::uint8_t, kStagedRows> sizes_;
  std::array<std::array<Card, kStagedRows * kMaxCards + kMoved>, kMaxCards + 1> cards_;
  std::array<std::array<std::uint16_t, kStagedRows>, kMaxCards + 1> rows_;
  std::array<Strength, kStagedRows> strengths_;
};

struct Batch {
  const Ranking& ranking;
  const CardMatrix &hands, &boards;
  int use;
  Strength* out;
  std::size_t width = hands.width + boards.width;

  bool fits_kernel() const { return use == 0 && width >= 1 && width <= kMaxCards; }

  // Returns `end`, or the first row that is refused.
  std::size_t rank(std::size_t first, std::size_t end) const {
    if (is_omaha(ranking, hands.width, boards.width, use))
      return rank_omaha(ranking, hands, boards, first, end, out);
    if (fits_kernel() && hands.packed() != nullptr && boards.width == 0) {
      return first + evaluate_rows(ranking, hands.packed() + first * width, end - first,
                                   static_cast<int>(width), out + first);
    }
    const std::size_t block = fits_kernel() ? kStagedRows : 1 + kStagedRows / (width + 1);
    std::vector<Card> staged(std::min(block, end - first) * width + kMoved);
    std::unique_ptr<RowsBySize> by_size;
    for (; first < end; first += block) {
      const std::size_t count = std::min(block, end - first);
      stage_rows(hands, first, count, staged.data(), width);
      stage_rows(boards, first, count, &staged[hands.width], width);
      if (fits_kernel() && rank_together(staged.data(), count, by_size, out + first)) continue;
      for (std::size_t row = 0; row < count; ++row) {
        const std::span<const Card> cards(&staged[row * width], width);
        out[first + row] =
            rank_with_board(ranking, cards.first(hands.width), cards.subspan(hands.width), use);
        if (out[first + row] == kRefused) return first + row;
      }
    }
    return end;
  }

  // Returns false if the rows must be looked at one by one.
  bool rank_together(const Card* rows, std::size_t count, std::unique_ptr<RowsBySize>& by_size,
                     Strength* strengths) const {
    if (boards.width == 0 || std::memchr(rows, kNoCard, count * width) == nullptr)
      return evaluate_rows(ranking, rows, count, static_cast<int>(width), strengths) == count;
    if (!by_size) by_size = std::make_unique_for_overwrite<RowsBySize>();
    return by_size->rank(ranking, rows, count, hands.width, width, strengths);
  }
};

}  // namespace

std::size_t evaluate_with_boards(const Ranking& ranking, const CardMatrix& hands,
                                 const CardMatrix& boards, int use, Strength* out, const Job& job) {
  if (boards.rows != hands.rows) throw std::invalid_argument("each hand needs one board");
  const Batch batch{ranking, hands, boards, use, out};
  const bool quick = use == 0 && batch.width <= kMaxHandSize;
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
