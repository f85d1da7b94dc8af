// The vector kernel. It takes 32 rows as one vector for each column, and sorts the columns.
// Repeated cards are then neighbours, and the slot is a sum of one small lookup a column.
//
// Each instruction set's file defines Bytes, its operations, SIMD and SIMD_INLINE, and then
// includes this. Bytes is two halves of 16, which shuffles and zips treat apart.
#pragma once

#include <algorithm>
#include <cstring>

#include "kernels/ranking/ranking_kernel.hpp"
#include "ranking/by_ranks.hpp"

namespace pokereval {
namespace {

using namespace detail;
using ByteTable = std::array<Byte, 16>;

// [byte][place][symbol]
template <int kBytes, int kPlaces>
constexpr auto in_bytes(std::uint32_t (*term)(int, int)) {
  std::array<std::array<ByteTable, kPlaces>, kBytes> tables{};
  for (int byte = 0; byte < kBytes; ++byte) {
    for (int place = 0; place < kPlaces; ++place) {
      for (int symbol = 0; symbol < kSymbols; ++symbol)
        tables[byte][place][symbol] = static_cast<Byte>(term(place, symbol) >> 8 * byte);
    }
  }
  return tables;
}
constexpr auto kTerms = in_bytes<2, kMaxHandSize>(slot_term);
constexpr auto kTermsAndSteps = in_bytes<3, kMaxCards>(term_and_step);

// A value for each suit, indexed by the low four bits of a card.
constexpr ByteTable by_suit(Byte c, Byte d, Byte h, Byte s) {
  return {c, d, h, s, c, d, h, s, c, d, h, s, c, d, h, s};
}
constexpr ByteTable kClubsAndDiamonds = by_suit(1, 16, 0, 0);
constexpr ByteTable kHeartsAndSpades = by_suit(0, 0, 1, 16);
constexpr ByteTable kSuitBit = by_suit(1, 2, 4, 8);

SIMD_INLINE Bytes look_up(const ByteTable& table, Bytes index) {
  return shuffle(load_twice(table.data()), index);
}
SIMD_INLINE Bytes ranks_of(Bytes cards) { return both(shift_right<2>(cards), splat(63)); }
// Sets the top bit of each byte that is above `limit`.
SIMD_INLINE Bytes above(Bytes value, int limit) {
  return add_saturating(value, splat(127 - limit));
}
SIMD_INLINE Bytes below(Bytes value, int limit) {
  return above(subtract_saturating(splat(limit), value), 0);
}

template <int kColumns>
SIMD void transpose(const Card* rows, std::size_t stride, std::size_t count, CardColumn* columns) {
  // Interleaves two rows.
  constexpr ByteTable kPlace = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7};
  const Bytes order =
      add8(load_twice(kPlace.data()), zip_low<8>(splat(0), splat(static_cast<int>(stride))));
  for (std::size_t first = 0; first < count; first += kVectorRows) {
    Bytes twos[8], fours[8], eights[8];
    for (Bytes& two : twos) {
      two = shuffle(load_halves(rows, rows + 16 * stride), order);
      rows += 2 * stride;
    }
    rows += 16 * stride;
    for (int i = 0; i < 8; i += 2) {
      fours[i] = zip_low<16>(twos[i], twos[i + 1]);
      fours[i + 1] = zip_high<16>(twos[i], twos[i + 1]);
    }
    for (int i = 0; i < 8; i += 2) {
      const int from = i / 4 * 4 + i / 2 % 2;
      eights[i] = zip_low<32>(fours[from], fours[from + 2]);
      eights[i + 1] = zip_high<32>(fours[from], fours[from + 2]);
    }
    for (int i = 0; i < kColumns; ++i) {
      const Bytes one = eights[i / 2], other = eights[i / 2 + 4];
      store(&columns[i][first], i % 2 == 0 ? zip_low<64>(one, other) : zip_high<64>(one, other));
    }
  }
}

void to_columns(const Card* rows, std::size_t stride, std::size_t width, std::size_t count,
                CardColumn* columns) {
  constexpr std::array kByWidth = {transpose<2>, transpose<2>, transpose<4>, transpose<4>,
                                   transpose<5>, transpose<7>, transpose<7>, transpose<8>};
  kByWidth[width - 1](rows, stride, count, columns);
}

template <int kWidth>
SIMD_INLINE void sort_columns(Bytes (&column)[kWidth]) {
  POKEREVAL_UNROLL
  for (const auto& [low, high] : sorting_steps<kWidth>()) {
    if (high >= kWidth) continue;
    const Bytes least = smaller(column[low], column[high]);
    column[high] = larger(column[low], column[high]);
    column[low] = least;
  }
}

// Counts take four bits each, and start at three so that the fifth card carries into their top bit.
struct SuitCounts {
  Bytes minors, majors;
};

template <int kWidth>
SIMD_INLINE SuitCounts count_suits(const Bytes (&column)[kWidth], Bytes wilds) {
  Bytes minors = add8(either(wilds, shift_left<4>(wilds)), splat(0x33)), majors = minors;
  for (const Bytes& cards : column) {
    minors = add8(minors, look_up(kClubsAndDiamonds, cards));
    majors = add8(majors, look_up(kHeartsAndSpades, cards));
  }
  return {minors, majors};
}

// A bit for each suit with five cards: 1 for clubs, 2 for hearts, 4 for diamonds and 8 for spades.
SIMD_INLINE Bytes full_suits(SuitCounts counts) {
  const auto [minors, majors] = counts;
  const Bytes full =
      either(both(shift_right<3>(minors), splat(0x11)), both(shift_right<2>(majors), splat(0x22)));
  return both(either(full, shift_right<2>(full)), splat(15));
}

// A bit for each rank that the cards of one suit have.
class SuitedRanks {
 public:
  Bytes low, high;

