// Exact ICM. Who takes a place depends on the set of players above it and not on their order, so
// the work is by sets. Nothing is subtracted, so a tiny stack beside a huge one keeps its digits.
#include "solver/tournament/icm.hpp"

#include "runtime/rows.hpp"
#include "solver/tournament/chip_counts.hpp"

namespace pokereval::tournament {
namespace {

// Sets of one size are stored in colex order: those whose last player is `last` start at
// choose(last, size), and are in the order of the sets that are left without that player.
class Placings {
 public:
  // A value for each player of the field, until the next call.
  std::span<const double> values(const ChipCounts& chip_counts) {
    stacks_ = chip_counts.stacks();
    const std::size_t players = stacks_.size();
    const auto prizes = chip_counts.prizes();
    prepare(players, prizes.size());
    for (std::size_t place = 0; place < prizes.size(); ++place) {
      rates_.assign(players, 0);
      if (place == 0) {
        sets_.assign(1, 1 / chips_before_[players]);
        rates_.assign(players, sets_[0]);
      } else {
        sets_.swap(smaller_sets_);
        sets_.assign(choose(players, place), 0);
        add_chances(sets_.data(), smaller_sets_.data(), players, place);
        divide_by_chips_left(sets_.data(), players, place, 0);
      }
      for (std::size_t i = 0; i < players; ++i)
        values_[i] += prizes[place] * (stacks_[i] * rates_[i]);
    }
    return values_;
  }

 private:
  void prepare(std::size_t players, std::size_t places) {
    values_.assign(players, 0);
    chips_before_.assign(players + 1, 0);
    std::partial_sum(stacks_.begin(), stacks_.end(), chips_before_.begin() + 1);
    choices_.assign(places * (players + 1), 0);
    for (std::size_t size = 0; size < places; ++size) {
      std::size_t* row = &choices_[size * (players + 1)];
      for (std::size_t from = size; from <= players; ++from)
        row[from] = size == 0 ? 1 : row[from - 1] + choose(from - 1, size - 1);
    }
  }

  std::size_t choose(std::size_t from, std::size_t size) const {
    return choices_[size * (stacks_.size() + 1) + from];
  }

  // The chance that a set takes the top places is a sum over which of it takes the lowest of them.
  // This adds the terms of the players before `end`, of whom each set has `size`.
  void add_chances(double* sets, const double* smaller, std::size_t end, std::size_t size) const {
    if (size == 1) {
      for (std::size_t last = 0; last < end; ++last) sets[last] += stacks_[last] * smaller[0];
      return;
    }
    for (std::size_t last = size - 1; last < end; ++last) {
      double* with_last = sets + choose(last, size);
      const std::size_t count = choose(last, size - 1);
      const double stack = stacks_[last];
      for (std::size_t i = 0; i < count; ++i) with_last[i] += stack * smaller[i];
      add_chances(with_last, smaller + count, last, size - 1);
    }
  }

  // Divides each set's chance by the chips outside it, of which `chips_after` are from `end` on.
  // Adds the result to the rate of each player before `end` who is outside, and returns the sum.
  double divide_by_chips_left(double* sets, std::size_t end, std::size_t size, double chips_after) {
    double sum = 0;
    if (size == 1) {
      for (std::size_t last = end; last-- > 0; chips_after += stacks_[last]) {
        rates_[last] += sum;
        sum += sets[last] /= chips_before_[last] + chips_after;
      }
      double earlier = 0;
      for (std::size_t last = 0; last < end; earlier += sets[last++]) rates_[last] += earlier;
      return sum;
    }
    const std::size_t kept = sums_.size();
    for (std::size_t last = end; last-- >= size; chips_after += stacks_[last]) {
      const double own =
          divide_by_chips_left(sets + choose(last, size), last, size - 1, chips_after);
      sums_.push_back(own);
    }
    for (std::size_t last = size - 1; sums_.size() > kept; ++last, sums_.pop_back()) {
      rates_[last] += sum;
      sum += sums_.back();
    }
    return sum;
  }

  std::span<const double> stacks_;
  std::vector<std::size_t> choices_;
  std::vector<double> chips_before_, sets_, smaller_sets_, values_;
  std::vector<double> rates_;  // each player's chance of the present place, for each chip held
  std::vector<double> sums_;   // a stack of partial sums, for the calls in progress
};

bool in_range(double amount) {
  return amount == 0 || (amount >= kLeastAmount && amount <= kMostAmount);
}

std::size_t with_chips(std::span<const double> row) {
  return row.size() - static_cast<std::size_t>(std::ranges::count(row, 0.0));
}

}  // namespace

bool is_sound(Stacks stacks, std::span<const double> payouts) {
  if (stacks.players == 0 || payouts.empty()) return false;
  for (std::size_t row = 0; row < stacks.rows(); ++row) {
    if (with_chips(stacks.row(row)) == 0) return false;
  }
  return std::ranges::all_of(stacks.chips, in_range) && std::ranges::all_of(payouts, in_range);
}

std::size_t count_sets(Stacks stacks, std::span<const double> payouts) {
  std::size_t players = 0;
  for (std::size_t row = 0; row < stacks.rows(); ++row)
    players = std::max(players, with_chips(stacks.row(row)));
  const std::size_t places = prizes_for(players, payouts).size();
  std::size_t total = 0, sets = 1;
  for (std::size_t size = 0; size < places; ++size) {
    total += sets;
    if (total > kMostSets) return kMostSets + 1;
    sets = sets * (players - size) / (size + 1);
  }
  return total;
}

void icm(Stacks stacks, std::span<const double> payouts, std::span<double> values, const Job& job) {
  constexpr std::size_t kTaskSets = 50'000;
  const std::size_t task_rows = kTaskSets / (count_sets(stacks, payouts) + stacks.players) + 1;
  run_rows(job, stacks.rows(), task_rows, [&](std::size_t first, std::size_t end) {
    ChipCounts chip_counts;
    Placings placings;
    for (std::size_t row = first; row < end; ++row) {
      chip_counts.read(stacks.row(row), payouts);
      const auto by_player = placings.values(chip_counts);
      const auto by_seat = values.subspan(row * stacks.players, stacks.players);
      std::ranges::fill(by_seat, chip_counts.busted_value());
      for (ChipCounts::Tier tier : chip_counts.tiers())
        chip_counts.write(tier, tier.mean(by_player), by_seat);
    }
    return end;
  });
}

}  // namespace pokereval::tournament
