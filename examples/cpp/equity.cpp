// Works out the equity of Ah Kh against a range of queens or better, on a flop of 2h 7h 9c.
// It prints each player's share of the pot.
#include "pokereval/equity.hpp"

#include <iostream>
#include <string_view>
#include <vector>

using pokereval::Card;
namespace equity = pokereval::equity;

Card card(std::string_view text) {
  constexpr std::string_view kRanks = "23456789TJQKA", kSuits = "cdhs";
  return pokereval::make_card(static_cast<int>(kRanks.find(text[0])),
                              static_cast<int>(kSuits.find(text[1])));
}

int main() {
  std::vector<double> queens_or_better(pokereval::kCombos);
  for (int combo = 0; combo < pokereval::kCombos; ++combo) {
    const auto [low, high] = pokereval::kComboCards[combo];
    const bool is_pair = pokereval::rank_of(low) == pokereval::rank_of(high);
    if (is_pair && low >= card("Qc")) queens_or_better[combo] = 1;
  }

  const equity::Game holdem;
  const equity::Question question{
      .players = {{.cards = {card("Ah"), card("Kh")}}, {.weights = queens_or_better}},
      .board = {card("2h"), card("7h"), card("9c")}};
  for (const auto& player : equity::calculate(holdem, question).players) {
    std::cout << player.equity << '\n';
  }
}
