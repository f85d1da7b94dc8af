// Runs any sampler's tasks until there are enough samples, or the error is small enough.
#pragma once

#include <functional>

#include "equity/tally.hpp"
#include "pokereval/random.hpp"

namespace pokereval::equity {

inline constexpr const char* kSeldomFit =
    "these ranges fit together too seldom to be sampled fairly, if they fit at all: widen one, or "
    "use fewer players";

struct SamplingPlan {
  std::uint64_t seed, most_samples;
  double error;                // every seat's standard error to stop at, or 0
  std::uint64_t task_samples;  // each task is one stream of the generator
};

// Adds to `totals`, which start empty.
Totals sample_until(Totals totals, const SamplingPlan& plan, int seats, const Job& job,
                    const std::function<Totals(Random random, std::uint64_t samples)>& run_task);

}  // namespace pokereval::equity
