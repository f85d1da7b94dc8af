#include <algorithm>
#include <cmath>

#include "equity/methods.hpp"
#include "equity/scorer.hpp"
#include "pokereval/random.hpp"

namespace pokereval::equity {
namespace {

// Each task is one stream of the generator, so changing this changes what a seed gives.
constexpr std::uint64_t kTaskSamples = 1 << 15;

// Draws a combo by its weight in constant time: Walker's alias method.
class AliasTable {
 public:
  explicit AliasTable(const std::vector<Combo>& range) : slots_(range.size()) {
    double total = 0;
    for (const Combo& combo : range) total += combo.weight;
    std::vector<double> level;
    std::vector<std::uint32_t> under, over;
    for (std::uint32_t i = 0; i < range.size(); ++i) {
      level.push_back(range[i].weight * static_cast<double>(range.size()) / total);
      (level[i] < 1 ? under : over).push_back(i);
      slots_[i] = {~std::uint32_t{0}, {range[i].cards, range[i].cards}};
    }
    while (!under.empty() && !over.empty()) {
      const std::uint32_t small = under.back(), large = over.back();
      under.pop_back();
      slots_[small].keep = static_cast<std::uint32_t>(std::ldexp(level[small], 32));
      slots_[small].cards[1] = range[large].cards;
      if ((level[large] -= 1 - level[small]) < 1) {
        over.pop_back();
        under.push_back(large);
      }
    }
  }

  // The top 11 bits or so choose the slot, and the next 32 toss its coin.
  std::array<Card, 2> draw(Random& random) const {
    const std::uint64_t scaled = (random.next() >> 11) * slots_.size();
    const Slot& slot = slots_[scaled >> 53];
    return slot.cards[static_cast<std::uint32_t>(scaled >> 21) >= slot.keep];
  }

 private:
  struct Slot {
    std::uint32_t keep;
    std::array<std::array<Card, 2>, 2> cards;
  };
  std::vector<Slot> slots_;
};

class RangeDealer {
 public:
  explicit RangeDealer(const Spot& spot) {
    for (std::size_t seat = 0; seat < spot.players.size(); ++seat) {
      const std::vector<Combo>& range = spot.players[seat].range;
      if (!range.empty()) seats_.push_back({2 * seat, &range, AliasTable(range)});
    }
    constexpr int kTrials = 2000;
    Random random(0, 0);
    Deal deal{};
    int fits = 0;
    for (int trial = 0; trial < kTrials && seats_.size() > 1; ++trial) {
      CardSet used = 0;
      fits += static_cast<int>(try_together(random, deal, used));
    }
    fit_rate_ = seats_.size() > 1 ? static_cast<double>(fits) / kTrials : 1;
  }

  // Deals the ranges, and returns the deal's weight.
  double deal(Random& random, Deal& deal, CardSet& used) const {
    if (in_turn()) return deal_in_turn(random, deal, used);
    // Redrawing only the player who clashes would be biased, so all draw again.
    while (!try_together(random, deal, used)) {
    }
    return 1;
  }

  double seconds() const {
    double combos = 0;
    for (const Seat& seat : seats_) combos += static_cast<double>(seat.range->size());
    return in_turn() ? 4e-9 * combos : 6e-9 * static_cast<double>(seats_.size()) / fit_rate_;
  }

 private:
  struct Seat {
    std::size_t place;
    const std::vector<Combo>* range;
    AliasTable table;
  };

  bool in_turn() const { return fit_rate_ < 0.01; }

  bool try_together(Random& random, Deal& deal, CardSet& used) const {
    CardSet taken = 0;
    for (const Seat& seat : seats_) {
      const std::array<Card, 2> cards = seat.table.draw(random);
      const CardSet set = bit(cards[0]) | bit(cards[1]);
      if ((taken & set) != 0) return false;
      taken |= set;
      std::ranges::copy(cards, &deal[seat.place]);
    }
    used |= taken;
    return true;
  }

  // For ranges that nearly always clash. Each player draws from the combos that are left, and the
  // deal is weighted by how much was left, which undoes the bias of going in turn.
  double deal_in_turn(Random& random, Deal& deal, CardSet& used) const {
    double weight = 1;
    std::array<double, kPairs> running;
    for (const Seat& seat : seats_) {
      double left = 0;
      auto end = running.begin();
      for (const Combo& combo : *seat.range) {
        *end++ = left += combo.weight * static_cast<int>((combo.set & used) == 0);
      }
      const double point = left * std::ldexp(static_cast<double>(random.next() >> 12), -52);
      if (point >= left) return 0;
      const Combo& combo =
          (*seat.range)[std::upper_bound(running.begin(), end, point) - running.begin()];
      used |= combo.set;
      std::ranges::copy(combo.cards, &deal[seat.place]);
      weight *= left;
    }
    return weight;
  }

