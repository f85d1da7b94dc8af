// The vector kernel. It turns 32 rows into one vector for each column and sorts the columns.
// Repeated cards are then neighbours, and the slot is a sum of one small lookup a column.
//
// Each instruction set's file defines Bytes, its operations, SIMD and SIMD_INLINE, and then
// includes this. Bytes is two halves of 16, which shuffles and zips treat apart.
#pragma once

#include <algorithm>
#include <cstring>

#include "kernels/kernel.hpp"

namespace pokereval {
namespace {

using namespace detail;
using ByteTable = std::array<std::uint8_t, 16>;

constexpr std::size_t kLanes = 32;

// The low or the high byte of slot_term, by place and symbol.
constexpr std::array<ByteTable, kMaxHandSize> term_bytes(int shift) {
  std::array<ByteTable, kMaxHandSize> tables{};
  for (int place = 0; place < kMaxHandSize; ++place) {
    for (int symbol = 0; symbol < kSymbols; ++symbol) {
      tables[place][symbol] = static_cast<std::uint8_t>(slot_term(place, symbol) >> shift);
    }
  }
  return tables;
}
constexpr auto kTermLow = term_bytes(0);
constexpr auto kTermHigh = term_bytes(8);

// A value for each suit, indexed by the low four bits of a card.
constexpr ByteTable by_suit(std::uint8_t c, std::uint8_t d, std::uint8_t h, std::uint8_t s) {
  return {c, d, h, s, c, d, h, s, c, d, h, s, c, d, h, s};
}
constexpr ByteTable kClubsAndDiamonds = by_suit(1, 16, 0, 0);
constexpr ByteTable kHeartsAndSpades = by_suit(0, 0, 1, 16);
constexpr ByteTable kSuitBit = by_suit(1, 2, 4, 8);

// The shortest sorting network for seven. Without the steps past a narrower row it sorts that too.
constexpr int kSortingSteps[16][2] = {{0, 6}, {2, 3}, {4, 5}, {0, 2}, {1, 4}, {3, 6},
                                      {0, 1}, {2, 5}, {3, 4}, {1, 2}, {4, 6}, {2, 3},
                                      {4, 5}, {1, 2}, {3, 4}, {5, 6}};

// Interleaves two rows. They start a 16-byte load in the low half and end one in the high half, so
// that no load leaves the 32 rows.
template <int kWidth>
constexpr std::array<std::uint8_t, 32> kPairUp = [] {
  std::array<std::uint8_t, 32> order{};
  for (int i = 0; i < 2 * kWidth; ++i) {
    order[i] = static_cast<std::uint8_t>(i / 2 + i % 2 * kWidth);
    order[16 + i] = static_cast<std::uint8_t>(order[i] + 16 - 2 * kWidth);
  }
  return order;
}();

SIMD_INLINE Bytes look_up(const ByteTable& table, Bytes index) {
  return shuffle(load_twice(table.data()), index);
}
SIMD_INLINE Bytes ranks_of(Bytes cards) { return both(shift_right<2>(cards), splat(63)); }
// Sets the top bit of each byte that is above `limit`.
SIMD_INLINE Bytes above(Bytes value, int limit) {
  return add_saturating(value, splat(127 - limit));
}

template <int kWidth>
SIMD_INLINE void load_columns(const Card* rows, Bytes (&column)[8]) {
  const Bytes order = load_halves(&kPairUp<kWidth>[0], &kPairUp<kWidth>[16]);
  Bytes twos[8], fours[8], eights[8];
  for (std::ptrdiff_t i = 0; i < 8; ++i) {
    twos[i] = shuffle(load_halves(rows + 2 * i * kWidth, rows + (18 + 2 * i) * kWidth - 16), order);
  }
  for (int i = 0; i < 8; i += 2) {
    fours[i] = zip_low<16>(twos[i], twos[i + 1]);
    fours[i + 1] = zip_high<16>(twos[i], twos[i + 1]);
  }
  for (int i = 0; i < 8; i += 2) {
    const int from = i / 4 * 4 + i / 2 % 2;
    eights[i] = zip_low<32>(fours[from], fours[from + 2]);
    eights[i + 1] = zip_high<32>(fours[from], fours[from + 2]);
  }
  for (int i = 0; i < 8; i += 2) {
    column[i] = zip_low<64>(eights[i / 2], eights[i / 2 + 4]);
    column[i + 1] = zip_high<64>(eights[i / 2], eights[i / 2 + 4]);
  }
}

template <int kWidth, int kStep = 0>
SIMD_INLINE void sort_columns(Bytes (&column)[8]) {
  constexpr int kLow = kSortingSteps[kStep][0], kHigh = kSortingSteps[kStep][1];
  if constexpr (kHigh < kWidth) {
    const Bytes least = smaller(column[kLow], column[kHigh]);
    column[kHigh] = larger(column[kLow], column[kHigh]);
    column[kLow] = least;
  }
  if constexpr (kStep < 15) sort_columns<kWidth, kStep + 1>(column);
}

// What the vector code needs to know of a ranking with wild cards.
struct WildCards {
  ByteTable suits_by_rank{};  // the jokers count as a fourteenth rank
  Card highest_card;

