#include "solver/postflop/boards.hpp"

#include <algorithm>

#include "ranking/strength_sort.hpp"
#include "solver/postflop/river_sample.hpp"

namespace pokereval::postflop {
namespace {

using Strengths = std::vector<Strength>;  // of a player's hands, or of their combos

struct Ranked {
  Strengths hands, combos;
};

// Neighbours that share a card would wait for each other's sums. So ties are taken in this order,
// where the four combos of two ranks that share no card come together.
constexpr auto kScattered = [] {
  std::array<std::uint16_t, kCombos> order{};
  std::size_t count = 0;
  for (int change = 0; change < kSuits; ++change) {
    for (int ranks = 0; ranks < kRanks * kRanks; ++ranks) {
      for (int suit = 0; suit < kSuits; ++suit) {
        const Card one = make_card(ranks / kRanks, suit),
                   other = make_card(ranks % kRanks, suit ^ change);
        if (one < other) order[count++] = combo_index(one, other);
      }
    }
  }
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
    ranked.hands.push_back(static_cast<Strength>(word >> 16));
  }
  for (const std::uint32_t word : order) {
    const auto index = static_cast<std::uint16_t>(word);
    found.combos.push_back({kComboCards[index], places[first_twin(index)]});
    ranked.combos.push_back(static_cast<Strength>(word >> 16));
  }
  found.blocks = found.count / cfr::kBlock + 1;
  found.hands.shrink_to_fit(), found.combos.shrink_to_fit();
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
    const auto places = other.places();
    for (auto& [cards, same] : own.hands) {
      const int place = places[combo_index(cards[0], cards[1])];
      same = static_cast<std::uint16_t>(place >= 0 ? place : other.count);
    }
  }
}

std::vector<int> count_combos(const Hands& hands) {
  std::vector<int> counts(hands.count);
  for (const cfr::Holding& combo : hands.combos) ++counts[combo.hand];
  return counts;
}

void link(Hands& hands, const std::array<std::int16_t, kCombos>& places_before,
          const std::vector<int>& sizes_before) {
  const std::vector<int> sizes = count_combos(hands);
  hands.parents.resize(hands.padded(), static_cast<std::uint16_t>(sizes_before.size()));
  hands.parts.resize(hands.padded());
  for (std::size_t i = 0; i < hands.count; ++i) {
    const int parent = places_before[combo_index(hands.hands[i].cards[0], hands.hands[i].cards[1])];
    hands.parents[i] = static_cast<std::uint16_t>(parent);
    hands.parts[i] = static_cast<std::uint8_t>(24 * sizes[i] / sizes_before[parent]);
  }
}

// How many of the unseen cards each one stands for, if only these come.
std::array<double, kCardIds> weigh_cards(const Board& board, const std::vector<Card>& coming,
                                         std::size_t unseen) {
  std::array<double, kCardIds> weights{};
  for (const Card card : coming)
    weights[board.symmetry.to_canonical(bit(card)).card(card)] +=
        static_cast<double>(unseen) / coming.size();
  return weights;
}

}  // namespace

std::array<std::int16_t, kCombos> Hands::places() const {
  std::array<std::int16_t, kCombos> found;
  found.fill(-1);
  for (const auto& [cards, hand] : combos)
    found[combo_index(cards[0], cards[1])] = static_cast<std::int16_t>(hand);
  return found;
}

void Board::prefetch(int player) const {
  const auto fetch = [](const auto& items) {
    const auto bytes = std::as_bytes(std::span(items));
    for (std::size_t at = 0; at < bytes.size(); at += cfr::Prefetch::kLine)
      pokereval::prefetch<1, 0, 2>(&bytes[at]);
  };
  const Hands &own = players[player], &other = players[1 - player];
  fetch(other.parents), fetch(other.combos), fetch(own.hands), fetch(own.levels);
  fetch(own.parents), fetch(own.parts);
}

