#include "kernels/ranking/staging.hpp"

#include <algorithm>
#include <cstring>

#include "kernels/kernel.hpp"

namespace pokereval {
namespace {

// With a fixed width, a row is one or two moves.
template <std::size_t kWidth>
void spread(const Card* rows, std::ptrdiff_t stride, std::size_t count, Card* out,
            std::size_t pitch) {
  constexpr std::size_t kBytesAhead = 4096;
  for (std::size_t row = 0; row < count; ++row) {
    const Card* cards = rows + static_cast<std::ptrdiff_t>(row) * stride;
    prefetch<1, kBytesAhead, 1>(cards);
    std::memcpy(out + row * pitch, cards, kWidth);
  }
}

constexpr std::array kSpreadByWidth = {spread<1>, spread<2>, spread<3>, spread<4>,
                                       spread<5>, spread<6>, spread<7>, spread<8>};

}  // namespace

void stage_rows(const CardMatrix& matrix, std::size_t first, std::size_t count, Card* out,
                std::size_t pitch) {
  const std::size_t width = matrix.width;
  if (width == 0) return;
  const bool has_byte_rows = matrix.item_size == 1 && matrix.card_stride == 1;
  if (width > kSpreadByWidth.size() || (matrix.gapless() ? pitch == width : !has_byte_rows))
    return matrix.copy_rows(first, count, out, pitch);
  const auto spread_rows = kSpreadByWidth[width - 1];
  if (has_byte_rows) {
    const std::ptrdiff_t offset = static_cast<std::ptrdiff_t>(first) * matrix.row_stride;
    return spread_rows(static_cast<const Card*>(matrix.data) + offset, matrix.row_stride, count,
                       out, pitch);
  }
  // Wide ids narrow fastest with no gaps.
  constexpr std::size_t kRows = 256;
  std::array<Card, kRows * kSpreadByWidth.size()> narrow;
  for (std::size_t done = 0; done < count; done += kRows) {
    const std::size_t rows = std::min(kRows, count - done);
    matrix.copy_rows(first + done, rows, narrow.data(), width);
    spread_rows(narrow.data(), static_cast<std::ptrdiff_t>(width), rows, out + done * pitch, pitch);
  }
}

}  // namespace pokereval
