// Looks for a price for each card, such that the cheapest hands of the ranges together cost more
// than the whole deck: for three ranges of AA, 1 for each ace. Then there can be no deal.
#include <limits>
#include <optional>

#include "equity/ranges/deals.hpp"

namespace pokereval::equity {
namespace {

// Whole numbers, so that the proof owes nothing to rounding.
using Prices = std::array<std::int64_t, kNaturalCards>;
using Samples = std::vector<std::vector<CardSet>>;  // some hands of each range

std::int64_t cost_of(CardSet cards, const Prices& prices) {
  std::int64_t cost = 0;
  for (; cards != 0; cards &= cards - 1) cost += prices[std::countr_zero(cards)];
  return cost;
}

// The cheapest of the hands that it has been shown.
struct Cheapest {
  const Prices& prices;
  CardSet hand = 0;
  std::int64_t cost = std::numeric_limits<std::int64_t>::max();

  void operator()(CardSet shown) {
    if (const std::int64_t asked = cost_of(shown, prices); asked < cost) cost = asked, hand = shown;
  }
};

// Each range takes its cheapest hand, and those cards go up. Cards that are short outrun the rest.
// Returns the prices at which these hands overspend most, if they ever do.
std::optional<Prices> bid_up(const Samples& samples, CardSet deck) {
  constexpr int kRounds = 400;
  constexpr std::int64_t kTopPrice = std::int64_t{1} << 40;
  Prices prices;
  prices.fill(kTopPrice);
  std::optional<Prices> best;
  double most = 1;
  for (int round = 0; round < kRounds; ++round) {
    Prices next = prices;
    std::int64_t spent = 0;
    for (const std::vector<CardSet>& hands : samples) {
      const Cheapest cheapest = std::ranges::for_each(hands, Cheapest{prices}).fun;
      spent += cheapest.cost;
      for (Card card : cards_in(cheapest.hand)) next[card] += next[card] / (8 + round / 8);
    }
    const double ratio = static_cast<double>(spent) / static_cast<double>(cost_of(deck, prices));
    if (ratio > most) most = ratio, best = prices;
    const int halvings = std::ranges::max(next) > kTopPrice ? 2 : 0;
    for (int card = 0; card < kNaturalCards; ++card) prices[card] = next[card] >> halvings;
  }
  return best;
}

}  // namespace

bool proves_a_shortage(const Spot& spot, const Job& job) {
  constexpr int kSampled = 1000, kAttempts = 12;
  const std::vector<const LiveRange*> ranges = spot.ranges();
  const CardSet deck = spot.unseen & kNaturals;
  Random random(0, 0);
  Samples samples(ranges.size());
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    for (int drawn = 0; drawn < kSampled; ++drawn) samples[i].push_back(ranges[i]->draw(random));
  }
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const std::optional<Prices> prices = bid_up(samples, deck);
    if (!prices) return false;
    // Only every hand can prove it. One that is cheaper than the sample's joins it for next time.
    std::int64_t spent = 0;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      if (job.report) job.report(0, 1);
      Cheapest cheapest{*prices};
      ranges[i]->each_hand(std::ref(cheapest));
      samples[i].push_back(cheapest.hand);
      spent += cheapest.cost;
    }
    if (spent > cost_of(deck, *prices)) return true;
  }
  return false;
}

}  // namespace pokereval::equity
