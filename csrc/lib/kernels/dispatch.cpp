// The table of kernels, and the choice of one.
#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "kernels/kernel.hpp"
#include "kernels/ranking/badugi.hpp"
#include "kernels/solver/cfr.hpp"
#include "pokereval/batch.hpp"

namespace pokereval {
namespace {

struct Kernel {
  std::string_view name;
  bool (*usable)();
  const BlockKernels* by_width;
  const cfr::Loops* solver;
  bool wide_vectors = false;
};

constexpr Kernel kKernels[] = {
#ifdef POKEREVAL_X86_64
    {"avx2", processor_has_avx2, &kAvx2Kernels, &cfr::kAvx2Loops, true},
#endif
#ifdef POKEREVAL_ARM64
    {"neon", [] { return true; }, &kNeonKernels, &cfr::kNeonLoops},
#endif
    {"portable", [] { return true; }, &kPortableKernels, &cfr::kPortableLoops},
};

const Kernel* fastest_usable() noexcept {
  return &*std::ranges::find_if(kKernels, [](const Kernel& kernel) { return kernel.usable(); });
}

// Chosen as the library loads: a guarded local static could stay locked across a fork.
std::atomic<const Kernel*> active = fastest_usable();

}  // namespace

std::size_t evaluate_rows(const Ranking& ranking, const Card* rows, std::size_t count, int width,
                          Strength* out) {
  if (width < 1 || width > kMaxCards) throw std::invalid_argument("a row holds 1 to 10 cards");
  if (ranking.options().kind == Kind::kBadugi) return rank_badugi(ranking, rows, count, width, out);
  if (width > kMaxHandSize) return rank_one_by_one(ranking, rows, count, width, out);
  const BlockKernel rank_block = (*active.load()->by_width)[width - 1];
  for (std::size_t first = 0; first < count; first += kBlockRows) {
    const std::size_t block = std::min(kBlockRows, count - first);
    const std::size_t ranked = rank_block(ranking, rows + first * width, block, out + first);
    if (ranked < block) return first + ranked;
  }
  return count;
}

std::vector<std::string_view> usable_kernels() {
  std::vector<std::string_view> names;
  for (const Kernel& kernel : kKernels) {
    if (kernel.usable()) names.push_back(kernel.name);
  }
  return names;
}

const cfr::Loops& cfr::active_loops() { return *active.load()->solver; }

bool kernel_has_wide_vectors() { return active.load()->wide_vectors; }

std::string_view active_kernel() { return active.load()->name; }

bool set_kernel(std::string_view name) {
  const auto found = std::ranges::find(kKernels, name, &Kernel::name);
  if (found == std::end(kKernels) || !found->usable()) return false;
  active = found;
  return true;
}

}  // namespace pokereval