std::size_t Board::bytes() const {
  const auto size = [](const auto& items) { return items.capacity() * sizeof(items[0]); };
  std::size_t total = sizeof(Board);
  for (const Hands& each : players)
    total += size(each.hands) + size(each.combos) + size(each.levels) + size(each.parents) +
             size(each.parts);
  return total;
}

std::vector<Board> list_boards(const Ranking& ranking, CardSet start, const Weights& weights,
                               SuitSymmetry symmetry, std::size_t sampled_rivers) {
  const CardSet deck = set_of(ranking.deck());
  RiverSample sample(symmetry, sampled_rivers);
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
    const bool is_sampled = sampled_rivers > 0 && std::popcount(parent.cards) == 4;
    const auto copies = weigh_cards(
        parent, is_sampled ? sample.after(parent.last_card, unseen) : unseen, unseen.size());
    for (Card card : unseen) {
      if (copies[card] == 0) continue;
      Board& board = boards.emplace_back();
      board.street = parent.street + 1, board.last_card = card,
      board.cards = parent.cards | bit(card);
      board.chance = static_cast<float>(copies[card] / (unseen.size() - 4));
      board.symmetry = SuitSymmetry(parent.symmetry).keep(bit(card));
      fill(board, ranking, weights);
      for (int player = 0; player < 2; ++player)
        link(board.players[player], places[player], sizes[player]);
      ++boards[index].children;
    }
  }
  return boards;
}

std::size_t edges_size(const Board& board, int player) {
  return board.players[player].padded() * board.players[1 - player].combos.size();
}

Edges count_edges(const Ranking& ranking, const Board& board, int player) {
  const Hands &own = board.players[player], &other = board.players[1 - player];
  const std::size_t width = own.padded();
  Edges edges(edges_size(board, player)), signs(width);
  const Hand shown = ranking.hand(cards_in(board.cards));
  std::vector<std::int16_t> strengths(width);
  std::vector<std::uint32_t> order, spare;
  for (const Card river : cards_in(set_of(ranking.deck()) & ~board.cards)) {
    // It is -1 where the river is one of the cards.
    const auto strength_of = [&](const cfr::Holding& hand) -> int {
      if (hand.cards[0] == river || hand.cards[1] == river) return -1;
      return ranking.strength_unchecked(shown + ranking.hand(river) + ranking.hand(hand.cards));
    };
    for (std::size_t i = 0; i < width; ++i)
      strengths[i] = static_cast<std::int16_t>(i < own.count ? strength_of(own.hands[i]) : -1);
    order.clear();
    for (std::uint32_t i = 0; i < other.combos.size(); ++i) {
      if (const int strength = strength_of(other.combos[i]); strength >= 0)
        order.push_back(strength << 16 | i);
    }
    spare.resize(order.size());
    sort_by_strength(order, spare);
    // Combos of one strength add the same row.
    std::int16_t level = -1;
    for (const std::uint32_t word : order) {
      if (const auto next = static_cast<std::int16_t>(word >> 16); next != level) {
        level = next;
        std::ranges::transform(strengths, signs.begin(), [level](std::int16_t each) {
          return static_cast<std::int8_t>((each > level) - (each < level) + (each < 0));
        });
      }
      std::int8_t* row = edges.data() + (word & 0xFFFF) * width;
      std::transform(signs.begin(), signs.end(), row, row, std::plus<std::int8_t>{});
    }
  }
  std::array<std::vector<std::size_t>, kNaturalCards> holders;
  for (std::size_t i = 0; i < own.count; ++i) {
    for (const Card card : own.hands[i].cards) holders[card].push_back(i);
  }
  for (std::size_t row = 0; row < other.combos.size(); ++row) {
    for (const Card card : other.combos[row].cards) {
      for (const std::size_t hand : holders[card]) edges[row * width + hand] = 0;
    }
  }
  return edges;
}

}  // namespace pokereval::postflop