  std::vector<Seat> seats_;
  double fit_rate_ = 1;
};

class Sampler {
 public:
  explicit Sampler(const Spot& spot) : spot_(spot), scorer_(spot), ranges_(spot) {
    const auto add_last = [&](int end, int count) {
      for (int place = end - count; place < end; ++place) open_places_.push_back(place);
    };
    for (int seat = 0; seat < spot.seats(); ++seat) {
      add_last((seat + 1) * spot.hole_size, spot.missing(spot.players[seat]));
    }
    add_last(spot.board_start() + spot.board_size, spot.board_to_come());
  }

  Totals run(Random random, std::uint64_t samples) const {
    Totals totals = empty_totals(spot_);
    Tally tally(spot_.seats());
    const std::size_t with_combos = spot_.hole_size == 2 ? spot_.players.size() : 0;
    // Dealing a few ahead of scoring lets the table lookups of different deals overlap.
    constexpr std::uint64_t kAhead = 32;
    std::array<Deal, kAhead> deals;
    std::array<double, kAhead> weights{};
    deals.fill(spot_.known_cards);
    for (std::uint64_t done = 0; done < samples; done += kAhead) {
      const std::uint64_t count = std::min(kAhead, samples - done);
      for (std::uint64_t i = 0; i < count; ++i) {
        CardSet used = ~spot_.unseen;
        weights[i] = ranges_.deal(random, deals[i], used);
        deal_the_rest(random, deals[i], used);
      }
      for (std::uint64_t i = 0; i < count; ++i) {
        if (weights[i] == 0) continue;
        const Winners winners = scorer_.winners(deals[i]);
        tally.add(winners, weights[i]);
        for (std::size_t seat = 0; seat < with_combos; ++seat) {
          auto& sums =
              totals
                  .by_combo[seat * kPairs + pair_index(deals[i][2 * seat], deals[i][2 * seat + 1])];
          sums.share += weights[i] * winners.share(static_cast<int>(seat));
          sums.weight += weights[i];
        }
      }
    }
    totals.add(tally.drain());
    totals.samples = samples;
    return totals;
  }

 private:
  // Takes six random bits at a time as a card, and passes over those that are used or do not
  // exist. That is exactly uniform, and needs no branch for each card.
  void deal_the_rest(Random& random, Deal& deal, CardSet used) const {
    std::array<Card, 64 + 10> drawn;
    for (std::size_t count = 0; count < open_places_.size();) {
      std::uint64_t bits = random.next();
      for (int i = 0; i < 10; ++i, bits >>= 6) {
        drawn[count] = bits & 63;
        count += ~used >> (bits & 63) & 1;
        used |= bit(bits & 63);
      }
    }
    const Card* next = drawn.data();
    for (int place : open_places_) deal[place] = *next++;
  }

  const Spot& spot_;
  Scorer scorer_;
  RangeDealer ranges_;
  std::vector<int> open_places_;
};

}  // namespace

double sample_seconds(const Spot& spot) {
  return RangeDealer(spot).seconds() + Scorer::seconds(spot) +
         4e-9 * (spot.board_start() + spot.board_size);
}

Totals sample(const Spot& spot, std::uint64_t seed, std::uint64_t most_samples, double error,
              const Job& job) {
  const Sampler sampler(spot);
  const std::size_t most_tasks = (most_samples + kTaskSamples - 1) / kTaskSamples;
  Totals totals = empty_totals(spot);
  std::size_t done = 0, planned = error > 0 ? 1 : most_tasks;
  while (done < planned) {
    // While the plan may still grow, progress must not look complete.
    add_tasks(totals, job, done, planned, planned + (error > 0 ? 1 : 0), [&](std::size_t task) {
      return sampler.run(Random(seed, task),
                         std::min(kTaskSamples, most_samples - task * kTaskSamples));
    });
    done = planned;
    double worst = 0;
    for (int seat = 0; seat < spot.seats(); ++seat)
      worst = std::max(worst, totals.standard_error(seat));
    if (error > 0 && worst > error) {
      const double needed =
          static_cast<double>(done) * std::min((worst / error) * (worst / error), 1000.0);
      planned = static_cast<std::size_t>(std::min(needed + 1, static_cast<double>(most_tasks)));
    }
  }
  if (error > 0 && job.report) job.report(done + 1, done + 1);
  return totals;
}

}  // namespace pokereval::equity
