#pragma once

#include <atomic>
#include <memory>

namespace pokereval {

// A table that is built on first use, and then kept. Threads that race each build
// one and all keep the first, because a lock could stay held across a fork.
template <typename T>
class BuiltOnce {
 public:
  template <typename... Arguments>
  const T& get(const Arguments&... arguments) {
    const T* known = built_.load(std::memory_order_acquire);
    if (known != nullptr) [[likely]]
      return *known;
    auto fresh = std::make_unique<const T>(arguments...);
    return built_.compare_exchange_strong(known, fresh.get()) ? *fresh.release() : *known;
  }

 private:
  std::atomic<const T*> built_ = nullptr;
};

}  // namespace pokereval
