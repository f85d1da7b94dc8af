#pragma once

#include <algorithm>

#include "bindings.hpp"

namespace pokereval::bindings {

// Reads rows of cards from a NumPy array of any integer type and strides, without the GIL.
class CardMatrix {
 public:
  explicit CardMatrix(const py::array& array) {
    const char kind = array.dtype().kind();
    if (array.ndim() != 2 || (kind != 'i' && kind != 'u') ||
        !array.dtype().attr("isnative").cast<bool>()) {
      throw py::type_error("expected a matrix of integers in native byte order");
    }
    data_ = static_cast<const char*>(array.data());
    rows_ = array.shape(0);
    width_ = array.shape(1);
    item_size_ = array.itemsize();
    row_stride_ = array.strides(0);
    card_stride_ = array.strides(1);
  }

  std::size_t rows() const { return rows_; }
  std::size_t width() const { return width_; }

  // The array itself if it is packed bytes, or else null.
  const Card* packed() const {
    return item_size_ == 1 && gapless() ? reinterpret_cast<const Card*>(data_) : nullptr;
  }

  // Copies rows to `out`, `pitch` bytes apart. An id that is no card stays one that is no card.
  void copy_rows(std::size_t first, std::size_t count, Card* out, std::size_t pitch) const {
    if (item_size_ == 1) return narrow<std::uint8_t>(first, count, out, pitch);
    if (item_size_ == 2) return narrow<std::uint16_t>(first, count, out, pitch);
    if (item_size_ == 4) return narrow<std::uint32_t>(first, count, out, pitch);
    narrow<std::uint64_t>(first, count, out, pitch);
  }

 private:
  bool gapless() const { return card_stride_ == item_size_ && row_stride_ == width_ * item_size_; }

  // Reading as unsigned makes a negative id a large one. NumPy allows unaligned items.
  template <typename Id>
  static Id read(const char* item) {
    Id id;
    std::memcpy(&id, item, sizeof id);
    return id;
  }

  template <typename Id>
  void narrow(std::size_t first, std::size_t count, Card* out, std::size_t pitch) const {
    const char* row = data_ + static_cast<std::ptrdiff_t>(first) * row_stride_;
    const std::size_t columns = width();
    if (gapless() && pitch == columns) {
      // This loop vectorises, and stands unless an id was too large for a byte.
      Id all_bits = 0;
      for (std::size_t i = 0; i < count * columns; ++i) {
        const Id id = read<Id>(row + i * sizeof(Id));
        all_bits |= id;
        out[i] = static_cast<Card>(id);
      }
      if (all_bits == static_cast<Card>(all_bits)) return;
    }
    const std::ptrdiff_t down = row_stride_, across = card_stride_;
    for (std::ptrdiff_t column = 0; column < width_; ++column) {
      for (std::ptrdiff_t i = 0; i < static_cast<std::ptrdiff_t>(count); ++i) {
        const Id id = read<Id>(row + i * down + column * across);
        out[i * pitch + column] = static_cast<Card>(std::min<Id>(id, 255));
      }
    }
  }

  const char* data_;
  std::ptrdiff_t rows_, width_, item_size_, row_stride_, card_stride_;
};

}  // namespace pokereval::bindings
