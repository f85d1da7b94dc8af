#include "equity/sampling/block_tally.hpp"

namespace pokereval::equity {
namespace {

// Any number of players can share this many evenly.
constexpr std::uint64_t kPartsOfThePot = 2520;
static_assert(kMaxPlayers <= 10 && kPartsOfThePot * BlockTally::kMostSamples >> 32 == 0);

}  // namespace

BlockTally::BlockTally(const Spot& spot)
    : spot_(spot),
      tally_(spot.seats()),
      totals_(empty_totals(spot)),
      deals_(std::size_t{1} << spot.seats()),
      by_combo_(totals_.by_combo.size()) {
  for (int seat = 0; seat < spot.seats() && !by_combo_.empty(); ++seat) {
    for (unsigned high = 0; high < deals_.size(); ++high) {
      const std::uint64_t parts =
          (high >> seat & 1) != 0 ? kPartsOfThePot / std::popcount(high) : 0;
      worth_.push_back(parts << 32 | 1);
    }
  }
}

void BlockTally::add(const Block& block, const SeatBits& high, const SeatBits& low) {
  const std::size_t size = block.size;
  if (spot_.game.hi_lo()) {
    for (std::size_t i = 0; i < size; ++i) tally_.add({high[i], low[i]}, 1);
  } else {
    POKEREVAL_UNROLL
    for (std::size_t i = 0; i < size; ++i) ++deals_[high[i]];
  }
  // No game with results by combo has a low.
  for (int seat = 0; seat < spot_.seats() && !by_combo_.empty(); ++seat) {
    if (spot_.players[seat].known.size() < 2) add_by_combo(block, high, seat);
  }
}

void BlockTally::add_by_combo(const Block& block, const SeatBits& high, int seat) {
  const std::size_t size = block.size, index = seat;
  const auto &one = block.cards[2 * index], &other = block.cards[2 * index + 1];
  Column<std::uint16_t> pairs;
  for (std::size_t i = 0; i < size; ++i) pairs[i] = combo_index(one[i], other[i]);
  std::uint64_t* sums = &by_combo_[index * kCombosWithJokers];
  const std::uint64_t* worth = &worth_[index * deals_.size()];
  POKEREVAL_UNROLL
  for (std::size_t i = 0; i < size; ++i) sums[pairs[i]] += worth[high[i]];
}

Totals BlockTally::finish() {
  for (unsigned high = 1; high < deals_.size(); ++high) {
    if (deals_[high] > 0) tally_.add({high, 0}, deals_[high]);
  }
  for (std::size_t i = 0; i < by_combo_.size(); ++i) {
    const auto parts = static_cast<std::uint32_t>(by_combo_[i] >> 32);
    const auto deals = static_cast<std::uint32_t>(by_combo_[i]);
    totals_.by_combo[i] = {parts / double{kPartsOfThePot}, 0, static_cast<double>(deals)};
  }
  totals_.add(tally_.drain());
  return std::move(totals_);
}

}  // namespace pokereval::equity
