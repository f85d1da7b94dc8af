// Two ranges, board by board. Each combo is ranked once and sorted. A sweep from the weakest then
// keeps the weight passed so far, in all and for each card, which allows for card removal.
#include <algorithm>
#include <limits>

#include "combinations.hpp"
#include "equity/methods.hpp"
#include "strength_sort.hpp"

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

using Renaming = std::array<int, kSuits>;

CardSet renamed(CardSet cards, const Renaming& suits) {
  CardSet result = cards & ~(15 * kClubs);
  for (int suit = 0; suit < kSuits; ++suit) result |= (cards >> suit & kClubs) << suits[suit];
  return result;
}

int pair_of(CardSet two) {
  return pair_index(std::countr_zero(two), std::countr_zero(two & (two - 1)));
}

// The combos that either player may hold, and the renamings of suits that change nothing.
struct Field {
  struct Entry {
    Both weight;
    CardSet set;
    std::array<Card, 2> cards;
  };
  std::vector<Entry> entries;
  std::vector<Hand> hands;  // of the entries
  std::vector<Renaming> symmetries;
  std::vector<Card> deck;  // that the board is drawn from

  explicit Field(const Spot& spot) : deck(cards_in(spot.unseen)) {
    std::vector<Entry> by_pair(kPairs);
    for (int seat = 0; seat < 2; ++seat) {
      for (const auto& [set, weight, cards] : spot.combos(seat)) {
        Entry& entry = by_pair[pair_index(cards[0], cards[1])];
        entry = {entry.weight, set, cards};
        (seat == 0 ? entry.weight.first : entry.weight.second) = weight;
      }
    }
    std::ranges::copy_if(by_pair, std::back_inserter(entries),
                         [](const Entry& entry) { return entry.set != 0; });
    for (const Entry& entry : entries) hands.push_back(spot.high->hand(entry.cards));

    Renaming suits = {0, 1, 2, 3};
    do {
      const auto keeps = [&](CardSet cards) { return renamed(cards, suits) == cards; };
      const auto keeps_weight = [&](const Entry& entry) {
        return by_pair[pair_of(renamed(entry.set, suits))].weight == entry.weight;
      };
      if (keeps(spot.unseen) && keeps(set_of(spot.board)) && keeps(spot.high->options().wild) &&
          std::ranges::all_of(entries, keeps_weight)) {
        symmetries.push_back(suits);
      }
    } while (std::next_permutation(suits.begin(), suits.end()));
  }

  // How many boards these drawn cards stand for, or 0 if others stand for them.
  int copies(CardSet drawn) const {
    int unmoved = 0;
    for (const Renaming& suits : symmetries) {
      const CardSet twin = renamed(drawn, suits);
      if (twin < drawn) return 0;
      unmoved += static_cast<int>(twin == drawn);
    }
    return static_cast<int>(symmetries.size()) / std::max(unmoved, 1);
  }
};

// The weight of the combos passed so far.
struct Passed {
  Both all;
  std::array<Both, kCardIds> by_card{};

  void add(const Field::Entry& entry) {
    all += entry.weight;
    by_card[entry.cards[0]] += entry.weight;
    by_card[entry.cards[1]] += entry.weight;
  }
  // This takes the entry's own weight off twice, once it has been added.
  Both apart_from(const Field::Entry& entry) const {
    return all - by_card[entry.cards[0]] - by_card[entry.cards[1]];
  }
};

class Sweeper {
 public:
  Sweeper(const Spot& spot, const Field& field)
      : spot_(spot),
        field_(field),
        sums_(field.entries.size()),
        order_(sums_.size()),
        spare_(sums_.size()) {}

  void add_board(Hand board, CardSet drawn, double copies) {
    const Field::Entry* entries = field_.entries.data();
    std::size_t live = 0;
    for (std::uint32_t i = 0; i < sums_.size(); ++i) {
      if ((entries[i].set & drawn) != 0) continue;
      order_[live++] = spot_.high->strength_unchecked(board + field_.hands[i]) << 16 | i;
    }
    const std::span<std::uint32_t> order = std::span(order_).first(live);
    sort_by_strength(order, spare_);

    Sums* sums = sums_.data();
    Passed passed;
    for (std::size_t first = 0, end = 0; first < live; first = end) {
      for (; end < live && order[end] >> 16 == order[first] >> 16; ++end) {
        const std::uint16_t i = order[end];
        sums[i].below += passed.apart_from(entries[i]) * copies;
      }
      const std::span<const std::uint32_t> tied = order.subspan(first, end - first);
      Both all = passed.all;
      for (const std::uint16_t i : tied) {
        const auto [weight, set, cards] = entries[i];
        all += weight;
        passed.by_card[cards[0]] += weight;
        passed.by_card[cards[1]] += weight;
      }
      passed.all = all;
      for (const std::uint16_t i : tied) {
        sums[i].up_to += (passed.apart_from(entries[i]) + entries[i].weight) * copies;
      }
    }
  }

