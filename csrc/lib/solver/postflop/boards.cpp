#include "solver/postflop/boards.hpp"

#include <algorithm>

#include "ranking/strength_sort.hpp"

namespace pokereval::postflop {
namespace {

using Strengths = std::vector<Strength>;  // of a player's hands, or of their combos

struct Ranked {
  Strengths hands, combos;
};

// Neighbours that share a card would wait for each other's sums, so ties are taken in this order.
constexpr auto kScattered = [] {
  std::array<std::uint16_t, kCombos> order{};
  for (int i = 0; i < kCombos; ++i) order[i] = static_cast<std::uint16_t>(i * 821 % kCombos);
  return order;
}();

Ranked list_hands(const Ranking& ranking, const Board& board, std::span<const double> weights,
                  Hands& found) {
  const std::vector<Card> shown = cards_in(board.cards);
  const Hand shared = ranking.hand(shown);
  std::vector<std::uint32_t> order;
  for (std::uint16_t index : kScattered) {
    const std::array<Card, 2> cards = kComboCards[index];
    if (weights[index] == 0 || (set_of(cards) & board.cards) != 0) continue;
    const Strength strength =
        shown.size() == 5 ? ranking.strength_unchecked(shared + ranking.hand(cards)) : 0;
    order.push_back(strength << 16 | index);
  }
  std::vector<std::uint32_t> spare(order.size());
  sort_by_strength(order, spare);

  const auto first_twin = [&](std::uint16_t index) {
    std::uint16_t first = index;
    board.symmetry.each([&](const Renaming& renaming) {
      first = std::min(first, renaming.combo(kComboCards[index]));
    });
    return first;
  };
  Ranked ranked;
  std::array<std::uint16_t, kCombos> places{};
  for (const std::uint32_t word : order) {
    const auto index = static_cast<std::uint16_t>(word);
    if (first_twin(index) != index) continue;
    places[index] = static_cast<std::uint16_t>(found.count++);
    found.hands.push_back({kComboCards[index], 0});
    found.weights.push_back(static_cast<float>(weights[index]));
    ranked.hands.push_back(static_cast<Strength>(word >> 16));
  }
  for (const std::uint32_t word : order) {
    const auto index = static_cast<std::uint16_t>(word);
    found.combos.push_back({kComboCards[index], places[first_twin(index)]});
    ranked.combos.push_back(static_cast<Strength>(word >> 16));
  }
  found.blocks = found.count / cfr::kBlock + 1;
  found.hands.resize(found.padded());
  found.weights.resize(found.padded());
  found.hands.shrink_to_fit(), found.weights.shrink_to_fit(), found.combos.shrink_to_fit();
  return ranked;
}

std::vector<cfr::Level> list_levels(const Strengths& own, const Strengths& other) {
  std::vector<cfr::Level> levels;
  std::uint16_t own_end = 0, other_end = 0;
  const auto add_others_below = [&](int limit) {
    const std::uint16_t before = other_end;
    while (other_end < other.size() && other[other_end] < limit) ++other_end;
    return other_end > before;
  };
  while (own_end < own.size()) {
    const Strength strength = own[own_end];
    if (add_others_below(strength)) levels.push_back({own_end, other_end});
    // Hands with none of the other's combos between or level with them count alike.
    const bool has_ties = add_others_below(strength + 1);
    const int limit = has_ties                   ? strength + 1
                      : other_end < other.size() ? other[other_end]
                                                 : kRefused;
    while (own_end < own.size() && own[own_end] < limit) ++own_end;
    levels.push_back({own_end, other_end});
  }
  if (add_others_below(kRefused)) levels.push_back({own_end, other_end});
  return levels;
}

void fill(Board& board, const Ranking& ranking, const Weights& weights) {
  std::array<Ranked, 2> ranked;
  for (int player = 0; player < 2; ++player)
    ranked[player] = list_hands(ranking, board, weights[player], board.players[player]);
  for (int player = 0; player < 2; ++player) {
    Hands& own = board.players[player];
    const Hands& other = board.players[1 - player];
    own.levels = list_levels(ranked[player].hands, ranked[1 - player].combos);
    const std::vector<int> places = other.places();
    for (std::size_t i = 0; i < own.hands.size(); ++i) {
      const auto [one, two] = own.hands[i].cards;
      const int same = i < own.count ? places[combo_index(one, two)] : -1;
      own.hands[i].hand = static_cast<std::uint16_t>(same >= 0 ? same : other.count);
    }
  }
}

std::vector<int> count_combos(const Hands& hands) {
  std::vector<int> counts(hands.count);
  for (const cfr::Holding& combo : hands.combos) ++counts[combo.hand];
  return counts;
}

// `chance` is that of this card or a twin of it, once both players' cards are known.
void link(Hands& hands, const std::vector<int>& places_before, const std::vector<int>& sizes_before,
          double chance) {
  const std::vector<int> sizes = count_combos(hands);
  hands.parents.resize(hands.count), hands.shares.resize(hands.count);
  for (std::size_t i = 0; i < hands.count; ++i) {
    const int parent = places_before[combo_index(hands.hands[i].cards[0], hands.hands[i].cards[1])];
    hands.parents[i] = static_cast<std::uint16_t>(parent);
    hands.shares[i] = static_cast<float>(chance * sizes[i] / sizes_before[parent]);
  }
}

}  // namespace

std::vector<int> Hands::places() const {
  std::vector<int> found(kCombos, -1);
  for (const auto& [cards, hand] : combos) found[combo_index(cards[0], cards[1])] = hand;
  return found;
}

std::size_t Board::bytes() const {
  const auto size = [](const auto& items) { return items.capacity() * sizeof(items[0]); };
  std::size_t total = sizeof(Board);
  for (const Hands& each : players)
    total += size(each.hands) + size(each.combos) + size(each.levels) + size(each.weights) +
             size(each.parents) + size(each.shares);
  return total;
}

std::vector<Board> list_boards(const Ranking& ranking, CardSet start, const Weights& weights,
                               SuitSymmetry symmetry) {
  const CardSet deck = set_of(ranking.deck());
  std::vector<Board> boards(1);
  boards[0].cards = start, boards[0].symmetry = symmetry;
  fill(boards[0], ranking, weights);
  for (std::size_t index = 0; index < boards.size() && std::popcount(boards[index].cards) < 5;
       ++index) {
    boards[index].first_child = static_cast<std::uint32_t>(boards.size());
    const Board parent = boards[index];
    const std::array places = {parent.players[0].places(), parent.players[1].places()};
    const std::array sizes = {count_combos(parent.players[0]), count_combos(parent.players[1])};
    const std::vector<Card> unseen = cards_in(deck & ~parent.cards);
    for (Card card : unseen) {
      const int copies = parent.symmetry.copies(bit(card));
      if (copies == 0) continue;
      Board& board = boards.emplace_back();
      board.street = parent.street + 1, board.last_card = card,
      board.cards = parent.cards | bit(card);
      board.symmetry = SuitSymmetry(parent.symmetry).keep(bit(card));
      fill(board, ranking, weights);
      for (int player = 0; player < 2; ++player)
        link(board.players[player], places[player], sizes[player],
             copies / static_cast<double>(unseen.size() - 4));
      ++boards[index].children;
    }
  }
  return boards;
}

}  // namespace pokereval::postflop
