#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace pokereval {

// Sorts words of (strength << 16 | anything) by strength, in two passes of seven bits. Every
// ranking has fewer than 2^14 strengths. `spare` is as long as `words`.
inline void sort_by_strength(std::span<std::uint32_t> words, std::span<std::uint32_t> spare) {
  std::array<std::uint16_t, 128> low{}, high{};
  for (std::uint32_t word : words) {
    ++low[word >> 16 & 127];
    ++high[word >> 23 & 127];
  }
  unsigned below_low = 0, below_high = 0;
  for (int digit = 0; digit < 128; ++digit) {
    const unsigned lows = low[digit], highs = high[digit];
    low[digit] = static_cast<std::uint16_t>(below_low);
    high[digit] = static_cast<std::uint16_t>(below_high);
    below_low += lows;
    below_high += highs;
  }
  for (std::uint32_t word : words) spare[low[word >> 16 & 127]++] = word;
  for (std::uint32_t word : spare.first(words.size())) words[high[word >> 23 & 127]++] = word;
}

}  // namespace pokereval
