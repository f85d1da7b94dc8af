// Two ranges, board by board. Each combo is ranked once and sorted. A sweep from the weakest then
// keeps the weight passed so far, in all and for each card, which allows for card removal.
#include <algorithm>
#include <iterator>
#include <limits>

#include "cards/card_removal.hpp"
#include "cards/suit_symmetry.hpp"
#include "equity/exact/methods.hpp"
#include "ranking/strength_sort.hpp"

namespace pokereval::equity {
namespace {

// A number for each of the two seats, so that one sweep serves both.
struct alignas(16) Both {
  double first = 0, second = 0;

  Both operator+(Both other) const { return {first + other.first, second + other.second}; }
  Both operator-(Both other) const { return {first - other.first, second - other.second}; }
  Both operator*(double scale) const { return {first * scale, second * scale}; }
  Both& operator+=(Both other) { return *this = *this + other; }
  bool operator==(const Both&) const = default;
  double of(int seat) const { return seat == 0 ? first : second; }
};

int renamed_index(std::array<Card, 2> cards, const Renaming& renaming) {
  return combo_index(renaming.card(cards[0]), renaming.card(cards[1]));
}

// The combos that either player may hold, and the renamings of suits that change nothing.
struct BothRanges {
  struct Entry {
    Both weight;
    CardSet set;
    std::array<Card, 2> cards;
  };
  std::vector<Entry> entries;
  std::vector<Hand> hands;  // of the entries
  SuitSymmetry symmetry;
  std::vector<Card> deck;  // that the board is drawn from

  explicit BothRanges(const Spot& spot) : deck(cards_in(spot.unseen)) {
    std::vector<Entry> by_pair(kCombosWithJokers);
    for (int seat = 0; seat < 2; ++seat) {
      for (const auto& [set, weight, cards] : spot.combos(seat)) {
        Entry& entry = by_pair[combo_index(cards[0], cards[1])];
        entry = {entry.weight, set, cards};
        (seat == 0 ? entry.weight.first : entry.weight.second) = weight;
      }
    }
    std::ranges::copy_if(by_pair, std::back_inserter(entries),
                         [](const Entry& entry) { return entry.set != 0; });
    for (const Entry& entry : entries) hands.push_back(spot.game.high().hand(entry.cards));

    symmetry.keep(spot.unseen).keep(set_of(spot.board)).keep(spot.game.high().options().wild);
    symmetry.keep_if([&](const Renaming& renaming) {
      return std::ranges::all_of(entries, [&](const Entry& entry) {
        return by_pair[renamed_index(entry.cards, renaming)].weight == entry.weight;
      });
    });
  }
};

class Sweeper {
 public:
  Sweeper(const Spot& spot, const BothRanges& ranges)
      : spot_(spot),
        ranges_(ranges),
        sums_(ranges.entries.size()),
        order_(sums_.size()),
        spare_(sums_.size()) {}

  void add_board(Hand board, CardSet drawn, double copies) {
    const BothRanges::Entry* entries = ranges_.entries.data();
    std::size_t live = 0;
    for (std::uint32_t i = 0; i < sums_.size(); ++i) {
      if ((entries[i].set & drawn) != 0) continue;
      order_[live++] = spot_.game.high().strength_unchecked(board + ranges_.hands[i]) << 16 | i;
    }
    const std::span<std::uint32_t> order = std::span(order_).first(live);
    sort_by_strength(order, spare_);

    Sums* sums = sums_.data();
    CardSums<Both> passed;
    for (std::size_t first = 0, end = 0; first < live; first = end) {
      for (; end < live && order[end] >> 16 == order[first] >> 16; ++end) {
        const std::uint16_t i = order[end];
        sums[i].below += passed.apart_from(entries[i].cards) * copies;
      }
      const std::span<const std::uint32_t> tied = order.subspan(first, end - first);
      for (const std::uint16_t i : tied) passed.add(entries[i].cards, Both{entries[i].weight});
      for (const std::uint16_t i : tied) {
        sums[i].up_to += (passed.apart_from(entries[i].cards) + entries[i].weight) * copies;
      }
    }
  }

