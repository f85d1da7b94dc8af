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
SIMD_INLINE Floats if_positive(Floats test, Floats then, Floats otherwise) {
  return _mm256_blendv_ps(otherwise, then, _mm256_cmp_ps(test, splat(0), _CMP_GT_OQ));
}

SIMD_INLINE float largest(Floats a) {
  a = larger(a, _mm256_permute2f128_ps(a, a, 1));
  a = larger(a, _mm256_permute_ps(a, 0x4E));
  return _mm256_cvtss_f32(larger(a, _mm256_permute_ps(a, 0xB1)));
}

SIMD_INLINE void transpose(Floats (&rows)[8]) {
  Floats twos[8], fours[8];
  for (int i = 0; i < 8; i += 2) {
    twos[i] = _mm256_unpacklo_ps(rows[i], rows[i + 1]);
    twos[i + 1] = _mm256_unpackhi_ps(rows[i], rows[i + 1]);
  }
  for (int i = 0; i < 8; i += 2) {
    const int from = i / 4 * 4 + i / 2 % 2;
    fours[i] = _mm256_shuffle_ps(twos[from], twos[from + 2], 0x44);
    fours[i + 1] = _mm256_shuffle_ps(twos[from], twos[from + 2], 0xEE);
  }
  for (int i = 0; i < 4; ++i) {
    rows[i] = _mm256_permute2f128_ps(fours[i], fours[i + 4], 0x20);
    rows[i + 4] = _mm256_permute2f128_ps(fours[i], fours[i + 4], 0x31);
  }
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
