#include "equity/tally.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pokereval::equity {

void Totals::add(const Totals& other, double scale) {
  weight += scale * other.weight;
  samples += other.samples;
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    seats[seat].share += scale * other.seats[seat].share;
    seats[seat].wins += scale * other.seats[seat].wins;
    seats[seat].ties += scale * other.seats[seat].ties;
    seats[seat].squares += scale * other.seats[seat].squares;
  }
  for (std::size_t i = 0; i < other.by_combo.size(); ++i) {
    by_combo[i].share += scale * other.by_combo[i].share;
    by_combo[i].weight += scale * other.by_combo[i].weight;
  }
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
  const auto is_open = [](const HoleCards& player) { return player.known.size() < 2; };
  if (spot.game.hole_size() == 2 && std::ranges::any_of(spot.players, is_open))
    totals.by_combo.resize(spot.players.size() * kCombosWithJokers);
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
