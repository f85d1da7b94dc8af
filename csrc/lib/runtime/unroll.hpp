#pragma once

// Goes before a loop whose body is so short that the looping would be much of its cost.
#ifdef __GNUC__
#define POKEREVAL_UNROLL _Pragma("GCC unroll 32")
#define POKEREVAL_UNROLL_A_LITTLE _Pragma("GCC unroll 4")
#else
#define POKEREVAL_UNROLL_A_LITTLE
#define POKEREVAL_UNROLL
#endif

// Goes before a loop of a few steps, which would not be vectorised once it was unrolled.
#if defined(__GNUC__) && !defined(__clang__)
#define POKEREVAL_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define POKEREVAL_KEEP_LOOP
#endif
