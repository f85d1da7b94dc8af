#include "equity/sampling/sampler.hpp"

#include <algorithm>
#include <stdexcept>

#include "equity/sampling/stub.hpp"
#include "equity/scorer.hpp"
#include "kernels/ranking/columns.hpp"
#include "kernels/ranking/omaha.hpp"
#include "kernels/widest.hpp"

namespace pokereval::equity {
namespace {

// Deals and ranks the samples of any number of tasks.
class Sampler {
 public:
  Sampler(const Spot& spot, const Dealer& dealer)
      : spot_(spot), dealer_(dealer), showdowns_(spot.game, spot.seats()) {
    if (!spot.copies) stub_.emplace(spot);
  }

  Totals run_task(Random random, std::uint64_t samples) const {
    Tally tally(spot_);
    // Some systems give a thread little stack.
    const auto block = std::make_unique<Block>(spot_);
    for (std::uint64_t done = 0; done < samples; done += block->size) {
      dealer_.deal(random, *block, std::min<std::uint64_t>(samples - done, kBlock));
      if (stub_) stub_->deal(random, *block);
      find_winners(*block);
      tally.add(*block);
      if (spot_.watched >= 0) add_categories(*block, tally.by_category());
    }
    Totals totals = tally.drain();
    totals.samples = samples;
    return totals;
  }

 private:
  using Strengths = std::array<Column<Strength>, kMaxPlayers>;

  void find_winners(Block& block) const;
  void add_categories(const Block& block, ByCategory& sums) const;
  void rank_one_by_one(Block& block) const;
  void rank_any_five(const Ranking& ranking, const Block& block, Strengths& strengths) const;
  void rank_using_two(const Ranking& ranking, const Block& block, Strengths& strengths) const;
  void rank_by_kernel(const Ranking& ranking, const Block& block, Strength least,
                      SeatBits& winners) const;

