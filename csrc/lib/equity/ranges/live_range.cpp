#include "equity/ranges/live_range.hpp"

#include <cmath>
#include <cstring>
#include <utility>

#include "runtime/require.hpp"

namespace pokereval::equity {
namespace {

constexpr double kMostListed = 1 << 21;

// The bits from `first` on, of which at least 57 are there unless the bytes end.
std::uint64_t bits_from(std::span<const std::uint8_t> bytes, std::size_t first) {
  const std::span<const std::uint8_t> rest = bytes.subspan(first / 8);
  std::uint64_t word = 0;
  if (std::endian::native == std::endian::little && rest.size() >= sizeof word) {
    std::memcpy(&word, rest.data(), sizeof word);
  } else {
    for (std::size_t i = 0; i < std::min(rest.size(), sizeof word); ++i)
      word |= std::uint64_t{rest[i]} << 8 * i;
  }
  return word >> first % 8;
}

}  // namespace

std::vector<Alias> make_aliases(std::span<const double> weights) {
  double total = 0;
  for (double weight : weights) total += weight;
  std::vector<Alias> aliases;
  std::vector<double> level;
  std::vector<std::uint32_t> under, over;
  for (std::uint32_t i = 0; i < weights.size(); ++i) {
    level.push_back(weights[i] * static_cast<double>(weights.size()) / total);
    (level[i] < 1 ? under : over).push_back(i);
    aliases.push_back({~std::uint32_t{0}, i});
  }
  if (under.empty() || over.empty()) return {};
  while (!under.empty() && !over.empty()) {
    const std::uint32_t small = under.back(), large = over.back();
    under.pop_back();
    aliases[small] = {static_cast<std::uint32_t>(std::ldexp(level[small], 32)), large};
    level[large] -= 1 - level[small];
    if (level[large] < 1) {
      over.pop_back();
      under.push_back(large);
    }
  }
  return aliases;
}

LiveRange::LiveRange(std::vector<CardSet> hands, std::vector<double> weights)
    : size_(static_cast<double>(hands.size())),
      is_listed_(true),
      hands_(std::move(hands)),
      weights_(std::move(weights)) {}

LiveRange::LiveRange(const OmahaRange& range, int hole_size, CardSet unseen)
    : members_(range.members), hole_size_(hole_size), live_(unseen & kNaturals) {
  if (range.members.empty()) {
    take_weighted_hands(range.hands, range.weights);
    return;
  }
  require(members_.size() >= (detail::choose(kNaturalCards, hole_size) + 7) / 8,
          "a range has a bit for each hand");
  const auto possible = static_cast<double>(detail::choose(std::popcount(live_), hole_size));
  if (possible > kMostListed) {
    constexpr int kTrials = 1000;
    Random random(0, 0);
    int held = 0;
    for (int trial = 0; trial < kTrials; ++trial)
      held += holds(draw_cards(random, live_, hole_size)) ? 1 : 0;
    size_ = possible * held / kTrials;
  }
  if (size_ <= kMostListed) list();
}

// Chooses the cards from the highest down. Hands that differ only in the lowest lie side by side.
template <typename Visit>
void LiveRange::walk(int place, CardSet lower, CardSet hand, std::uint32_t index,
                     const Visit& visit) const {
  for (CardSet rest = lower & (lower - 1); rest != 0; rest &= rest - 1) {
    const int card = std::countr_zero(rest);
    const CardSet below = lower & (bit(card) - 1), longer = hand | bit(card);
    const std::uint32_t first = index + kTerms[place][card];
    if (place > 1) {
      walk(place - 1, below, longer, first, visit);
      continue;
    }
    for (CardSet last = bits_from(members_, first) & below; last != 0; last &= last - 1)
      visit(longer | (last & (0 - last)));
  }
}

void LiveRange::list() {
  if (is_listed_) return;
  hands_.reserve(static_cast<std::size_t>(1.25 * size_));
  walk(hole_size_ - 1, live_, 0, 0, [&](CardSet hand) { hands_.push_back(hand); });
  size_ = static_cast<double>(hands_.size());
  is_listed_ = true;
}

void LiveRange::each_hand(const std::function<void(CardSet)>& visit) const {
  if (!is_listed_) return walk(hole_size_ - 1, live_, 0, 0, visit);
  for (CardSet hand : hands_) visit(hand);
}

bool LiveRange::is_unchanged_by(const Renaming& renaming) const {
  for (std::size_t i = 0; i < hands_.size(); ++i) {
    const CardSet twin = renaming.cards(hands_[i]);
    if (!is_weighted()) {
      if (!holds(twin)) return false;
      continue;
    }
    const std::size_t place = std::ranges::lower_bound(hands_, twin) - hands_.begin();
    if (place == hands_.size() || hands_[place] != twin || weights_[place] != weights_[i])
      return false;
  }
  return true;
}

void LiveRange::take_weighted_hands(std::span<const CardSet> hands,
                                    std::span<const double> weights) {
  require(hands.size() == weights.size(), "each hand has a weight");
  std::vector<std::uint32_t> kept;
  double most = 0;
  for (std::uint32_t i = 0; i < hands.size(); ++i) {
    require(std::popcount(hands[i]) == hole_size_ && weights[i] >= 0 && weights[i] <= 1,
            "a range has whole hands, with weights from 0 to 1");
    if ((hands[i] & ~live_) != 0 || weights[i] == 0) continue;
    kept.push_back(i);
    most = std::max(most, weights[i]);
  }
  if (!std::ranges::is_sorted(hands))
    std::ranges::sort(kept, {}, [&](std::uint32_t i) { return hands[i]; });
  for (std::uint32_t i : kept) {
    hands_.push_back(hands[i]);
    weights_.push_back(weights[i] / most);
  }
  aliases_ = make_aliases(weights_);
  size_ = static_cast<double>(hands_.size());
  is_listed_ = true;
}

CardSet LiveRange::draw_until_held(Random& random) const {
  for (;;) {
    if (const CardSet hand = draw_cards(random, live_, hole_size_); holds(hand)) return hand;
  }
}

}  // namespace pokereval::equity
