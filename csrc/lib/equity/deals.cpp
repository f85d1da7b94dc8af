// Whether there are any deals, and how many.
#include <algorithm>
#include <unordered_set>

#include "equity/methods.hpp"
#include "pokereval/random.hpp"

namespace pokereval::equity {
namespace {

using Ranges = std::vector<const std::vector<Combo>*>;

Ranges narrowest_first(const Spot& spot) {
  Ranges ranges;
  for (const Player& player : spot.players) {
    if (!player.range.empty()) ranges.push_back(&player.range);
  }
  std::stable_sort(ranges.begin(), ranges.end(),
                   [](auto* one, auto* other) { return one->size() < other->size(); });
  return ranges;
}

struct Search {
  Ranges ranges;
  std::unordered_set<CardSet> dead_ends;

  bool finds_a_deal(std::size_t next, CardSet used) {
    constexpr std::size_t kMostDeadEnds = 100'000;
    if (next == ranges.size()) return true;
    if (dead_ends.size() > kMostDeadEnds || dead_ends.contains(used)) return false;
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

}  // namespace

bool has_a_deal(const Spot& spot) { return Search{narrowest_first(spot), {}}.finds_a_deal(0, 0); }

// Knuth's estimate of a tree's size: the mean product of the choices along random paths.
double count_range_deals(const Spot& spot) {
  const Ranges ranges = narrowest_first(spot);
  const int paths = ranges.size() < 2 ? 1 : ranges.size() == 2 ? 8 : 100;
  Random random(0, 0);
  std::vector<CardSet> open;
  double total = 0;
  for (int path = 0; path < paths; ++path) {
    CardSet used = 0;
    double ways = 1;
    for (const auto* range : ranges) {
      open.clear();
      for (const Combo& combo : *range) {
        if ((combo.set & used) == 0) open.push_back(combo.set);
      }
      ways *= static_cast<double>(open.size());
      if (open.empty()) break;
      used |= open[random.below(static_cast<std::uint32_t>(open.size()))];
    }
    total += ways;
  }
  return std::max(total / paths, 1.0);
}

}  // namespace pokereval::equity
