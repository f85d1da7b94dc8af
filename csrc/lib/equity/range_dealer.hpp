// Draws a combo for each player who has a range, so that no two clash.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>
#include <stdexcept>

#include "equity/deal_graph.hpp"

namespace pokereval::equity {

// Draws a combo by its weight in constant time: Walker's alias method.
class AliasTable {
 public:
  struct Pick {
    CardSet set;
    std::array<Card, 2> cards;
  };

  explicit AliasTable(const std::vector<Combo>& range) : slots_(range.size()) {
    double total = 0;
    for (const Combo& combo : range) total += combo.weight;
    std::vector<double> level;
    std::vector<std::uint32_t> under, over;
    for (std::uint32_t i = 0; i < range.size(); ++i) {
      level.push_back(range[i].weight * static_cast<double>(range.size()) / total);
      (level[i] < 1 ? under : over).push_back(i);
      slots_[i] = {~std::uint32_t{0},
                   {Pick{range[i].set, range[i].cards}, Pick{range[i].set, range[i].cards}}};
    }
    while (!under.empty() && !over.empty()) {
      const std::uint32_t small = under.back(), large = over.back();
      under.pop_back();
      slots_[small].keep = static_cast<std::uint32_t>(std::ldexp(level[small], 32));
      slots_[small].picks[1] = slots_[large].picks[0];
      level[large] -= 1 - level[small];
      if (level[large] < 1) {
        over.pop_back();
        under.push_back(large);
      }
    }
  }

  // The top 11 bits or so choose the slot, and the next 32 toss its coin.
  const Pick& draw(Random& random) const {
    const std::uint64_t scaled = (random.next() >> 11) * size_;
    const Slot& slot = slots_[scaled >> 53];
    return slot.picks[static_cast<std::uint32_t>(scaled >> 21) >= slot.keep];
  }

 private:
  struct Slot {
    std::uint32_t keep;
    std::array<Pick, 2> picks;
  };
  std::vector<Slot> slots_;
  std::uint64_t size_ = slots_.size();
};

// Samples are dealt, ranked and counted a block at a time, in short loops.
inline constexpr std::uint64_t kBlock = 256;

struct Block {
  std::array<Deal, kBlock> deals;
  std::array<CardSet, kBlock> taken;
  std::array<double, kBlock> weights;
};

class RangeDealer {
 public:
  explicit RangeDealer(const Spot& spot) {
    for (std::size_t seat = 0; seat < spot.players.size(); ++seat) {
      const std::vector<Combo>& range = spot.players[seat].range;
      if (!range.empty()) seats_.push_back({2 * seat, &range, AliasTable(range)});
    }
    // When dealing in turn, the narrowest going first keeps the weights most even.
    std::stable_sort(seats_.begin(), seats_.end(), [](const Seat& one, const Seat& other) {
      return one.range->size() < other.range->size();
    });

    constexpr int kTrials = 8;
    Random random(0, 0);
    Block block;
    std::size_t fits = 0;
    for (int trial = 0; trial < kTrials && seats_.size() > 1; ++trial) {
      fits += try_together(random, block, 0, kBlock);
    }
    fit_rate_ = seats_.size() > 1 ? static_cast<double>(fits) / (kTrials * kBlock) : 1;
    if (fit_rate_ < 0.01) choose_for_crowded_ranges();
  }

  // Deals the ranges for up to `wanted` samples, and returns how many have any weight.
  std::size_t deal(Random& random, Block& block, std::size_t wanted) const {
    std::size_t count = 0;
    if (graph_) {
      for (; count < wanted; ++count) deal_from_graph(random, block, count);
      return count;
    }
    if (in_turn_) {
      for (std::size_t i = 0; i < wanted; ++i)
        count += static_cast<std::size_t>(deal_in_turn(random, block, count));
      return count;
    }
    // Redrawing only the player who clashes would be biased, so all draw again.
    while (count < wanted) count = try_together(random, block, count, wanted - count);
    return count;
  }

  double seconds() const {
    double combos = 0;
    for (const Seat& seat : seats_) combos += static_cast<double>(seat.range->size());
    if (graph_) return 1e-7 * static_cast<double>(seats_.size());
    return in_turn_ ? 4e-9 * combos : 6e-9 * static_cast<double>(seats_.size()) / fit_rate_;
  }

 private:
  struct Seat {
    std::size_t place;
    const std::vector<Combo>* range;
    AliasTable table;
  };

  void choose_for_crowded_ranges() {
    DealGraph::Ranges ranges;
    double least_weight = 1;
    for (const Seat& seat : seats_) {
      ranges.push_back(seat.range);
      least_weight =
          std::min(least_weight, std::ranges::min(*seat.range, {}, &Combo::weight).weight);
    }
    if (graph_.emplace(ranges).usable()) return;
    graph_.reset();
    // Going in turn would all but miss a light combo that frees a heavy one for a later player, and
    // the standard error would not show it.
    in_turn_ = least_weight >= 0.2;
    if (!in_turn_ && fit_rate_ < 0.002) {
      throw std::domain_error(
          "these ranges clash too often to be sampled with such uneven weights: keep each range's "
          "weights within a factor of five, or use fewer players");
    }
  }

  void deal_from_graph(Random& random, Block& block, std::size_t index) const {
    std::array<const Combo*, kMaxPlayers> combos{};
    graph_->draw(random, combos);  // NOLINT(bugprone-unchecked-optional-access): the caller checks
    block.taken[index] = 0;
    for (std::size_t i = 0; i < seats_.size(); ++i) {
      block.taken[index] |= combos[i]->set;
      std::ranges::copy(combos[i]->cards, &block.deals[index][seats_[i].place]);
    }
  }

  // Keeps the tries that fit, with no branch to mispredict. Returns the block's new size.
  std::size_t try_together(Random& shared, Block& block, std::size_t count,
                           std::size_t tries) const {
    Random random = shared;  // stores of cards could alias the original
    for (const std::span<const Seat> seats = seats_; tries > 0; --tries) {
      CardSet taken = 0, clashes = 0;
      for (const Seat& seat : seats) {
        const AliasTable::Pick& combo = seat.table.draw(random);
        clashes |= taken & combo.set;
        taken |= combo.set;
        std::memcpy(&block.deals[count][seat.place], combo.cards.data(), 2);
      }
      block.taken[count] = taken;
      count += static_cast<std::size_t>(clashes == 0);
    }
    shared = random;
    return count;
  }

  // For crowded ranges with too large a graph. Each player draws from the combos that are left, and
  // the deal is weighted by how much was left, which undoes the bias of going in turn.
  bool deal_in_turn(Random& random, Block& block, std::size_t index) const {
    CardSet used = 0;
    double weight = 1;
    std::array<double, kPairs> running;
    for (const Seat& seat : seats_) {
      double left = 0;
      auto end = running.begin();
      for (const Combo& combo : *seat.range) {
        *end++ = left += combo.weight * static_cast<int>((combo.set & used) == 0);
      }
      const double point = left * random.fraction();
      if (point >= left) return false;
      const Combo& combo =
          (*seat.range)[std::upper_bound(running.begin(), end, point) - running.begin()];
      used |= combo.set;
      std::ranges::copy(combo.cards, &block.deals[index][seat.place]);
      weight *= left;
    }
    block.taken[index] = used;
    block.weights[index] = weight;
    return weight > 0;
  }

  std::vector<Seat> seats_;
  double fit_rate_ = 1;
  std::optional<DealGraph> graph_;
  bool in_turn_ = false;
};

}  // namespace pokereval::equity
