#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "equity/methods.hpp"
#include "equity/range_dealer.hpp"
#include "equity/scorer.hpp"
#include "pokereval/batch.hpp"
#include "pokereval/random.hpp"

namespace pokereval::equity {
namespace {

// Each task is one stream of the generator, so changing this changes what a seed gives.
constexpr std::uint64_t kTaskSamples = 1 << 15;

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
