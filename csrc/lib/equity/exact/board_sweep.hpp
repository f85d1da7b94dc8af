// What the sweeps of two and three ranges share: on each board, the combos in order of strength.
#pragma once

#include <memory>

#include "equity/tally.hpp"
#include "ranking/strength_sort.hpp"

namespace pokereval::equity {

// The combos that any of up to three players may hold.
struct HeldCombos {
  explicit HeldCombos(const Spot& spot) {
    std::vector<std::array<double, 3>> by_index(kCombosWithJokers);
    for (int seat = 0; seat < spot.seats(); ++seat) {
      for (const Combo& combo : spot.combos(seat))
        by_index[combo_index(combo.cards[0], combo.cards[1])][seat] = combo.weight;
    }
    for (std::size_t index = 0; index < by_index.size(); ++index) {
      if (by_index[index] == std::array<double, 3>{}) continue;
      weights.push_back(by_index[index]);
      cards.push_back(kComboCards[index]);
      sets.push_back(set_of(cards.back()));
      hands.push_back(spot.game.high().hand(cards.back()));
    }
  }

  std::size_t size() const { return cards.size(); }

  std::vector<std::array<double, 3>> weights;  // by seat
  std::vector<std::array<Card, 2>> cards;
  std::vector<CardSet> sets;
  std::vector<Hand> hands;
};

// Words of (strength << 16 | place among the held combos), the weakest first.
using Ordered = std::span<const std::uint32_t>;

// Calls `visit` with each run of equal strengths.
template <typename Visit>
void each_tie(Ordered order, const Visit& visit) {
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && order[end] >> 16 == order[first] >> 16) ++end;
    visit(order.subspan(first, end - first));
  }
}

// How long all boards take, if one takes `each`.
inline double seconds_for_boards(const Spot& spot, double each) {
  const auto boards =
      static_cast<double>(detail::choose(std::popcount(spot.unseen), spot.board_to_come()));
  return 5 * each + boards * (2e-8 + each / spot.symmetry.size());
}

// Gives each task a Sweeper(spot, held), and calls its add_board(order, copies) for the boards that
// stand for their twins. Returns the sum of their totals().
template <typename Sweeper>
Totals sweep_boards(const Spot& spot, const HeldCombos& held, double seconds, const Job& job) {
  const std::vector<Card> deck = cards_in(spot.unseen);
  const std::size_t to_come = spot.board_to_come(), opening = std::min<std::size_t>(to_come, 2);
  std::vector<std::array<Card, 5>> starts;
  std::array<Card, 5> start{};
  each_choice(deck, std::span(start).first(opening), [&] { starts.push_back(start); });

  constexpr double kTaskSeconds = 0.004;
  const auto tasks = std::min(starts.size(), static_cast<std::size_t>(seconds / kTaskSeconds) + 1);
  const Ranking& ranking = spot.game.high();
  Totals totals = empty_totals(spot);
  add_tasks(totals, job, 0, tasks, tasks, [&](std::size_t task) {
    const auto sweeper = std::make_unique<Sweeper>(spot, held);
    std::vector<std::uint32_t> order(held.size()), spare(held.size());
    for (std::size_t index = task; index < starts.size(); index += tasks) {
      std::array<Card, 5> cards = starts[index];
      const auto drawn = std::span(cards).first(to_come);
      const auto above =
          opening == 0 ? deck.end() : std::ranges::upper_bound(deck, cards[opening - 1]);
      each_choice({above, deck.end()}, drawn.subspan(opening), [&] {
        const CardSet set = set_of(drawn);
        const int copies = spot.symmetry.copies(set);
        if (copies == 0) return;
        const Hand board = ranking.hand(spot.board) + ranking.hand(drawn);
        std::size_t live = 0;
        for (std::uint32_t i = 0, size = order.size(); i < size; ++i) {
          if ((held.sets[i] & set) == 0)
            order[live++] = ranking.strength_unchecked(board + held.hands[i]) << 16 | i;
        }
        sort_by_strength(std::span(order).first(live), spare);
        sweeper->add_board(Ordered(order).first(live), copies);
      });
    }
    return sweeper->totals();
  });
  totals.spread_over_twins(spot.symmetry);
  return totals;
}

}  // namespace pokereval::equity
