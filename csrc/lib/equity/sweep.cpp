// Two ranges, board by board. Each combo is ranked once and sorted. A sweep from the weakest then
// keeps the weight passed so far, in all and for each card, which allows for card removal.
#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "combinations.hpp"
#include "equity/methods.hpp"
#include "equity/scorer.hpp"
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
  std::vector<Renaming> symmetries;
  std::vector<Card> deck;  // that the board is drawn from

  explicit Field(const Spot& spot) : deck(cards_in(spot.unseen)) {
    std::vector<Entry> by_pair(kPairs);
    for (int seat = 0; seat < 2; ++seat) {
      const auto enter = [&](std::array<Card, 2> cards, double weight) {
        Entry& entry = by_pair[pair_index(cards[0], cards[1])];
        entry = {entry.weight, set_of(cards), cards};
        (seat == 0 ? entry.weight.first : entry.weight.second) = weight;
      };
      const Player& player = spot.players[seat];
      for (const Combo& combo : player.range) enter(combo.cards, combo.weight);
      if (!player.range.empty()) continue;
      std::array<Card, 2> cards = {spot.known_cards[2 * static_cast<std::size_t>(seat)],
                                   spot.known_cards[2 * static_cast<std::size_t>(seat) + 1]};
      each_choice(deck, std::span(cards).subspan(player.known.size()), [&] { enter(cards, 1); });
    }
    std::ranges::copy_if(by_pair, std::back_inserter(entries),
                         [](const Entry& entry) { return entry.set != 0; });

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

// Combos that must rank alike are ranked and sorted as one. Without wilds those are the combos of
// the same ranks, which also hold the same cards of any suit that the board has three of.
class Groups {
 public:
  struct Group {
    Hand hand;
    std::uint16_t first, end;  // in `members`
  };
  struct Partition {
    std::vector<Group> groups;
    std::vector<std::uint16_t> members;
  };

  Groups(const Ranking& ranking, const Field& field) : by_ranks_(Judge::separable(ranking)) {
    for (int suit = 0; suit <= kSuits; ++suit) {
      const std::uint64_t lane = !by_ranks_      ? ~std::uint64_t{0}
                                 : suit < kSuits ? std::uint64_t{0xFFFF} << 16 * suit
                                                 : 0;
      std::vector<std::tuple<std::uint64_t, std::uint64_t, std::uint16_t>> marks;
      for (const Field::Entry& entry : field.entries) {
        const Hand hand = ranking.hand(entry.cards);
        marks.emplace_back(hand.key << 16, hand.mask & lane, marks.size());
      }
      std::ranges::sort(marks);
      auto& [groups, members] = partitions_[suit];
      std::pair<std::uint64_t, std::uint64_t> last;
      for (const auto& [ranks, suited, index] : marks) {
        const auto place = static_cast<std::uint16_t>(members.size());
        if (std::exchange(last, {ranks, suited}) != std::pair(ranks, suited)) {
          groups.push_back({ranking.hand(field.entries[index].cards), place, place});
        }
        members.push_back(index);
        ++groups.back().end;
      }
    }
  }

  const Partition& on(Hand board) const {
    const std::uint64_t suited = by_ranks_ ? three_suited(board) : 0;
    return partitions_[suited == 0 ? kSuits : std::countr_zero(suited) / 4];
  }

 private:
  bool by_ranks_;
  std::array<Partition, kSuits + 1> partitions_;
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
  Sweeper(const Spot& spot, const Field& field, const Groups& groups)
      : spot_(spot),
        field_(field),
        groups_(groups),
        sums_(field.entries.size()),
        order_(sums_.size()),
        spare_(sums_.size()),
        tied_(sums_.size() + 1) {}

  void add_board(Hand board, CardSet drawn, double copies) {
    const auto& [groups, members] = groups_.on(board);
    for (std::uint32_t i = 0; i < groups.size(); ++i) {
      order_[i] = spot_.high->strength_unchecked(board + groups[i].hand) << 16 | i;
    }
    sort_by_strength(std::span(order_).first(groups.size()), spare_);

    const Field::Entry* entries = field_.entries.data();
    Sums* sums = sums_.data();
    std::uint16_t* tied = tied_.data();
    Passed passed;
    for (std::size_t next = 0; next < groups.size();) {
      std::size_t count = 0;
      for (const auto strength = order_[next] >> 16;
           next < groups.size() && order_[next] >> 16 == strength; ++next) {
        const Groups::Group& group = groups[order_[next] & 0xFFFF];
        for (std::uint16_t index : std::span(&members[group.first], group.end - group.first)) {
          tied[count] = index;
          count += static_cast<std::size_t>((entries[index].set & drawn) == 0);
        }
      }
      for (std::uint16_t i : std::span(tied, count))
        sums[i].below += passed.apart_from(entries[i]) * copies;
      Both all = passed.all;
      for (std::uint16_t i : std::span(tied, count)) {
        const auto [weight, set, cards] = entries[i];
        all += weight;
        passed.by_card[cards[0]] += weight;
        passed.by_card[cards[1]] += weight;
      }
      passed.all = all;
      for (std::uint16_t i : std::span(tied, count)) {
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
        totals.seats[seat].wins += wins;
        totals.seats[seat].ties += ties;
        totals.seats[seat].share += wins + ties / 2;
        for (const Renaming& suits : field_.symmetries) {
          totals.by_combo[seat * kPairs + pair_of(renamed(entry.set, suits))].share +=
              (wins + ties / 2) * spread;
        }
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
  const Groups& groups_;
  std::vector<Sums> sums_;
  std::vector<std::uint32_t> order_, spare_;
  std::vector<std::uint16_t> tied_;
};

// Any two combos that can meet leave the same number of boards, so the weights need no sweep.
void add_weights(const Spot& spot, const Field& field, Totals& totals) {
  int left = std::popcount(spot.unseen);
  for (const Player& player : spot.players) left -= 2 - static_cast<int>(player.known.size());
  const auto boards = static_cast<double>(detail::choose(left, spot.board_to_come()));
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
  const double each = 1e-6 + 8e-9 * static_cast<double>(field.entries.size());
  return boards * (2e-8 + each / static_cast<double>(field.symmetries.size()));
}

}  // namespace

double sweep_seconds(const Spot& spot) {
  // Card removal subtracts, which would lose a weight that is far below the others.
  const auto suits_the_sweep = [](const Player& player) {
    return std::ranges::all_of(player.range,
                               [](const Combo& combo) { return combo.weight > 1e-6; });
  };
  const auto is_known = [](const Player& player) { return player.known.size() == 2; };
  if (spot.seats() != 2 || spot.hole_size != 2 || spot.use != 0 || spot.low != nullptr ||
      std::ranges::all_of(spot.players, is_known) ||
      !std::ranges::all_of(spot.players, suits_the_sweep)) {
    return std::numeric_limits<double>::infinity();
  }
  return seconds_for(spot, Field(spot));
}

Totals sweep(const Spot& spot, const Job& job) {
  const Field field(spot);
  const Groups groups(*spot.high, field);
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
    Sweeper sweeper(spot, field, groups);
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
