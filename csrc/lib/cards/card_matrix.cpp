#include "pokereval/card_matrix.hpp"

#include <cstring>

#include "kernels/widest.hpp"

namespace pokereval {
namespace {

// Reading as unsigned makes a negative id a large one.
template <typename Id>
Id read(const char* item) {
  Id id;
  std::memcpy(&id, item, sizeof id);
  return id;
}

// These loops vectorise. Returns false if an id was too large for a byte.
template <typename Id>
bool narrow_gapless(const char* __restrict items, std::size_t size, Card* __restrict out) {
  constexpr std::size_t kRun = 64;
  Id all_bits = 0;
  const auto copy = [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      const Id id = read<Id>(items + i * sizeof(Id));
      all_bits |= id;
      out[i] = static_cast<Card>(id);
    }
  };
  std::size_t first = 0;
  for (; first + kRun <= size; first += kRun) {
    // Memory is the limit, and the second-level cache can wait for more lines than the first.
    prefetch<kRun * sizeof(Id), 1 << 14, 2>(items + first * sizeof(Id));
    copy(first, kRun);
  }
  copy(first, size - first);
  return all_bits == static_cast<Card>(all_bits);
}

template <typename Id>
void narrow(CardMatrix matrix, std::size_t first, std::size_t count, Card* out, std::size_t pitch) {
  const char* row = static_cast<const char*>(matrix.data) +
                    static_cast<std::ptrdiff_t>(first) * matrix.row_stride;
  if (matrix.gapless() && pitch == matrix.width) {
    const auto copy = [&] { return narrow_gapless<Id>(row, count * matrix.width, out); };
    if (with_widest_vectors(copy)) return;
  }
  for (std::ptrdiff_t column = 0; column < static_cast<std::ptrdiff_t>(matrix.width); ++column) {
    for (std::ptrdiff_t i = 0; i < static_cast<std::ptrdiff_t>(count); ++i) {
      const Id id = read<Id>(row + i * matrix.row_stride + column * matrix.card_stride);
      out[i * pitch + column] = id > kNoCard ? Card{kCardIds} : static_cast<Card>(id);
    }
  }
}

}  // namespace

void CardMatrix::copy_rows(std::size_t first, std::size_t count, Card* out,
                           std::size_t pitch) const {
  if (item_size == 1) return narrow<std::uint8_t>(*this, first, count, out, pitch);
  if (item_size == 2) return narrow<std::uint16_t>(*this, first, count, out, pitch);
  if (item_size == 4) return narrow<std::uint32_t>(*this, first, count, out, pitch);
  narrow<std::uint64_t>(*this, first, count, out, pitch);
}

}  // namespace pokereval
