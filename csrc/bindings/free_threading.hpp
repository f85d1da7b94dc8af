// Stands in for the GIL where Python has none. With a GIL, all of this compiles to nothing.
#pragma once

#include <Python.h>

namespace pokereval::bindings {

#ifdef Py_GIL_DISABLED

inline constexpr bool kFreeThreaded = true;

// For a cache inside a function.
#define POKEREVAL_CACHED thread_local

// Keeps other threads from changing a list, and so from freeing its items, while they are read.
class ListLock {
 public:
  explicit ListLock(PyObject* list) { PyCriticalSection_Begin(&section_, list); }
  ListLock(const ListLock&) = delete;
  ListLock& operator=(const ListLock&) = delete;
  ~ListLock() { PyCriticalSection_End(&section_); }

 private:
  PyCriticalSection section_;
};

#else

inline constexpr bool kFreeThreaded = false;

#define POKEREVAL_CACHED static

struct ListLock {
  explicit ListLock(PyObject*) {}
};

#endif

}  // namespace pokereval::bindings
