#include "pokereval/job.hpp"

#include <atomic>
#include <chrono>
#include <future>
#include <system_error>
#include <vector>

namespace pokereval {

void run_tasks(const Job& job, std::size_t tasks,
               const std::function<void(std::size_t task, int worker)>& work) {
  using Clock = std::chrono::steady_clock;
  constexpr auto kReportEvery = std::chrono::milliseconds(50);

  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  const auto take_tasks = [&](int worker) {
    auto report_at = Clock::now() + kReportEvery;
    try {
      for (std::size_t task = next++; task < tasks; task = next++) {
        work(task, worker);
        ++done;
        if (worker == 0 && job.report && Clock::now() >= report_at) {
          job.report(done, tasks);
          report_at = Clock::now() + kReportEvery;
        }
      }
    } catch (...) {
      next = tasks;
      throw;
    }
  };

  // Each future waits for its thread as it is destroyed, so an exception leaves none running.
  std::vector<std::future<void>> helpers;
  for (int worker = 1; worker < job.threads && static_cast<std::size_t>(worker) < tasks; ++worker) {
    try {
      helpers.push_back(std::async(std::launch::async, take_tasks, worker));
    } catch (const std::system_error&) {
      break;  // the system has no more threads, and those that did start can do all the work
    }
  }
  take_tasks(0);
  for (std::future<void>& helper : helpers) helper.get();
  if (job.report) job.report(tasks, tasks);
}

}  // namespace pokereval