  // It takes any suit unless just one is full.
  SIMD_INLINE explicit SuitedRanks(Bytes full)
      : low(splat(0)), high(low), suit_(look_up(kSuitIfFull, full)) {}

  SIMD_INLINE void add(Bytes cards, Bytes symbols) {
    const Bytes ranks = either(symbols, look_up(kHideOthers, differing(cards, suit_)));
    low = either(low, look_up(kLowBit, ranks));
    high = either(high, look_up(kHighBit, ranks));
  }

 private:
  static constexpr ByteTable kSuitIfFull = {0, 0, 2, 0, 1, 0, 0, 0, 3};
  static constexpr ByteTable kHideOthers = by_suit(0, 0x80, 0x80, 0x80);
  static constexpr ByteTable kLowBit = {1, 2, 4, 8, 16, 32, 64, 128};
  static constexpr ByteTable kHighBit = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16};
  Bytes suit_;
};

// Sixteen bits a row: rows 0-7 and 16-23 in `low`, and the others in `high`.
struct Words {
  Bytes low, high;
};

SIMD_INLINE Words zip_bytes(Bytes low, Bytes high) {
  return {zip_low<8>(low, high), zip_high<8>(low, high)};
}
SIMD_INLINE Words add_words(Words a, Words b) {
  return {add16(a.low, b.low), add16(a.high, b.high)};
}

// Ranks 32 rows. Each vector of slots holds a run of rows from 0 to 15, and then the same run from
// 16 to 31. These are plain loads, since gathers gain nothing.
template <typename Slot>
SIMD_INLINE void read_strengths(const Strength* by_ranks, const Slot* slots, Strength* out) {
  constexpr std::size_t kRun = 16 / sizeof(Slot);
  POKEREVAL_UNROLL
  for (std::size_t i = 0; i < kVectorRows; ++i)
    out[i] = by_ranks[slots[(i % 16 / kRun * 2 + i / 16) * kRun + i % kRun]];
}

// Lists the rows whose bit is set. It writes four at a time whether or not there are so many,
// because a loop that stops at the last one is mispredicted once a word.
SIMD_INLINE std::size_t list_rows(const RowBits& bits, std::size_t count, std::uint16_t* listed) {
  std::size_t size = 0;
  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bits[first / kVectorRows], sizeof word);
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

