// Reads ints, NumPy's integers and NumPy's rows in place, without NumPy being loaded or built
// against. The buffer protocol would cost more than ranking a hand does.
#pragma once

#include <Python.h>

#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

#include "free_threading.hpp"

namespace pokereval::bindings {

// What stands for a number that is negative or large, and for anything that is no whole number.
inline constexpr std::uint64_t kNotSmall = 256;

// Reading as unsigned makes a negative number a large one.
template <typename Unsigned>
std::uint64_t number_at(const char* item) {
  Unsigned number;
  std::memcpy(&number, item, sizeof number);
  return number;
}

// Calls `read` with a zero of the unsigned type that has this size.
template <typename Read>
auto with_unsigned(std::size_t size, const Read& read) {
  if (size == 1) return read(std::uint8_t{});
  if (size == 8) return read(std::uint64_t{});
  return size == 4 ? read(std::uint32_t{}) : read(std::uint16_t{});
}

// A class written in Python can take any name, but it is never a static type.
inline bool is_static_type_named(PyTypeObject* type, std::string_view name) {
  return !PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE) && type->tp_name == name;
}

// The size of the value that follows the header of a NumPy integer, or 0 for any other type.
inline std::size_t numpy_integer_size(PyTypeObject* type) {
  static constexpr std::pair<std::string_view, std::size_t> kSizes[] = {
      {"numpy.int64", 8}, {"numpy.uint8", 1},  {"numpy.int32", 4},    {"numpy.int8", 1},
      {"numpy.int16", 2}, {"numpy.uint16", 2}, {"numpy.uint32", 4},   {"numpy.uint64", 8},
      {"numpy.intc", 4},  {"numpy.uintc", 4},  {"numpy.longlong", 8}, {"numpy.ulonglong", 8}};
  POKEREVAL_CACHED std::pair<PyTypeObject*, std::size_t> last;
  if (type == last.first) [[likely]]
    return last.second;
  for (const auto& [name, size] : kSizes) {
    if (is_static_type_named(type, name)) return (last = {type, size}).second;
  }
  return 0;
}

inline bool is_int(PyObject* object) { return PyLong_Check(object) && !PyBool_Check(object); }

inline bool is_whole(PyObject* object) {
  return is_int(object) || numpy_integer_size(Py_TYPE(object)) != 0;
}

// The value of an int. A negative or very large one gives some other number above 255.
inline std::uint64_t small_int(PyObject* number) {
  auto* whole = reinterpret_cast<PyLongObject*>(number);
#if PY_VERSION_HEX >= 0x030C0000
  return PyUnstable_Long_IsCompact(whole) ? PyUnstable_Long_CompactValue(whole) : kNotSmall;
#else
  const auto digits = static_cast<std::size_t>(Py_SIZE(number));
  return digits <= 1 ? digits * whole->ob_digit[0] : kNotSmall;
#endif
}

// The value of an int or a NumPy integer from 0 to 127. All else gives a larger number.
inline std::uint64_t small_value(PyObject* object) {
  if (is_int(object)) return small_int(object);
  const std::size_t size = numpy_integer_size(Py_TYPE(object));
  if (size == 0) return kNotSmall;
  const char* value = reinterpret_cast<const char*>(object + 1);
  return with_unsigned(size, [&](auto zero) { return number_at<decltype(zero)>(value); });
}

// How an ndarray and its dtype begin. NumPy 1 and 2 compile these into every extension module.
struct NumpyArray {
  struct Dtype {
    PyObject header;
    PyTypeObject* scalar_type;
    char kind, letter, byte_order, flags;
    int number;
  };

  PyObject header;
  const char* data;
  int dimensions;
  const Py_ssize_t *shape, *strides;
  PyObject* base;
  const Dtype* dtype;

  // Null for a subclass too, since that may hide entries, as a masked array does.
  static const NumpyArray* from(PyObject* object) {
    POKEREVAL_CACHED PyTypeObject* ndarray = nullptr;
    if (Py_TYPE(object) != ndarray) {
      if (ndarray != nullptr || !is_static_type_named(Py_TYPE(object), "numpy.ndarray"))
        return nullptr;
      ndarray = Py_TYPE(object);
    }
    return reinterpret_cast<const NumpyArray*>(object);
  }

  // The size of an item, or 0 unless they are integers in this machine's byte order.
  std::size_t integer_size() const {
    // After bool, NumPy numbers C's integer types in pairs, signed and unsigned.
    static constexpr std::uint8_t kSizes[] = {1, sizeof(short), sizeof(int), sizeof(long), 8};
    const unsigned pair = (static_cast<unsigned>(dtype->number) - 1) / 2;
    const bool swapped = dtype->byte_order == (PY_LITTLE_ENDIAN ? '>' : '<');
    return pair < std::size(kSizes) && !swapped ? kSizes[pair] : 0;
  }
};

}  // namespace pokereval::bindings
