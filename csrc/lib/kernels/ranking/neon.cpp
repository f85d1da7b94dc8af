// The vector kernel's operations in NEON, with the meanings that avx2.cpp gives them. Arm has
// enough registers to hold each vector as two.
#include "kernels/kernel.hpp"

#ifdef POKEREVAL_ARM64

#include <bit>

#include "kernels/target_neon.hpp"

namespace pokereval {
namespace {

using Half = uint8x16_t;

struct Bytes {
  Half low, high;
};

template <typename Operation>
SIMD_INLINE Bytes by_halves(Bytes a, Bytes b, Operation operation) {
  return {operation(a.low, b.low), operation(a.high, b.high)};
}

SIMD_INLINE uint16x8_t as16(Half half) { return vreinterpretq_u16_u8(half); }
SIMD_INLINE uint32x4_t as32(Half half) { return vreinterpretq_u32_u8(half); }
SIMD_INLINE uint64x2_t as64(Half half) { return vreinterpretq_u64_u8(half); }

SIMD_INLINE Bytes load_halves(const std::uint8_t* low, const std::uint8_t* high) {
  return {vld1q_u8(low), vld1q_u8(high)};
}
SIMD_INLINE Bytes load_twice(const std::uint8_t* from) { return load_halves(from, from); }
SIMD_INLINE Bytes load(const std::uint8_t* from) { return load_halves(from, from + 16); }
SIMD_INLINE void store(void* to, Bytes a) {
  vst1q_u8(static_cast<std::uint8_t*>(to), a.low);
  vst1q_u8(static_cast<std::uint8_t*>(to) + 16, a.high);
}

SIMD_INLINE Bytes splat(int byte) {
  const Half half = vdupq_n_u8(static_cast<std::uint8_t>(byte));
  return {half, half};
}
SIMD_INLINE Bytes both(Bytes a, Bytes b) {
  return {vandq_u8(a.low, b.low), vandq_u8(a.high, b.high)};
}
SIMD_INLINE Bytes without(Bytes a, Bytes b) {
  return {vbicq_u8(a.low, b.low), vbicq_u8(a.high, b.high)};
}
SIMD_INLINE Bytes either(Bytes a, Bytes b) {
  return {vorrq_u8(a.low, b.low), vorrq_u8(a.high, b.high)};
}
SIMD_INLINE Bytes differing(Bytes a, Bytes b) {
  return {veorq_u8(a.low, b.low), veorq_u8(a.high, b.high)};
}
SIMD_INLINE Bytes smaller(Bytes a, Bytes b) {
  return {vminq_u8(a.low, b.low), vminq_u8(a.high, b.high)};
}
SIMD_INLINE Bytes larger(Bytes a, Bytes b) {
  return {vmaxq_u8(a.low, b.low), vmaxq_u8(a.high, b.high)};
}
SIMD_INLINE Bytes equal(Bytes a, Bytes b) {
  return {vceqq_u8(a.low, b.low), vceqq_u8(a.high, b.high)};
}
SIMD_INLINE Bytes add8(Bytes a, Bytes b) {
  return {vaddq_u8(a.low, b.low), vaddq_u8(a.high, b.high)};
}
SIMD_INLINE Bytes add_saturating(Bytes a, Bytes b) {
  return {vqaddq_u8(a.low, b.low), vqaddq_u8(a.high, b.high)};
}
SIMD_INLINE Bytes subtract_saturating(Bytes a, Bytes b) {
  return {vqsubq_u8(a.low, b.low), vqsubq_u8(a.high, b.high)};
}
SIMD_INLINE Bytes add16(Bytes a, Bytes b) {
  return by_halves(
      a, b, [](Half x, Half y) { return vreinterpretq_u8_u16(vaddq_u16(as16(x), as16(y))); });
}
SIMD_INLINE Bytes is_below16(Bytes a, Bytes b) {
  return by_halves(a, b, [](Half x, Half y) {
    return vreinterpretq_u8_u16(vshrq_n_u16(vcltq_u16(as16(x), as16(y)), 15));
  });
}
SIMD_INLINE Bytes shuffle(Bytes table, Bytes index) {
  return by_halves(table, both(index, splat(0x8F)),
                   [](Half x, Half y) { return vqtbl1q_u8(x, y); });
}

template <int kBits>
SIMD_INLINE Bytes shift_left(Bytes a) {
  return {vshlq_n_u8(a.low, kBits), vshlq_n_u8(a.high, kBits)};
}
template <int kBits>
SIMD_INLINE Bytes shift_right(Bytes a) {
  return {vshrq_n_u8(a.low, kBits), vshrq_n_u8(a.high, kBits)};
}

template <int kBits>
SIMD_INLINE Bytes zip_low(Bytes a, Bytes b) {
  return by_halves(a, b, [](Half x, Half y) {
    if constexpr (kBits == 8) return vzip1q_u8(x, y);
    if constexpr (kBits == 16) return vreinterpretq_u8_u16(vzip1q_u16(as16(x), as16(y)));
    if constexpr (kBits == 32) return vreinterpretq_u8_u32(vzip1q_u32(as32(x), as32(y)));
    if constexpr (kBits == 64) return vreinterpretq_u8_u64(vzip1q_u64(as64(x), as64(y)));
  });
}
template <int kBits>
SIMD_INLINE Bytes zip_high(Bytes a, Bytes b) {
  return by_halves(a, b, [](Half x, Half y) {
    if constexpr (kBits == 8) return vzip2q_u8(x, y);
    if constexpr (kBits == 16) return vreinterpretq_u8_u16(vzip2q_u16(as16(x), as16(y)));
    if constexpr (kBits == 32) return vreinterpretq_u8_u32(vzip2q_u32(as32(x), as32(y)));
    if constexpr (kBits == 64) return vreinterpretq_u8_u64(vzip2q_u64(as64(x), as64(y)));
  });
}

// Each byte keeps its own bit, and three rounds of adding neighbours gather them.
SIMD_INLINE std::uint32_t top_bits(Bytes a) {
  const Half own_bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
  const auto kept = [&](Half half) {
    return vandq_u8(vcltzq_s8(vreinterpretq_s8_u8(half)), own_bit);
  };
  Half sums = vpaddq_u8(kept(a.low), kept(a.high));
  sums = vpaddq_u8(sums, sums);
  return vgetq_lane_u32(as32(vpaddq_u8(sums, sums)), 0);
}
SIMD_INLINE std::size_t count_bits(std::uint64_t word) { return std::popcount(word); }
SIMD_INLINE std::size_t lowest_bit(std::uint64_t word) { return std::countr_zero(word); }

}  // namespace
}  // namespace pokereval

#include "kernels/ranking/vector_kernel.hpp"

namespace pokereval {

const RankingKernel kNeonRanking = kVectorKernel;

}  // namespace pokereval

#endif
