// What the binding files share. The Python layer checks arguments first and words the errors.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstring>

#include "pokereval/job.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval::bindings {

namespace py = pybind11;

template <typename T>
using Array = py::array_t<T, py::array::c_style>;

template <typename T>
std::span<const T> readable(const Array<T>& array) {
  return {array.data(), static_cast<std::size_t>(array.size())};
}

template <typename T>
std::span<T> writable(Array<T>& array) {
  return {array.mutable_data(), static_cast<std::size_t>(array.size())};
}

template <typename Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

// The Cython module owns each Ranking, and lends it in a capsule.
inline const Ranking& ranking_in(const py::capsule& capsule) {
  const void* ranking = PyCapsule_GetPointer(capsule.ptr(), "pokereval.Ranking");
  if (ranking == nullptr) throw py::error_already_set();
  return *static_cast<const Ranking*>(ranking);
}

// A job that answers Ctrl-C and calls `progress`, which must outlive it. Run it without the GIL.
inline Job python_job(int threads, py::handle progress) {
  return {threads, [progress](std::size_t done, std::size_t total) {
            const py::gil_scoped_acquire gil;
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            if (!progress.is_none()) progress(done, total);
          }};
}

void bind_batch(py::module_& module);
void bind_casino(py::module_& module);
void bind_census(py::module_& module);
void bind_equity(py::module_& module);
void bind_solver(py::module_& module);

}  // namespace pokereval::bindings
