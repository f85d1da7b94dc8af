// What the batch kernels share. A kernel ranks a block of rows by their ranks alone, without
// branching, and lists the rows that this cannot settle. Those are ranked in full afterwards.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "pokereval/ranking.hpp"
#include "ranking/tables.hpp"
#include "runtime/unroll.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#define POKEREVAL_X86_64
#elif defined(__AARCH64EL__)
#define POKEREVAL_ARM64
#endif

namespace pokereval {

// A block's cards and slots stay in the first-level cache until it is finished.
inline constexpr std::size_t kBlockRows = 1024;

// Ranks up to kBlockRows rows. Returns `count`, or the first row that the deck cannot hold.
using BlockKernel = std::size_t (*)(const Ranking&, const Card* rows, std::size_t count,
                                    Strength* out);

// One function for each width, from 1 to 7.
using BlockKernels = std::array<BlockKernel, kMaxHandSize>;

extern const BlockKernels kPortableKernels;

#ifdef POKEREVAL_X86_64
extern const BlockKernels kAvx2Kernels;
bool processor_has_avx2();
#endif

#ifdef POKEREVAL_ARM64
extern const BlockKernels kNeonKernels;
#endif

// Whether the active kernel lets other loops use vectors wider than the build assumes.
bool kernel_has_wide_vectors();

// Asks for the bytes that lie `kAhead` past these. A hint past the end of an array is harmless.
template <std::size_t kBytes, std::size_t kAhead, int kCacheLevel>
inline void prefetch([[maybe_unused]] const void* bytes) {
#ifdef __GNUC__
  constexpr std::size_t kCacheLine = 64;
  const auto ahead = reinterpret_cast<std::uintptr_t>(bytes) + kAhead;
  for (std::size_t offset = 0; offset < kBytes; offset += kCacheLine) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not pass an array's end.
    __builtin_prefetch(reinterpret_cast<const void*>(ahead + offset), 0, 4 - kCacheLevel);
  }
#endif
}

// Asks for the same bytes of the next block, to hide the wait for memory: the processor's own
// guesses stop while a block is looked up and finished.
template <std::size_t kRows, std::size_t kRowBytes>
inline void prefetch_next_block(const void* rows) {
  prefetch<kRows * kRowBytes, kBlockRows * kRowBytes, 1>(rows);
}

// Rows with a higher id are ranked in full: it is bad, or it is the bug.
inline Card highest_routine_card(const Ranking& ranking) {
  const RankingOptions& options = ranking.options();
  return options.jokers > 0 && !options.bug ? kCardIds - 1 : kNaturalCards - 1;
}

// Ranks each row by itself. Returns `count`, or the first row that is refused.
inline std::size_t rank_one_by_one(const Ranking& ranking, const Card* rows, std::size_t count,
                                   std::size_t width, Strength* out) {
  for (std::size_t row = 0; row < count; ++row) {
    out[row] = ranking.evaluate({rows + row * width, width});
    if (out[row] == kRefused) return row;
  }
  return count;
}

// Ranks the listed rows in full. Returns `count`, or the first row that is refused. `only_flushes`
// says that each has five of a suit, and distinct cards of the deck.
template <int kWidth>
std::size_t rank_listed_rows(const Ranking& ranking, const Card* rows, std::size_t count,
                             std::span<const std::uint16_t> listed, bool only_flushes,
                             Strength* out) {
  if (!only_flushes || ranking.has_wilds() || ranking.options().kind == Kind::kDeuceToSeven) {
    for (std::size_t row : listed) {
      out[row] = RankingAccess::evaluate_in_full(ranking, {rows + row * kWidth, kWidth});
      if (out[row] == kRefused) return row;
    }
    return count;
  }
  // Five different ranks rule out a full house, so the flush is the answer.
  const Strength* flushes = RankingAccess::tables(ranking).flushes;
  for (std::size_t row : listed) {
    Hand hand;
    for (int i = 0; i < kWidth; ++i) hand += ranking.hand(rows[row * kWidth + i]);
    const int suit = std::countr_zero(hand.five_suited()) / 4 % kSuits;
    out[row] = flushes[ranks_in_suit(hand, suit)];
  }
  return count;
}

}  // namespace pokereval
