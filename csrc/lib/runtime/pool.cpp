#include "runtime/pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace pokereval {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto kReportEvery = std::chrono::milliseconds(50);

}  // namespace

struct Pool::Helpers {
  ~Helpers() {
    change([&] { closing = true; }, posted);
    for (std::thread& thread : threads) thread.join();
  }

  void grow_to(std::size_t count) {
    try {
      while (threads.size() < count)
        threads.emplace_back(&Helpers::serve, this, static_cast<int>(threads.size()) + 1);
    } catch (const std::system_error&) {
      return;  // the system has no more threads, and those that did start can do all the work
    }
  }

  // The caller takes tasks too. A helper that wakes after the last is gone is not waited for.
  void share(const std::function<void(int)>& take_tasks) {
    change([&] { wanted = &take_tasks, ++round; }, posted);
    take_tasks(0);
    std::unique_lock lock(mutex);
    wanted = nullptr;
    finished.wait(lock, [&] { return busy == 0; });
  }

  void serve(int worker) {
    std::unique_lock lock(mutex);
    for (std::uint64_t served = 0;;) {
      posted.wait(lock, [&] { return closing || (wanted != nullptr && round != served); });
      if (closing) return;
      const auto& take_tasks = *wanted;
      served = round, ++busy;
      lock.unlock();
      take_tasks(worker);
      lock.lock();
      if (--busy == 0) finished.notify_one();
    }
  }

  template <typename Change>
  void change(const Change& make, std::condition_variable& told) {
    const std::lock_guard lock(mutex);
    make();
    told.notify_all();
  }

  const int process = getpid();
  std::vector<std::thread> threads;
  std::mutex mutex;
  std::condition_variable posted, finished;
  const std::function<void(int)>* wanted = nullptr;
  std::uint64_t round = 0;
  int busy = 0;
  bool closing = false;
};

Pool::Pool(Job job) : job_(std::move(job)), report_at_(Clock::now() + kReportEvery) {
  job_.threads = std::max(job_.threads, 1);
}

Pool::~Pool() { dismiss(); }

void Pool::dismiss() { forget_if_forked(), helpers_.reset(); }

// A forked child has none of the threads, and would wait for them for ever.
void Pool::forget_if_forked() {
  if (helpers_ && helpers_->process != getpid()) std::ignore = helpers_.release();
}

void Pool::run(std::size_t tasks, const Work& work) { share(tasks, work, bool(job_.report)); }

void Pool::run_to_the_end(std::size_t tasks, const Work& work) { share(tasks, work, false); }

void Pool::share(std::size_t tasks, const Work& work, bool reports) {
  std::atomic<std::size_t> next = 0, done = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  const auto take_tasks = [&](int worker) {
    try {
      for (std::size_t task = next++; task < tasks; task = next++) {
        work(task, worker);
        ++done;
        if (worker == 0 && reports && Clock::now() >= report_at_) {
          job_.report(done, tasks);
          report_at_ = Clock::now() + kReportEvery;
        }
      }
    } catch (...) {
      next = tasks;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  };

  if (const std::size_t workers = std::min<std::size_t>(job_.threads, tasks); workers > 1) {
    forget_if_forked();
    if (!helpers_) helpers_ = std::make_unique<Helpers>();
    helpers_->grow_to(workers - 1);
    helpers_->share(take_tasks);
  } else {
    take_tasks(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void run_tasks(const Job& job, std::size_t tasks, const Pool::Work& work) {
  Pool(job).run(tasks, work);
  if (job.report) job.report(tasks, tasks);
}

}  // namespace pokereval
