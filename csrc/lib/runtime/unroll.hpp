#pragma once

// Goes before a loop whose body is so short that the looping would be much of its cost.
#ifdef __GNUC__
#define POKEREVAL_UNROLL _Pragma("GCC unroll 32")
#else
#define POKEREVAL_UNROLL
#endif
