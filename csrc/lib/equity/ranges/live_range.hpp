// The hands of a range that the known cards leave.
#pragma once

#include <functional>

#include "cards/suit_symmetry.hpp"
#include "pokereval/equity.hpp"
#include "pokereval/random.hpp"

namespace pokereval::equity {

inline constexpr int kLongestHand = 6;

// For Walker's alias method, which draws by weight in constant time: what a draw of one index
// gives.
struct Alias {
  std::uint32_t keep;  // the chance of that index, out of 2^32
  std::uint32_t other;
};

// Empty if the weights are even, so that any index is kept.
std::vector<Alias> make_aliases(std::span<const double> weights);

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

class LiveRange {
 public:
  // Hands that are all live. With no weights they weigh the same.
  explicit LiveRange(std::vector<CardSet> hands, std::vector<double> weights = {});

  // What the range points to must outlive this. Throws std::invalid_argument if it is unsound.
  LiveRange(const OmahaRange& range, int hole_size, CardSet unseen);

  // How many hands it has, which is an estimate unless they are listed.
  double size() const { return size_; }

  // Millions of hands are listed only if they have weights, or if `list` is called.
  bool is_listed() const { return is_listed_; }
  void list();
  std::span<const CardSet> hands() const { return hands_; }

  bool is_weighted() const { return !weights_.empty(); }
  double weight(std::size_t index) const { return is_weighted() ? weights_[index] : 1; }
  std::span<const double> weights() const { return weights_; }

  // The rest are for Omaha ranges.

  // For a range with no weights, and a whole hand of natural cards.
  bool holds(CardSet hand) const {
    std::uint32_t index = 0;
    for (int place = 0; place < hole_size_; ++place, hand &= hand - 1)
      index += kTerms[place][std::countr_zero(hand)];
    return (members_[index / 8] >> index % 8 & 1) != 0;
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

  // Whether each hand weighs the same once its suits are renamed. The range must be listed.
  bool is_unchanged_by(const Renaming& renaming) const;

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

  void take_weighted_hands(std::span<const CardSet> hands, std::span<const double> weights);
  CardSet draw_until_held(Random& random) const;
  template <typename Visit>
  void walk(int place, CardSet lower, CardSet hand, std::uint32_t index, const Visit& visit) const;

  std::span<const std::uint8_t> members_;
  int hole_size_ = 0;
  CardSet live_ = 0;
  double size_ = 0;
  bool is_listed_ = false;
  std::vector<CardSet> hands_;   // in ascending order, for Omaha
  std::vector<double> weights_;  // the heaviest is 1
  std::vector<Alias> aliases_;
};

}  // namespace pokereval::equity
