#include "pokereval/card_matrix.hpp"

#include <cstring>

namespace pokereval {
namespace {

// Reading as unsigned makes a negative id a large one.
template <typename Id>
Id read(const char* item) {
  Id id;
  std::memcpy(&id, item, sizeof id);
  return id;
}

template <typename Id>
void narrow(CardMatrix matrix, std::size_t first, std::size_t count, Card* out, std::size_t pitch) {
  const char* row = static_cast<const char*>(matrix.data) +
                    static_cast<std::ptrdiff_t>(first) * matrix.row_stride;
  if (matrix.gapless() && pitch == matrix.width) {
    // This loop vectorises, and stands unless an id was too large for a byte.
    Id all_bits = 0;
    for (std::size_t i = 0; i < count * matrix.width; ++i) {
      const Id id = read<Id>(row + i * sizeof(Id));
      all_bits |= id;
      out[i] = static_cast<Card>(id);
    }
    if (all_bits == static_cast<Card>(all_bits)) return;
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
