#pragma once

#include <cstddef>

#include "pokereval/card.hpp"
#include "pokereval/export.hpp"

namespace pokereval {

// A view of rows of card ids, which may be integers of any size, at any strides, and unaligned.
struct POKEREVAL_API CardMatrix {
  const void* data;
  std::size_t rows, width;
  std::size_t item_size = 1;  // 1, 2, 4 or 8 bytes
  std::ptrdiff_t row_stride = static_cast<std::ptrdiff_t>(width * item_size);
  std::ptrdiff_t card_stride = static_cast<std::ptrdiff_t>(item_size);

  bool gapless() const {
    return card_stride == static_cast<std::ptrdiff_t>(item_size) &&
           row_stride == static_cast<std::ptrdiff_t>(width * item_size);
  }

  // The data itself if it is packed bytes, or else null.
  const Card* packed() const {
    return item_size == 1 && gapless() ? static_cast<const Card*>(data) : nullptr;
  }

  // Copies rows to `out`, `pitch` bytes apart. An id that is no card stays one that is no card,
  // and only 255 becomes kNoCard.
  void copy_rows(std::size_t first, std::size_t count, Card* out, std::size_t pitch) const;
};

}  // namespace pokereval
