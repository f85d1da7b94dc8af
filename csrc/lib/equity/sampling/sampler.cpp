#include "equity/sampling/sampler.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "pokereval/batch.hpp"

namespace pokereval::equity {

Totals Sampler::run_task(Random random, std::uint64_t samples) const {
  BlockTally tally(spot_);
  // Some systems give a thread little stack.
  const auto dealt = std::make_unique<Block>(spot_);
  Block& block = *dealt;
  SeatBits high, low{};
  ByCategory by_category{};
  for (std::uint64_t done = 0; done < samples; done += block.size) {
    ranges_.deal(random, block, samples - done);
    cards_.deal(random, block);
    if (spot_.game.use() != 0) {
      rank_one_by_one(block, high, low);
    } else {
      rank_by_kernel(spot_.game.high(), block, 0, high);
      if (spot_.game.hi_lo()) rank_by_kernel(spot_.game.low(), block, 1, low);
    }
    tally.add(block, high, low);
    if (spot_.watched >= 0) add_categories(block, by_category);
  }
  Totals totals = tally.finish();
  totals.samples = samples;
  totals.by_category = by_category;
  return totals;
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

// Hands of any five go through the batch kernel, a seat at a time. To win takes at least `least`.
void Sampler::rank_by_kernel(const Ranking& ranking, const Block& block, Strength least,
                             SeatBits& winners) const {
  const int hole = spot_.game.hole_size(), width = hole + spot_.game.board_size();
  const std::size_t size = block.size;
  std::array<Card, (kBlock + 1) * kMaxHandSize> rows;
  std::array<Column<Strength>, kMaxPlayers> strengths;
  // Strengths fit in 15 bits, and x86 takes the larger of signed words in one step.
  Column<std::int16_t> best;
  best.fill(static_cast<std::int16_t>(least));
  for (int seat = 0; seat < spot_.seats(); ++seat) {
    std::array<const Card*, 8> columns;
    for (int i = 0; i < 8; ++i) {
      const int place = i < hole ? seat * hole + i : spot_.board_start() + i - hole;
      columns[i] = block.cards[i < width ? place : 0].data();
    }
    copy_to_rows(columns, block.padded_size(), rows.data(), width);
    if (evaluate_rows(ranking, rows.data(), size, width, strengths[seat].data()) != size)
      throw std::logic_error("the kernel refused a hand from the deck");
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
  const std::uint64_t task_samples = ranges_.samples_in_a_task();
  const auto tasks_for = [&](std::uint64_t samples) {
    return (samples + task_samples - 1) / task_samples;
  };
  const std::size_t most_tasks = tasks_for(most_samples);
  Totals totals = empty_totals(spot_);
  // Fewer samples than this say too little of their own error to stop on it.
  constexpr std::uint64_t kFirstLook = 1000;
  std::size_t done = 0,
              planned = error > 0 ? tasks_for(std::min(kFirstLook, most_samples)) : most_tasks;
  while (done < planned) {
    // While the plan may still grow, progress must not look complete.
    add_tasks(totals, job, done, planned, planned + (error > 0 ? 1 : 0), [&](std::size_t task) {
      return run_task(Random(seed, task),
                      std::min(task_samples, most_samples - task * task_samples));
    });
    done = planned;
    double worst = 0;
    for (int seat = 0; seat < spot_.seats(); ++seat)
      worst = std::max(worst, totals.standard_error(seat));
    if (error > 0 && worst > error) {
      const double needed =
          static_cast<double>(done) * std::min((worst / error) * (worst / error), 1000.0);
      planned = static_cast<std::size_t>(std::min(needed + 1, static_cast<double>(most_tasks)));
    }
  }
  if (error > 0 && job.report) job.report(done + 1, done + 1);
  return totals;
}

}  // namespace pokereval::equity