  const Spot& spot_;
  const Dealer& dealer_;
  Showdowns showdowns_;
  std::optional<Stub> stub_;
};

void Sampler::find_winners(Block& block) const {
  const Game& game = spot_.game;
  if (!game.is_tuned() || (game.use() != 0 && game.hole_size() < 4)) return rank_one_by_one(block);
  rank_by_kernel(game.high(), block, 0, block.high);
  if (game.hi_lo()) rank_by_kernel(game.low(), block, 1, block.low);
}

void Sampler::add_categories(const Block& block, ByCategory& sums) const {
  Deal deal{};
  for (std::size_t i = 0; i < block.size; ++i) {
    block.copy_deal(i, spot_.deal_size(), deal);
    ++sums[category_of(spot_.game.high(), showdowns_.high.strength(deal, spot_.watched))];
  }
}

void Sampler::rank_one_by_one(Block& block) const {
  std::array<Deal, kLanes> deals;
  for (std::size_t first = 0; first < block.size; first += kLanes) {
    for (int place = 0; place < spot_.deal_size(); place += 8) {
      std::array<const Card*, 8> columns;
      for (int i = 0; i < 8; ++i)
        columns[i] = &block.cards[std::min(place + i, spot_.deal_size() - 1)][first];
      copy_to_rows(columns, kLanes, reinterpret_cast<Card*>(&deals) + place, sizeof(Deal));
    }
    for (std::size_t i = first; i < std::min(first + kLanes, block.size); ++i) {
      const Winners winners = showdowns_.winners(deals[i - first]);
      block.high[i] = static_cast<std::uint16_t>(winners.high);
      block.low[i] = static_cast<std::uint16_t>(winners.low);
    }
  }
}

void Sampler::rank_any_five(const Ranking& ranking, const Block& block,
                            Strengths& strengths) const {
  static_assert(kBlock <= kBlockRows && kLanes % kVectorRows == 0);
  const std::size_t hole = spot_.game.hole_size(), width = hole + spot_.game.board_size();
  Columns columns(width, 0);
  columns.rows = block.size;
  for (std::size_t i = hole; i < width; ++i)
    columns.cards[i] = block.cards[spot_.board_start() + i - hole].data();
  for (int seat = 0; seat < spot_.seats(); ++seat) {
    for (std::size_t i = 0; i < hole; ++i) columns.cards[i] = block.cards[seat * hole + i].data();
    if (rank_columns(ranking, columns, strengths[seat].data()) != block.size)
      throw std::logic_error("the kernel refused a hand from the deck");
  }
}

void Sampler::rank_using_two(const Ranking& ranking, const Block& block,
                             Strengths& strengths) const {
  using Rows = std::array<Card, 8 * kBlock>;
  const auto rows_of = [&](int first, int width, Rows& rows) {
    std::array<const Card*, 8> columns;
    for (int i = 0; i < 8; ++i) columns[i] = block.cards[first + std::min(i, width - 1)].data();
    copy_to_rows(columns, block.padded_size(), rows.data(), 8);
    return CardMatrix{.data = rows.data(),
                      .rows = block.size,
                      .width = static_cast<std::size_t>(width),
                      .row_stride = 8};
  };
  Rows held, shared;
  const int hole = spot_.game.hole_size();
  const CardMatrix boards = rows_of(spot_.board_start(), spot_.game.board_size(), shared);
  for (int seat = 0; seat < spot_.seats(); ++seat) {
    const CardMatrix hands = rows_of(seat * hole, hole, held);
    if (rank_omaha(ranking, hands, boards, 0, block.size, strengths[seat].data()) != block.size)
      throw std::logic_error("the kernel refused a hand from the deck");
  }
}

// Hands go through a batch kernel, a seat at a time. To win takes at least `least`.
void Sampler::rank_by_kernel(const Ranking& ranking, const Block& block, Strength least,
                             SeatBits& winners) const {
  const std::size_t size = block.size;
  Strengths strengths;
  spot_.game.use() == 0 ? rank_any_five(ranking, block, strengths)
                        : rank_using_two(ranking, block, strengths);
  with_widest_vectors([&] {
    // Strengths fit in 15 bits, and x86 takes the larger of signed words in one step.
    Column<std::int16_t> best;
    best.fill(static_cast<std::int16_t>(least));
    for (int seat = 0; seat < spot_.seats(); ++seat) {
      for (std::size_t i = 0; i < size; ++i)
        best[i] = std::max(best[i], static_cast<std::int16_t>(strengths[seat][i]));
    }
    winners.fill(0);
    for (int seat = spot_.seats(); seat-- > 0;) {
      for (std::size_t i = 0; i < size; ++i) {
        const bool wins = static_cast<std::int16_t>(strengths[seat][i]) == best[i];
        winners[i] = static_cast<std::uint16_t>(2 * winners[i] + (wins ? 1 : 0));
      }
    }
  });
}

// A round number of them that takes about half a second.
std::uint64_t default_samples(double seconds_each) {
  const double samples = std::clamp(0.5 / seconds_each, 1e3, 1e7);
  double unit = 1e3;
  while (10 * unit <= samples) unit *= 10;
  return static_cast<std::uint64_t>(std::round(samples / unit) * unit);
}

std::uint64_t most_samples(const Options& options, double seconds_each) {
  constexpr std::uint64_t kNoLimit = 10'000'000'000'000;
  if (options.samples > 0) return std::min(options.samples, kNoLimit);
  return options.error > 0 ? kNoLimit : default_samples(seconds_each);
}

}  // namespace

Totals sample(const Spot& spot, const Dealer& dealer, const Options& options, const Job& job) {
  const double seconds_each =
      dealer.seconds() + hand_seconds(spot.game) * spot.seats() + 2e-9 * spot.deal_size();
  const std::uint64_t most = most_samples(options, seconds_each);
  // Ctrl-C is answered between tasks. Each is one stream, so their size decides what a seed gives.
  constexpr double kTaskSeconds = 0.02, kMostInATask = 1 << 16;
  static_assert(kMostInATask <= Tally::kMostSamples);
  const auto in_a_task =
      static_cast<std::uint64_t>(std::clamp(kTaskSeconds / seconds_each, 1.0, kMostInATask));
  const auto tasks_for = [&](std::uint64_t samples) {
    return (samples + in_a_task - 1) / in_a_task;
  };

  // Fewer samples than this say too little of their own error to stop on it.
  constexpr std::uint64_t kFirstLook = 1000;
  const double error = options.error;
  std::size_t done = 0, planned = tasks_for(error > 0 ? std::min(kFirstLook, most) : most);
  const Sampler sampler(spot, dealer);
  Totals totals = empty_totals(spot);
  while (done < planned) {
    // While the plan may still grow, progress must not look complete.
    add_tasks(totals, job, done, planned, planned + (error > 0 ? 1 : 0), [&](std::size_t task) {
      return sampler.run_task(Random(options.seed, task),
                              std::min(in_a_task, most - task * in_a_task));
    });
    done = planned;
    double worst = 0;
    for (int seat = 0; seat < spot.seats(); ++seat)
      worst = std::max(worst, totals.standard_error(seat));
    if (error > 0 && worst > error) {
      const double needed =
          static_cast<double>(done) * std::min((worst / error) * (worst / error), 1000.0);
      planned =
          static_cast<std::size_t>(std::min(needed + 1, static_cast<double>(tasks_for(most))));
    }
  }
  if (error > 0 && job.report) job.report(done + 1, done + 1);
  return totals;
}

}  // namespace pokereval::equity
