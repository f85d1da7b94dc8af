// The hands of an Omaha range that the known cards leave.
#pragma once

#include <functional>

#include "equity/omaha/omaha.hpp"
#include "equity/sampling/alias_table.hpp"

namespace pokereval::equity {

inline constexpr int kLongestHand = 6;

// A hand for each range of a spot, in the order of the ranges.
using Hands = std::array<CardSet, kMaxPlayers>;

// `count` of the cards in `free`, with every choice as likely as any other.
inline CardSet draw_cards(Random& random, CardSet free, int count) {
  CardSet drawn = 0;
  for (;;) {
    std::uint64_t bits = random.next();
    for (int i = 0; i < 10; ++i, bits >>= 6) {
      const CardSet card = bit(static_cast<int>(bits & 63)) & free & ~drawn;
      drawn |= card;
      count -= static_cast<int>(card != 0);
      if (count == 0) return drawn;
    }
  }
}

inline void write_cards(CardSet hand, Card* cards) {
  for (; hand != 0; hand &= hand - 1) *cards++ = static_cast<Card>(std::countr_zero(hand));
}

class LiveRange {
 public:
  // Roughly how long `draw` takes, and how long it takes to draw cards and ask `holds`.
  static constexpr double kDrawSeconds = 5e-9, kTestSeconds = 3e-8;

  // The range must outlive this. Throws std::invalid_argument if it is unsound.
  LiveRange(const OmahaRange& range, int hole_size, CardSet unseen);

  int seat() const { return range_->seat; }
  int hole_size() const { return hole_size_; }
  CardSet live_cards() const { return live_; }

  // How many hands it has, which is an estimate unless they are listed.
  double size() const { return size_; }

  // Millions of hands are listed only if they have weights, or if `list` is called.
  bool is_listed() const { return is_listed_; }
  void list();
  std::span<const CardSet> hands() const { return hands_; }  // in ascending order

  bool is_weighted() const { return !weights_.empty(); }
  double weight(std::size_t index) const { return is_weighted() ? weights_[index] : 1; }

  // For a range with no weights, and a whole hand of natural cards.
  bool holds(CardSet hand) const {
    std::uint32_t index = 0;
    for (int place = 0; place < hole_size_; ++place, hand &= hand - 1)
      index += kTerms[place][std::countr_zero(hand)];
    return (range_->members[index / 8] >> index % 8 & 1) != 0;
  }

  // One hand, by the weights.
  CardSet draw(Random& random) const {
    if (!is_listed_) return draw_until_held(random);
    const std::uint32_t index = random.below(static_cast<std::uint32_t>(hands_.size()));
    if (aliases_.empty()) return hands_[index];
    const Alias alias = aliases_[index];
    return hands_[random.next() >> 32 < alias.keep ? index : alias.other];
  }

  void each_hand(const std::function<void(CardSet)>& visit) const;

 private:
  // [place][card]: what it adds to a hand's index.
  static constexpr auto kTerms = [] {
    std::array<std::array<std::uint32_t, kNaturalCards>, kLongestHand> terms{};
    for (int place = 0; place < kLongestHand; ++place) {
      for (int card = 0; card < kNaturalCards; ++card)
        terms[place][card] = static_cast<std::uint32_t>(detail::choose(card, place + 1));
    }
    return terms;
  }();

  void take_weighted_hands();
  CardSet draw_until_held(Random& random) const;
  template <typename Visit>
  void walk(int place, CardSet lower, CardSet hand, std::uint32_t index, const Visit& visit) const;

  const OmahaRange* range_;
  int hole_size_;
  CardSet live_;
  double size_ = 0;
  bool is_listed_ = false;
  std::vector<CardSet> hands_;
  std::vector<double> weights_;  // the heaviest is 1
  std::vector<Alias> aliases_;
};

}  // namespace pokereval::equity
