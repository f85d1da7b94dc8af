#pragma once

#include <cstddef>
#include <functional>

#include "pokereval/export.hpp"

namespace pokereval {

// How a long call runs.
struct Job {
  int threads = 1;

  // Called on the caller's thread now and then, and at the end. It stops the job by throwing.
  std::function<void(std::size_t done, std::size_t total)> report;
};

// Calls `work(task, worker)` for each task below `tasks`, starting them in order. `worker` is below
// `job.threads`. No thread outlives the call, so the process may fork afterwards.
POKEREVAL_API void run_tasks(const Job& job, std::size_t tasks,
                             const std::function<void(std::size_t task, int worker)>& work);

}  // namespace pokereval
