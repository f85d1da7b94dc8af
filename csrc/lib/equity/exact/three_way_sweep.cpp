// Three ranges, board by board. A combo beats the pairs of weaker opponents that share no card with
// it or with each other. Inclusion and exclusion counts those from sums by card: all pairs, less
// those that share a card, plus those that were taken off twice because they share both.

#include "cards/card_removal.hpp"
#include "equity/exact/board_sweep.hpp"
#include "equity/exact/exact.hpp"
#include "kernels/widest.hpp"

namespace pokereval::equity {
namespace {

constexpr std::size_t kWidth = CardSums<double>::kSize;

using TwoCards = std::array<Card, 2>;
using Weights = std::array<double, 3>;

// The combos of one range that a hand leaves: their weight, and the part of it with each card.
struct Left {
  std::array<double, kWidth> by_card;
  double all;
};

// The combos that a sweep has passed.
class Passed {
 public:
  void add(TwoCards cards, const Weights& weights) {
    for (int seat = 0; seat < 3; ++seat) {
      sums_[seat].add(cards, weights[seat]);
      shared_[seat].add(cards, weights[(seat + 1) % 3] * weights[(seat + 2) % 3]);
      set(seat, cards, weights[seat]);
    }
  }

  void clear(const HeldCombos& held) {
    sums_ = shared_ = {};
    for (const TwoCards cards : held.cards) {
      for (int seat = 0; seat < 3; ++seat) set(seat, cards, 0);
    }
  }

  void find_left(int seat, TwoCards cards, Left& left) const {
    const auto &one = by_cards_[seat][cards[0]], &other = by_cards_[seat][cards[1]];
    for (std::size_t i = 0; i < kWidth; ++i)
      left.by_card[i] = sums_[seat].sums[i] - one[i] - other[i];
    left.by_card[cards[0]] = left.by_card[cards[1]] = left.by_card[CardSums<double>::kAll] = 0;
    left.all = sums_[seat].apart_from(cards) + one[cards[1]];
  }

  // The weight of both other seats holding one and the same combo, among those that `cards` leaves.
  double same_combo(int seat, TwoCards cards) const {
    const auto own = [&](int other) { return by_cards_[other % 3][cards[0]][cards[1]]; };
    return shared_[seat].apart_from(cards) + own(seat + 1) * own(seat + 2);
  }

 private:
  void set(int seat, TwoCards cards, double weight) {
    by_cards_[seat][cards[0]][cards[1]] = by_cards_[seat][cards[1]][cards[0]] = weight;
  }

  std::array<CardSums<double>, 3> sums_{}, shared_{};
  alignas(32) std::array<std::array<std::array<double, kWidth>, kCardIds>, 3> by_cards_{};
};

double count_pairs(const Left& one, const Left& other, double same_combo) {
  // A fixed number of lanes, so that vectors of any width round alike.
  std::array<double, 8> lanes{};
  for (std::size_t first = 0; first < kWidth; first += lanes.size()) {
    for (std::size_t i = 0; i < lanes.size(); ++i)
      lanes[i] += one.by_card[first + i] * other.by_card[first + i];
  }
  const double sharing = ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) +
                         ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
  const double pairs = one.all * other.all - sharing + same_combo;
  // Less than this is what rounding leaves where there are none.
  return pairs < kLightestThreeWay * kLightestThreeWay / 2 ? 0 : pairs;
}

class Sweeper {
 public:
  Sweeper(const Spot& spot, const HeldCombos& held)
      : spot_(spot), held_(held), totals_(empty_totals(spot)), sums_(held.size()) {}

  void add_board(Ordered order, double copies) {
    with_widest_vectors([&] {
      each_tie(order, [&](Ordered tied) {
        for (const std::uint16_t i : tied) up_to_.add(held_.cards[i], held_.weights[i]);
        for (const std::uint16_t i : tied) add_results(i, copies);
        for (const std::uint16_t i : tied) below_.add(held_.cards[i], held_.weights[i]);
      });
    });
    for (const std::uint32_t word : spot_.watched < 0 ? Ordered() : order) {
      totals_.by_category[category_of(spot_.game.high(), word >> 16)] +=
          copies * weight_of_deals(spot_.watched, word & 0xFFFF);
    }
    below_.clear(held_);
    up_to_.clear(held_);
  }

