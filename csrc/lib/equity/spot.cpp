#include "equity/spot.hpp"

#include <bit>
#include <utility>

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

std::vector<Combo> live_combos(std::span<const double> weights, const Spot& spot) {
  require(weights.size() == kCombos, "a range has 1326 weights");
  std::vector<Combo> combos;
  combos.reserve(kCombos);
  for (std::size_t index = 0; index < kCombos; ++index) {
    if (weights[index] == 0) continue;
    require(weights[index] > 0 && weights[index] <= 1, "a weight is from 0 to 1");
    const CardSet set = set_of(kComboCards[index]);
    if ((set & ~spot.unseen) == 0) combos.push_back({set, weights[index], kComboCards[index]});
  }
  for (Card card = 0; card < kNaturalCards && spot.copies; ++card) {
    const double weight = weight_of_copies(weights, card);
    if (weight > 0 && (*spot.copies)[card] > 1) combos.push_back({bit(card), weight, {card, card}});
  }
  return combos;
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

Spot::Spot(const Game& given_game, const Question& question, const Options& options)
    : game(given_game),
      players(question.players.size()),
      board(question.board),
      unseen(game.deck()),
      cards_left(static_cast<int>(game.cards().size())),
      watched(options.categories_of) {
  require(watched < seats(), "there is no such player");
  require(seats() >= 2 && seats() <= kMaxPlayers, "equity takes 2 to 10 players");
  require(board_to_come() >= 0, "the board is too long");
  require(std::ssize(question.dead) + deal_size() <= cards_left, "too few cards");
  if (game.high().options().decks > 1) {
    copies = Copies{};
    for (Card card : game.cards()) ++(*copies)[card];
  }
  take(question.dead);
  take(board);
  std::ranges::copy(board, known_cards.begin() + board_start());
  for (int seat = 0; seat < seats(); ++seat) {
    const std::vector<Card>& cards = players[seat].known = question.players[seat].cards;
    require(std::ssize(cards) <= game.hole_size(), "a hand is too long");
    take(cards);
    std::ranges::copy(cards, known_cards.begin() + seat * game.hole_size());
  }
  for (int seat = 0; seat < seats(); ++seat) {
    const Player& player = question.players[seat];
    if (player.omaha || !player.weights.empty()) add_range(seat, player);
  }
  const auto is_open = [](const HoleCards& player) { return player.known.size() < 2; };
  by_combo = options.by_combo && game.hole_size() == 2 && std::ranges::any_of(players, is_open);
}

void Spot::take(std::span<const Card> cards) {
  for (Card card : cards) {
    require(card < kCardIds && (unseen & bit(card)) != 0, "a card is not in the deck");
    if (!copies || --(*copies)[card] == 0) unseen ^= bit(card);
  }
  cards_left -= static_cast<int>(cards.size());
}

void Spot::add_range(int seat, const Player& player) {
  auto& [known, range, combos] = players[seat];
  const int hole = game.hole_size();
  const bool is_omaha = game.is_tuned() && game.use() == 2 && hole >= 4;
  require(known.empty() && (player.omaha ? is_omaha && player.weights.empty() : hole == 2),
          "a range is misplaced");
  if (player.omaha) {
    range.emplace(*player.omaha, hole, unseen);
  } else {
    combos = live_combos(player.weights, *this);
    const double most = combos.empty() ? 1 : std::ranges::max(combos, {}, &Combo::weight).weight;
    std::vector<CardSet> hands(combos.size());
    std::vector<double> weights(combos.size());
    for (std::size_t i = 0; i < combos.size(); ++i) {
      hands[i] = combos[i].set;
      weights[i] = combos[i].weight /= most;
    }
    range.emplace(std::move(hands), std::move(weights));
  }
  if (range->size() == 0 && blocked < 0) blocked = seat;
  const auto width = [this](int each) {
    return std::pair(!players[each].range->is_listed(), players[each].range->size());
  };
  range_seats.insert(std::ranges::upper_bound(range_seats, width(seat), {}, width), seat);
}

void Spot::find_symmetry() {
  if (!has_omaha_ranges()) symmetry = full_symmetry();
}

SuitSymmetry Spot::full_symmetry() const {
  if (copies) return SuitSymmetry::none();
  SuitSymmetry found;
  found.keep(unseen).keep(set_of(board)).keep(game.high().options().wild);
  for (const HoleCards& player : players) found.keep(set_of(player.known));
  for (const HoleCards& player : players) {
    if (!player.range || found.is_none()) continue;
    if (has_omaha_ranges()) {
      LiveRange listed = *player.range;
      listed.list();
      found.keep_if([&](const Renaming& renaming) { return listed.is_unchanged_by(renaming); });
      continue;
    }
    std::vector<double> weights(kCombos);
    for (const auto& [set, weight, cards] : player.combos)
      weights[combo_index(cards[0], cards[1])] = weight;
    found.keep_if([&](const Renaming& renaming) {
      return std::ranges::all_of(player.combos, [&](const Combo& combo) {
        return weights[renaming.combo(combo.cards)] == combo.weight;
      });
    });
  }
  return found;
}

std::vector<int> Spot::open_places() const {
  std::vector<int> places;
  const auto add_last = [&](int end, int count) {
    for (int place = end - count; place < end; ++place) places.push_back(place);
  };
  for (int seat = 0; seat < seats(); ++seat) add_last((seat + 1) * game.hole_size(), missing(seat));
  add_last(deal_size(), board_to_come());
  return places;
}

std::vector<const LiveRange*> Spot::ranges() const {
  std::vector<const LiveRange*> all;
  for (int seat : range_seats) {
    if (const auto& range = players[seat].range) all.push_back(&*range);
  }
  return all;
}

double Spot::lightest_weight() const {
  double least = 1;
  for (const LiveRange* range : ranges()) {
    for (double weight : range->weights()) least = std::min(least, weight);
  }
  return least;
}

double Spot::count_hands(int left, int size) const {
  double ways = 1;
  for (int taken = 0; taken < size; ++taken) ways = ways * (left - taken) / (taken + 1);
  if (!copies) return ways;
  // Copies of a card are alike, which gives the closer bound unless few cards are left.
  std::array<double, kMaxCards + 1> hands{1};
  for (int of_a_card : *copies) {
    for (int total = size; total > 0; --total) {
      for (int taken = 1; taken <= std::min(of_a_card, total); ++taken)
        hands[total] += hands[total - taken];
    }
  }
  return std::min(ways, hands[size]);
}

double Spot::boards_for_each_deal() const {
  int left = cards_left - board_start();
  for (const HoleCards& player : players) left += static_cast<int>(player.known.size());
  return count_hands(left, board_to_come());
}

std::vector<Combo> Spot::combos(int seat) const {
  const HoleCards& player = players[seat];
  if (player.range) return player.combos;
  std::vector<Combo> all;
  std::array<Card, 2> cards = {known_cards[2 * seat], known_cards[2 * seat + 1]};
  each_choice(cards_in(unseen), std::span(cards).subspan(player.known.size()),
              [&] { all.push_back({set_of(cards), 1, cards}); });
  return all;
}

double Spot::count_combos(int seat) const {
  const std::optional<LiveRange>& range = players[seat].range;
  return range ? range->size() : count_hands(cards_left, missing(seat));
}

}  // namespace pokereval::equity
