// Several runs of tasks that a caller sees as one job.
#pragma once

#include <algorithm>

#include "pokereval/job.hpp"

namespace pokereval {

// Progress only rises, and is complete only at finish().
class Stages {
 public:
  // The job must outlive this, and this must outlive the jobs that it makes.
  Stages(const Job& job, std::size_t total) : job_(job), total_(std::max<std::size_t>(total, 1)) {}

  // A job for the next `count` of the total. With none, it only lets the caller stop the work.
  Job next(std::size_t count) {
    const std::size_t before = begun_;
    begun_ += count;
    return {job_.threads, [=, this](std::size_t done, std::size_t total) {
              const double part =
                  static_cast<double>(done) / static_cast<double>(std::max<std::size_t>(total, 1));
              const auto now = before + static_cast<std::size_t>(part * static_cast<double>(count));
              reached_ = std::max(reached_, std::min(now, total_ - 1));
              if (job_.report) job_.report(reached_, total_);
            }};
  }

  void finish() const {
    if (job_.report) job_.report(total_, total_);
  }

 private:
  const Job& job_;
  std::size_t total_, begun_ = 0, reached_ = 0;
};

// The same job, for work that reports no progress of its own but may still be stopped.
inline Job without_progress(const Job& job) {
  return {job.threads, [&job](std::size_t, std::size_t) {
            if (job.report) job.report(0, 1);
          }};
}

}  // namespace pokereval
