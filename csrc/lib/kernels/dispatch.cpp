// The table of kernels, and the choice of one.
#include <algorithm>
#include <atomic>

#include "kernels/ranking/ranking_kernel.hpp"
#include "kernels/solver/cfr.hpp"
#include "pokereval/batch.hpp"

namespace pokereval {
namespace {

struct Kernel {
  std::string_view name;
  bool (*usable)();
  const RankingKernel* ranking;
  const cfr::Loops* solver;
  bool wide_vectors = false;
};

constexpr Kernel kKernels[] = {
#ifdef POKEREVAL_X86_64
    {"avx2", processor_has_avx2, &kAvx2Ranking, &cfr::kAvx2Loops, true},
#endif
#ifdef POKEREVAL_ARM64
    {"neon", [] { return true; }, &kNeonRanking, &cfr::kNeonLoops},
#endif
    {"portable", [] { return true; }, &kPortableRanking, &cfr::kPortableLoops},
};

const Kernel* fastest_usable() noexcept {
  return &*std::ranges::find_if(kKernels, [](const Kernel& kernel) { return kernel.usable(); });
}

// Chosen as the library loads: a guarded local static could stay locked across a fork.
std::atomic<const Kernel*> active = fastest_usable();

}  // namespace

std::vector<std::string_view> usable_kernels() {
  std::vector<std::string_view> names;
  for (const Kernel& kernel : kKernels) {
    if (kernel.usable()) names.push_back(kernel.name);
  }
  return names;
}

const RankingKernel& active_ranking_kernel() { return *active.load()->ranking; }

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