  // Each board stood for its twins, so a combo's sums are spread over its own twins.
  Totals totals() const {
    Totals totals = empty_totals(spot_);
    const double spread = 1.0 / static_cast<double>(ranges_.symmetry.size());
    for (std::size_t index = 0; index < sums_.size(); ++index) {
      const BothRanges::Entry& entry = ranges_.entries[index];
      for (int seat = 0; seat < 2; ++seat) {
        const double wins = entry.weight.of(seat) * sums_[index].below.of(1 - seat);
        const double ties = entry.weight.of(seat) * sums_[index].up_to.of(1 - seat) - wins;
        const double share = totals.seats[seat].add_heads_up(wins, ties) * spread;
        ranges_.symmetry.each([&](const Renaming& renaming) {
          totals.by_combo[seat * kCombosWithJokers + renamed_index(entry.cards, renaming)].share +=
              share;
        });
      }
    }
    return totals;
  }

 private:
  struct Sums {
    Both below, up_to;
  };

  const Spot& spot_;
  const BothRanges& ranges_;
  std::vector<Sums> sums_;
  std::vector<std::uint32_t> order_, spare_;
};

// Any two combos that can meet leave the same number of boards, so the weights need no sweep.
void add_weights(const Spot& spot, const BothRanges& ranges, Totals& totals) {
  const double boards = spot.boards_for_each_deal();
  CardSums<Both> everything;
  for (const BothRanges::Entry& entry : ranges.entries) everything.add(entry.cards, entry.weight);
  for (const BothRanges::Entry& entry : ranges.entries) {
    const Both met = everything.apart_from(entry.cards) + entry.weight;
    for (int seat = 0; seat < 2; ++seat) {
      // Less than this is what rounding leaves of a range that the combo blocks entirely.
      const double weight =
          met.of(1 - seat) < 1e-9 ? 0 : entry.weight.of(seat) * met.of(1 - seat) * boards;
      totals.by_combo[seat * kCombosWithJokers + combo_index(entry.cards[0], entry.cards[1])]
          .weight = weight;
      totals.weight += seat == 0 ? weight : 0;
    }
  }
}

double seconds_for(const Spot& spot, const BothRanges& ranges) {
  const auto boards =
      static_cast<double>(detail::choose(std::popcount(spot.unseen), spot.board_to_come()));
  const double each = 5e-7 + 1.7e-8 * static_cast<double>(ranges.entries.size());
  return 5 * each + boards * (2e-8 + each / static_cast<double>(ranges.symmetry.size()));
}

}  // namespace

double sweep_seconds(const Spot& spot) {
  // Card removal subtracts, which would lose a weight that is far below the others.
  const auto suits_the_sweep = [](const HoleCards& player) {
    return std::ranges::all_of(player.range,
                               [](const Combo& combo) { return combo.weight > 1e-6; });
  };
  if (!spot.is_heads_up_by_combo() || !std::ranges::all_of(spot.players, suits_the_sweep))
    return std::numeric_limits<double>::infinity();
  return seconds_for(spot, BothRanges(spot));
}

Totals sweep(const Spot& spot, const Job& job) {
  const BothRanges ranges(spot);
  const std::size_t to_come = spot.board_to_come(), opening = std::min<std::size_t>(to_come, 2);
  std::vector<std::array<Card, 5>> starts;
  std::array<Card, 5> start{};
  each_choice(ranges.deck, std::span(start).first(opening), [&] { starts.push_back(start); });

  constexpr double kTaskSeconds = 0.004;
  const auto tasks = std::min(
      starts.size(), static_cast<std::size_t>(seconds_for(spot, ranges) / kTaskSeconds) + 1);
  const Hand board = spot.game.high().hand(spot.board);
  Totals totals = empty_totals(spot);
  add_tasks(totals, job, 0, tasks, tasks, [&](std::size_t task) {
    Sweeper sweeper(spot, ranges);
    for (std::size_t index = task; index < starts.size(); index += tasks) {
      std::array<Card, 5> cards = starts[index];
      const auto drawn = std::span(cards).first(to_come);
      const auto above = opening == 0 ? ranges.deck.end()
                                      : std::ranges::upper_bound(ranges.deck, cards[opening - 1]);
      each_choice({above, ranges.deck.end()}, drawn.subspan(opening), [&] {
        const CardSet set = set_of(drawn);
        if (const int copies = ranges.symmetry.copies(set))
          sweeper.add_board(board + spot.game.high().hand(drawn), set, copies);
      });
    }
    return sweeper.totals();
  });
  add_weights(spot, ranges, totals);
  return totals;
}

}  // namespace pokereval::equity
