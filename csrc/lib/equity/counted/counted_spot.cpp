#include "equity/counted/counted_spot.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "runtime/require.hpp"

namespace pokereval::equity {
namespace {

// Two copies of one card are not among the kCombos. They weigh as much as the lightest pair of
// their rank, so that "AA" holds them and "AhAs" does not.
double weight_of_copies(std::span<const double> weights, Card card) {
  const int rank = rank_of(card);
  double least = 1;
  for (int suit = 1; suit < kSuits; ++suit) {
    for (int lower = 0; lower < suit; ++lower)
      least = std::min(least, weights[combo_index(make_card(rank, lower), make_card(rank, suit))]);
  }
  return least;
}

std::vector<Combo> live_combos(std::span<const double> weights, const CardCounts& unseen) {
  require(weights.size() == kCombos, "a range has 1326 weights");
  for (double weight : weights) require(weight >= 0 && weight <= 1, "a weight is from 0 to 1");
  std::vector<Combo> range;
  double most = 0;
  for (Card low = 0; low < kNaturalCards; ++low) {
    for (Card high = low; high < kNaturalCards; ++high) {
      const std::array cards = {low, high};
      const double weight =
          low == high ? weight_of_copies(weights, low) : weights[combo_index(low, high)];
      if (weight == 0 || ways_to_take(unseen, cards) == 0) continue;
      range.push_back({set_of(cards), weight, cards});
      most = std::max(most, weight);
    }
  }
  for (Combo& combo : range) combo.weight /= most;
  return range;
}

}  // namespace

CountedSpot::CountedSpot(const Game& given_game, const Question& question, const Options& options)
    : game(given_game), holders(question.players.size() + 1), watched(options.categories_of) {
  require(seats() >= 2 && seats() <= kMaxPlayers, "equity takes 2 to 10 players");
  require(watched < seats(), "there is no such player");
  for (Card card : game.cards()) ++unseen[std::min(card, kJoker)];
  const int deal_size = seats() * game.hole_size() + game.board_size();
  require(std::ssize(question.dead) + deal_size <= cards_unseen(), "too few cards");

  const auto take = [&](Card card) {
    require(card < kCardIds && unseen[std::min(card, kJoker)]-- > 0, "a card is not in the deck");
  };
  const auto give = [&](int holder, const std::vector<Card>& cards, int size) {
    require(std::ssize(cards) <= size, "a hand or the board is too long");
    std::ranges::for_each(cards, take);
    std::ranges::copy(cards, known_cards[holder].begin());
    holders[holder].known = static_cast<int>(cards.size());
    holders[holder].missing = size - holders[holder].known;
  };
  std::ranges::for_each(question.dead, take);
  give(seats(), question.board, game.board_size());
  for (int seat = 0; seat < seats(); ++seat)
    give(seat, question.players[seat].cards, game.hole_size());

  bool some_are_open = false;
  for (int seat = 0; seat < seats(); ++seat) {
    const auto& player = question.players[seat];
    some_are_open = some_are_open || holders[seat].missing > 0;
    if (player.weights.empty()) continue;
    require(game.hole_size() == 2 && player.cards.empty(), "a range is misplaced");
    holders[seat].range = live_combos(player.weights, unseen);
    if (holders[seat].range.empty())
      throw Refusal("player " + std::to_string(seat) + " can hold no combo of that range");
  }
  by_combo = options.by_combo && game.hole_size() == 2 && some_are_open;
}

int CountedSpot::cards_unseen() const { return std::reduce(unseen.begin(), unseen.end()); }

void CountedSpot::rank(const CountedDeal& deal, int seat, SeatStrengths& strengths) const {
  const auto hole = std::span(deal[seat]).first(game.hole_size());
  const auto board = std::span(deal[seats()]).first(game.board_size());
  if (game.use() != 0) {
    strengths.high[seat] = game.high().evaluate_using(hole, board, game.use());
    if (game.hi_lo()) strengths.low[seat] = game.low().evaluate_using(hole, board, game.use());
    return;
  }
  std::array<Card, kMaxCards> together = deal[seat];
  for (std::size_t i = 0; i < board.size(); ++i) together[hole.size() + i] = board[i];
  const auto cards = std::span(together).first(hole.size() + board.size());
  strengths.high[seat] = game.high().evaluate(cards);
  if (game.hi_lo()) strengths.low[seat] = game.low().evaluate(cards);
}

double CountedSpot::rank_seconds() const {
  const int hole = game.hole_size(), board = game.board_size(), use = game.use();
  const bool goes_by_suits = game.high().options().kind >= Kind::kDeuceToSeven;
  const int size = hole + board;
  double nanoseconds = goes_by_suits && size > 5 ? 100 : 30;
  if (use != 0) {
    const auto fives = detail::choose(hole, use) * detail::choose(board, std::min(5 - use, board));
    nanoseconds = 30 + static_cast<double>(fives) * (use == 2 && board <= 5 ? 5 : 20);
  } else if (size > kMaxHandSize) {
    nanoseconds *= 6 * (size - kMaxHandSize);
  }
  return 1e-9 * nanoseconds * (game.hi_lo() ? 2 : 1);
}

CountedTally::CountedTally(const CountedSpot& spot) : spot_(spot), tally_(spot.seats()) {
  if (spot.by_combo) details_.by_combo.resize(std::size_t{kCombosWithJokers} * spot.seats());
}

void CountedTally::add(const CountedDeal& deal, const SeatStrengths& strengths, double weight) {
  Best high, low;
  for (int seat = 0; seat < spot_.seats(); ++seat) {
    high.offer(seat, strengths.high[seat]);
    low.offer(seat, strengths.low[seat]);
  }
  const Winners winners{high.seats, low.qualifiers()};
  tally_.add(winners, weight);
  if (spot_.watched >= 0)
    details_.by_category[category_of(spot_.game.high(), strengths.high[spot_.watched])] += weight;
  for (int seat = 0; seat < spot_.seats() && spot_.by_combo; ++seat) {
    const std::array cards = {deal[seat][0], deal[seat][1]};
    if (cards[0] != cards[1])
      details_.add_combo(seat, cards, {weight * winners.share(seat), 0, weight});
  }
}

Totals CountedTally::finish() {
  details_.add(tally_.drain());
  return std::move(details_);
}

}  // namespace pokereval::equity
