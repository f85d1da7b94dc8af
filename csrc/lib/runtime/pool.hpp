#pragma once

#include <chrono>
#include <memory>

#include "pokereval/job.hpp"

namespace pokereval {

// A job's threads, kept from one list of tasks to the next. They start when they are first needed,
// and end with the pool. One thread at a time may use it.
class POKEREVAL_API Pool {
 public:
  using Work = std::function<void(std::size_t task, int worker)>;

  explicit Pool(Job job);
  ~Pool();

  int threads() const { return job_.threads; }

  // As `run_tasks`, but with no report at the end.
  void run(std::size_t tasks, const Work& work);

  // The same, for short work that must not be left half done. The job cannot stop it.
  void run_to_the_end(std::size_t tasks, const Work& work);

  // Ends the threads now.
  void dismiss();

 private:
  struct Helpers;
  void forget_if_forked();
  void share(std::size_t tasks, const Work& work, bool reports);

  Job job_;
  std::chrono::steady_clock::time_point report_at_;
  std::unique_ptr<Helpers> helpers_;
};

}  // namespace pokereval
