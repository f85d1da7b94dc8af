#include <algorithm>

#include "equity/spot.hpp"
#include "runtime/require.hpp"

namespace pokereval::equity {
namespace {

Ranking low_half(const Ranking& high) {
  const RankingOptions& options = high.options();
  return Ranking({.kind = Kind::kEightOrBetter,
                  .jokers = options.jokers,
                  .wild = options.wild,
                  .decks = options.decks});
}

bool has_tuned_methods(const Ranking& ranking, Layout layout) {
  const auto [hole, board, use, hi_lo] = layout;
  const bool is_stud_or_draw = use == 0 && board == 0 && hole >= 4 && hole <= 7;
  const bool is_holdem = use == 0 && board == 5 && hole == 2 && !hi_lo;
  const bool is_omaha = use == 2 && board == 5 && hole >= 3 && hole <= 6;
  return ranking.options().decks == 1 && (is_stud_or_draw || is_holdem || is_omaha);
}

}  // namespace

Game::Game(const Ranking& ranking, Layout layout) : Game(ranking, layout, ranking.deck()) {}

Game::Game(const Ranking& ranking, Layout layout, std::span<const Card> cards)
    : high_(ranking),
      low_(layout.hi_lo ? low_half(ranking) : ranking),
      layout_(layout),
      cards_(cards.begin(), cards.end()),
      is_tuned_(has_tuned_methods(ranking, layout)) {
  const auto [hole, board, use, hi_lo] = layout;
  const Kind kind = ranking.options().kind;
  require(!hi_lo || kind == Kind::kHigh, "hi-lo needs the high ranking");
  require(hole >= 1 && board >= 0 && use >= 0 && use <= std::min(hole, 5), "unknown game");
  require(use == 0 ? hole <= kMaxCards - board : std::max(hole, board) <= kMaxChoice,
          "too many cards to rank");
  require(use == 0 || kind != Kind::kBadugi, "badugi has no rule for using the board");
  require(ranking.holds(cards), "a card is not in the ranking's deck");
  Card next_joker = kJoker;
  for (Card& card : cards_) card = card < kJoker ? card : next_joker++;
  deck_ = set_of(cards_);
}

}  // namespace pokereval::equity
