#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "equity/methods.hpp"
#include "equity/scorer.hpp"
#include "pokereval/batch.hpp"
#include "pokereval/random.hpp"

namespace pokereval::equity {
namespace {

// Each task is one stream of the generator, so changing this changes what a seed gives.
constexpr std::uint64_t kTaskSamples = 1 << 15;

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
constexpr std::uint64_t kBlock = 256;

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
  }

  // Deals the ranges for up to `wanted` samples, and returns how many have any weight.
  std::size_t deal(Random& random, Block& block, std::size_t wanted) const {
    std::size_t count = 0;
    if (in_turn()) {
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
    return in_turn() ? 4e-9 * combos : 6e-9 * static_cast<double>(seats_.size()) / fit_rate_;
  }

 private:
  struct Seat {
    std::size_t place;
    const std::vector<Combo>* range;
    AliasTable table;
  };

  bool in_turn() const { return fit_rate_ < 0.01; }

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

  // For ranges that nearly always clash. Each player draws from the combos that are left, and the
  // deal is weighted by how much was left, which undoes the bias of going in turn.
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
      const double point = left * std::ldexp(static_cast<double>(random.next() >> 12), -52);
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
};

class Sampler {
 public:
  explicit Sampler(const Spot& spot) : spot_(spot), scorer_(spot), ranges_(spot) {
    const auto add_last = [&](int end, int count) {
      for (int place = end - count; place < end; ++place)
        open_places_.push_back(static_cast<std::uint8_t>(place));
    };
    for (int seat = 0; seat < spot.seats(); ++seat) {
      add_last((seat + 1) * spot.hole_size, spot.missing(spot.players[seat]));
    }
    add_last(spot.board_start() + spot.board_size, spot.board_to_come());
    for (int seat = 0; seat < spot.seats(); ++seat) {
      for (unsigned high = 0; high < 1U << spot.seats(); ++high)
        shares_.push_back(Winners{high, 0}.share(seat));
    }
  }

  Totals run(Random random, std::uint64_t samples) const {
    Totals totals = empty_totals(spot_);
    Tally tally(spot_.seats());
    Block dealt;
    auto& deals = dealt.deals;
    auto& weights = dealt.weights;
    deals.fill(spot_.known_cards);
    weights.fill(1);
    Masks high, low{};
    for (std::uint64_t done = 0; done < samples; done += kBlock) {
      const std::size_t count = ranges_.deal(random, dealt, std::min(kBlock, samples - done));
      Random local = random;  // stores of cards could alias the original
      for (std::size_t i = 0; i < count; ++i)
        deal_the_rest(local, deals[i], spot_.unseen & ~dealt.taken[i]);
      random = local;
      const std::span<const Deal> block(deals.data(), count);
      find_winners(*spot_.high, scorer_.high, block, false, high);
      if (scorer_.low) find_winners(*spot_.low, *scorer_.low, block, true, low);

      for (std::size_t i = 0; i < count; ++i) tally.add({high[i], low[i]}, weights[i]);
      for (std::size_t seat = 0; seat < totals.by_combo.size() / kPairs; ++seat) {
        Totals::ComboSums* by_combo = &totals.by_combo[seat * kPairs];
        const double* shares = &shares_[seat << spot_.seats()];
        for (std::size_t i = 0; i < count; ++i) {
          const Card* cards = &deals[i][2 * seat];
          auto& sums = by_combo[pair_index(cards[0], cards[1])];
          sums = {sums.share + weights[i] * shares[high[i]], sums.weight + weights[i]};
        }
      }
    }
    totals.add(tally.drain());
    totals.samples = samples;
    return totals;
  }

 private:
  using Masks = std::array<std::uint16_t, kBlock>;

  // Takes six random bits at a time as a card, and passes over those that are not left. That is
  // exactly uniform, and the only branch that can be mispredicted is the last.
  void deal_the_rest(Random& random, Deal& deal, CardSet left) const {
    // x86 reads these more quickly than it shifts by a variable.
    static constexpr auto kBits = [] {
      std::array<CardSet, 64> bits{};
      for (int card = 0; card < 64; ++card) bits[card] = bit(card);
      return bits;
    }();
    const std::uint8_t* place = open_places_.data();
    for (const std::uint8_t* end = place + open_places_.size(); place != end;) {
      std::uint64_t bits = random.next();
      for (int i = 0; i < 10 && place != end; ++i, bits >>= 6) {
        const CardSet found = left & kBits[bits & 63];
        deal[*place] = bits & 63;
        place += static_cast<int>(found != 0);
        left ^= found;
      }
    }
  }

  // Hands of any five go through the batch kernel, a seat at a time.
  void find_winners(const Ranking& ranking, const Judge& judge, std::span<const Deal> deals,
                    bool must_qualify, Masks& winners) const {
    if (spot_.use != 0) {
      for (std::size_t i = 0; i < deals.size(); ++i) {
        const Best best = judge.best(deals[i]);
        winners[i] = static_cast<std::uint16_t>(must_qualify ? best.qualifiers() : best.seats);
      }
      return;
    }
    const std::size_t hole = spot_.hole_size, width = hole + spot_.board_size,
                      board = spot_.board_start();
    std::array<Card, (kBlock + 2) * kMaxHandSize> rows;
    std::array<Masks, kMaxPlayers> strengths;
    Masks best;
    best.fill(must_qualify ? 1 : 0);
    for (std::size_t seat = 0; seat < spot_.players.size(); ++seat) {
      // Whole words are quicker to copy, and the next copy covers what runs over.
      for (std::size_t i = 0; i < deals.size(); ++i) {
        std::memcpy(&rows[i * width], &deals[i][seat * hole], 8);
        std::memcpy(&rows[i * width + hole], &deals[i][board], 8);
      }
      if (evaluate_rows(ranking, rows.data(), deals.size(), static_cast<int>(width),
                        strengths[seat].data()) != deals.size()) {
        throw std::logic_error("the kernel refused a hand from the deck");
      }
      for (std::size_t i = 0; i < deals.size(); ++i)
        best[i] = std::max(best[i], strengths[seat][i]);
    }
    winners.fill(0);
    for (std::size_t seat = spot_.players.size(); seat-- > 0;) {
      for (std::size_t i = 0; i < deals.size(); ++i) {
        winners[i] = static_cast<std::uint16_t>(2 * winners[i] + (strengths[seat][i] == best[i]));
      }
    }
  }

  const Spot& spot_;
  Scorer scorer_;
  RangeDealer ranges_;
  std::vector<std::uint8_t> open_places_;
  std::vector<double> shares_;  // [seat][winners]. No game with results by combo has a low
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
