#include "kernels/ranking/columns.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "kernels/ranking/badugi.hpp"
#include "kernels/ranking/staging.hpp"

namespace pokereval {
namespace {

constexpr std::size_t kLoad = RankingKernel::kLoad, kMostColumns = RankingKernel::kMostColumns;

// Fills a column for each card of these rows. It may write kMostColumns more.
void read_columns(const CardMatrix& matrix, std::size_t first, std::size_t count,
                  CardColumn* columns) {
  const std::size_t width = matrix.width;
  if (width == 0) return;
  const std::size_t whole = (count + kVectorRows - 1) / kVectorRows * kVectorRows;
  std::array<Card, (kBlockRows + 1) * kMaxCards + kLoad> staged;
  if (matrix.row_stride == 0) {
    matrix.copy_rows(0, 1, staged.data(), width);
    for (std::size_t i = 0; i < width; ++i) std::fill_n(columns[i].begin(), whole, staged[i]);
    return;
  }

  const std::size_t at_once = width <= kMostColumns ? width : kMaxCards / 2;
  auto stride = static_cast<std::size_t>(matrix.row_stride);
  const Card* rows = staged.data();
  // Rows are read where they lie if two fit in a load, and no load can pass the array's end.
  if (matrix.item_size == 1 && matrix.card_stride == 1 && stride <= kLoad - at_once &&
      first + whole + kLoad <= matrix.rows) {
    rows = static_cast<const Card*>(matrix.data) + first * stride;
  } else {
    stride = width;
    stage_rows(matrix, first, count, staged.data(), width);
    std::fill_n(&staged[count * width], (whole - count) * width + kLoad, 0);
  }
  for (std::size_t done = 0; done < width; done += at_once)
    active_ranking_kernel().to_columns(rows + done, stride, at_once, whole, columns + done);
}

// Whether a board lacks a card. A hand that lacks one is bad, and is found by the doubt of it.
bool is_padded(const Columns& columns) {
  const auto lacks_a_card = [&](const Card* cards) {
    return std::memchr(cards, kNoCard, columns.rows) != nullptr;
  };
  const auto cards = std::span(columns.cards).first(columns.width);
  return std::ranges::any_of(cards.subspan(columns.held), lacks_a_card) &&
         std::ranges::none_of(cards.first(columns.held), lacks_a_card);
}

// Returns the number of rows, or the first that is refused.
std::size_t rank_in_full(const Ranking& ranking, const Columns& columns, const RowBits& doubtful,
                         Strength* out) {
  std::array<std::uint16_t, kBlockRows> listed;
  std::size_t count = 0;
  for (std::size_t first = 0; first < columns.rows; first += kVectorRows) {
    for (std::uint32_t rest = doubtful[first / kVectorRows]; rest != 0; rest &= rest - 1)
      listed[count++] = static_cast<std::uint16_t>(first + std::countr_zero(rest));
  }
  while (count > 0 && listed[count - 1] >= columns.rows) --count;

  std::array<std::array<Card, kMaxCards>, kBlockRows> hands;
  for (std::size_t place = 0; place < columns.width; ++place) {
    const Card* column = columns.cards[place];
    for (std::size_t i = 0; i < count; ++i) hands[i][place] = column[listed[i]];
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::span<const Card> cards(hands[i].data(), columns.width);
    const Strength strength =
        cards.size() <= kMaxHandSize && columns.held == cards.size()
            ? RankingAccess::evaluate_in_full(ranking, cards)
            : rank_with_board(ranking, cards.first(columns.held), cards.subspan(columns.held), 0);
    if (strength == kRefused) return listed[i];
    out[listed[i]] = strength;
  }
  return columns.rows;
}

}  // namespace

std::size_t rank_columns(const Ranking& ranking, const Columns& columns, Strength* out) {
  const bool is_badugi = ranking.options().kind == Kind::kBadugi;
  const auto look_up = is_badugi ? look_up_badugis : active_ranking_kernel().look_up;
  RowBits doubtful;
  std::array<Strength, kBlockRows> spare;
  const bool fits = columns.rows == columns.whole_rows();
  look_up(ranking, columns, is_padded(columns), fits ? out : spare.data(), doubtful);
  if (!fits) std::copy_n(spare.begin(), columns.rows, out);
  return rank_in_full(ranking, columns, doubtful, out);
}

std::size_t rank_any_five(const Ranking& ranking, const CardMatrix& hands, const CardMatrix& boards,
                          std::size_t first, std::size_t end, Strength* out) {
  alignas(64) std::array<CardColumn, kMaxCards + kMostColumns> cards;
  Columns columns(hands.width, boards.width);
  for (std::size_t i = 0; i < columns.width; ++i) columns.cards[i] = cards[i].data();
  const CardMatrix& wider = boards.width > hands.width && boards.row_stride != 0 ? boards : hands;
  for (; first < end; first += kBlockRows) {
    columns.rows = std::min(kBlockRows, end - first);
    columns.upcoming =
        reinterpret_cast<std::uintptr_t>(wider.data) + (first + kBlockRows) * wider.row_stride;
    read_columns(hands, first, columns.rows, cards.data());
    read_columns(boards, first, columns.rows, &cards[hands.width]);
    const std::size_t ranked = rank_columns(ranking, columns, out + first);
    if (ranked < columns.rows) return first + ranked;
  }
  return end;
}

}  // namespace pokereval
