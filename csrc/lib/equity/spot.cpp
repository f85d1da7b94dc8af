#include "equity/spot.hpp"

#include <bit>

#include "runtime/require.hpp"

namespace pokereval::equity {
namespace {

std::vector<Combo> live_combos(std::span<const double> weights, CardSet unseen) {
  require(weights.size() == kCombos, "a range has 1326 weights");
  std::vector<Combo> range;
  range.reserve(kCombos);
  double most = 0;
  for (std::size_t index = 0; index < kCombos; ++index) {
    if (weights[index] == 0) continue;
    require(weights[index] > 0 && weights[index] <= 1, "a weight is from 0 to 1");
    const CardSet set = set_of(kComboCards[index]);
    if ((set & ~unseen) != 0) continue;
    range.push_back({set, weights[index], kComboCards[index]});
    most = std::max(most, weights[index]);
  }
  for (Combo& combo : range) combo.weight /= most;
  return range;
}

}  // namespace

Spot::Spot(const Game& given_game, const Question& question, const Options& options)
    : game(given_game),
      players(question.players.size()),
      board(question.board),
      unseen(game.deck()),
      watched(options.categories_of) {
  require(game.is_tuned(), "this game needs the counted methods");
  require(watched < seats(), "there is no such player");
  require(seats() >= 2 && seats() <= kMaxPlayers, "equity takes 2 to 10 players");
  require(board_to_come() >= 0, "the board is too long");
  require(std::ssize(question.dead) + deal_size() <= std::popcount(unseen), "too few cards");
  const auto take = [&](const std::vector<Card>& cards) {
    for (Card card : cards) {
      require(card < kCardIds && (unseen & bit(card)) != 0, "a card is not in the deck");
      unseen ^= bit(card);
    }
  };
  take(question.dead);
  take(board);
  std::ranges::copy(board, known_cards.begin() + board_start());
  for (int seat = 0; seat < seats(); ++seat) {
    const auto& [cards, weights] = question.players[seat];
    require(std::ssize(cards) <= game.hole_size(), "a hand is too long");
    require(weights.empty() || (game.hole_size() == 2 && cards.empty()), "a range is misplaced");
    take(cards);
    players[seat].known = cards;
    std::ranges::copy(cards, known_cards.begin() + seat * game.hole_size());
  }
  for (int seat = 0; seat < seats(); ++seat) {
    const std::span<const double> weights = question.players[seat].weights;
    if (weights.empty()) continue;
    players[seat].range = live_combos(weights, unseen);
    is_blocked = is_blocked || players[seat].range.empty();
  }
  const auto is_open = [](const HoleCards& player) { return player.known.size() < 2; };
  by_combo = options.by_combo && game.hole_size() == 2 && std::ranges::any_of(players, is_open);
}

void Spot::find_symmetry() {
  symmetry = SuitSymmetry().keep(unseen).keep(set_of(board)).keep(game.high().options().wild);
  for (const HoleCards& player : players) symmetry.keep(set_of(player.known));
  for (const HoleCards& player : players) {
    if (player.range.empty() || symmetry.size() == 1) continue;
    std::vector<double> weights(kCombos);
    for (const auto& [set, weight, cards] : player.range)
      weights[combo_index(cards[0], cards[1])] = weight;
    symmetry.keep_if([&](const Renaming& renaming) {
      return std::ranges::all_of(player.range, [&](const Combo& combo) {
        return weights[renaming.combo(combo.cards)] == combo.weight;
      });
    });
  }
}

double Spot::count_combos(int seat) const {
  const HoleCards& player = players[seat];
  return static_cast<double>(player.range.empty()
                                 ? detail::choose(std::popcount(unseen), missing(player))
                                 : player.range.size());
}

double Spot::boards_for_each_deal() const {
  int left = std::popcount(unseen);
  for (const HoleCards& player : players)
    left -= game.hole_size() - static_cast<int>(player.known.size());
  return static_cast<double>(detail::choose(left, board_to_come()));
}

Deal Spot::watched_alone(const Deal& deal) const {
  const int hole = game.hole_size();
  Deal alone{};
  std::ranges::copy(board, std::copy_n(deal.begin() + watched * hole, hole, alone.begin()));
  return alone;
}

bool Spot::is_heads_up_by_combo() const {
  return seats() == 2 && game.hole_size() == 2 && game.use() == 0 && !game.hi_lo() &&
         players[0].known.size() + players[1].known.size() < 4;
}

std::vector<Combo> Spot::combos(int seat) const {
  const HoleCards& player = players[seat];
  if (!player.range.empty()) return player.range;
  std::vector<Combo> all;
  std::array<Card, 2> cards = {known_cards[2 * seat], known_cards[2 * seat + 1]};
  each_choice(cards_in(unseen), std::span(cards).subspan(player.known.size()),
              [&] { all.push_back({set_of(cards), 1, cards}); });
  return all;
}

std::vector<int> Spot::narrowest_first() const {
  std::vector<int> order;
  for (int seat = 0; seat < seats(); ++seat) {
    if (!players[seat].range.empty()) order.push_back(seat);
  }
  std::ranges::stable_sort(order, {}, [&](int seat) { return players[seat].range.size(); });
  return order;
}

}  // namespace pokereval::equity
