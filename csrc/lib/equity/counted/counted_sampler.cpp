#include "equity/counted/counted_sampler.hpp"

#include <algorithm>

#include "equity/sampling/stopping.hpp"

namespace pokereval::equity {

CountedSampler::CountedSampler(const CountedSpot& spot) : spot_(spot) {
  for (Card card = 0; card <= kJoker; ++card) {
    for (int number = 0; number < spot.unseen[card]; ++number)
      stub_.push_back({card, static_cast<std::uint8_t>(number)});
  }
  for (int seat = 0; seat < spot.seats(); ++seat) {
    std::vector<double> running;
    double total = 0;
    for (const Combo& combo : spot.holders[seat].range)
      running.push_back(total += combo.weight * ways_to_take(spot.unseen, combo.cards));
    if (!running.empty()) ranges_.push_back({seat, std::move(running)});
  }
  if (ranges_.size() < 2) return;

  constexpr int kEnoughFits = 50, kMostTries = 500'000;
  Random random(0, 0);
  CountedDeal deal;
  CardCounts left;
  int tries = 0;
  for (int fits = 0; fits < kEnoughFits; fits += try_ranges(random, deal, left) ? 1 : 0) {
    if (++tries > kMostTries) throw Refusal(kSeldomFit);
  }
  fit_rate_ = static_cast<double>(kEnoughFits) / tries;
}

double CountedSampler::seconds() const {
  int missing = 0;
  for (const CountedSpot::Holder& holder : spot_.holders) missing += holder.missing;
  return spot_.seats() * spot_.rank_seconds() + 5e-9 * missing +
         5e-8 * static_cast<double>(ranges_.size()) / fit_rate_;
}

// Each player takes copies as if alone, and the try fails if two take the same one. Redrawing only
// the player who clashes would be biased.
bool CountedSampler::try_ranges(Random& random, CountedDeal& deal, CardCounts& left) const {
  left = spot_.unseen;
  for (const auto& [seat, running] : ranges_) {
    const auto found =
        std::upper_bound(running.begin(), running.end() - 1, random.fraction() * running.back());
    const std::array<Card, 2> cards = spot_.holders[seat].range[found - running.begin()].cards;
    for (int place = 0; place < 2; ++place) {
      const Card card = deal[seat][place] = cards[place];
      const int if_alone = spot_.unseen[card] - (place == 1 && card == cards[0] ? 1 : 0);
      if (left[card] < if_alone && static_cast<int>(random.below(if_alone)) >= left[card])
        return false;
      --left[card];
    }
  }
  return true;
}

Totals CountedSampler::run_task(Random random, std::uint64_t samples) const {
  CountedTally tally(spot_);
  CountedDeal deal = spot_.known_cards;
  CardCounts left = spot_.unseen;
  SeatStrengths strengths;
  std::vector<Copy> stub = stub_;
  const auto size = static_cast<std::uint32_t>(stub.size());
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    for (bool fits = ranges_.empty(); !fits;) fits = try_ranges(random, deal, left);
    std::uint32_t next = 0;
    for (int index = 0; index <= spot_.seats(); ++index) {
      const auto& [known, missing, range] = spot_.holders[index];
      for (int place = known; range.empty() && place < known + missing; ++next) {
        std::swap(stub[next], stub[next + random.below(size - next)]);
        if (stub[next].number < left[stub[next].card]) deal[index][place++] = stub[next].card;
      }
    }
    for (int seat = 0; seat < spot_.seats(); ++seat) spot_.rank(deal, seat, strengths);
    tally.add(deal, strengths, 1);
  }
  Totals totals = tally.finish();
  totals.samples = samples;
  return totals;
}

Totals CountedSampler::run(std::uint64_t seed, std::uint64_t most_samples, double error,
                           const Job& job) const {
  // Ctrl-C is answered between tasks. Each is one stream, so their size decides what a seed gives.
  constexpr double kTaskSeconds = 0.01;
  const auto in_a_task = static_cast<std::uint64_t>(std::max(kTaskSeconds / seconds(), 1.0));
  return sample_until(
      CountedTally(spot_).finish(), {seed, most_samples, error, in_a_task}, spot_.seats(), job,
      [this](Random random, std::uint64_t samples) { return run_task(random, samples); });
}

}  // namespace pokereval::equity
