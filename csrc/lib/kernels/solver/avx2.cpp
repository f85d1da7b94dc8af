// Vectors of eight floats in AVX2.
#include "kernels/solver/cfr.hpp"

#ifdef POKEREVAL_X86_64

#include "kernels/target_avx2.hpp"

namespace pokereval::cfr {
namespace {

using Floats = __m256;

SIMD_INLINE Floats load(const float* from) { return _mm256_loadu_ps(from); }
SIMD_INLINE void store(float* to, Floats a) { _mm256_storeu_ps(to, a); }
SIMD_INLINE Floats splat(float number) { return _mm256_set1_ps(number); }
SIMD_INLINE Floats add(Floats a, Floats b) { return _mm256_add_ps(a, b); }
SIMD_INLINE Floats subtract(Floats a, Floats b) { return _mm256_sub_ps(a, b); }
SIMD_INLINE Floats multiply(Floats a, Floats b) { return _mm256_mul_ps(a, b); }
SIMD_INLINE Floats divide(Floats a, Floats b) { return _mm256_div_ps(a, b); }
SIMD_INLINE Floats larger(Floats a, Floats b) { return _mm256_max_ps(a, b); }
SIMD_INLINE Floats magnitude(Floats a) { return _mm256_andnot_ps(splat(-0.0F), a); }
SIMD_INLINE Floats by_sign(Floats test, Floats if_plus, Floats if_minus) {
  return _mm256_blendv_ps(if_plus, if_minus, test);
}

SIMD_INLINE float total(Floats a) {
  const __m128 four = _mm_add_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
  const __m128 two = _mm_add_ps(four, _mm_movehl_ps(four, four));
  return _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)));
}

SIMD_INLINE float largest(Floats a) {
  a = larger(a, _mm256_permute2f128_ps(a, a, 1));
  a = larger(a, _mm256_permute_ps(a, 0x4E));
  return _mm256_cvtss_f32(larger(a, _mm256_permute_ps(a, 0xB1)));
}

// Loads the halves where they belong, which spares the slowest of the shuffles.
SIMD_INLINE void load_transposed(const float* const (&rows)[8], std::size_t at, Floats (&out)[8]) {
  for (int half = 0; half < 8; half += 4) {
    Floats both[4];
    for (int i = 0; i < 4; ++i)
      both[i] = _mm256_loadu2_m128(rows[i + 4] + at + half, rows[i] + at + half);
    for (int i = 0; i < 4; i += 2) {
      const Floats low =
          i == 0 ? _mm256_unpacklo_ps(both[0], both[1]) : _mm256_unpackhi_ps(both[0], both[1]);
      const Floats high =
          i == 0 ? _mm256_unpacklo_ps(both[2], both[3]) : _mm256_unpackhi_ps(both[2], both[3]);
      const Floats crossed = _mm256_shuffle_ps(low, high, 0x4E);
      out[half + i] = _mm256_blend_ps(low, crossed, 0xCC);
      out[half + i + 1] = _mm256_blend_ps(crossed, high, 0xCC);
    }
  }
}

SIMD_INLINE Floats load_bytes(const std::int8_t* from) {
  return _mm256_cvtepi32_ps(
      _mm256_cvtepi8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(from))));
}

SIMD_INLINE Floats load_words(const std::int16_t* from) {
  return _mm256_cvtepi32_ps(
      _mm256_cvtepi16_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from))));
}

// To the nearest, and to even on a tie.
SIMD_INLINE void store_words(std::int16_t* to, Floats a) {
  const __m256i whole = _mm256_cvtps_epi32(a);
  _mm_storeu_si128(
      reinterpret_cast<__m128i*>(to),
      _mm_packs_epi32(_mm256_castsi256_si128(whole), _mm256_extracti128_si256(whole, 1)));
}

}  // namespace
}  // namespace pokereval::cfr

#include "kernels/solver/loops.hpp"

const pokereval::cfr::Loops pokereval::cfr::kAvx2Loops = kVectorLoops;

#endif
