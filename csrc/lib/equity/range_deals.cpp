#include "equity/range_deals.hpp"

#include <algorithm>
#include <unordered_set>

#include "equity/sampling/crowded_sampler.hpp"
#include "pokereval/random.hpp"

namespace pokereval::equity {
namespace {

Ranges ranges_of(const Spot& spot) {
  Ranges ranges;
  for (int seat : spot.narrowest_first()) ranges.push_back(&spot.players[seat].range);
  return ranges;
}

struct Search {
  Ranges ranges;
  std::unordered_set<CardSet> dead_ends;

  bool gave_up() const { return dead_ends.size() > 20'000; }

  bool finds_a_deal(std::size_t next, CardSet used) {
    if (next == ranges.size()) return true;
    if (gave_up() || dead_ends.contains(used)) return false;
    if (enough_cards(next, used)) {
      for (const Combo& combo : *ranges[next]) {
        if ((combo.set & used) == 0 && finds_a_deal(next + 1, used | combo.set)) return true;
      }
    }
    dead_ends.insert(used);
    return false;
  }

  // The next few players must have two cards each to choose from, for every few.
  bool enough_cards(std::size_t next, CardSet used) const {
    CardSet open = 0;
    for (std::size_t last = next; last < ranges.size(); ++last) {
      for (const Combo& combo : *ranges[last]) open |= (combo.set & used) == 0 ? combo.set : 0;
      if (std::popcount(open) < 2 * static_cast<int>(last - next + 1)) return false;
    }
    return true;
  }
};

// Knuth's estimate of a tree's size: the mean product of the choices along random paths.
RangeDeals estimate(const Ranges& ranges) {
  const int paths = ranges.size() < 2 ? 1 : ranges.size() == 2 ? 8 : 100;
  Random random(0, 0);
  std::vector<CardSet> open;
  RangeDeals total{};
  for (int path = 0; path < paths; ++path) {
    CardSet used = 0;
    double ways = 1;
    for (const auto* range : ranges) {
      open.clear();
      for (const Combo& combo : *range) {
        if ((combo.set & used) == 0) open.push_back(combo.set);
      }
      total.tries += ways * static_cast<double>(range->size());
      ways *= static_cast<double>(open.size());
      if (open.empty()) break;
      used |= open[random.below(static_cast<std::uint32_t>(open.size()))];
    }
    total.deals += ways;
  }
  return {std::max(total.deals / paths, 1.0), total.tries / paths};
}

constexpr double kMostTries = 1e8;

// Adds the deals that follow `used`, and stops early once it has made kMostTries.
void count(std::span<const std::vector<Combo>* const> ranges, CardSet used, RangeDeals& found) {
  found.tries += static_cast<double>(ranges[0]->size());
  const auto fits = [used](const Combo& combo) { return (combo.set & used) == 0; };
  if (ranges.size() == 1) {
    found.deals += static_cast<double>(std::ranges::count_if(*ranges[0], fits));
    return;
  }
  for (const Combo& combo : *ranges[0]) {
    if (fits(combo) && found.tries < kMostTries) count(ranges.subspan(1), used | combo.set, found);
  }
}

}  // namespace

bool has_no_deal(const Spot& spot) {
  if (spot.is_blocked) return true;
  Search search{ranges_of(spot), {}};
  if (search.finds_a_deal(0, 0)) return false;
  if (!search.gave_up()) return true;
  // With even weights, a count of nothing cannot be the work of rounding.
  Spot even = spot;
  for (HoleCards& player : even.players) {
    for (Combo& combo : player.range) combo.weight = 1;
  }
  return CrowdedSampler(ranges_of(even)).counted_nothing();
}

RangeDeals count_range_deals(const Spot& spot) {
  const Ranges ranges = ranges_of(spot);
  if (ranges.empty()) return {1, 0};
  const RangeDeals guess = estimate(ranges);
  if (ranges.size() < 4 || guess.tries > 10 * kMostTries) return guess;
  // Random paths can miss nearly all the deals of crowded ranges, so a small guess is checked.
  RangeDeals found{};
  count(ranges, 0, found);
  if (found.tries < kMostTries) return found;
  return {std::max(guess.deals, found.deals), 10 * kMostTries};
}

}  // namespace pokereval::equity