// Up to seven natural cards, whose slots fit in sixteen bits.
template <int kWidth>
SIMD void look_up_plain(const Ranking& ranking, const Columns& columns, Strength* out,
                        RowBits& doubtful_rows) {
  const auto cards = columns.cards;
  const std::size_t count = columns.whole_rows();
  const Strength* by_ranks = RankingAccess::tables(ranking).by_ranks + kFirstSlots[kWidth];
  const Bytes lowest_card = splat(ranking.lowest_card());
  alignas(32) std::uint16_t slots[kBlockRows];
  alignas(32) Byte minor_counts[kBlockRows], major_counts[kBlockRows];
  RowBits suited{};
  // Earlier rows are read from the table meanwhile, which takes other parts of the processor.
  constexpr std::size_t kLag = 2 * kVectorRows;
  for (std::size_t first = 0; first < count; first += kVectorRows) {
    columns.prefetch_upcoming<kVectorRows, kWidth>(first);
    Bytes column[kWidth];
    for (int i = 0; i < kWidth; ++i) column[i] = load(cards[i] + first);
    if (kWidth >= 5) {
      const auto [minors, majors] = count_suits(column, splat(0));
      store(minor_counts + first, minors);
      store(major_counts + first, majors);
      const Bytes counts = either(minors, majors);
      suited[first / kVectorRows] = top_bits(either(counts, shift_left<4>(counts)));
    }
    sort_columns(column);
    Bytes doubtful = either(above(subtract_saturating(lowest_card, column[0]), 0),
                            above(column[kWidth - 1], kNaturalCards - 1));
    for (int i = 1; i < kWidth; ++i) doubtful = either(doubtful, equal(column[i - 1], column[i]));
    doubtful_rows[first / kVectorRows] = top_bits(doubtful);

    // Any byte finds a term or 0, so even a bad row's slot is inside the table. The first two terms
    // fit in a byte together.
    Bytes small = look_up(kTerms[0][0], ranks_of(column[0]));
    if constexpr (kWidth > 1) small = add8(small, look_up(kTerms[0][1], ranks_of(column[1])));
    Words sum = zip_bytes(small, splat(0));
    for (int place = 2; place < kWidth; ++place) {
      const Bytes ranks = ranks_of(column[place]);
      sum = add_words(
          sum, zip_bytes(look_up(kTerms[0][place], ranks), look_up(kTerms[1][place], ranks)));
    }
    store(slots + first, sum.low);
    store(slots + first + 16, sum.high);
    if (first >= kLag) read_strengths(by_ranks, slots + first - kLag, out + first - kLag);
  }
  for (std::size_t first = count - std::min(count, kLag); first < count; first += kVectorRows)
    read_strengths(by_ranks, slots + first, out + first);

  const Flushes flushes = flushes_in(ranking, kWidth);
  if (flushes == Flushes::kDoubtful) {
    for (std::size_t i = 0; i < count / kVectorRows; ++i) doubtful_rows[i] |= suited[i];
  } else if (kWidth >= 5 && flushes == Flushes::kFromTable) {
    // Five different ranks rule out a full house, so the flush is the answer.
    const Strength* by_set = RankingAccess::tables(ranking).flushes;
    std::uint16_t listed[kBlockRows + 4];
    for (std::size_t row : std::span(listed, list_rows(suited, count, listed))) {
      std::uint64_t mask = 0;
      for (int i = 0; i < kWidth; ++i) mask |= ranking.hand(cards[i][row]).mask;
      const unsigned full = (minor_counts[row] | major_counts[row] << 8) & 0x8888;
      out[row] = by_set[ranks_in_suit({0, mask}, lowest_bit(full) / 4 % kSuits)];
    }
  }
}

// For each rank, a bit for each suit that is wild. The jokers count as a fourteenth rank.
ByteTable wild_suits_by_rank(const Ranking& ranking) {
  ByteTable suits{};
  for (int rank = 0; rank < kRanks; ++rank) suits[rank] = ranking.options().wild >> 4 * rank & 15;
  suits[kWildSymbol] = 15;
  return suits;
}

// Sets the top bit of each wild card, which sorts it after the others and hides it from byte
// lookups, as kNoCard is hidden. Returns how many each row has.
template <int kWidth>
SIMD_INLINE Bytes mark_wilds(const ByteTable& wild_suits, Bytes (&column)[kWidth]) {
  Bytes wilds = splat(0);
  for (Bytes& cards : column) {
    cards = either(smaller(cards, splat(kJoker)), equal(cards, splat(kNoCard)));
    const Bytes wild_suit = both(look_up(kSuitBit, cards), look_up(wild_suits, ranks_of(cards)));
    const Bytes wild = smaller(wild_suit, splat(1));
    cards = either(cards, shift_left<7>(wild));
    wilds = add8(wilds, wild);
  }
  return wilds;
}

// Where to look up a block's rows.
struct Entries {
  alignas(32) std::uint32_t slots[kBlockRows];
  Byte flush_low[kBlockRows], flush_high[kBlockRows];  // in the table of flushes
  RowBits suited{};
};

