// Deals from several decks, where a card is not gone until its last copy is.
#include <utility>

#include "equity/dealers/dealer.hpp"

namespace pokereval::equity {
namespace {

class ShoeDealer final : public Dealer {
 public:
  ShoeDealer(const Spot& spot, const Copies& copies)
      : copies_(copies), open_places_(spot.open_places()) {
    for (Card card = 0; card < kCardIds; ++card) {
      for (int number = 0; number < copies[card]; ++number)
        shoe_.push_back({card, static_cast<std::uint8_t>(number)});
    }
    for (int seat : spot.range_seats) {
      Range& range = ranges_.emplace_back(Range{2 * seat, spot.players[seat].combos, {}});
      double total = 0;
      for (const Combo& combo : range.combos)
        range.running_weight.push_back(total += combo.weight * ways_to_take(copies, combo.cards));
    }
    seconds_ = 5e-9 * static_cast<double>(open_places_.size()) +
               5e-8 * static_cast<double>(ranges_.size()) * tries_for_a_fit(spot);
  }

  double seconds() const override { return seconds_; }

  void deal(Random& random, Block& block, std::size_t wanted) const override {
    Copies left = copies_;
    std::vector<Copy> shoe = shoe_;
    const auto size = static_cast<std::uint32_t>(shoe.size());
    for (std::size_t row = 0; row < wanted; ++row) {
      for (bool fits = ranges_.empty(); !fits;) fits = try_ranges(random, block, row, left);
      std::uint32_t next = 0;
      for (auto place = open_places_.begin(); place != open_places_.end(); ++next) {
        std::swap(shoe[next], shoe[next + random.below(size - next)]);
        if (shoe[next].number < left[shoe[next].card]) block.cards[*place++][row] = shoe[next].card;
      }
    }
    block.size = wanted;
  }

 private:
  struct Range {
    int place;
    std::span<const Combo> combos;
    std::vector<double> running_weight;  // of the combos, each times the ways to take it
  };
  // The copies of a card are numbered from 0, and ranges take the highest.
  struct Copy {
    Card card;
    std::uint8_t number;
  };

  // Each player takes copies as if alone, and the try fails if two take the same one. Redrawing
  // only the player who clashes would be biased.
  bool try_ranges(Random& random, Block& block, std::size_t row, Copies& left) const {
    left = copies_;
    for (const auto& [place, combos, running] : ranges_) {
      const auto found =
          std::upper_bound(running.begin(), running.end() - 1, random.fraction() * running.back());
      const std::array<Card, 2> cards = combos[found - running.begin()].cards;
      for (int i = 0; i < 2; ++i) {
        const Card card = block.cards[place + i][row] = cards[i];
        const int if_alone = copies_[card] - (i == 1 && card == cards[0] ? 1 : 0);
        if (left[card] < if_alone && static_cast<int>(random.below(if_alone)) >= left[card])
          return false;
        --left[card];
      }
    }
    return true;
  }

  double tries_for_a_fit(const Spot& spot) const {
    if (ranges_.size() < 2) return 1;
    constexpr int kEnoughFits = 50, kMostTries = 500'000;
    Random random(0, 0);
    const auto block = std::make_unique<Block>(spot);
    Copies left;
    int tries = 0;
    for (int fits = 0; fits < kEnoughFits; fits += try_ranges(random, *block, 0, left) ? 1 : 0) {
      if (++tries > kMostTries) return kNever;
    }
    return static_cast<double>(tries) / kEnoughFits;
  }

  Copies copies_;
  std::vector<int> open_places_;
  std::vector<Range> ranges_;
  std::vector<Copy> shoe_;
  double seconds_;
};

}  // namespace

AnyDealer shoe_dealer(const Spot& spot) {
  return std::make_unique<ShoeDealer>(spot, spot.copies.value_or(Copies{}));
}

}  // namespace pokereval::equity
