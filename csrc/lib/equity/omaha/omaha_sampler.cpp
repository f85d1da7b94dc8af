#include "equity/omaha/omaha_sampler.hpp"

#include <utility>

#include "equity/calculate.hpp"
#include "equity/omaha/shortage.hpp"
#include "equity/sampling/stopping.hpp"

namespace pokereval::equity {
namespace {

// Redrawing is used while a deal takes less than this.
constexpr double kSlowSeconds = 1e-5;

// The graph would pass its limit within its first few nodes.
constexpr double kMostInAGraph = 20'000;

unsigned seats_of(std::span<const LiveRange> ranges) {
  unsigned seats = 0;
  for (const LiveRange& range : ranges) seats |= 1U << range.seat();
  return seats;
}

}  // namespace

OmahaSampler::OmahaSampler(const Spot& spot, std::span<const LiveRange> ranges, const Job& job)
    : spot_(spot),
      ranges_(ranges),
      rest_(spot, seats_of(ranges)),
      redraws_(ranges),
      dealing_seconds_(redraws_.seconds()) {
  if (dealing_seconds_ < kSlowSeconds || try_the_graph()) return;
  families_ = std::make_unique<const FamilyDealer>(ranges, job);
  if (families_->usable()) {
    dealing_seconds_ = families_->seconds();
    return;
  }
  const bool has_a_deal = families_->found_a_deal();
  families_.reset();
  if (std::isfinite(dealing_seconds_)) return;
  if (!has_a_deal && proves_a_shortage(ranges, job)) throw Refusal(kNoDeal);
  throw Refusal(kSeldomFit);
}

bool OmahaSampler::try_the_graph() {
  if (ranges_.back().size() > kMostInAGraph) return false;
  combos_.resize(ranges_.size());
  Ranges lists;
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    for (CardSet hand : ranges_[i].hands())
      combos_[i].push_back({hand, ranges_[i].weight(combos_[i].size()), {}});
    lists.push_back(&combos_[i]);
  }
  graph_ = std::make_unique<const DealGraph>(lists);
  if (graph_->usable()) {
    dealing_seconds_ = 1e-7 * static_cast<double>(ranges_.size());
    return true;
  }
  if (graph_->is_whole()) {
    // With even weights, a count of nothing cannot be the work of rounding.
    for (std::vector<Combo>& combos : combos_) {
      for (Combo& combo : combos) combo.weight = 1;
    }
    throw Refusal(DealGraph(lists).usable() ? kNoWeight : kNoDeal);
  }
  graph_.reset();
  return false;
}

Totals OmahaSampler::run(std::uint64_t seed, std::uint64_t most_samples, double error,
                         const Job& job) const {
  // Ctrl-C is answered between tasks.
  constexpr double kTaskSeconds = 0.02, kMost = 1 << 16;
  const auto in_a_task =
      families_ ? families_->batch_size()
                : static_cast<std::size_t>(std::clamp(kTaskSeconds / seconds(), 1.0, kMost));
  Totals totals = sample_until({}, {seed, most_samples, error, in_a_task}, spot_.seats(), job,
                               [this](Random random, std::uint64_t samples) {
                                 return families_ ? sample_families(random, samples)
                                                  : sample_independently(random, samples);
                               });
  // A trial can miss a rare, huge family. Where one is most of the samples, it hides its own error.
  constexpr double kLeastFamilies = 20;
  const double needed = std::min(kLeastFamilies, static_cast<double>(totals.samples) / 4);
  if (families_ && !(totals.weight * totals.weight > needed * totals.by_family[0].weights))
    throw Refusal(
        "these ranges fit together too seldom for this many samples to give an honest error: ask "
        "for more samples, widen a range, or use fewer players");
  return totals;
}

void OmahaSampler::draw_from_graph(Random& random, std::span<Hands> deals) const {
  std::array<const Combo*, kMaxPlayers> combos{};
  for (Hands& hands : deals) {
    graph_->draw(random, combos);
    for (std::size_t i = 0; i < ranges_.size(); ++i) hands[i] = combos[i]->set;
  }
}

void OmahaSampler::start_block(std::span<const Hands> deals, Block& block) const {
  const std::size_t hole = spot_.game.hole_size();
  block.size = deals.size();
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    Column<Card>* const columns = &block.cards[ranges_[i].seat() * hole];
    for (std::size_t row = 0; row < deals.size(); ++row) {
      CardSet hand = deals[row][i];
      POKEREVAL_UNROLL
      for (std::size_t place = 0; place < kLongestHand; ++place, hand &= hand - 1) {
        if (place >= 4 && place == hole) break;
        columns[place][row] = static_cast<Card>(std::countr_zero(hand));
      }
    }
  }
}

Totals OmahaSampler::sample_independently(Random random, std::uint64_t samples) const {
  RedrawDealer::Stream redraws(redraws_);
  std::vector<Hands> room(kBlock);
  return rest_.run_task(random, samples, [&](Random& stream, Block& block, std::size_t wanted) {
    const std::span<Hands> deals = std::span(room).first(std::min(wanted, kBlock));
    graph_ ? draw_from_graph(stream, deals) : redraws.deal(stream, deals);
    start_block(deals, block);
  });
}

Totals OmahaSampler::sample_families(Random random, std::uint64_t samples) const {
  const FamilyDealer::Batch batch = families_->deal(random);
  const std::size_t found = batch.deals.size();
  Totals totals;
  totals.samples = samples;
  totals.by_family.resize(spot_.players.size());
  if (found == 0) return totals;
  // The samples are evenly spaced among the deals from a random start, and stand for them all.
  const std::uint64_t start = random.below(static_cast<std::uint32_t>(found));
  const auto deal_at = [&](std::uint64_t sample) -> const FamilyDealer::Part& {
    return batch.deals[(start + sample * found) / samples];
  };
  const double weight =
      batch.weight * static_cast<double>(found) / static_cast<double>(families_->batch_size());

  Totals family;
  const auto block = std::make_unique<Block>(spot_);
  std::vector<Hands> deals;
  SeatBits high, low{};
  for (std::uint64_t first = 0; first < samples; first += kBlock) {
    deals.resize(std::min<std::uint64_t>(kBlock, samples - first));
    for (std::size_t i = 0; i < deals.size(); ++i) deals[i] = deal_at(first + i).hands;
    start_block(deals, *block);
    rest_.play_out(random, *block, high, low, totals.by_category);
    for (std::uint64_t i = 0, next = first + 1; i < deals.size(); ++i, ++next) {
      family.add_deals({high[i], low[i]}, weight);
      if (next == samples || deal_at(next).family != deal_at(next - 1).family)
        totals.add_family(std::exchange(family, {}));
    }
  }
  for (double& deals_with_it : totals.by_category) deals_with_it *= weight;
  return totals;
}

}  // namespace pokereval::equity
