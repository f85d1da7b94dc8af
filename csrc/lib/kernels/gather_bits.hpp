#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace pokereval {

// Takes the lowest bit of each of `count` bytes, a multiple of 32.
inline void gather_bits(const std::uint8_t* bytes, std::size_t count,
                        std::span<std::uint32_t> bits) {
  constexpr std::uint64_t kToTopByte =
      std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
  for (std::size_t first = 0; first < count; first += 32) {
    std::uint64_t gathered = 0;
    for (std::size_t i = 0; i < 32; i += 8) {
      std::uint64_t word;
      std::memcpy(&word, bytes + first + i, sizeof word);
      gathered |= (word & 0x0101010101010101) * kToTopByte >> 56 << i;
    }
    bits[first / 32] = static_cast<std::uint32_t>(gathered);
  }
}

}  // namespace pokereval
