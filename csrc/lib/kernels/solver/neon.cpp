// Vectors of eight floats in NEON, as two halves, with the meanings that avx2.cpp gives
// them.
#include "kernels/solver/cfr.hpp"

#ifdef POKEREVAL_ARM64

#include "kernels/target_neon.hpp"

namespace pokereval::cfr {
namespace {

struct Floats {
  float32x4_t low, high;
};

SIMD_INLINE Floats load(const float* from) { return {vld1q_f32(from), vld1q_f32(from + 4)}; }
SIMD_INLINE void store(float* to, Floats a) {
  vst1q_f32(to, a.low);
  vst1q_f32(to + 4, a.high);
}
SIMD_INLINE Floats splat(float number) { return {vdupq_n_f32(number), vdupq_n_f32(number)}; }
SIMD_INLINE Floats add(Floats a, Floats b) {
  return {vaddq_f32(a.low, b.low), vaddq_f32(a.high, b.high)};
}
SIMD_INLINE Floats subtract(Floats a, Floats b) {
  return {vsubq_f32(a.low, b.low), vsubq_f32(a.high, b.high)};
}
SIMD_INLINE Floats multiply(Floats a, Floats b) {
  return {vmulq_f32(a.low, b.low), vmulq_f32(a.high, b.high)};
}
SIMD_INLINE Floats divide(Floats a, Floats b) {
  return {vdivq_f32(a.low, b.low), vdivq_f32(a.high, b.high)};
}
SIMD_INLINE Floats larger(Floats a, Floats b) {
  return {vmaxq_f32(a.low, b.low), vmaxq_f32(a.high, b.high)};
}
SIMD_INLINE Floats magnitude(Floats a) { return {vabsq_f32(a.low), vabsq_f32(a.high)}; }
SIMD_INLINE Floats by_sign(Floats test, Floats if_plus, Floats if_minus) {
  return {vbslq_f32(vcltzq_s32(vreinterpretq_s32_f32(test.low)), if_minus.low, if_plus.low),
          vbslq_f32(vcltzq_s32(vreinterpretq_s32_f32(test.high)), if_minus.high, if_plus.high)};
}
SIMD_INLINE float total(Floats a) {
  const float32x4_t four = vaddq_f32(a.low, a.high);
  return vaddv_f32(vadd_f32(vget_low_f32(four), vget_high_f32(four)));
}
SIMD_INLINE float largest(Floats a) { return vmaxvq_f32(vmaxq_f32(a.low, a.high)); }

SIMD_INLINE void transpose_four(float32x4_t& a, float32x4_t& b, float32x4_t& c, float32x4_t& d) {
  const float32x4x2_t one = vzipq_f32(a, c), other = vzipq_f32(b, d);
  a = vzip1q_f32(one.val[0], other.val[0]), b = vzip2q_f32(one.val[0], other.val[0]);
  c = vzip1q_f32(one.val[1], other.val[1]), d = vzip2q_f32(one.val[1], other.val[1]);
}

SIMD_INLINE void load_transposed(const float* const (&from)[8], std::size_t at, Floats (&rows)[8]) {
  for (int i = 0; i < 8; ++i) rows[i] = load(from[i] + at);
  for (Floats* four : {rows, rows + 4}) {
    transpose_four(four[0].low, four[1].low, four[2].low, four[3].low);
    transpose_four(four[0].high, four[1].high, four[2].high, four[3].high);
  }
  for (int i = 0; i < 4; ++i) std::swap(rows[i].high, rows[i + 4].low);
}

SIMD_INLINE Floats from_words(int16x8_t words) {
  return {vcvtq_f32_s32(vmovl_s16(vget_low_s16(words))), vcvtq_f32_s32(vmovl_high_s16(words))};
}
SIMD_INLINE Floats load_bytes(const std::int8_t* from) {
  return from_words(vmovl_s8(vld1_s8(from)));
}
SIMD_INLINE Floats load_words(const std::int16_t* from) { return from_words(vld1q_s16(from)); }
SIMD_INLINE void store_words(std::int16_t* to, Floats a) {
  vst1q_s16(to, vqmovn_high_s32(vqmovn_s32(vcvtnq_s32_f32(a.low)), vcvtnq_s32_f32(a.high)));
}

}  // namespace
}  // namespace pokereval::cfr

#include "kernels/solver/loops.hpp"

const pokereval::cfr::Loops pokereval::cfr::kNeonLoops = kVectorLoops;

#endif
