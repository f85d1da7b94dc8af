#include "solver/postflop/game.hpp"

#include <cmath>
#include <numeric>

#include "runtime/require.hpp"

namespace pokereval::postflop {
namespace {

std::size_t count_streets(const Ranking& ranking, std::span<const Card> board) {
  const CardSet deck = ranking.options().decks == 1 ? set_of(ranking.deck()) : 0;
  require(board.size() >= 3 && board.size() <= 5 && ranking.holds(board) &&
              std::popcount(set_of(board) & deck) == std::ssize(board),
          "a board is 3 to 5 different cards of one deck");
  return 6 - board.size();
}

// Keeps the renamings that change none of these rows of numbers by combo.
template <typename T>
void keep_rows(SuitSymmetry& symmetry, std::span<const T> rows) {
  require(rows.size() % kCombos == 0, "a row has a number for each combo");
  symmetry.keep_if([&](const Renaming& renaming) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows[i] != rows[i - i % kCombos + renaming.combo(kComboCards[i % kCombos])]) return false;
    }
    return true;
  });
}

}  // namespace

Game::Game(const Ranking& given_ranking, const GivenGame& given)
    : ranking(given_ranking),
      tree(given.nodes, given.root, count_streets(ranking, given.board)),
      arrivals(given.arrivals),
      is_sampled(given.sampled_rivers > 0),
      rivers(static_cast<float>(ranking.deck().size() - 8)) {
  require(!is_sampled || given.board.size() == 3, "only a flop's rivers can be sampled");
  SuitSymmetry symmetry = given.use_symmetry ? SuitSymmetry() : SuitSymmetry::none();
  symmetry.keep(set_of(given.board)).keep(ranking.options().wild);
  for (int player = 0; player < 2; ++player) {
    const std::span<const double> range = given.weights[player];
    require(range.size() == kCombos, "a range has 1326 weights");
    for (std::size_t i = 0; i < kCombos; ++i)
      require(range[i] == 0 ||
                  (range[i] > 0 && range[i] <= 1 && kComboCards[i][0] >= ranking.lowest_card()),
              "a weight is out of place");
    keep_rows(symmetry, range);
    keep_rows<float>(symmetry, arrivals[player].reach);
    keep_rows<float>(symmetry, arrivals[player].elsewhere);
    weights[player].assign(range.begin(), range.end());
  }
  for (const GivenLock& lock : given.locks) {
    for (Card card : lock.position.dealt) symmetry.keep(bit(card % kCardIds));
    keep_rows<float>(symmetry, lock.strategy);
  }
  boards = list_boards(ranking, set_of(given.board), given.weights, symmetry, given.sampled_rivers);
  for (const Board& each : boards) {
    for (int player = 0; player < 2; ++player)
      strides_[player] = std::max(strides_[player], each.players[player].padded());
  }
  for (const GivenLock& lock : given.locks) add_lock(lock);
}

std::optional<Game::Found> Game::find(const Position& position) const {
  require(position.node < tree.nodes.size() && position.dealt.size() < tree.streets.size() &&
              tree.nodes[position.node].street == position.dealt.size(),
          "there is no such node");
  Found found;
  std::iota(found.twins.begin(), found.twins.end(), 0);
  std::vector<Card> dealt = position.dealt;
  for (Card& card : dealt) {
    require(card < kCardIds, "a card is not in the deck");
    const Board& parent = boards[found.board];
    const Renaming renaming = parent.symmetry.to_canonical(bit(card));
    for (Card& each : dealt) each = renaming.card(each);
    for (std::uint16_t& twin : found.twins) twin = renaming.combo(kComboCards[twin]);
    const auto children = std::span(boards).subspan(parent.first_child, parent.children);
    const auto child = std::ranges::find(children, card, &Board::last_card);
    require(child != children.end() || is_sampled, "a card is not in the deck");
    if (child == children.end()) return {};
    found.board = static_cast<std::uint32_t>(&*child - boards.data());
  }
  return found;
}

std::vector<float> Game::by_hand(const Found& found, int player,
                                 std::span<const float> numbers) const {
  require(numbers.size() == kCombos, "a row has a number for each combo");
  const Hands& hands = boards[found.board].players[player];
  const auto places = hands.places();
  std::vector<float> gathered(hands.padded());
  for (std::size_t combo = 0; combo < kCombos; ++combo) {
    if (const int hand = places[found.twins[combo]]; hand >= 0) gathered[hand] = numbers[combo];
  }
  return gathered;
}

std::vector<float> Game::by_combo(const Found& found, int player,
                                  std::span<const float> numbers) const {
  const auto places = boards[found.board].players[player].places();
  std::vector<float> spread(kCombos, NAN);
  for (std::size_t combo = 0; combo < kCombos; ++combo) {
    if (const int hand = places[found.twins[combo]]; hand >= 0) spread[combo] = numbers[hand];
  }
  return spread;
}

void Game::add_lock(const GivenLock& given) {
  const std::optional<Found> found = find(given.position);
  if (!found) return;
  const Board& board = boards[found->board];
  const Node& node = tree.nodes[given.position.node];
  require(node.is_decision() && given.strategy.size() == std::size_t{node.children} * kCombos,
          "a lock does not fit its node");
  // The symmetry keeps this lock's cards, so no combo is renamed.
  const Hands& hands = board.players[node.player()];
  Lock lock;
  for (std::size_t hand = 0; hand < hands.count; ++hand) {
    const auto [one, other] = hands.hands[hand].cards;
    const auto share = [&, combo = combo_index(one, other)](std::size_t action) {
      return given.strategy[action * kCombos + combo];
    };
    float total = 0;
    for (std::size_t action = 0; action < node.children; ++action) total += share(action);
    if (!(total > 0)) continue;
    lock.hands.push_back(static_cast<std::uint16_t>(hand));
    for (std::size_t action = 0; action < node.children; ++action)
      lock.strategies.push_back(share(action) / total);
  }
  locks_[{found->board, given.position.node}] = std::move(lock);
}

}  // namespace pokereval::postflop
