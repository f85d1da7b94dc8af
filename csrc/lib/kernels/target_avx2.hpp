// Only the functions marked SIMD may use AVX2, so that the library loads on any x86-64 processor.
#pragma once

#include <immintrin.h>

#if defined(__GNUC__) || defined(__clang__)
#define SIMD __attribute__((target("avx2,bmi,popcnt")))
#define SIMD_INLINE SIMD __attribute__((always_inline)) inline
#else
#include <intrin.h>
#define SIMD
#define SIMD_INLINE __forceinline
#endif
