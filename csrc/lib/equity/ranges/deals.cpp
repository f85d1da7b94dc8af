#include "equity/ranges/deals.hpp"

#include <algorithm>
#include <unordered_set>

#include "equity/dealers/dealer.hpp"

namespace pokereval::equity {
namespace {

using Ranges = std::span<const LiveRange* const>;

// For ranges of two cards.
struct Search {
  std::vector<const LiveRange*> ranges;
  std::unordered_set<CardSet> dead_ends;

  bool gave_up() const { return dead_ends.size() > 20'000; }

  bool finds_a_deal(std::size_t next, CardSet used) {
    if (next == ranges.size()) return true;
    if (gave_up() || dead_ends.contains(used)) return false;
    if (enough_cards(next, used)) {
      for (CardSet hand : ranges[next]->hands()) {
        if ((hand & used) == 0 && finds_a_deal(next + 1, used | hand)) return true;
      }
    }
    dead_ends.insert(used);
    return false;
  }

  // The next few players must have two cards each to choose from, for every few.
  bool enough_cards(std::size_t next, CardSet used) const {
    CardSet open = 0;
    for (std::size_t last = next; last < ranges.size(); ++last) {
      for (CardSet hand : ranges[last]->hands()) open |= (hand & used) == 0 ? hand : 0;
      if (std::popcount(open) < 2 * static_cast<int>(last - next + 1)) return false;
    }
    return true;
  }
};

// Omaha ranges are too long to search, but a few draws settle nearly every spot.
bool draws_a_deal(Ranges ranges) {
  constexpr int kAttempts = 20, kDraws = 500;
  Random random(0, 0);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    CardSet used = 0;
    std::size_t dealt = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
      const CardSet hand = ranges[dealt]->draw(random);
      if ((hand & used) != 0) continue;
      used |= hand;
      if (++dealt == ranges.size()) return true;
    }
  }
  return false;
}

// No more hands than a hold'em range can have, which stand for all of the range's.
std::vector<CardSet> some_hands(const LiveRange& range, Random& random) {
  const std::span<const CardSet> all = range.hands();
  if (range.size() <= kCombos) return {all.begin(), all.end()};
  std::vector<CardSet> some(kCombos);
  for (CardSet& hand : some)
    hand = range.is_weighted() ? all[random.below(static_cast<std::uint32_t>(all.size()))]
                               : range.draw(random);
  return some;
}

// Knuth's estimate of a tree's size: the mean product of the choices along random paths.
RangeDeals estimate(Ranges ranges) {
  const int paths = ranges.size() == 2 ? 8 : 100;
  Random random(0, 0);
  std::vector<std::vector<CardSet>> hands;
  for (const LiveRange* range : ranges) hands.push_back(some_hands(*range, random));
  std::vector<CardSet> open;
  RangeDeals total{};
  for (int path = 0; path < paths; ++path) {
    CardSet used = 0;
    double ways = 1;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      open.clear();
      for (CardSet hand : hands[i]) {
        if ((hand & used) == 0) open.push_back(hand);
      }
      total.tries += ways * ranges[i]->size();
      ways *= ranges[i]->size() * static_cast<double>(open.size()) /
              static_cast<double>(hands[i].size());
      if (open.empty()) break;
      used |= open[random.below(static_cast<std::uint32_t>(open.size()))];
    }
    total.deals += ways;
  }
  return {std::max(total.deals / paths, 1.0), total.tries / paths};
}

// Adds the deals that follow `used`, and stops early once it has made `most_tries`.
void count(Ranges ranges, CardSet used, double most_tries, RangeDeals& found) {
  found.tries += ranges[0]->size();
  const auto fits = [used](CardSet hand) { return (hand & used) == 0; };
  if (ranges.size() == 1) {
    found.deals += static_cast<double>(std::ranges::count_if(ranges[0]->hands(), fits));
    return;
  }
  for (CardSet hand : ranges[0]->hands()) {
    if (fits(hand) && found.tries < most_tries)
      count(ranges.subspan(1), used | hand, most_tries, found);
  }
}

}  // namespace

bool has_no_deal(const Spot& spot, const Job& job) {
  if (spot.blocked >= 0) return true;
  if (spot.range_seats.size() < 2 || spot.copies) return false;
  if (spot.has_omaha_ranges()) {
    // Ranges never hold a joker, and the spot has counted those as cards to deal.
    const auto needed = spot.game.hole_size() * std::ssize(spot.range_seats);
    if (std::popcount(spot.unseen & kNaturals) < needed) return true;
    return !draws_a_deal(spot.ranges()) && proves_a_shortage(spot, job);
  }
  Search search{spot.ranges(), {}};
  if (search.finds_a_deal(0, 0)) return false;
  return !search.gave_up() || contested_cards_run_out(spot);
}

Refusal no_weight(const Spot& spot) {
  constexpr double kSafeToMultiply = 1e-28;  // once for each player, and still above kLeastWeight
  return Refusal(spot.lightest_weight() > kSafeToMultiply
                     ? kNoDeal
                     : "these ranges have no deal, or only with weights too small to multiply: "
                       "raise the smallest");
}

RangeDeals count_range_deals(const Spot& spot) {
  const std::vector<const LiveRange*> ranges = spot.ranges();
  double product = 1;
  for (const LiveRange* range : ranges) product *= range->size();
  if (ranges.size() < 2 || spot.copies) return {product, product};
  const RangeDeals guess = estimate(ranges);
  if (guess.deals > 0.01 * product) return guess;

  // Random paths can miss nearly all the deals of crowded ranges, so a small guess is checked.
  const bool is_omaha = spot.has_omaha_ranges();
  const double most_tries = is_omaha ? 5e8 : 1e8, too_many_tries = 1e9;
  RangeDeals found{0, most_tries};
  if (guess.tries <= too_many_tries && ranges.back()->is_listed())
    count(ranges, 0, most_tries, found = {});
  if (found.tries < most_tries) return found;
  // Most of an Omaha range was not looked at, so only the product is safe.
  return {is_omaha ? product : std::max(guess.deals, found.deals),
          std::max(guess.tries, too_many_tries)};
}

}  // namespace pokereval::equity
