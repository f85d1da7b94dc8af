// Lets the compiler use AVX2 for plain loops, while that is the active kernel.
#pragma once

#include "kernels/kernel.hpp"

namespace pokereval {

#if defined(POKEREVAL_X86_64) && defined(__GNUC__)

template <typename Work>
__attribute__((target("avx2"), flatten)) auto compiled_for_avx2(const Work& work) {
  return work();
}

// All that `work` calls is compiled a second time, so it should hold little but its loops.
template <typename Work>
auto with_widest_vectors(const Work& work) {
  return kernel_has_wide_vectors() ? compiled_for_avx2(work) : work();
}

#else

template <typename Work>
auto with_widest_vectors(const Work& work) {
  return work();
}

#endif

}  // namespace pokereval
