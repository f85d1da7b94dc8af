// The vector kernel's operations in AVX2.
#include "kernels/kernel.hpp"

#ifdef POKEREVAL_X86_64

#include "kernels/target_avx2.hpp"

namespace pokereval {
namespace {

using Bytes = __m256i;

SIMD_INLINE __m128i load_half(const void* from) {
  return _mm_loadu_si128(static_cast<const __m128i*>(from));
}
SIMD_INLINE Bytes load_halves(const void* low, const void* high) {
  return _mm256_set_m128i(load_half(high), load_half(low));
}
SIMD_INLINE Bytes load_twice(const void* from) {
  return _mm256_broadcastsi128_si256(load_half(from));
}

SIMD_INLINE Bytes load(const void* from) {
  return _mm256_loadu_si256(static_cast<const Bytes*>(from));
}
SIMD_INLINE void store(void* to, Bytes a) { _mm256_storeu_si256(static_cast<Bytes*>(to), a); }

SIMD_INLINE Bytes splat(int byte) { return _mm256_set1_epi8(static_cast<char>(byte)); }
SIMD_INLINE Bytes both(Bytes a, Bytes b) { return _mm256_and_si256(a, b); }
SIMD_INLINE Bytes without(Bytes a, Bytes b) { return _mm256_andnot_si256(b, a); }
SIMD_INLINE Bytes either(Bytes a, Bytes b) { return _mm256_or_si256(a, b); }
SIMD_INLINE Bytes differing(Bytes a, Bytes b) { return _mm256_xor_si256(a, b); }
SIMD_INLINE Bytes smaller(Bytes a, Bytes b) { return _mm256_min_epu8(a, b); }
SIMD_INLINE Bytes larger(Bytes a, Bytes b) { return _mm256_max_epu8(a, b); }
SIMD_INLINE Bytes equal(Bytes a, Bytes b) { return _mm256_cmpeq_epi8(a, b); }
SIMD_INLINE Bytes add8(Bytes a, Bytes b) { return _mm256_add_epi8(a, b); }
SIMD_INLINE Bytes add_saturating(Bytes a, Bytes b) { return _mm256_adds_epu8(a, b); }
SIMD_INLINE Bytes subtract_saturating(Bytes a, Bytes b) { return _mm256_subs_epu8(a, b); }
SIMD_INLINE Bytes add16(Bytes a, Bytes b) { return _mm256_add_epi16(a, b); }

// 1 or 0 in each 16-bit word.
SIMD_INLINE Bytes is_below16(Bytes a, Bytes b) {
  return _mm256_min_epu16(_mm256_subs_epu16(b, a), _mm256_set1_epi16(1));
}

// By the low four bits of each index, or 0 where its top bit is set.
SIMD_INLINE Bytes shuffle(Bytes table, Bytes index) { return _mm256_shuffle_epi8(table, index); }

// The bits shifted in are a neighbour's, and mean nothing.
template <int kBits>
SIMD_INLINE Bytes shift_left(Bytes a) {
  return _mm256_slli_epi16(a, kBits);
}
template <int kBits>
SIMD_INLINE Bytes shift_right(Bytes a) {
  return _mm256_srli_epi16(a, kBits);
}

template <int kBits>
SIMD_INLINE Bytes zip_low(Bytes a, Bytes b) {
  if constexpr (kBits == 8) return _mm256_unpacklo_epi8(a, b);
  if constexpr (kBits == 16) return _mm256_unpacklo_epi16(a, b);
  if constexpr (kBits == 32) return _mm256_unpacklo_epi32(a, b);
  if constexpr (kBits == 64) return _mm256_unpacklo_epi64(a, b);
}
template <int kBits>
SIMD_INLINE Bytes zip_high(Bytes a, Bytes b) {
  if constexpr (kBits == 8) return _mm256_unpackhi_epi8(a, b);
  if constexpr (kBits == 16) return _mm256_unpackhi_epi16(a, b);
  if constexpr (kBits == 32) return _mm256_unpackhi_epi32(a, b);
  if constexpr (kBits == 64) return _mm256_unpackhi_epi64(a, b);
}

SIMD_INLINE std::uint32_t top_bits(Bytes a) { return _mm256_movemask_epi8(a); }
SIMD_INLINE std::size_t count_bits(std::uint64_t word) { return _mm_popcnt_u64(word); }
SIMD_INLINE std::size_t lowest_bit(std::uint64_t word) { return _tzcnt_u64(word); }

}  // namespace
}  // namespace pokereval

#include "kernels/ranking/vector_kernel.hpp"

namespace pokereval {

const RankingKernel kAvx2Ranking = kVectorKernel;

bool processor_has_avx2() {
#ifdef _MSC_VER
  int basic[4], extended[4];
  __cpuid(basic, 1);
  __cpuidex(extended, 7, 0);
  const bool system_saves_vectors = (basic[2] >> 27 & 1) != 0 && (_xgetbv(0) & 6) == 6;
  return system_saves_vectors && (extended[1] >> 5 & 1) != 0 && (extended[1] >> 3 & 1) != 0;
#else
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("popcnt");
#endif
}

}  // namespace pokereval

#endif
