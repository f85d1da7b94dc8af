#include "equity/omaha/cores.hpp"

#include <utility>

namespace pokereval::equity {
namespace {

const Game& holdem() {
  static const Game kHoldem;
  return kHoldem;
}

template <typename Visit>
void each_pair(CardSet hand, const Visit& visit) {
  for (CardSet lows = hand; lows != 0; lows &= lows - 1) {
    for (CardSet highs = lows & (lows - 1); highs != 0; highs &= highs - 1)
      visit(static_cast<Card>(std::countr_zero(lows)), static_cast<Card>(std::countr_zero(highs)));
  }
}

}  // namespace

std::optional<Cores> Cores::of(const LiveRange& range) {
  if (range.is_weighted() || !range.is_listed()) return std::nullopt;
  constexpr int kTrials = 4000;
  constexpr double kLeastKept = 0.3;
  std::array<int, kCombos> seen{};
  Random random(0, 0);
  for (int trial = 0; trial < kTrials; ++trial)
    each_pair(range.draw(random), [&](Card low, Card high) { ++seen[combo_index(low, high)]; });

  const int live = std::popcount(range.live_cards());
  const auto with_each = static_cast<double>(detail::choose(live - 2, range.hole_size() - 2));
  // Cores that are in most hands narrow nothing down.
  const double most = std::min(range.size() / kLeastKept,
                               static_cast<double>(detail::choose(live, range.hole_size())));
  Cores cores;
  double covered = 0;
  for (CardSet hand : range.hands()) {
    if (cores.core_of(hand) != 0) continue;
    int commonest = -1;
    std::pair<Card, Card> core;
    each_pair(hand, [&](Card low, Card high) {
      if (const int times = seen[combo_index(low, high)]; times > commonest)
        commonest = times, core = {low, high};
    });
    cores.partners_[core.first] |= bit(core.second);
    covered += with_each;
    if (covered > most) return std::nullopt;
  }
  return cores;
}

std::vector<double> Cores::as_weights() const {
  std::vector<double> weights(kCombos);
  for (Card low = 0; low < kNaturalCards; ++low) {
    for (Card high : cards_in(partners_[low])) weights[combo_index(low, high)] = 1;
  }
  return weights;
}

std::unique_ptr<const CoreDealer> CoreDealer::of(std::span<const LiveRange> ranges) {
  std::vector<std::optional<Cores>> cores;
  std::vector<std::vector<double>> weights;
  for (const LiveRange& range : ranges) {
    const std::optional<Cores>& found = cores.emplace_back(Cores::of(range));
    if (found) weights.push_back(found->as_weights());
  }
  if (weights.empty()) return nullptr;
  Question question;
  for (const std::vector<double>& each : weights) question.players.push_back({.weights = each});
  if (weights.size() == 1) question.players.emplace_back();  // a spot needs two
  try {
    return std::make_unique<const CoreDealer>(std::move(cores), question);
  } catch (const Refusal&) {
    return nullptr;
  }
}

CoreDealer::CoreDealer(std::vector<std::optional<Cores>> cores, const Question& question)
    : cores_(std::move(cores)), spot_(holdem(), question), sampler_(spot_) {}

CardSet CoreDealer::Stream::next(Random& random, Hands& hands) {
  while (block_->size == 0) dealer_.sampler_.deal(random, *block_, kBlock / 2);
  const std::size_t row = --block_->size;
  CardSet used = 0;
  for (std::size_t range = 0, column = 0; range < dealer_.cores_.size(); ++range) {
    if (!dealer_.cores_[range]) continue;
    used |= hands[range] = bit(block_->cards[column][row]) | bit(block_->cards[column + 1][row]);
    column += 2;
  }
  return used;
}

}  // namespace pokereval::equity
