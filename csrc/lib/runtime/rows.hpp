// Shares the rows of an array among a job's threads.
#pragma once

#include <algorithm>
#include <atomic>

#include "pokereval/job.hpp"

namespace pokereval {

// Calls `work(first, end)` on runs of `task_rows`. That returns `end`, or the first row that it
// refuses. This returns `rows`, or the first row refused of all, and skips the runs after that.
template <typename Work>
std::size_t run_rows(const Job& job, std::size_t rows, std::size_t task_rows, const Work& work) {
  const std::size_t tasks = (rows + task_rows - 1) / task_rows;
  // A thread costs about as much to start as two of the shortest tasks take.
  const std::size_t threads = std::clamp<std::size_t>(tasks / 4, 1, std::max(job.threads, 1));
  std::atomic<std::size_t> refused = rows;
  run_tasks({static_cast<int>(threads), job.report}, tasks, [&](std::size_t task, int) {
    const std::size_t first = task * task_rows, end = std::min(rows, first + task_rows);
    if (first > refused) return;
    const std::size_t stop = work(first, end);
    std::size_t known = refused;
    while (stop < std::min(end, known) && !refused.compare_exchange_weak(known, stop)) {
    }
  });
  return refused;
}

}  // namespace pokereval