  // Each board stood for its twins, so a combo's sums are spread over its own twins.
  Totals totals() const {
    Totals totals = empty_totals(spot_);
    const double spread = 1.0 / static_cast<double>(field_.symmetries.size());
    for (std::size_t index = 0; index < sums_.size(); ++index) {
      const Field::Entry& entry = field_.entries[index];
      for (int seat = 0; seat < 2; ++seat) {
        const double wins = entry.weight.of(seat) * sums_[index].below.of(1 - seat);
        const double ties = entry.weight.of(seat) * sums_[index].up_to.of(1 - seat) - wins;
        const double share = totals.seats[seat].add_heads_up(wins, ties) * spread;
        for (const Renaming& suits : field_.symmetries)
          totals.by_combo[seat * kPairs + pair_of(renamed(entry.set, suits))].share += share;
      }
    }
    return totals;
  }

 private:
  struct Sums {
    Both below, up_to;
  };

  const Spot& spot_;
  const Field& field_;
  std::vector<Sums> sums_;
  std::vector<std::uint32_t> order_, spare_;
};

// Any two combos that can meet leave the same number of boards, so the weights need no sweep.
void add_weights(const Spot& spot, const Field& field, Totals& totals) {
  const double boards = spot.boards_for_each_deal();
  Passed everything;
  for (const Field::Entry& entry : field.entries) everything.add(entry);
  for (const Field::Entry& entry : field.entries) {
    const Both met = everything.apart_from(entry) + entry.weight;
    for (int seat = 0; seat < 2; ++seat) {
      // Less than this is what rounding leaves of a range that the combo blocks entirely.
      const double weight =
          met.of(1 - seat) < 1e-9 ? 0 : entry.weight.of(seat) * met.of(1 - seat) * boards;
      totals.by_combo[seat * kPairs + pair_of(entry.set)].weight = weight;
      totals.weight += seat == 0 ? weight : 0;
    }
  }
}

double seconds_for(const Spot& spot, const Field& field) {
  const auto boards =
      static_cast<double>(detail::choose(std::popcount(spot.unseen), spot.board_to_come()));
  const double each = 5e-7 + 1.7e-8 * static_cast<double>(field.entries.size());
  return 5 * each + boards * (2e-8 + each / static_cast<double>(field.symmetries.size()));
}

}  // namespace

double sweep_seconds(const Spot& spot) {
  // Card removal subtracts, which would lose a weight that is far below the others.
  const auto suits_the_sweep = [](const Player& player) {
    return std::ranges::all_of(player.range,
                               [](const Combo& combo) { return combo.weight > 1e-6; });
  };
  if (!spot.is_heads_up_by_combo() || !std::ranges::all_of(spot.players, suits_the_sweep))
    return std::numeric_limits<double>::infinity();
  return seconds_for(spot, Field(spot));
}

Totals sweep(const Spot& spot, const Job& job) {
  const Field field(spot);
  const std::size_t to_come = spot.board_to_come(), opening = std::min<std::size_t>(to_come, 2);
  std::vector<std::array<Card, 5>> starts;
  std::array<Card, 5> start{};
  each_choice(field.deck, std::span(start).first(opening), [&] { starts.push_back(start); });

  constexpr double kTaskSeconds = 0.004;
  const auto tasks = std::min(
      starts.size(), static_cast<std::size_t>(seconds_for(spot, field) / kTaskSeconds) + 1);
  const Hand board = spot.high->hand(spot.board);
  Totals totals = empty_totals(spot);
  add_tasks(totals, job, 0, tasks, tasks, [&](std::size_t task) {
    Sweeper sweeper(spot, field);
    for (std::size_t index = task; index < starts.size(); index += tasks) {
      std::array<Card, 5> cards = starts[index];
      const auto drawn = std::span(cards).first(to_come);
      const auto above = opening == 0 ? field.deck.end()
                                      : std::ranges::upper_bound(field.deck, cards[opening - 1]);
      each_choice({above, field.deck.end()}, drawn.subspan(opening), [&] {
        const CardSet set = set_of(drawn);
        if (const int copies = field.copies(set))
          sweeper.add_board(board + spot.high->hand(drawn), set, copies);
      });
    }
    return sweeper.totals();
  });
  add_weights(spot, field, totals);
  return totals;
}

}  // namespace pokereval::equity
