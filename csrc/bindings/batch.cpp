#include "pokereval/batch.hpp"

#include <atomic>

#include "card_matrix.hpp"
#include "pokereval/random.hpp"

namespace pokereval::bindings {
namespace {

constexpr std::size_t kTaskRows = 1 << 15;
constexpr std::size_t kStagedRows = 1024;

struct Batch {
  const Ranking& ranking;
  CardMatrix hands;
  std::vector<Card> board;
  int use;  // 0 is any five
  Strength* out;

  // Returns `end`, or the first row that is refused.
  std::size_t rank(std::size_t first, std::size_t end) const {
    const std::size_t held = hands.width(), width = held + board.size();
    if (hands.packed() != nullptr && board.empty() && use == 0) {
      return first + rank_packed(hands.packed() + first * width, end - first, out + first);
    }
    std::vector<Card> staged(std::min(kStagedRows, end - first) * width);
    for (std::size_t at = held; at < staged.size() && !board.empty(); at += width) {
      std::ranges::copy(board, &staged[at]);
    }
    for (; first < end; first += kStagedRows) {
      const std::size_t count = std::min(kStagedRows, end - first);
      hands.copy_rows(first, count, staged.data(), width);
      const std::size_t ranked = rank_packed(staged.data(), count, out + first);
      if (ranked < count) return first + ranked;
    }
    return end;
  }

  std::size_t rank_packed(const Card* rows, std::size_t count, Strength* strengths) const {
    const std::size_t width = hands.width() + board.size();
    if (use == 0) return evaluate_rows(ranking, rows, count, static_cast<int>(width), strengths);
    for (std::size_t row = 0; row < count; ++row) {
      strengths[row] = ranking.evaluate_using({rows + row * width, hands.width()}, board, use);
      if (strengths[row] == kRefused) return row;
    }
    return count;
  }
};

// Returns the strengths, and the first refused row or else the number of rows.
py::tuple evaluate_many(const py::capsule& ranking, const py::array& hands, std::vector<Card> board,
                        int use, int threads, py::handle progress) {
  const CardMatrix matrix(hands);
  const std::size_t rows = matrix.rows();
  Array<Strength> strengths(static_cast<py::ssize_t>(rows));
  const Batch batch{ranking_in(ranking), matrix, std::move(board), use, strengths.mutable_data()};

  // Choosing from the hand is slower, and Ctrl-C is answered only between tasks.
  const std::size_t task_rows = use == 0 ? kTaskRows : kStagedRows;
  const std::size_t tasks = (rows + task_rows - 1) / task_rows;
  // A thread costs about as much to start as two tasks take.
  threads = static_cast<int>(std::clamp<std::size_t>(tasks / 4, 1, std::max(threads, 1)));
  std::atomic<std::size_t> refused = rows;
  without_gil([&] {
    run_tasks(python_job(threads, progress), tasks, [&](std::size_t task, int) {
      const std::size_t first = task * task_rows, end = std::min(rows, first + task_rows);
      if (first > refused) return;
      const std::size_t stop = batch.rank(first, end);
      std::size_t known = refused;
      while (stop < std::min(end, known) && !refused.compare_exchange_weak(known, stop)) {
      }
    });
  });
  return py::make_tuple(strengths, refused.load());
}

Array<Card> random_hands(const py::capsule& capsule, std::size_t count, std::size_t width,
                         std::uint64_t seed, int threads) {
  const Ranking& ranking = ranking_in(capsule);
  Array<Card> hands({count, width});
  Card* rows = hands.mutable_data();
  without_gil([&] { deal_rows(ranking, seed, rows, count, width, python_job(threads, Py_None)); });
  return hands;
}

}  // namespace

void bind_batch(py::module_& module) {
  module.def("evaluate_many", evaluate_many);
  module.def("random_hands", random_hands);
  module.def("usable_kernels", usable_kernels);
  module.def("active_kernel", active_kernel);
  module.def("set_kernel", set_kernel);
}

}  // namespace pokereval::bindings
