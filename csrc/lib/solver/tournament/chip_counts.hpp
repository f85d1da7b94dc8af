// One row of stacks, put in the form that both methods of ICM work on.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace pokereval::tournament {

// The prizes that this many players can win, without the zeros at the end.
inline std::span<const double> prizes_for(std::size_t players, std::span<const double> payouts) {
  std::size_t paid = std::min(players, payouts.size());
  while (paid > 0 && payouts[paid - 1] == 0) --paid;
  return payouts.first(paid);
}

// The players with chips, shortest first, so that their order in the row changes no rounding.
class ChipCounts {
 public:
  void read(std::span<const double> row, std::span<const double> payouts) {
    seats_.clear(), stacks_.clear(), tiers_.clear();
    for (std::size_t seat = 0; seat < row.size(); ++seat) {
      if (row[seat] > 0) seats_.push_back(seat);
    }
    std::ranges::sort(seats_, {}, [&](std::size_t seat) { return row[seat]; });
    for (std::size_t seat : seats_) {
      if (stacks_.empty() || row[seat] != stacks_.back()) tiers_.push_back({stacks_.size(), 0});
      ++tiers_.back().size;
      stacks_.push_back(row[seat]);
    }
    prizes_ = prizes_for(stacks_.size(), payouts);

    double left_over = 0;
    for (std::size_t place = stacks_.size(); place < std::min(row.size(), payouts.size()); ++place)
      left_over += payouts[place];
    const std::size_t busted = row.size() - stacks_.size();
    busted_value_ = busted == 0 ? 0 : left_over / static_cast<double>(busted);
  }

  // Players with equal stacks, who must get equal values.
  struct Tier {
    std::size_t first, size;

    double mean(std::span<const double> by_player) const {
      const auto own = by_player.subspan(first, size);
      return std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(size);
    }
  };

  std::span<const double> stacks() const { return stacks_; }
  std::span<const double> prizes() const { return prizes_; }
  std::span<const Tier> tiers() const { return tiers_; }

  // Players without chips tie for the last places.
  double busted_value() const { return busted_value_; }

  // Gives each of a tier's players this figure, in an array that is in the order of the row.
  void write(Tier tier, double figure, std::span<double> by_seat) const {
    for (std::size_t i = 0; i < tier.size; ++i) by_seat[seats_[tier.first + i]] = figure;
  }

 private:
  std::vector<std::size_t> seats_;
  std::vector<double> stacks_;
  std::vector<Tier> tiers_;
  std::span<const double> prizes_;
  double busted_value_ = 0;
};

}  // namespace pokereval::tournament
