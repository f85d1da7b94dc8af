#include <algorithm>

#include "bindings.hpp"
#include "solver/indexer.hpp"
#include "solver/showdown.hpp"

namespace pokereval::bindings {
namespace {

using solver::Indexer;
using solver::Showdown;

// Calls `work(first, end)` on blocks of rows. A job of one block keeps the GIL, which costs less.
template <typename Work>
void in_blocks(std::size_t rows, std::size_t block, const Work& work) {
  if (rows <= block) return work(0, rows);
  without_gil([&] {
    run_tasks(python_job(1, Py_None), (rows + block - 1) / block, [&](std::size_t task, int) {
      work(task * block, std::min(rows, (task + 1) * block));
    });
  });
}

template <typename T>
py::object values_as(const Showdown& showdown, const py::array& reach, bool folding) {
  Array<T> values(std::vector<py::ssize_t>(reach.shape(), reach.shape() + reach.ndim()));
  const T* in = static_cast<const T*>(reach.data());
  T* out = values.mutable_data();
  bool sound = true;
  in_blocks(reach.size() / kCombos, 16, [&](std::size_t first, std::size_t end) {
    for (std::size_t at = first * kCombos; at < end * kCombos && sound; at += kCombos) {
      sound = folding ? showdown.compute<T, true>(in + at, out + at)
                      : showdown.compute<T, false>(in + at, out + at);
    }
  });
  return sound ? py::object(values) : py::none();
}

// None unless `given` is a packed, aligned and finite array of floats, of the shape [..., 1326].
py::object values(const Showdown& showdown, py::handle given, bool folding) {
  const bool single = py::isinstance<Array<float>>(given);
  if (!single && !py::isinstance<Array<double>>(given)) return py::none();
  const auto reach = py::reinterpret_borrow<py::array>(given);
  const bool aligned = reinterpret_cast<std::uintptr_t>(reach.data()) % reach.itemsize() == 0;
  if (reach.ndim() == 0 || reach.shape(reach.ndim() - 1) != kCombos || !aligned) return py::none();
  return single ? values_as<float>(showdown, reach, folding)
                : values_as<double>(showdown, reach, folding);
}

// A bad row's index is -1.
Array<std::int64_t> index_rows(const Indexer& indexer, const py::array& hands) {
  const CardMatrix matrix = card_matrix(hands);
  if (matrix.width != indexer.cards()) throw py::value_error("a row has the wrong length");
  Array<std::int64_t> indices(static_cast<py::ssize_t>(matrix.rows));
  in_blocks(matrix.rows, 1024, [&, out = writable(indices)](std::size_t first, std::size_t end) {
    std::vector<Card> staged((end - first) * indexer.cards());
    matrix.copy_rows(first, end - first, staged.data(), indexer.cards());
    for (std::size_t row = first; row < end; ++row) {
      out[row] = static_cast<std::int64_t>(indexer.index(&staged[(row - first) * indexer.cards()]));
    }
  });
  return indices;
}

std::int64_t index_one(const Indexer& indexer, std::string_view hand) {
  if (hand.size() != indexer.cards()) throw py::value_error("the hand has the wrong length");
  return static_cast<std::int64_t>(indexer.index(reinterpret_cast<const Card*>(hand.data())));
}

Array<Card> unindex_rows(const Indexer& indexer, const Array<std::int64_t>& given) {
  const auto indices = readable(given);
  Array<Card> hands({indices.size(), indexer.cards()});
  in_blocks(indices.size(), 1024, [&, out = writable(hands)](std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) {
      const auto index = static_cast<std::uint64_t>(indices[row]);
      if (index >= indexer.size()) throw std::invalid_argument("an index is out of range");
      indexer.unindex(index, &out[row * indexer.cards()]);
    }
  });
  return hands;
}

}  // namespace

void bind_solver(py::module_& module) {
  py::class_<Showdown>(module, "Showdown")
      .def(py::init([](const py::capsule& ranking, const std::vector<Card>& board) {
        return Showdown(ranking_in(ranking), board);
      }))
      .def("values", values);
  py::class_<Indexer>(module, "Indexer")
      .def(py::init<std::vector<int>>())
      .def("size", &Indexer::size)
      .def("index", index_rows)
      .def("index_one", index_one)
      .def("unindex", unindex_rows);
}

}  // namespace pokereval::bindings
