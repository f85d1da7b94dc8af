#include "equity/sampling/range_sampler.hpp"

#include <utility>

#include "equity/sampling/stopping.hpp"

namespace pokereval::equity {
namespace {

constexpr std::size_t kTries = kBlock / 2;

// Gives a combo to the deal that the block is making.
void give(const Combo& combo, std::size_t column, Block& block) {
  block.cards[column][block.size] = combo.cards[0];
  block.cards[column + 1][block.size] = combo.cards[1];
}

}  // namespace

RangeSampler::RangeSampler(const Spot& spot) {
  for (std::size_t seat : spot.narrowest_first()) {
    const std::vector<Combo>& range = spot.players[seat].range;
    seats_.push_back({2 * seat, &range, AliasTable(range)});
  }
  if (seats_.size() < 2) return;

  constexpr int kTrials = 8;
  Random random(0, 0);
  Block block(spot);
  std::size_t fits = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    try_together(random, block);
    fits += std::exchange(block.size, 0);
  }
  fit_rate_ = static_cast<double>(fits) / (kTrials * kTries);
  if (fit_rate_ < 0.01) choose_for_crowded_ranges();
}

void RangeSampler::deal(Random& random, Block& block, std::size_t wanted) const {
  wanted = std::min(wanted, kBlock);
  block.size = seats_.empty() ? wanted : 0;
  while ((graph_ || crowded_) && block.size < wanted) deal_by_counts(random, block);
  // Redrawing only the player who clashes would be biased, so all draw again.
  while (block.size < wanted && block.size + kTries <= kBlock) try_together(random, block);
  // Dropping a few costs less than ranking part of a vector.
  block.size = block.size >= wanted ? wanted : block.size / kLanes * kLanes;
}

std::uint64_t RangeSampler::samples_in_a_task() const {
  // Ctrl-C is answered between tasks.
  constexpr double kTaskSeconds = 0.03, kMost = 1 << 16;
  return static_cast<std::uint64_t>(crowded_ ? std::clamp(kTaskSeconds / seconds(), 1.0, kMost)
                                             : kMost);
}

double RangeSampler::seconds() const {
  if (crowded_) return crowded_->seconds();
  if (graph_) return 1e-7 * static_cast<double>(seats_.size());
  return 3e-9 * static_cast<double>(seats_.size()) / fit_rate_;
}

// All three ways are exact. Which one runs decides what a seed gives, so these tests cannot move.
void RangeSampler::choose_for_crowded_ranges() {
  Ranges ranges;
  double least_weight = 1;
  for (const Seat& seat : seats_) {
    ranges.push_back(seat.range);
    least_weight = std::min(least_weight, std::ranges::min(*seat.range, {}, &Combo::weight).weight);
  }
  if (graph_.emplace(ranges).usable()) return;
  graph_.reset();
  if (least_weight < 0.2 && fit_rate_ >= 0.002) return;
  if (crowded_.emplace(ranges).usable()) return;
  throw Refusal(
      crowded_->counted_nothing()
          ? "every deal of these ranges needs weights too small to multiply: raise the smallest"
          : kSeldomFit);
}

// Adds the tries that fit to the block, with no branch to mispredict.
void RangeSampler::try_together(Random& random, Block& block) const {
  std::array<std::array<std::uint16_t, kTries>, kMaxPlayers> combos;
  std::array<std::array<Card, kTries>, std::size_t{2} * kMaxPlayers> cards;
  std::array<std::uint8_t, kTries> fits;
  fits.fill(1);
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    seats_[seat].table.draw(random, combos[seat]);
    auto &one = cards[2 * seat], &other = cards[2 * seat + 1];
    for (std::size_t i = 0; i < kTries; ++i) {
      one[i] = static_cast<Card>(combos[seat][i]);
      other[i] = static_cast<Card>(combos[seat][i] >> 8);
    }
    for (const auto& earlier : std::span(cards).first(2 * seat)) {
      for (std::size_t i = 0; i < kTries; ++i)
        fits[i] &=
            static_cast<int>(one[i] != earlier[i]) & static_cast<int>(other[i] != earlier[i]);
    }
  }

  std::array<std::uint8_t, kTries> kept;
  static_assert(kTries <= 256);
  std::size_t count = 0;
  POKEREVAL_UNROLL
  for (std::size_t i = 0; i < kTries; ++i) {
    kept[count] = static_cast<std::uint8_t>(i);
    count += fits[i];
  }
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    std::array<std::uint16_t, kTries> chosen;
    POKEREVAL_UNROLL
    for (std::size_t i = 0; i < count; ++i) chosen[i] = combos[seat][kept[i]];
    Card* one = &block.cards[seats_[seat].column][block.size];
    Card* other = &block.cards[seats_[seat].column + 1][block.size];
    for (std::size_t i = 0; i < count; ++i) {
      one[i] = static_cast<Card>(chosen[i]);
      other[i] = static_cast<Card>(chosen[i] >> 8);
    }
  }
  block.size += count;
}

void RangeSampler::deal_by_counts(Random& random, Block& block) const {
  std::array<const Combo*, kMaxPlayers> combos{};
  if (graph_) graph_->draw(random, combos);
  if (crowded_) crowded_->draw(random, combos);
  for (std::size_t i = 0; i < seats_.size(); ++i) give(*combos[i], seats_[i].column, block);
  ++block.size;
}

}  // namespace pokereval::equity