  explicit WildCards(const Ranking& ranking) : highest_card(highest_routine_card(ranking)) {
    const std::uint64_t wild = ranking.options().wild;
    for (int rank = 0; rank < kRanks; ++rank) suits_by_rank[rank] = wild >> 4 * rank & 15;
    suits_by_rank[kWildSymbol] = 15;
  }
};

// Sets the top bit of each wild card, which sorts it last and hides it from byte lookups. Returns
// what the wilds add to a pair of suit counts.
template <int kWidth>
SIMD_INLINE Bytes mark_wilds(const WildCards& wilds, Bytes (&column)[8], Bytes& doubtful) {
  Bytes highest = splat(0), counts = splat(0);
  for (int i = 0; i < kWidth; ++i) {
    highest = larger(highest, column[i]);
    const Bytes card = smaller(column[i], splat(kJoker));
    const Bytes suit = look_up(kSuitBit, card);
    const Bytes wild_suits = look_up(wilds.suits_by_rank, ranks_of(card));
    const Bytes wild = equal(both(suit, wild_suits), suit);
    column[i] = either(card, both(wild, splat(0x80)));
    counts = add8(counts, both(wild, splat(0x11)));
  }
  doubtful = above(highest, wilds.highest_card);
  return counts;
}

// Sets the top bit for each row with five of a suit. Counts take four bits each, and start at three
// so that the fifth card carries into their top bit.
template <int kWidth>
SIMD_INLINE Bytes five_suited(const Bytes (&column)[8], Bytes wild_counts) {
  Bytes minors = add8(wild_counts, splat(0x33)), majors = minors;
  for (int i = 0; i < kWidth; ++i) {
    minors = add8(minors, look_up(kClubsAndDiamonds, column[i]));
    majors = add8(majors, look_up(kHeartsAndSpades, column[i]));
  }
  const Bytes counts = either(minors, majors);
  return either(counts, shift_left<4>(counts));
}

// Sixteen bits a row: rows 0-7 and 16-23 in `low`, and the others in `high`.
struct Words {
  Bytes low, high;
};

SIMD_INLINE Words terms(int place, Bytes symbols) {
  const Bytes low = look_up(kTermLow[place], symbols), high = look_up(kTermHigh[place], symbols);
  return {zip_low<8>(low, high), zip_high<8>(low, high)};
}

// Seven cards with a wild have slots past 65,535. Those wrap below the last column's term, and
// bit 16 is put back from that.
SIMD_INLINE void store_wide_slots(std::uint32_t* slots, Bytes sum, Bytes last_term) {
  const Bytes carry = is_below16(sum, last_term);
  const Bytes low = zip_low<16>(sum, carry), high = zip_high<16>(sum, carry);
  store_halves(slots, slots + 16, low, high);
}

template <int kWidth, bool kWild, typename Slot>
SIMD_INLINE void store_slots(const Bytes (&column)[8], Slot* slots) {
  // Any byte finds a term or 0, so even a bad row's slot is inside the table.
  Bytes symbol[kWidth];
  for (int i = 0; i < kWidth; ++i) {
    symbol[i] = ranks_of(column[i]);
    if constexpr (kWild) symbol[i] = smaller(symbol[i], splat(kWildSymbol));
  }
  // The first two terms fit in a byte together.
  Bytes small = look_up(kTermLow[0], symbol[0]);
  if constexpr (kWidth > 1) small = add8(small, look_up(kTermLow[1], symbol[1]));
  Words sum = {zip_low<8>(small, splat(0)), zip_high<8>(small, splat(0))};
  Words last = sum;
  for (int place = 2; place < kWidth; ++place) {
    last = terms(place, symbol[place]);
    sum = {add16(sum.low, last.low), add16(sum.high, last.high)};
  }
  if constexpr (sizeof(Slot) == 4) {
    store_wide_slots(slots, sum.low, last.low);
    store_wide_slots(slots + 8, sum.high, last.high);
  } else {
    store_halves(slots, slots + 16, sum.low, sum.high);
  }
}

// One bit a row.
struct Flags {
  std::uint32_t doubtful;  // it may not be in the deck, or it holds the bug
  std::uint32_t suited;
};

template <int kWidth, bool kWild, typename Slot>
SIMD_INLINE Flags hash_rows(const WildCards& wilds, Bytes lowest_card, const Card* rows,
                            Slot* slots) {
  Bytes column[8], doubtful = splat(0), wild_counts = splat(0);
  load_columns<kWidth>(rows, column);
  if constexpr (kWild) wild_counts = mark_wilds<kWidth>(wilds, column, doubtful);
  const Bytes suited = kWidth < 5 ? splat(0) : five_suited<kWidth>(column, wild_counts);
  sort_columns<kWidth>(column);
  if constexpr (!kWild) doubtful = above(column[kWidth - 1], kNaturalCards - 1);
  doubtful = either(doubtful, above(subtract_saturating(lowest_card, column[0]), 0));
  for (int i = 1; i < kWidth; ++i) {
    doubtful = either(doubtful, equal(column[i - 1], column[i]));
  }
  store_slots<kWidth, kWild>(column, slots);
  return {top_bits(doubtful), top_bits(suited)};
}

// Lists the rows whose bit is set. It writes four at a time whether or not there are so many,
// because a loop that stops at the last one is mispredicted once a word.
SIMD_INLINE std::size_t list_rows(const std::uint32_t* bits, std::size_t count,
                                  std::uint16_t* listed) {
  std::size_t size = 0;
  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t word = 0;
    std::memcpy(&word, bits + first / kLanes, sizeof word);
    std::uint16_t* next = listed + size;
    size += count_bits(word);
    do {
      for (int i = 0; i < 4; ++i) {
        *next++ = static_cast<std::uint16_t>(first + lowest_bit(word));
        word &= word - 1;
      }
    } while (word != 0);
  }
  return size;
}

// `count` is a multiple of kLanes.
template <int kWidth, bool kWild>
SIMD std::size_t rank_vectors(const Ranking& ranking, const Card* rows, std::size_t count,
                              Strength* out) {
  using Slot = std::conditional_t<kWild && kWidth == 7, std::uint32_t, std::uint16_t>;
  const WildCards wilds(ranking);
  const Strength* by_ranks = RankingAccess::tables(ranking).by_ranks + first_slot(kWidth);

  const Bytes lowest_card = splat(ranking.lowest_card());
  const std::uint32_t suits_matter = ranking.ignores_suits() ? 0 : ~0U;

  alignas(32) Slot slots[kBlockRows];
  std::uint32_t unsettled[kBlockRows / kLanes] = {};
  std::uint32_t any_doubt = 0;
  for (std::size_t first = 0; first < count; first += kLanes) {
    prefetch_next_block<kLanes, kWidth>(rows + first * kWidth);
    prefetch_next_block<kLanes, sizeof(Strength)>(out + first);
    const Flags flags =
        hash_rows<kWidth, kWild>(wilds, lowest_card, rows + first * kWidth, slots + first);
    unsettled[first / kLanes] = flags.doubtful | (flags.suited & suits_matter);
    any_doubt |= flags.doubtful;
  }
  // Plain loads in a loop of their own: gathers, or mixing them into the loop above, gain nothing.
  for (std::size_t first = 0; first < count; first += kLanes) {
    POKEREVAL_UNROLL
    for (std::size_t i = 0; i < kLanes; ++i) out[first + i] = by_ranks[slots[first + i]];
  }

  std::uint16_t listed[kBlockRows + 4];
  const std::size_t listed_count = list_rows(unsettled, count, listed);
  return rank_listed_rows<kWidth>(ranking, rows, count, {listed, listed_count}, any_doubt == 0,
                                  out);
}

template <int kWidth>
std::size_t rank_block(const Ranking& ranking, const Card* rows, std::size_t count, Strength* out) {
  const std::size_t whole = count - count % kLanes;
  const auto rank = ranking.has_wilds() ? rank_vectors<kWidth, true> : rank_vectors<kWidth, false>;
  const std::size_t ranked = rank(ranking, rows, whole, out);
  if (ranked < whole || whole == count) return ranked;
  const BlockKernel rank_rest = kPortableKernels[kWidth - 1];
  return whole + rank_rest(ranking, rows + whole * kWidth, count - whole, out + whole);
}

constexpr BlockKernels kVectorKernels = {rank_block<1>, rank_block<2>, rank_block<3>, rank_block<4>,
                                         rank_block<5>, rank_block<6>, rank_block<7>};

}  // namespace
}  // namespace pokereval
