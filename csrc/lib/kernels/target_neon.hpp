// Every 64-bit Arm processor has NEON, so no function needs to ask for it.
#pragma once

#include <arm_neon.h>

#define SIMD
#define SIMD_INLINE __attribute__((always_inline)) inline
