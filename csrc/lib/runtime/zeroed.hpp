#pragma once

#include <cstdlib>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace pokereval {

// An array of zeros that starts on a cache line. The system supplies a large one's pages only as
// they are first written.
template <typename T>
class Zeroed {
 public:
  explicit Zeroed(std::size_t size = 0) {
    constexpr std::size_t kHugePage = 1 << 21;
    const std::size_t bytes = size * sizeof(T), alignment = bytes < 4 * kHugePage ? 64 : kHugePage;
    std::size_t space = bytes + alignment;
    owned_.reset(std::calloc(space, 1));
    void* start = owned_.get();
    if (start == nullptr) throw std::bad_alloc();
    data_ = static_cast<T*>(std::align(alignment, bytes, start, space));
#ifdef MADV_HUGEPAGE
    // Only a hint, which spares most of the page faults.
    if (alignment == kHugePage) madvise(data_, bytes, MADV_HUGEPAGE);
#endif
  }

  T* data() const { return data_; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };
  std::unique_ptr<void, Free> owned_;
  T* data_;
};

}  // namespace pokereval
