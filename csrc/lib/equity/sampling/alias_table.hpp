// Draws combos by their weights, each in constant time: Walker's alias method.
#pragma once

#include <cmath>

#include "equity/sampling/block.hpp"

namespace pokereval::equity {

// What a draw of one index gives.
struct Alias {
  std::uint32_t keep;  // the chance of that index, out of 2^32
  std::uint32_t other;
};

// Empty if the weights are even, so that any index is kept.
inline std::vector<Alias> make_aliases(std::span<const double> weights) {
  double total = 0;
  for (double weight : weights) total += weight;
  std::vector<Alias> aliases;
  std::vector<double> level;
  std::vector<std::uint32_t> under, over;
  for (std::uint32_t i = 0; i < weights.size(); ++i) {
    level.push_back(weights[i] * static_cast<double>(weights.size()) / total);
    (level[i] < 1 ? under : over).push_back(i);
    aliases.push_back({~std::uint32_t{0}, i});
  }
  if (under.empty() || over.empty()) return {};
  while (!under.empty() && !over.empty()) {
    const std::uint32_t small = under.back(), large = over.back();
    under.pop_back();
    aliases[small] = {static_cast<std::uint32_t>(std::ldexp(level[small], 32)), large};
    level[large] -= 1 - level[small];
    if (level[large] < 1) {
      over.pop_back();
      under.push_back(large);
    }
  }
  return aliases;
}

class AliasTable {
 public:
  explicit AliasTable(const std::vector<Combo>& range) {
    std::vector<double> weights(range.size());
    std::ranges::transform(range, weights.begin(), &Combo::weight);
    const std::vector<Alias> aliases = make_aliases(weights);
    weighted_ = !aliases.empty();
    const auto cards = [&](std::uint32_t i) {
      return static_cast<std::uint16_t>(range[i].cards[0] | range[i].cards[1] << 8);
    };
    slots_.reserve(range.size());
    for (std::uint32_t i = 0; i < range.size(); ++i) {
      const Alias alias = weighted_ ? aliases[i] : Alias{0, i};
      slots_.push_back({alias.keep, {cards(i), cards(alias.other)}});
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
