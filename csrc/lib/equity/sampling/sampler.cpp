#include "equity/sampling/sampler.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "equity/sampling/stopping.hpp"
#include "kernels/omaha.hpp"
#include "pokereval/batch.hpp"

namespace pokereval::equity {

Totals Sampler::run_task(Random random, std::uint64_t samples,
                         const StartBlock& start_block) const {
  BlockTally tally(spot_);
  // Some systems give a thread little stack.
  const auto dealt = std::make_unique<Block>(spot_);
  Block& block = *dealt;
  SeatBits high, low{};
  ByCategory by_category{};
  for (std::uint64_t done = 0; done < samples; done += block.size) {
    start_block(random, block, samples - done);
    play_out(random, block, high, low, by_category);
    tally.add(block, high, low);
  }
  Totals totals = tally.finish();
  totals.samples = samples;
  totals.by_category = by_category;
  return totals;
}

void Sampler::play_out(Random& random, Block& block, SeatBits& high, SeatBits& low,
                       ByCategory& by_category) const {
  cards_.deal(random, block);
  if (spot_.game.use() != 0 && spot_.game.hole_size() < 4) {
    rank_one_by_one(block, high, low);
  } else {
    rank_by_kernel(spot_.game.high(), block, 0, high);
    if (spot_.game.hi_lo()) rank_by_kernel(spot_.game.low(), block, 1, low);
  }
  if (spot_.watched >= 0) add_categories(block, by_category);
}

void Sampler::add_categories(const Block& block, ByCategory& sums) const {
  Deal deal{};
  for (std::size_t i = 0; i < block.size; ++i) {
    for (int place = 0; place < spot_.deal_size(); ++place) deal[place] = block.cards[place][i];
    ++sums[category_of(spot_.game.high(), showdowns_.high.strength(deal, spot_.watched))];
  }
}

void Sampler::rank_one_by_one(const Block& block, SeatBits& high, SeatBits& low) const {
  std::array<Deal, kLanes> deals;
  for (std::size_t first = 0; first < block.size; first += kLanes) {
    for (int place = 0; place < spot_.deal_size(); place += 8) {
      std::array<const Card*, 8> columns;
      for (int i = 0; i < 8; ++i)
        columns[i] = &block.cards[std::min(place + i, spot_.deal_size() - 1)][first];
      copy_to_rows(columns, kLanes, reinterpret_cast<Card*>(&deals) + place, sizeof(Deal));
    }
    for (std::size_t i = first; i < std::min(first + kLanes, block.size); ++i) {
      const Winners winners = showdowns_.winners(deals[i - first]);
      high[i] = static_cast<std::uint16_t>(winners.high);
      low[i] = static_cast<std::uint16_t>(winners.low);
    }
  }
}

void Sampler::rank_any_five(const Ranking& ranking, const Block& block,
                            Strengths& strengths) const {
  const int hole = spot_.game.hole_size(), width = hole + spot_.game.board_size();
  std::array<Card, (kBlock + 1) * kMaxHandSize> rows;
  for (int seat = 0; seat < spot_.seats(); ++seat) {
    std::array<const Card*, 8> columns;
    for (int i = 0; i < 8; ++i) {
      const int place = i < hole ? seat * hole + i : spot_.board_start() + i - hole;
      columns[i] = block.cards[i < width ? place : 0].data();
    }
    copy_to_rows(columns, block.padded_size(), rows.data(), width);
    if (evaluate_rows(ranking, rows.data(), block.size, width, strengths[seat].data()) !=
        block.size)
      throw std::logic_error("the kernel refused a hand from the deck");
  }
}

void Sampler::rank_using_two(const Ranking& ranking, const Block& block,
                             Strengths& strengths) const {
  using Rows = std::array<Card, 8 * kBlock>;
  const auto rows_of = [&](int first, int width, Rows& rows) {
    std::array<const Card*, 8> columns;
    for (int i = 0; i < 8; ++i) columns[i] = block.cards[first + std::min(i, width - 1)].data();
    copy_to_rows(columns, block.padded_size(), rows.data(), 8);
    return CardMatrix{.data = rows.data(),
                      .rows = block.size,
                      .width = static_cast<std::size_t>(width),
                      .row_stride = 8};
  };
  Rows held, shared;
  const int hole = spot_.game.hole_size();
  const CardMatrix boards = rows_of(spot_.board_start(), spot_.game.board_size(), shared);
  for (int seat = 0; seat < spot_.seats(); ++seat) {
    const CardMatrix hands = rows_of(seat * hole, hole, held);
    if (rank_omaha(ranking, hands, boards, 0, block.size, strengths[seat].data()) != block.size)
      throw std::logic_error("the kernel refused a hand from the deck");
  }
}

// Hands go through a batch kernel, a seat at a time. To win takes at least `least`.
void Sampler::rank_by_kernel(const Ranking& ranking, const Block& block, Strength least,
                             SeatBits& winners) const {
  const std::size_t size = block.size;
  Strengths strengths;
  spot_.game.use() == 0 ? rank_any_five(ranking, block, strengths)
                        : rank_using_two(ranking, block, strengths);
  // Strengths fit in 15 bits, and x86 takes the larger of signed words in one step.
  Column<std::int16_t> best;
  best.fill(static_cast<std::int16_t>(least));
  for (int seat = 0; seat < spot_.seats(); ++seat) {
    for (std::size_t i = 0; i < size; ++i)
      best[i] = std::max(best[i], static_cast<std::int16_t>(strengths[seat][i]));
  }
  winners.fill(0);
  for (int seat = spot_.seats(); seat-- > 0;) {
    for (std::size_t i = 0; i < size; ++i) {
      const bool wins = static_cast<std::int16_t>(strengths[seat][i]) == best[i];
      winners[i] = static_cast<std::uint16_t>(2 * winners[i] + (wins ? 1 : 0));
    }
  }
}

Totals Sampler::run(std::uint64_t seed, std::uint64_t most_samples, double error,
                    const Job& job) const {
  const StartBlock deal_ranges = std::bind_front(&RangeSampler::deal, &ranges_);
  return sample_until(empty_totals(spot_), {seed, most_samples, error, ranges_.samples_in_a_task()},
                      spot_.seats(), job, [&](Random random, std::uint64_t samples) {
                        return run_task(random, samples, deal_ranges);
                      });
}

}  // namespace pokereval::equity
