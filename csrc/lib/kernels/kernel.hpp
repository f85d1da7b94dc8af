// What all kernels share.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pokereval/ranking.hpp"
#include "runtime/unroll.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#define POKEREVAL_X86_64
#elif defined(__AARCH64EL__)
#define POKEREVAL_ARM64
#endif

namespace pokereval {

#ifdef POKEREVAL_X86_64
bool processor_has_avx2();
#endif

// Whether the active kernel lets other loops use vectors wider than the build assumes.
bool kernel_has_wide_vectors();

// Asks for the bytes from this address on. A hint past the end of an array is harmless.
template <std::size_t kBytes, int kCacheLevel>
inline void prefetch_address([[maybe_unused]] std::uintptr_t address) {
#ifdef __GNUC__
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t offset = 0; offset < kBytes; offset += kCacheLine) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not pass an array's end.
    __builtin_prefetch(reinterpret_cast<const void*>(address + offset), 0, 4 - kCacheLevel);
  }
#endif
}

// The same for the bytes that lie `kAhead` past these.
template <std::size_t kBytes, std::size_t kAhead, int kCacheLevel>
inline void prefetch(const void* bytes) {
  prefetch_address<kBytes, kCacheLevel>(reinterpret_cast<std::uintptr_t>(bytes) + kAhead);
}

// Rows with a higher id are ranked in full: it is bad, or it is the bug.
inline Card highest_routine_card(const Ranking& ranking) {
  const RankingOptions& options = ranking.options();
  return options.jokers > 0 && !options.bug ? kCardIds - 1 : kNaturalCards - 1;
}

}  // namespace pokereval
