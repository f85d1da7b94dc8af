// The solver's loops, over vectors of eight floats.
//
// Each instruction set's file defines Floats, its operations, SIMD and SIMD_INLINE, and then
// includes this.
#pragma once

#include "kernels/solver/cfr.hpp"

namespace pokereval::cfr {
namespace {

// Asks for the next lines of what `Prefetch::take` gave.
template <int kLines>
SIMD_INLINE void fetch(std::uintptr_t& address) {
  prefetch_address<kLines * Prefetch::kLine, 2>(address);
  address += kLines * Prefetch::kLine;
}

}  // namespace
}  // namespace pokereval::cfr

#include "kernels/solver/decisions.hpp"
#include "kernels/solver/endings.hpp"

namespace pokereval::cfr {
namespace {

constexpr Loops kVectorLoops = {split,     split_and_sum,  weigh,     weigh_and_regret,
                                take_best, settle,         endings,   all_in,
                                to_lanes,  add_from_lanes, pass_down, pass_up};

}  // namespace
}  // namespace pokereval::cfr
