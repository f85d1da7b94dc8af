// Draws combos by their weights, each in constant time: Walker's alias method.
#pragma once

#include <cmath>

#include "equity/sampling/block.hpp"

namespace pokereval::equity {

class AliasTable {
 public:
  explicit AliasTable(const std::vector<Combo>& range) {
    double total = 0;
    for (const Combo& combo : range) total += combo.weight;
    std::vector<double> level;
    std::vector<std::uint32_t> under, over;
    for (std::uint32_t i = 0; i < range.size(); ++i) {
      level.push_back(range[i].weight * static_cast<double>(range.size()) / total);
      (level[i] < 1 ? under : over).push_back(i);
      const auto cards = static_cast<std::uint16_t>(range[i].cards[0] | range[i].cards[1] << 8);
      slots_.push_back({~std::uint32_t{0}, {cards, cards}});
    }
    while (!under.empty() && !over.empty()) {
      const std::uint32_t small = under.back(), large = over.back();
      under.pop_back();
      weighted_ = true;
      slots_[small].keep = static_cast<std::uint32_t>(std::ldexp(level[small], 32));
      slots_[small].picks[1] = slots_[large].picks[0];
      level[large] -= 1 - level[small];
      if (level[large] < 1) {
        over.pop_back();
        under.push_back(large);
      }
    }
  }

  // Fills `out`, whose size is a multiple of kLanes, with combos: a card in each byte.
  void draw(Random& random, std::span<std::uint16_t> out) const {
    fill_below(random, static_cast<std::uint16_t>(slots_.size()), out);
    if (!weighted_) {
      POKEREVAL_UNROLL
      for (std::size_t i = 0; i < out.size(); ++i) out[i] = slots_[out[i]].picks[0];
      return;
    }
    Column<std::uint32_t> coins;
    fill_at_random(random, std::span(coins).first(out.size()));
    for (std::size_t i = 0; i < out.size(); ++i) {
      const Slot& slot = slots_[out[i]];
      out[i] = slot.picks[coins[i] >= slot.keep ? 1 : 0];
    }
  }

 private:
  struct Slot {
    std::uint32_t keep;  // the chance of the first pick, out of 2^32
    std::array<std::uint16_t, 2> picks;
  };
  std::vector<Slot> slots_;
  bool weighted_ = false;
};

}  // namespace pokereval::equity
