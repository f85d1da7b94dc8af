#include "equity/tally.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "equity/sampling/block.hpp"
#include "kernels/widest.hpp"

namespace pokereval::equity {
namespace {

// Rows take turns among several counts, so that one seldom waits for the last to be stored.
constexpr std::size_t kTurns = 4;

// A seat's samples are counted by combo, and by how many share the pot: 0 if it is not among them.
constexpr std::size_t counts_for_a_seat(int seats) {
  return std::size_t{kCombosWithJokers} * (seats + 1);
}
static_assert(counts_for_a_seat(kMaxPlayers) <= 1 << 16);

}  // namespace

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

Tally::Tally(const Spot& spot) : Tally(spot.seats()) {
  counts_samples_ = !spot.game.hi_lo() && !spot.copies;
  if (!spot.by_combo) return;
  credited_ = empty_totals(spot);
  for (int seat = 0; seat < seats_; ++seat)
    open_seats_ |= spot.players[seat].known.size() < 2 ? 1U << seat : 0;
}

void Tally::credit_hands(const Deal& deal) {
  const Totals boards = take_recent();
  credited_.add(boards);
  for (int seat = 0; seat < seats_; ++seat) {
    credited_.add_combo(seat, {deal[2 * seat], deal[2 * seat + 1]},
                        {boards.seats[seat].share, boards.seats[seat].wins, boards.weight});
  }
}

void Tally::credit_one_deal(const Deal& deal, Winners winners, double weight) {
  const unsigned paid = winners.high | winners.low;
  for (int seat = 0; seat < seats_; ++seat) {
    const std::array cards = {deal[2 * seat], deal[2 * seat + 1]};
    if (cards[0] == cards[1]) continue;
    Totals::ComboSums& sums =
        credited_.by_combo[seat * kCombosWithJokers + combo_index(cards[0], cards[1])];
    sums.weight += weight;
    if ((paid >> seat & 1) == 0) continue;
    sums.share += weight * winners.share(seat);
    if (paid == 1U << seat) sums.wins += weight;
  }
}

void Tally::add(const Block& block) {
  const std::size_t size = block.size;
  if (!counts_samples_) {
    for (std::size_t i = 0; i < size; ++i) add({block.high[i], block.low[i]}, 1);
    Deal deal;
    for (std::size_t i = 0; i < size && open_seats_ != 0; ++i) {
      block.copy_deal(i, 2 * seats_, deal);
      credit_one_deal(deal, {block.high[i], block.low[i]}, 1);
    }
    return;
  }
  if (samples_.empty()) {
    samples_.resize(kTurns * waiting_.size());
    by_combo_.resize(std::popcount(open_seats_) * counts_for_a_seat(seats_));
  }
  std::uint32_t* const samples = samples_.data();
  std::size_t row = 0;
  for (; row + kTurns <= size; row += kTurns) {
    for (std::size_t turn = 0; turn < kTurns; ++turn)
      ++samples[kTurns * block.high[row + turn] + turn];
  }
  for (; row < size; ++row) ++samples[kTurns * block.high[row]];
  if (open_seats_ != 0) with_widest_vectors([&] { credit_block(block); });
}

void Tally::credit_block(const Block& block) {
  const std::size_t size = block.size, padded_size = block.padded_size();
  Column<std::uint16_t> if_paid{}, entries;
  for (int seat = 0; seat < seats_; ++seat) {
    const auto own_bit = static_cast<std::uint16_t>(1 << seat);
    for (std::size_t i = 0; i < padded_size; ++i)
      if_paid[i] += (block.high[i] & own_bit) != 0 ? kCombosWithJokers : 0;
  }
  std::uint32_t* counts = by_combo_.data();
  for (unsigned rest = open_seats_; rest != 0; rest &= rest - 1) {
    const std::size_t seat = std::countr_zero(rest);
    const auto own_bit = static_cast<std::uint16_t>(1 << seat);
    const auto &one = block.cards[2 * seat], &other = block.cards[2 * seat + 1];
    for (std::size_t i = 0; i < padded_size; ++i) {
      const std::uint16_t paid = if_paid[i];
      entries[i] = static_cast<std::uint16_t>(combo_index(one[i], other[i]) +
                                              ((block.high[i] & own_bit) != 0 ? paid : 0));
    }
    POKEREVAL_UNROLL
    for (std::size_t i = 0; i < size; ++i) ++counts[entries[i]];
    counts += counts_for_a_seat(seats_);
  }
}

void Tally::credit_counts() {
  // Few numbers of players ever share a pot, and the counts of the others need not be read.
  std::array<unsigned, kMaxPlayers + 1> seats_by_sharing{open_seats_};
  for (unsigned high = 1; high < waiting_.size(); ++high) {
    if (waiting_[high] != 0) seats_by_sharing[std::popcount(high)] |= high;
  }
  const std::uint32_t* counts = by_combo_.data();
  for (unsigned rest = open_seats_; rest != 0; rest &= rest - 1) {
    const std::size_t seat = std::countr_zero(rest);
    Totals::ComboSums* sums = &credited_.by_combo[seat * kCombosWithJokers];
    for (int sharing = 0; sharing <= seats_; ++sharing, counts += kCombosWithJokers) {
      if ((seats_by_sharing[sharing] >> seat & 1) == 0) continue;
      const double share = sharing == 0 ? 0 : 1.0 / sharing;
      for (int combo = 0; combo < kCombosWithJokers; ++combo) {
        const double deals = static_cast<std::int32_t>(counts[combo]);
        sums[combo].share += share * deals;
        sums[combo].weight += deals;
      }
    }
  }
}

Totals Tally::take_recent() {
  for (unsigned high = 1; high < waiting_.size(); ++high) {
    if (waiting_[high] != 0) recent_.add_deals({high, 0}, std::exchange(waiting_[high], 0));
  }
  return std::exchange(recent_, {});
}

Totals Tally::drain() {
  for (std::size_t i = kTurns; i < samples_.size(); ++i) waiting_[i / kTurns] += samples_[i];
  if (credited_.by_combo.empty()) return take_recent();
  if (!by_combo_.empty()) credit_counts();
  credited_.add(take_recent());
  return std::move(credited_);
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
