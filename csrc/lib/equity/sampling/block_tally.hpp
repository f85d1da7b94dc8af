// Adds up who wins the samples of one task.
#pragma once

#include "equity/sampling/block.hpp"
#include "equity/tally.hpp"

namespace pokereval::equity {

// For each deal, a bit for each seat that wins or ties.
using SeatBits = Column<std::uint16_t>;

class BlockTally {
 public:
  static constexpr std::uint64_t kMostSamples = 1 << 20;

  explicit BlockTally(const Spot& spot);

  void add(const Block& block, const SeatBits& high, const SeatBits& low);

  // Call it once, at the end.
  Totals finish();

 private:
  void add_by_combo(const Block& block, const SeatBits& high, int seat);

  const Spot& spot_;
  Tally tally_;
  Totals totals_;
  std::vector<std::uint32_t> deals_;  // [winners]

  // Each of these has a number of deals in its low half, and parts of the pot in its high half.
  std::vector<std::uint64_t> worth_;     // [seat][winners]
  std::vector<std::uint64_t> by_combo_;  // [seat][combo_index]
};

}  // namespace pokereval::equity
