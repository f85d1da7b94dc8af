#include "solver/postflop/solver.hpp"

#include <cmath>
#include <stdexcept>

namespace pokereval::postflop {
namespace {

// An iteration's weight in the average. This and the discounts are the paper's gamma 3, alpha 1.5
// and beta 0. They avoid std::pow, whose last digit differs between platforms.
double weight_of(double iteration) { return iteration * iteration * iteration; }

// Spreads numbers by hand over the combos.
template <typename Number>
std::vector<float> by_combo(const Hands& hands, const Game::Found& found, int actions,
                            const Number& number) {
  const std::vector<int> places = hands.places();
  std::vector<float> spread(std::size_t{kCombos} * actions, NAN);
  for (std::size_t combo = 0; combo < kCombos; ++combo) {
    const int hand = places[found.twins[combo]];
    for (int action = 0; action < actions && hand >= 0; ++action)
      spread[action * kCombos + combo] = number(hand, action);
  }
  return spread;
}

}  // namespace

Solver::Solver(const Game& game, bool compressed, bool with_rivers)
    : game_(game),
      with_rivers_(with_rivers),
      storage_(game, compressed, game.tree.streets.size() - (with_rivers ? 0 : 1)),
      workspace_(game) {
  if (!with_rivers) each_river_value(rivers_, [](float&) {});
}

std::size_t Solver::bytes(const Game& game, bool compressed, int threads) {
  std::size_t total = Storage::bytes(game, compressed) + Workspace::bytes(game, threads);
  for (const Board& board : game.boards) total += board.bytes();
  for (const Street& street : game.tree.streets) total += street.nodes.size() * sizeof(Node);
  return total;
}

Pass Solver::pass_for(int player, Goal goal) const {
  Pass pass{game_, storage_, player, goal};
  // A hand that has all but never come to a decision has an average made of the first, poor
  // guesses.
  pass.least_average = static_cast<float>(1e-6 * weight_of(iterations));
  pass.known_rivers = with_rivers_ ? nullptr : &rivers_;
  return pass;
}

void Solver::iterate(int count, const Job& job) {
  if (!with_rivers_) throw std::invalid_argument("solving needs the rivers");
  for (int done = 0; done < count; ++done, ++iterations) {
    const double before = iterations, positive = before * std::sqrt(before);
    for (int player = 0; player < 2; ++player) {
      Pass pass = pass_for(player, Goal::kImprove);
      pass.keep_positive = static_cast<float>(positive / (positive + 1));
      pass.keep_negative = 0.5F;
      pass.weight = static_cast<float>(weight_of(before + 1));
      workspace_.run(pass, job);
    }
  }
}

double Solver::value(int player, bool best_response, const Job& job) {
  if (best_response && !with_rivers_)
    throw std::invalid_argument("a best response needs the rivers");
  const std::vector<float> values =
      workspace_.run(pass_for(player, best_response ? Goal::kBestResponse : Goal::kValue), job);
  const Hands& hands = game_.boards[0].players[player];
  double total = 0;
  for (const cfr::Holding& combo : hands.combos)
    total += double{hands.weights[combo.hand]} * values[combo.hand];
  return total;
}

const Node& Solver::node_at(const Game::Found& found) const {
  const std::size_t street = found.boards.size() - 1;
  if (!with_rivers_ && street + 1 == game_.tree.streets.size())
    throw std::invalid_argument("the river is not stored");
  return game_.tree.streets[street].nodes[found.node];
}

std::vector<float> Solver::strategy(const Position& position) const {
  const Game::Found found = game_.find(position);
  const Node& node = node_at(found);
  if (!node.is_decision()) throw std::invalid_argument("nobody acts there");
  const Board& board = game_.boards[found.boards.back()];
  const cfr::Shape shape = game_.shape(board, node);
  std::vector<float> spare(2 * shape.size());
  const float* policy =
      pass_for(0, Goal::kValue).average_policy(found.boards.back(), found.node, spare.data());
  return by_combo(board.players[node.player()], found, shape.actions, [&](int hand, int action) {
    const auto part = [&](int each) {
      return std::max(double{policy[shape.place(hand, each)]}, 0.0);
    };
    double total = 0;
    for (int each = 0; each < shape.actions; ++each) total += part(each);
    return static_cast<float>(total > 0 ? part(action) / total : 1.0 / shape.actions);
  });
}

std::vector<float> Solver::action_values(const Position& position, int player,
                                         std::span<const float> reach, const Job& job) {
  const Game::Found found = game_.find(position);
  const Node& node = node_at(found);
  const Hands& hands = game_.boards[found.boards.back()].players[player];
  const Hands& other = game_.boards[found.boards.back()].players[1 - player];
  if (reach.size() != kCombos) throw std::invalid_argument("a reach has a number for each combo");
  const std::vector<int> places = other.places();
  std::vector<float> by_hand(other.padded());
  for (std::size_t combo = 0; combo < kCombos; ++combo) {
    if (const int hand = places[found.twins[combo]]; hand >= 0) by_hand[hand] = reach[combo];
  }
  std::vector<float> values(node.rows() * hands.padded());
  Pass pass = pass_for(player, Goal::kValue);
  pass.watched = &found, pass.watched_reach = by_hand.data(), pass.watched_values = values.data();
  workspace_.run(pass, job);
  return by_combo(hands, found, static_cast<int>(node.rows()),
                  [&](int hand, int action) { return values[action * hands.padded() + hand]; });
}

// Makes room for the values, and calls `visit` with a reference to each.
template <typename Visit>
void Solver::each_river_value(RiverValues& values, const Visit& visit) const {
  const std::size_t streets = game_.tree.streets.size();
  if (streets < 2) throw std::invalid_argument("a spot on the river has nothing else");
  values.resize(game_.boards.size());
  for (std::size_t index = 0; index < game_.boards.size(); ++index) {
    if (game_.boards[index].street + 2 != streets) continue;
    for (int player = 0; player < 2; ++player) {
      const Hands& hands = game_.boards[index].players[player];
      const std::vector<std::uint16_t> order = in_saved_order(hands);
      std::vector<float>& dealt = values[index][player];
      dealt.resize(game_.tree.streets.back().lines.size() * hands.padded());
      for (const auto [street, place] : game_.tree.places) {
        const Node& node = game_.tree.streets[street].nodes[place];
        if (street + 2 != streets || node.kind != Kind::kDeal) continue;
        for (std::uint16_t hand : order)
          visit(dealt[node.decisions_before * hands.padded() + hand]);
      }
    }
  }
}

std::vector<float> Solver::save_river_values(const Job& job) {
  RiverValues values = rivers_;
  values.resize(game_.boards.size());
  for (int player = 0; player < 2 && with_rivers_; ++player) {
    Pass pass = pass_for(player, Goal::kValue);
    pass.found_rivers = &values;
    workspace_.run(pass, job);
  }
  std::vector<float> saved;
  each_river_value(values, [&](float value) { saved.push_back(value); });
  return saved;
}

void Solver::load_river_values(std::span<const float> saved) {
  each_river_value(rivers_, [&](float& value) {
    if (saved.empty() || !std::isfinite(saved[0]))
      throw std::invalid_argument("the river's values are cut off or out of range");
    value = saved[0], saved = saved.subspan(1);
  });
  if (!saved.empty()) throw std::invalid_argument("the river has too many values");
}

}  // namespace pokereval::postflop
