// The kernel for any processor. Its loops are short and plain, so that compilers vectorise the
// check and the processor overlaps the cache misses of the lookups.
#include <algorithm>

#include "kernels/kernel.hpp"

namespace pokereval {
namespace {

// For each card of a block, bit n is set if the card n places on is in the same row.
template <int kWidth>
constexpr auto kSameRow = [] {
  std::array<std::uint8_t, kBlockRows * kWidth> gaps{};
  for (std::size_t i = 0; i < gaps.size(); ++i) gaps[i] = (1 << (kWidth - i % kWidth)) - 1;
  return gaps;
}();

// Whether every card is within these bounds, and no row repeats one.
template <int kWidth>
bool all_distinct(const Card* rows, std::size_t count, Card lowest_card, Card highest_card) {
  const std::size_t size = count * kWidth;
  Card cards[(kBlockRows + 1) * kWidth];
  Card highest = 0;
  for (std::size_t i = 0; i < size; ++i) {
    highest = std::max(highest, static_cast<Card>(rows[i] - lowest_card));  // a lower card wraps
    cards[i] = std::min(rows[i], kJoker);
  }
  std::fill_n(cards + size, kWidth, 0);

  std::uint8_t repeats = 0;
  for (std::size_t i = 0; i < size; ++i) {
    std::uint8_t twins = 0;
    for (int gap = 1; gap < kWidth; ++gap) {
      const auto same = static_cast<std::uint8_t>(-static_cast<int>(cards[i] == cards[i + gap]));
      twins |= same & 1 << gap;
    }
    repeats |= twins & kSameRow<kWidth>[i];
  }
  return highest <= highest_card - lowest_card && repeats == 0;
}

template <int kWidth>
std::size_t rank_block(const Ranking& ranking, const Card* rows, std::size_t count, Strength* out) {
  if (!all_distinct<kWidth>(rows, count, ranking.lowest_card(), highest_routine_card(ranking))) {
    return rank_one_by_one(ranking, rows, count, kWidth, out);
  }

  std::uint64_t keys[kBlockRows];
  const auto add_up = [&](std::size_t row) {
    Hand hand{Hand::kSuitHeadStart};
    for (int i = 0; i < kWidth; ++i) hand += ranking.hand(rows[row * kWidth + i]);
    keys[row] = hand.key;
  };
  constexpr std::size_t kRun = 8;
  std::size_t first = 0;
  for (; first + kRun <= count; first += kRun) {
    prefetch_next_block<kRun, kWidth>(rows + first * kWidth);
    POKEREVAL_UNROLL
    for (std::size_t i = 0; i < kRun; ++i) add_up(first + i);
  }
  for (; first < count; ++first) add_up(first);

  std::uint16_t suited[kBlockRows];
  std::size_t flushes = 0;
  const Strength* by_ranks = RankingAccess::tables(ranking).by_ranks;
  POKEREVAL_UNROLL
  for (std::size_t row = 0; row < count; ++row) {
    out[row] = by_ranks[detail::kRankHash.slot(keys[row])];
    suited[flushes] = static_cast<std::uint16_t>(row);
    flushes += (keys[row] & Hand::kFullSuits) != 0 ? 1 : 0;
  }
  return rank_listed_rows<kWidth>(ranking, rows, count, {suited, flushes}, true, out);
}

}  // namespace

const BlockKernels kPortableKernels = {rank_block<1>, rank_block<2>, rank_block<3>, rank_block<4>,
                                       rank_block<5>, rank_block<6>, rank_block<7>};

}  // namespace pokereval
