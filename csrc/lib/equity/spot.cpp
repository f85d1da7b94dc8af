#include "equity/spot.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "combinations.hpp"

namespace pokereval::equity {
namespace {

void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

}  // namespace

std::vector<Card> cards_in(CardSet set) {
  std::vector<Card> cards;
  for (; set != 0; set &= set - 1) cards.push_back(static_cast<Card>(std::countr_zero(set)));
  return cards;
}

void Spot::prepare() {
  require(high != nullptr && high->options().decks == 1, "equity needs one deck");
  require(low == nullptr || low->deck() == high->deck(), "the two rankings differ in their decks");
  require(low == nullptr || (hole_size > 2 && low->ignores_suits()), "unknown hi-lo game");
  require(seats() >= 2 && seats() <= kMaxPlayers, "equity takes 2 to 10 players");
  const bool any_five =
      use == 0 && (board_size == 0 ? hole_size >= 5 && hole_size <= 7 : hole_size == 2);
  require(any_five || (use == 2 && board_size == 5 && hole_size >= 2 && hole_size <= 6),
          "unknown game");
  require((board_size == 0 || board_size == 5) && board_to_come() >= 0, "the board is too long");

  unseen = set_of(high->deck());
  require(std::ssize(dead) + deal_size() <= std::popcount(unseen), "too few cards");
  const auto take = [&](const std::vector<Card>& cards) {
    for (Card card : cards) {
      require(card < kCardIds && (unseen & bit(card)) != 0, "a card is not in the deck");
      unseen ^= bit(card);
    }
  };
  take(dead);
  take(board);
  std::ranges::copy(board, known_cards.begin() + board_start());
  auto place = known_cards.begin();
  for (const Player& player : players) {
    require(std::ssize(player.known) <= hole_size, "a hand is too long");
    require(player.range.empty() || (hole_size == 2 && player.known.empty()),
            "a range is misplaced");
    take(player.known);
    std::ranges::copy(player.known, place);
    place += hole_size;
  }
  for (Player& player : players) {
    if (player.range.empty()) continue;
    std::erase_if(player.range, [&](const Combo& combo) { return (combo.set & ~unseen) != 0; });
    require(!player.range.empty(), "a range is blocked");
    const double most = std::ranges::max(player.range, {}, &Combo::weight).weight;
    for (Combo& combo : player.range) combo.weight /= most;
  }
}

double Spot::boards_for_each_deal() const {
  int left = std::popcount(unseen);
  for (const Player& player : players) left -= hole_size - static_cast<int>(player.known.size());
  return static_cast<double>(detail::choose(left, board_to_come()));
}

bool Spot::is_heads_up_by_combo() const {
  return seats() == 2 && hole_size == 2 && use == 0 && low == nullptr &&
         players[0].known.size() + players[1].known.size() < 4;
}

std::vector<Combo> Spot::combos(int seat) const {
  const Player& player = players[seat];
  if (!player.range.empty()) return player.range;
  std::vector<Combo> all;
  std::array<Card, 2> cards = {known_cards[2 * seat], known_cards[2 * seat + 1]};
  each_choice(cards_in(unseen), std::span(cards).subspan(player.known.size()),
              [&] { all.push_back({set_of(cards), 1, cards}); });
  return all;
}

}  // namespace pokereval::equity
