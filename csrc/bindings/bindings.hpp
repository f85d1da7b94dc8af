// What the binding files share. The Python layer checks arguments first and words the errors.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstring>

#include "pokereval/card_matrix.hpp"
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

inline CardMatrix card_matrix(const py::array& array) {
  const char kind = array.dtype().kind();
  if (array.ndim() != 2 || (kind != 'i' && kind != 'u') ||
      !array.dtype().attr("isnative").cast<bool>()) {
    throw py::type_error("expected a matrix of integers in native byte order");
  }
  const auto size = [](py::ssize_t number) { return static_cast<std::size_t>(number); };
  return {array.data(),           size(array.shape(0)), size(array.shape(1)),
          size(array.itemsize()), array.strides(0),     array.strides(1)};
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

void bind_casino(py::module_& module);
void bind_classes(py::module_& module);
void bind_dealing(py::module_& module);
void bind_listed_rows(py::module_& module);
void bind_ranking(py::module_& module);
void bind_equity(py::module_& module);
void bind_postflop(py::module_& module);
void bind_preflop(py::module_& module);
void bind_solver(py::module_& module);
void bind_tournament(py::module_& module);

}  // namespace pokereval::bindings
