// The minimal perfect hash of a hand's ranks. docs/lookup.md derives it.
#pragma once

#include <array>
#include <cstdint>

#include "pokereval/card.hpp"
#include "pokereval/hand.hpp"

namespace pokereval::detail {

// A symbol is a rank, or "wild", which sorts above them all.
inline constexpr int kWildSymbol = kRanks;
inline constexpr int kSymbols = kRanks + 1;

constexpr std::uint64_t choose(int n, int k) {
  if (k > n) return 0;
  std::uint64_t ways = 1;
  for (int i = 1; i <= k; ++i) ways = ways * (n - k + i) / i;
  return ways;
}

// A hand's slot is first_slot(size) plus slot_term(place, symbol) over its symbols, lowest first.
constexpr std::uint32_t first_slot(int size) {
  return static_cast<std::uint32_t>(choose(size + kSymbols - 1, kSymbols));
}
constexpr std::uint32_t slot_term(int place, int symbol) {
  return static_cast<std::uint32_t>(choose(symbol + place, place + 1));
}
inline constexpr std::uint32_t kSlots = first_slot(kMaxHandSize + 1);

// No two choices of up to seven of these have the same sum, and every sum fits in 13 bits.
inline constexpr std::array<std::uint64_t, 5> kDigits = {1, 8, 57, 256, 1153};
inline constexpr int kFirstMiddleSymbol = 5;
inline constexpr int kFirstHighSymbol = 9;

// What one card adds to the low 48 bits of Hand::key.
constexpr std::uint64_t symbol_key(int symbol) {
  constexpr std::uint64_t kOneCard = std::uint64_t{1} << 45;
  if (symbol < kFirstMiddleSymbol) return kOneCard + kDigits[symbol] + (kDigits[0] << 16);
  if (symbol < kFirstHighSymbol) return kOneCard + (kDigits[symbol - kFirstMiddleSymbol + 1] << 16);
  return kOneCard + (kDigits[symbol - kFirstHighSymbol] << 32);
}

// Each field of the key gives the terms of its own symbols, so the slot needs no sorting.
struct RankHash {
  std::uint16_t low[1 << 13];
  std::uint16_t middle[1 << 13];
  std::uint32_t high[1 << 16];

  std::uint32_t slot(std::uint64_t key) const {
    return low[key & 0xFFFF] + middle[static_cast<std::uint32_t>(key) >> 16] +
           high[key >> 32 & 0xFFFF];
  }
};

}  // namespace pokereval::detail