// Any rows: they may be large, be padded or have wild cards.
template <int kWidth>
SIMD void hash_any(const Ranking& ranking, const Columns& columns, bool padded, Entries& entries,
                   RowBits& doubtful_rows) {
  const auto cards = columns.cards;
  const Card lowest_card = ranking.lowest_card(), highest_card = highest_card_in_tables(ranking);
  const bool has_wilds = ranking.has_wilds();
  const ByteTable wild_suits = wild_suits_by_rank(ranking);
  const Flushes flushes = flushes_in(ranking, columns.width);
  const std::size_t fewest_cards = padded ? 1 : columns.width;

  for (std::size_t first = 0, end = columns.rows; first < end; first += kVectorRows) {
    columns.prefetch_upcoming<kVectorRows, kWidth>(first);
    Bytes column[kWidth], past_highest = splat(0);
    for (int i = 0; i < kWidth; ++i) {
      column[i] = load(cards[i] + first);
      past_highest = larger(past_highest, add8(column[i], splat(1)));  // kNoCard wraps
    }
    const Bytes wilds = has_wilds ? mark_wilds(wild_suits, column) : splat(0);
    sort_columns(column);
    const Bytes full = full_suits(count_suits(column, wilds));
    SuitedRanks suited(full);

    Bytes doubtful = either(below(column[0], lowest_card), above(past_highest, highest_card + 1));
    Bytes size = splat(kWidth), third_byte = splat(0);
    Words sum = {splat(0), splat(0)}, carries = sum;
    POKEREVAL_UNROLL
    for (int place = 0; place < kWidth; ++place) {
      const Bytes empty = equal(column[place], splat(kNoCard));
      size = add8(size, empty);
      if (place > 0)
        doubtful = either(doubtful, without(equal(column[place - 1], column[place]), empty));
      const Bytes symbols = either(smaller(ranks_of(column[place]), splat(kWildSymbol)), empty);
      suited.add(column[place], symbols);
      const Words term = zip_bytes(look_up(kTermsAndSteps[0][place], symbols),
                                   look_up(kTermsAndSteps[1][place], symbols));
      sum = add_words(sum, term);
      if (first_slot(place + 2) <= 0x10000) continue;
      carries =
          add_words(carries, {is_below16(sum.low, term.low), is_below16(sum.high, term.high)});
      third_byte = add8(third_byte, look_up(kTermsAndSteps[2][place], symbols));
    }
    doubtful = either(doubtful, below(size, static_cast<int>(fewest_cards)));
    const Bytes several_full = both(full, add8(full, splat(0xFF)));
    if (flushes != Flushes::kIgnored)
      doubtful = either(doubtful, above(flushes == Flushes::kDoubtful ? full : several_full, 0));
    doubtful_rows[first / kVectorRows] = top_bits(doubtful);

    const Bytes wild_row = shift_left<kRanks - 8>(smaller(wilds, splat(kMostUsefulWilds)));
    store(entries.flush_low + first, suited.low);
    store(entries.flush_high + first, either(suited.high, wild_row));
    entries.suited[first / kVectorRows] = top_bits(above(full, 0));

    const Words top = add_words(carries, zip_bytes(third_byte, splat(0)));
    std::uint32_t* slots = entries.slots;
    store(slots + first, zip_low<16>(sum.low, top.low));
    store(slots + first + 8, zip_high<16>(sum.low, top.low));
    store(slots + first + 16, zip_low<16>(sum.high, top.high));
    store(slots + first + 24, zip_high<16>(sum.high, top.high));
  }
}

// It takes four rows at a time whether or not there are so many, because a loop that stops at the
// last one is mispredicted once a word. No row is made worse by its own entry.
SIMD void add_flushes(const Strength* flushes, const Entries& entries, std::size_t count,
                      Strength* out) {
  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t word;
    std::memcpy(&word, &entries.suited[first / kVectorRows], sizeof word);
    do {
      for (int i = 0; i < 4; ++i, word &= word - 1) {
        const std::size_t row = first + lowest_bit(word) % 64;
        out[row] =
            std::max(out[row], flushes[entries.flush_low[row] | entries.flush_high[row] << 8]);
      }
    } while (word != 0);
  }
}

SIMD void look_up_columns(const Ranking& ranking, const Columns& columns, bool padded,
                          Strength* out, RowBits& doubtful) {
  const std::size_t width = columns.width;
  if (width <= kMaxHandSize && !padded && !ranking.has_wilds()) {
    static constexpr std::array kByWidth = {look_up_plain<1>, look_up_plain<2>, look_up_plain<3>,
                                            look_up_plain<4>, look_up_plain<5>, look_up_plain<6>,
                                            look_up_plain<7>};
    return kByWidth[width - 1](ranking, columns, out, doubtful);
  }
  constexpr std::size_t kNarrowest = 5;
  constexpr std::array kByWidth = {hash_any<5>, hash_any<6>, hash_any<7>,
                                   hash_any<8>, hash_any<9>, hash_any<10>};
  Entries entries;
  kByWidth[std::max(width, kNarrowest) - kNarrowest](ranking, columns, padded, entries, doubtful);
  const Strength* by_ranks = strengths_by_ranks(ranking, width);
  for (std::size_t first = 0; first < columns.rows; first += kVectorRows)
    read_strengths(by_ranks, entries.slots + first, out + first);
  if (flushes_in(ranking, width) == Flushes::kFromTable)
    add_flushes(RankingAccess::tables(ranking).flushes, entries, columns.rows, out);
}

constexpr RankingKernel kVectorKernel = {to_columns, look_up_columns};

}  // namespace
}  // namespace pokereval
