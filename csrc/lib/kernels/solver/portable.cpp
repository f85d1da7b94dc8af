// Vectors of eight floats as plain loops, with the meanings that avx2.cpp gives them.
#include <algorithm>
#include <cmath>
#include <functional>

#include "kernels/solver/cfr.hpp"

#define SIMD
#define SIMD_INLINE inline

namespace pokereval::cfr {
namespace {

using Floats = std::array<float, kBlock>;

template <typename Operation>
SIMD_INLINE Floats by_lanes(const Floats& a, const Floats& b, Operation operation) {
  Floats result;
  for (std::size_t i = 0; i < kBlock; ++i) result[i] = operation(a[i], b[i]);
  return result;
}

SIMD_INLINE Floats load(const float* from) {
  Floats a;
  for (std::size_t i = 0; i < kBlock; ++i) a[i] = from[i];
  return a;
}
SIMD_INLINE void store(float* to, Floats a) {
  for (std::size_t i = 0; i < kBlock; ++i) to[i] = a[i];
}
SIMD_INLINE Floats splat(float a) { return {a, a, a, a, a, a, a, a}; }
SIMD_INLINE Floats add(Floats a, Floats b) { return by_lanes(a, b, std::plus{}); }
SIMD_INLINE Floats subtract(Floats a, Floats b) { return by_lanes(a, b, std::minus{}); }
SIMD_INLINE Floats multiply(Floats a, Floats b) { return by_lanes(a, b, std::multiplies{}); }
SIMD_INLINE Floats divide(Floats a, Floats b) { return by_lanes(a, b, std::divides{}); }

// By masks, because compilers would otherwise branch.
SIMD_INLINE float choose(bool condition, float then, float otherwise) {
  const std::uint32_t mask = 0 - static_cast<std::uint32_t>(condition);
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(then) & mask) |
                              (std::bit_cast<std::uint32_t>(otherwise) & ~mask));
}
SIMD_INLINE Floats larger(Floats a, Floats b) {
  return by_lanes(a, b, [](float x, float y) { return choose(x > y, x, y); });
}
SIMD_INLINE Floats magnitude(Floats a) {
  for (float& each : a) each = std::abs(each);
  return a;
}
SIMD_INLINE Floats by_sign(Floats test, Floats if_plus, Floats if_minus) {
  for (std::size_t i = 0; i < kBlock; ++i)
    test[i] = choose(std::bit_cast<std::int32_t>(test[i]) < 0, if_minus[i], if_plus[i]);
  return test;
}
SIMD_INLINE float total(Floats a) {
  return ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7]));
}
SIMD_INLINE float largest(Floats a) { return std::ranges::max(a); }

SIMD_INLINE void load_transposed(const float* const (&rows)[8], std::size_t at, Floats (&out)[8]) {
  for (std::size_t i = 0; i < kBlock; ++i) {
    for (std::size_t j = 0; j < kBlock; ++j) out[i][j] = rows[j][at + i];
  }
}

template <typename Whole>
SIMD_INLINE Floats load_whole(const Whole* from) {
  Floats a;
  for (std::size_t i = 0; i < kBlock; ++i) a[i] = from[i];
  return a;
}
SIMD_INLINE Floats load_bytes(const std::int8_t* from) { return load_whole(from); }
SIMD_INLINE Floats load_words(const std::int16_t* from) { return load_whole(from); }
SIMD_INLINE void store_words(std::int16_t* to, Floats a) {
  // A float this large has no fraction, so adding it rounds to the nearest.
  constexpr float kWhole = 0x1.8p23F;
  for (std::size_t i = 0; i < kBlock; ++i)
    to[i] = static_cast<std::int16_t>(a[i] + kWhole - kWhole);
}

}  // namespace
}  // namespace pokereval::cfr

#include "kernels/solver/loops.hpp"

const pokereval::cfr::Loops pokereval::cfr::kPortableLoops = kVectorLoops;
