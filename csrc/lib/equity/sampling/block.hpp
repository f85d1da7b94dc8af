// Samples are dealt a block at a time, with a column for each card of the deal. The work on a
// column is a plain loop over bytes, which compilers vectorise for any processor.
#pragma once

#include <algorithm>
#include <cstring>

#include "equity/spot.hpp"
#include "pokereval/random.hpp"
#include "runtime/unroll.hpp"

namespace pokereval::equity {

// Changing either of these changes what a seed gives.
inline constexpr std::size_t kBlock = 512;
inline constexpr std::size_t kLanes = 32;

template <typename T>
using Column = std::array<T, kBlock>;

// For each deal, a bit for each seat that wins or ties.
using SeatBits = Column<std::uint16_t>;

struct Block {
  alignas(kLanes) std::array<Column<Card>, std::tuple_size_v<Deal>> cards;  // in a Deal's order
  SeatBits high, low{};  // the winners, once the deals are ranked
  std::size_t size = 0;

  explicit Block(const Spot& spot) {
    for (int place = 0; place < spot.deal_size(); ++place)
      cards[place].fill(spot.known_cards[place]);
  }

  // Gives a hand to the deal that comes after the block's last, from this place on.
  void give(CardSet hand, int place) {
    for (const std::size_t row = size; hand != 0; hand &= hand - 1)
      cards[place++][row] = static_cast<Card>(std::countr_zero(hand));
  }

  // Writes the first `places` cards of one deal.
  void copy_deal(std::size_t row, int places, Deal& deal) const {
    for (int place = 0; place < places; ++place) deal[place] = cards[place][row];
  }

  // Loops may run this far, so that they need no scalar tail. What lies past `size` means nothing.
  std::size_t padded_size() const { return (size + kLanes - 1) / kLanes * kLanes; }
};

// Fills `out`, whose size is a multiple of kLanes, with random bits.
template <typename T>
void fill_at_random(Random& random, std::span<T> out) {
  constexpr std::size_t kParts = 8 / sizeof(T);
  Random local = random;  // which can stay in registers, since no store may reach it
  for (std::size_t first = 0; first < out.size(); first += kParts) {
    const std::uint64_t word = local.next();
    std::memcpy(&out[first], &word, sizeof word);
    if constexpr (std::endian::native == std::endian::big)
      std::ranges::reverse(out.subspan(first, kParts));
  }
  random = local;
}

// Fills it with numbers that are exactly uniform below `bound`: Random::below on 16 bits.
template <typename T>
void fill_below(Random& random, std::uint16_t bound, std::span<T> out) {
  Column<std::uint16_t> bits;
  fill_at_random(random, std::span(bits).first(out.size()));
  const auto surplus = static_cast<std::uint16_t>(0x10000 % bound);
  const auto is_unfair = [=](std::uint16_t each) {
    return static_cast<std::uint16_t>(each * bound) < surplus;
  };
  std::uint16_t unfair = 0;
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] = static_cast<T>(std::uint32_t{bits[i]} * bound >> 16);
    unfair += is_unfair(bits[i]) ? 1 : 0;
  }
  for (std::size_t first = 0; unfair > 0; first += kLanes) {
    std::uint16_t here = 0;
    POKEREVAL_KEEP_LOOP
    for (std::size_t i = 0; i < kLanes; ++i) here += is_unfair(bits[first + i]) ? 1 : 0;
    unfair -= here;
    for (std::size_t i = first; here > 0; ++i, --here) {
      while (!is_unfair(bits[i])) ++i;
      out[i] = static_cast<T>(random.below(bound));
    }
  }
}

// Turns eight columns into rows that start `stride` apart. Each row's eight bytes are written, so
// where the stride is less there must be room for the last to run over.
inline void copy_to_rows(const std::array<const Card*, 8>& columns, std::size_t count, Card* rows,
                         std::size_t stride) {
  const auto [a, b, c, d, e, f, g, h] = columns;
  std::array<Card, 8 * kBlock> packed;
  for (std::size_t i = 0; i < count; ++i) {
    Card* row = &packed[8 * i];
    row[0] = a[i], row[1] = b[i], row[2] = c[i], row[3] = d[i];
    row[4] = e[i], row[5] = f[i], row[6] = g[i], row[7] = h[i];
  }
  for (std::size_t first = 0; first < count; first += 8) {
    for (std::size_t i = first; i < first + 8; ++i)
      std::memcpy(rows + i * stride, &packed[8 * i], 8);
  }
}

}  // namespace pokereval::equity
