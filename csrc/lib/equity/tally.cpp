#include "equity/tally.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pokereval::equity {

void Totals::add_deals(Winners winners, double their_weight) {
  weight += their_weight;
  const unsigned paid = winners.high | winners.low;
  for (unsigned rest = paid; rest != 0; rest &= rest - 1) {
    const int seat = std::countr_zero(rest);
    const double share = winners.share(seat);
    Seat& sums = seats[seat];
    sums.share += their_weight * share;
    (paid == 1U << seat ? sums.wins : sums.ties) += their_weight;
    sums.squares += their_weight * share * share;
    sums.low += their_weight * winners.share_by_low(seat);
  }
}

void Totals::add_family(const Totals& family) {
  add(family);
  for (std::size_t seat = 0; seat < by_family.size(); ++seat) {
    const double share = family.seats[seat].share;
    by_family[seat].add({share * share, share * family.weight, family.weight * family.weight});
  }
}

void Totals::add(const Totals& other) {
  weight += other.weight;
  samples += other.samples;
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    seats[seat].share += other.seats[seat].share;
    seats[seat].wins += other.seats[seat].wins;
    seats[seat].ties += other.seats[seat].ties;
    seats[seat].squares += other.seats[seat].squares;
    seats[seat].low += other.seats[seat].low;
  }
  for (std::size_t i = 0; i < other.by_combo.size(); ++i) by_combo[i].add(other.by_combo[i]);
  if (by_family.empty() && !other.by_family.empty()) by_family.resize(other.by_family.size());
  for (std::size_t i = 0; i < other.by_family.size(); ++i) by_family[i].add(other.by_family[i]);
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
  if (!by_family.empty()) {
    const auto [shares, products, weights] = by_family[seat];
    const double spread = shares - 2 * mean * products + mean * mean * weights;
    const double one_deal = weight / static_cast<double>(samples);
    return std::sqrt(std::max(spread, 0.0) + one_deal * one_deal) / weight;
  }
  const double spread = seats[seat].squares - 2 * mean * seats[seat].share + mean * mean * weight;
  // One more deal, as unlike the rest as can be, keeps a rare result from seeming impossible.
  return std::sqrt(std::max(spread, 0.0) + 1) / weight;
}

Totals empty_totals(const Spot& spot) {
  Totals totals;
  if (spot.by_combo) totals.by_combo.resize(spot.players.size() * kCombosWithJokers);
  return totals;
}

Totals Tally::drain() {
  for (unsigned high = 1; high < waiting_.size(); ++high) {
    if (waiting_[high] != 0) totals_.add_deals({high, 0}, std::exchange(waiting_[high], 0));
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
