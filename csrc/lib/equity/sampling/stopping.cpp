#include "equity/sampling/stopping.hpp"

#include <algorithm>

namespace pokereval::equity {

Totals sample_until(Totals totals, const SamplingPlan& plan, int seats, const Job& job,
                    const std::function<Totals(Random random, std::uint64_t samples)>& run_task) {
  const std::uint64_t most_samples = plan.most_samples, task_samples = plan.task_samples;
  const double error = plan.error;
  const auto tasks_for = [&](std::uint64_t samples) {
    return (samples + task_samples - 1) / task_samples;
  };
  const std::size_t most_tasks = tasks_for(most_samples);
  // Fewer samples than this say too little of their own error to stop on it.
  constexpr std::uint64_t kFirstLook = 1000;
  std::size_t done = 0,
              planned = error > 0 ? tasks_for(std::min(kFirstLook, most_samples)) : most_tasks;
  while (done < planned) {
    // While the plan may still grow, progress must not look complete.
    add_tasks(totals, job, done, planned, planned + (error > 0 ? 1 : 0), [&](std::size_t task) {
      return run_task(Random(plan.seed, task),
                      std::min(task_samples, most_samples - task * task_samples));
    });
    done = planned;
    double worst = 0;
    for (int seat = 0; seat < seats; ++seat) worst = std::max(worst, totals.standard_error(seat));
    if (error > 0 && worst > error) {
      const double needed =
          static_cast<double>(done) * std::min((worst / error) * (worst / error), 1000.0);
      planned = static_cast<std::size_t>(std::min(needed + 1, static_cast<double>(most_tasks)));
    }
  }
  if (error > 0 && job.report) job.report(done + 1, done + 1);
  return totals;
}

}  // namespace pokereval::equity