  Totals totals() {
    for (std::size_t i = 0; i < held_.size(); ++i) {
      for (int seat = 0; seat < 3; ++seat) {
        // With both below it wins the pot, with one level a half, and with both level a third.
        const auto [both_below, one_below, neither_above] = sums_[i][seat];
        const double share = (both_below + neither_above) / 3 + one_below / 6;
        totals_.seats[seat].share += share;
        totals_.seats[seat].wins += both_below;
        totals_.seats[seat].ties += neither_above - both_below;
        totals_.add_combo(seat, held_.cards[i], {share, both_below, 0});
      }
    }
    return std::move(totals_);
  }

  // Any three combos that can meet leave the same number of boards, so the weights need no sweep.
  void add_weights(Totals& totals) {
    const double boards = spot_.boards_for_each_deal();
    for (std::size_t i = 0; i < held_.size(); ++i) up_to_.add(held_.cards[i], held_.weights[i]);
    for (std::size_t i = 0; i < held_.size(); ++i) {
      for (int seat = 0; seat < 3; ++seat) {
        const double weight = boards * weight_of_deals(seat, i);
        totals.add_combo(seat, held_.cards[i], {0, 0, weight});
        totals.weight += seat == 0 ? weight : 0;
      }
    }
  }

 private:
  // Pairs of opponents. `one_below` counts a pair once for each that is below, if none is above.
  struct Sums {
    double both_below = 0, one_below = 0, neither_above = 0;
  };

  void add_results(std::size_t i, double copies) {
    const TwoCards cards = held_.cards[i];
    const Weights& weights = held_.weights[i];
    std::array<Left, 3> below, up_to;
    for (int seat = 0; seat < 3; ++seat) {
      if (weights[(seat + 1) % 3] == 0 && weights[(seat + 2) % 3] == 0) continue;
      below_.find_left(seat, cards, below[seat]);
      up_to_.find_left(seat, cards, up_to[seat]);
    }
    for (int seat = 0; seat < 3; ++seat) {
      if (weights[seat] == 0) continue;
      const int one = (seat + 1) % 3, other = (seat + 2) % 3;
      const double weight = copies * weights[seat], same = below_.same_combo(seat, cards);
      Sums& sums = sums_[i][seat];
      sums.both_below += weight * count_pairs(below[one], below[other], same);
      sums.one_below += weight * (count_pairs(below[one], up_to[other], same) +
                                  count_pairs(up_to[one], below[other], same));
      sums.neither_above +=
          weight * count_pairs(up_to[one], up_to[other], up_to_.same_combo(seat, cards));
    }
  }

  // Of those in which this seat holds combo `i`, and the others hold any that were passed.
  double weight_of_deals(int seat, std::size_t i) const {
    if (held_.weights[i][seat] == 0) return 0;
    Left one, other;
    up_to_.find_left((seat + 1) % 3, held_.cards[i], one);
    up_to_.find_left((seat + 2) % 3, held_.cards[i], other);
    return held_.weights[i][seat] *
           count_pairs(one, other, up_to_.same_combo(seat, held_.cards[i]));
  }

  const Spot& spot_;
  const HeldCombos& held_;
  Totals totals_;
  std::vector<std::array<Sums, 3>> sums_;
  Passed below_, up_to_;
};

}  // namespace

double three_way_seconds(const Spot& spot) {
  const double combos = spot.count_combos(0) + spot.count_combos(1) + spot.count_combos(2);
  return 3e-5 + seconds_for_boards(spot, 1e-6 + 1e-7 * combos);
}

Totals three_way_sweep(const Spot& spot, double seconds, const Job& job) {
  const HeldCombos held(spot);
  Totals totals = sweep_boards<Sweeper>(spot, held, seconds, job);
  std::make_unique<Sweeper>(spot, held)->add_weights(totals);
  return totals;
}

}  // namespace pokereval::equity
