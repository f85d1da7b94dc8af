#include "equity/omaha/live_range.hpp"

#include <cstring>
#include <stdexcept>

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

LiveRange::LiveRange(const OmahaRange& range, int hole_size, CardSet unseen)
    : range_(&range), hole_size_(hole_size), live_(unseen & kNaturals) {
  if (range.members.empty()) {
    take_weighted_hands();
    return;
  }
  if (range.members.size() < (detail::choose(kNaturalCards, hole_size) + 7) / 8)
    throw std::invalid_argument("a range has a bit for each hand");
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
    for (CardSet last = bits_from(range_->members, first) & below; last != 0; last &= last - 1)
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

void LiveRange::take_weighted_hands() {
  const auto hands = range_->hands;
  const auto weights = range_->weights;
  if (hands.size() != weights.size()) throw std::invalid_argument("each hand has a weight");
  std::vector<std::uint32_t> kept;
  double most = 0;
  for (std::uint32_t i = 0; i < hands.size(); ++i) {
    if (std::popcount(hands[i]) != hole_size_ || !(weights[i] >= 0 && weights[i] <= 1))
      throw std::invalid_argument("a range has whole hands, with weights from 0 to 1");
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
