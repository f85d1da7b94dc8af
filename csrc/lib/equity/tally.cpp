#include "equity/tally.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pokereval::equity {

void Totals::add(const Totals& other) {
  weight += other.weight;
  samples += other.samples;
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    seats[seat].share += other.seats[seat].share;
    seats[seat].wins += other.seats[seat].wins;
    seats[seat].ties += other.seats[seat].ties;
    seats[seat].squares += other.seats[seat].squares;
  }
  for (std::size_t i = 0; i < other.by_combo.size(); ++i) by_combo[i].add(other.by_combo[i]);
  for (std::size_t i = 0; i < by_category.size(); ++i) by_category[i] += other.by_category[i];
}

void Totals::spread_over_twins(const SuitSymmetry& symmetry) {
  if (symmetry.size() == 1) return;
  std::vector<ComboSums> spread(by_combo.size());
  for (std::size_t i = 0; i < by_combo.size(); ++i) {
    if (by_combo[i].share == 0 && by_combo[i].weight == 0) continue;
    const std::size_t combo = i % kCombosWithJokers;
    symmetry.each([&](const Renaming& renaming) {
      spread[i - combo + renaming.combo(kComboCards[combo])].add(by_combo[i]);
    });
  }
  const double twins = symmetry.size();
  std::ranges::transform(spread, by_combo.begin(), [=](const ComboSums& sums) {
    return ComboSums{sums.share / twins, sums.wins / twins, sums.weight / twins};
  });
}

double Totals::standard_error(int seat) const {
  if (samples == 0) return 0;
  const double mean = seats[seat].share / weight;
  const double spread = seats[seat].squares - 2 * mean * seats[seat].share + mean * mean * weight;
  // One more deal, as unlike the rest as can be, keeps a rare result from seeming impossible.
  return std::sqrt(std::max(spread, 0.0) + 1) / weight;
}

Totals empty_totals(const Spot& spot) {
  Totals totals;
  if (spot.by_combo) totals.by_combo.resize(spot.players.size() * kCombosWithJokers);
  return totals;
}

void Tally::add_now(Winners winners, double weight) {
  totals_.weight += weight;
  const unsigned paid = winners.high | winners.low;
  for (int seat = 0; seat < seats_; ++seat) {
    if ((paid >> seat & 1) == 0) continue;
    const double share = winners.share(seat);
    Totals::Seat& sums = totals_.seats[seat];
    sums.share += weight * share;
    (paid == 1U << seat ? sums.wins : sums.ties) += weight;
    sums.squares += weight * share * share;
  }
}

Totals Tally::drain() {
  for (unsigned high = 1; high < waiting_.size(); ++high) {
    if (waiting_[high] != 0) add_now({high, 0}, std::exchange(waiting_[high], 0));
  }
  return std::exchange(totals_, {});
}

void add_tasks(Totals& sum, const Job& job, std::size_t first, std::size_t end,
               std::size_t expected, const std::function<Totals(std::size_t task)>& work) {
  if (expected == 1) {
    sum = work(0);
    if (job.report) job.report(1, 1);
    return;
  }
  constexpr std::size_t kTasksAtOnce = 128;
  for (; first < end; first += kTasksAtOnce) {
    std::vector<Totals> parts(std::min(kTasksAtOnce, end - first));
    const Job round = {job.threads, [&](std::size_t done, std::size_t) {
                         if (job.report) job.report(first + done, expected);
                       }};
    run_tasks(round, parts.size(),
              [&](std::size_t task, int) { parts[task] = work(first + task); });
    for (const Totals& part : parts) sum.add(part);
  }
}

}  // namespace pokereval::equity
