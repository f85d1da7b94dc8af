// Two ranges, board by board. Each combo is ranked once and sorted. A sweep from the weakest then
// keeps the weight passed so far, in all and for each card, which allows for card removal.
#include <iterator>

#include "cards/card_removal.hpp"
#include "equity/exact/board_sweep.hpp"
#include "equity/exact/exact.hpp"

namespace pokereval::equity {
namespace {

// A number for each of the two seats, so that one sweep serves both.
struct alignas(16) Both {
  double first = 0, second = 0;

  Both operator+(Both other) const { return {first + other.first, second + other.second}; }
  Both operator-(Both other) const { return {first - other.first, second - other.second}; }
  Both operator*(double scale) const { return {first * scale, second * scale}; }
  Both& operator+=(Both other) { return *this = *this + other; }
  double of(int seat) const { return seat == 0 ? first : second; }
};

// Less than this is what rounding leaves of a range that a combo blocks entirely.
double unless_residue(double weight) { return weight < kLightestInASweep / 1000 ? 0 : weight; }

class Sweeper {
 public:
  Sweeper(const Spot& spot, const HeldCombos& held) : spot_(spot), totals_(empty_totals(spot)) {
    for (std::size_t i = 0; i < held.size(); ++i)
      entries_.push_back({{held.weights[i][0], held.weights[i][1]}, {}, {}, held.cards[i]});
  }

  void add_board(Ordered order, double copies) {
    Entry* const entries = entries_.data();
    CardSums<Both> passed;
    each_tie(order, [&](Ordered tied) {
      for (const std::uint16_t i : tied)
        entries[i].below += passed.apart_from(entries[i].cards) * copies;
      for (const std::uint16_t i : tied) passed.add(entries[i].cards, Both{entries[i].weight});
      for (const std::uint16_t i : tied) entries[i].up_to += entries[i].met_in(passed) * copies;
    });
    const int seat = spot_.watched;
    if (seat < 0) return;
    for (const std::uint32_t word : order) {
      const Entry& entry = entries[word & 0xFFFF];
      totals_.by_category[category_of(spot_.game.high(), word >> 16)] +=
          copies * entry.weight.of(seat) * unless_residue(entry.met_in(passed).of(1 - seat));
    }
  }

  Totals totals() {
    for (const Entry& entry : entries_) {
      for (int seat = 0; seat < 2; ++seat) {
        const double wins = entry.weight.of(seat) * entry.below.of(1 - seat);
        const double ties = entry.weight.of(seat) * entry.up_to.of(1 - seat) - wins;
        totals_.add_combo(seat, entry.cards,
                          {totals_.seats[seat].add_heads_up(wins, ties), wins, 0});
      }
    }
    return std::move(totals_);
  }

  // Any two combos that can meet leave the same number of boards, so the weights need no sweep.
  void add_weights(Totals& totals) const {
    const double boards = spot_.boards_for_each_deal();
    CardSums<Both> everything;
    for (const Entry& entry : entries_) everything.add(entry.cards, entry.weight);
    for (const Entry& entry : entries_) {
      for (int seat = 0; seat < 2; ++seat) {
        const double met = unless_residue(entry.met_in(everything).of(1 - seat));
        const double weight = entry.weight.of(seat) * met * boards;
        totals.add_combo(seat, entry.cards, {0, 0, weight});
        totals.weight += seat == 0 ? weight : 0;
      }
    }
  }

 private:
  struct Entry {
    Both weight, below, up_to;
    std::array<Card, 2> cards;

    // The sums must include this combo.
    Both met_in(const CardSums<Both>& sums) const { return sums.apart_from(cards) + weight; }
  };

  const Spot& spot_;
  Totals totals_;
  std::vector<Entry> entries_;
};

}  // namespace

double sweep_seconds(const Spot& spot) {
  const double combos = std::min(spot.count_combos(0) + spot.count_combos(1), 1326.0);
  return seconds_for_boards(spot, 5e-7 + 1.5e-8 * combos);
}

Totals sweep(const Spot& spot, double seconds, const Job& job) {
  const HeldCombos held(spot);
  Totals totals = sweep_boards<Sweeper>(spot, held, seconds, job);
  Sweeper(spot, held).add_weights(totals);
  return totals;
}

}  // namespace pokereval::equity
