#include "solver/postflop/solver.hpp"

#include <cmath>
#include <numeric>

#include "cards/card_removal.hpp"
#include "runtime/require.hpp"

namespace pokereval::postflop {
namespace {

// A larger matrix would be no quicker than the rivers, and would take more memory than they do.
constexpr std::size_t kMostEdges = 260'000;

// An iteration's weight in the sums, and the parts of old regrets that it keeps. They avoid
// std::pow, whose last digit differs between platforms.
struct Discounts {
  explicit Discounts(double before) : weight((before + 1) * (before + 1) * (before + 1)) {
    const double positive = before * std::sqrt(before);
    const double negative = 0.55 * std::sqrt(std::sqrt(before + 1));
    keep_positive = positive / (positive + 1), keep_negative = negative / (negative + 1);
  }

  double keep(double regret) const { return regret * (regret > 0 ? keep_positive : keep_negative); }

  double weight, keep_positive, keep_negative;
};

// The sums of a hand that all but never comes to a decision are made of the first, poor guesses.
constexpr double kLeastSum = 0.02;  // of the last iteration's weight

bool deals_river(const Board& board) { return std::popcount(board.cards) == 4; }

Plan plan_from(const Game& game, std::uint32_t root, std::size_t streets, bool may_use_matrix) {
  AllIns all_ins = game.stride(0) * game.stride(1) <= kMostEdges ? AllIns::kAll : AllIns::kNone;
  if (game.is_sampled) all_ins = AllIns::kOnTheFlop;
  if (!may_use_matrix || streets < game.tree.streets.size()) all_ins = AllIns::kNone;
  return {game.tree, root, streets, game.centre(), all_ins};
}

Game::Found at_root(const Game& game) {
  return game.find({game.tree.root, {}}).value_or(Game::Found{});
}

Opponent opponent_at(const Game& game, const Game::Found& found, int seat,
                     std::span<const float> reach) {
  Opponent opponent{game.by_hand(found, seat, game.weights[seat]),
                    game.by_hand(found, seat, reach)};
  opponent.total = std::accumulate(opponent.reach.begin(), opponent.reach.end(), 0.0F);
  return opponent;
}

// For each of the player's hands at the root, the opponent's weighted reach that it does not block.
std::vector<double> reach_met(const Game& game, int player, std::span<const float> reach) {
  const auto weighted = [&](const cfr::Holding& combo) -> double {
    return game.weights[1 - player][combo_index(combo.cards[0], combo.cards[1])] *
           reach[combo.hand];
  };
  CardSums<double> sums;
  for (const cfr::Holding& combo : game.boards[0].players[1 - player].combos)
    sums.add(combo.cards, weighted(combo));
  std::vector<double> met;
  for (const cfr::Holding& hand : game.boards[0].players[player].hands)
    met.push_back(sums.apart_from(hand.cards) + weighted(hand));
  return met;
}

}  // namespace

double Solver::Entry::share(std::size_t hand) const {
  return regret_in[hand] > 0 ? regret_in[hand] / (regret_in[hand] + std::max(regret_out[hand], 0.0))
                             : 0;
}

Opponent Solver::Entry::with_added(bool on_average) const {
  Opponent all = given;
  for (std::size_t hand = 0; hand < elsewhere.size() && weight > 0; ++hand) {
    const double added = most_added * (on_average ? sums[hand] / weight : share(hand));
    all.reach[hand] += static_cast<float>(added), all.total += static_cast<float>(added);
  }
  return all;
}

Solver::Solver(const Game& game, Precision precision, std::size_t streets)
    : storage(game, precision, streets),
      game_(game),
      plan_(plan_from(game, game.tree.root, streets, true)),
      workspace_(game, plan_) {
  if (!is_whole()) each_deal_value(streets, deal_values_, [](float&) {});
  const Game::Found root = at_root(game);
  for (int player = 0; player < 2; ++player) {
    const auto& [reach, elsewhere, most_added] = game.arrivals[player];
    Entry& entry = entries_[player];
    entry.given =
        opponent_at(game, root, player, reach.empty() ? std::vector(kCombos, 1.0F) : reach);
    if (elsewhere.empty()) continue;
    entry.most_added = most_added;
    entry.elsewhere = game.by_hand(root, player, elsewhere);
    entry.regret_in = entry.regret_out = entry.sums = std::vector<double>(entry.elsewhere.size());
  }
}

std::size_t Solver::bytes(const Game& game, Precision precision, std::size_t streets, int threads) {
  const Plan plan = plan_from(game, game.tree.root, streets, true);
  std::size_t total =
      Storage::bytes(game, precision, streets) + Workspace::bytes(game, plan, threads);
  for (const Board& board : game.boards) {
    total += board.bytes();
    if (plan.has_all_ins && deals_river(board))
      total += edges_size(board, 0) + edges_size(board, 1);
  }
  return total + game.tree.nodes.size() * (sizeof(Node) + sizeof(Step));
}

Pass Solver::pass_for(const Plan& plan, int player, Goal goal, Pool& pool) {
  if (plan.has_all_ins && edges_.empty()) {
    ByBoard<Edges> edges(game_.boards.size());
    const auto turns = std::ranges::count_if(game_.boards, deals_river);
    const std::size_t first = deals_river(game_.boards[0]) ? 0 : 1;
    pool.run(2 * turns, [&](std::size_t task, int) {
      const std::size_t board = first + task / 2;
      const int seat = static_cast<int>(task % 2);
      edges[board][seat] = count_edges(game_.ranking, game_.boards[board], seat);
    });
    edges_ = std::move(edges);
  }
  Pass pass{game_, storage, edges_, player, goal};
  pass.known = is_whole() ? nullptr : &deal_values_;
  return pass;
}

void Solver::iterate(Pool& pool) {
  require(is_whole() && storage.precision != Precision::kBytes, "solving needs all the regrets");
  const Discounts discounts(iterations);
  for (int player = 0; player < 2; ++player) {
    Entry &own = entries_[player], &other = entries_[1 - player];
    Pass pass = pass_for(plan_, player, Goal::kImprove, pool);
    pass.keep_positive = static_cast<float>(discounts.keep_positive);
    pass.keep_negative = static_cast<float>(discounts.keep_negative);
    pass.weight = static_cast<float>(discounts.weight);
    pass.whole_reach = other.given.total + 1e-9F;
    const Opponent opponent = other.with_added(false);
    const std::vector<float> values = workspace_.run(pass, 0, opponent, pool);
    const std::vector<double> met =
        own.elsewhere.empty() ? std::vector<double>() : reach_met(game_, player, opponent.reach);

    other.weight += discounts.weight;
    for (std::size_t hand = 0; hand < other.elsewhere.size(); ++hand)
      other.sums[hand] += discounts.weight * other.share(hand);
    for (std::size_t hand = 0; hand < met.size(); ++hand) {
      const double gain = values[hand] - own.elsewhere[hand] * met[hand], share = own.share(hand);
      own.regret_in[hand] = discounts.keep(own.regret_in[hand]) + (1 - share) * gain;
      own.regret_out[hand] = discounts.keep(own.regret_out[hand]) - share * gain;
    }
  }
  storage.least_sum = static_cast<float>(kLeastSum * discounts.weight);
  ++iterations;
}

Game::Found Solver::find(const Position& position) const {
  const std::optional<Game::Found> found = game_.find(position);
  if (!found || position.dealt.size() >= storage.streets)
    throw std::invalid_argument("that board is not stored");
  return *found;
}

std::vector<float> Solver::values(const Position& position, int player,
                                  std::span<const float> reach, bool best_response, Pool& pool) {
  const Game::Found found = find(position);
  const auto run = [&](const Plan& plan, Workspace& workspace) {
    const Goal goal = best_response ? Goal::kBestResponse : Goal::kValue;
    return game_.by_combo(found, player,
                          workspace.run(pass_for(plan, player, goal, pool), found.board,
                                        opponent_at(game_, found, 1 - player, reach), pool));
  };
  if (position.node == game_.tree.root) return run(plan_, workspace_);
  const Plan plan = plan_from(game_, position.node, storage.streets, true);
  Workspace workspace(game_, plan);
  return run(plan, workspace);
}

std::vector<float> Solver::strategy(const Position& position) const {
  const Game::Found found = find(position);
  const Node& node = game_.tree.nodes[position.node];
  require(node.is_decision(), "nobody acts there");
  const cfr::Shape shape = game_.shape(game_.boards[found.board], node);
  std::vector<float> policy(shape.size()), shares(shape.blocks * cfr::kBlock), all;
  storage.read_policy(found.board, position.node, policy.data());
  for (int action = 0; action < shape.actions; ++action) {
    for (std::size_t hand = 0; hand < shares.size(); ++hand) {
      const auto part = [&](int each) {
        return std::max(double{policy[shape.place(hand, each)]}, 0.0);
      };
      double total = 0;
      for (int each = 0; each < shape.actions; ++each) total += part(each);
      shares[hand] = static_cast<float>(total > 0 ? part(action) / total : 1.0 / shape.actions);
    }
    const std::vector<float> row = game_.by_combo(found, node.player(), shares);
    all.insert(all.end(), row.begin(), row.end());
  }
  return all;
}

std::vector<float> Solver::starting_reach(int player) const {
  return game_.by_combo(at_root(game_), player, entries_[player].with_added(true).reach);
}

// Makes room for the values, and calls `visit` with a reference to each.
template <typename Visit>
void Solver::each_deal_value(std::size_t streets, DealValues& values, const Visit& visit) const {
  require(streets >= 1 && streets < game_.tree.streets.size(), "no street is left out");
  values.resize(game_.boards.size());
  for (std::size_t index = 0; index < game_.boards.size(); ++index) {
    if (game_.boards[index].street + 1 != streets) continue;
    for (int player = 0; player < 2; ++player) {
      const Hands& hands = game_.boards[index].players[player];
      const std::vector<std::uint16_t> order = in_saved_order(hands);
      std::vector<float>& dealt = values[index][player];
      dealt.resize(game_.tree.streets[streets - 1].deals * hands.padded());
      for (std::size_t first = 0; first < dealt.size(); first += hands.padded()) {
        for (std::uint16_t hand : order) visit(dealt[first + hand]);
      }
    }
  }
}

std::vector<float> Solver::save_deal_values(std::size_t streets, Pool& pool) {
  DealValues values = deal_values_;
  if (streets != storage.streets) {
    require(is_whole(), "those streets are not stored");
    each_deal_value(streets, values, [](float&) {});
    // A matrix would leave out a deal of the river, and its values.
    const Plan plan =
        plan_from(game_, game_.tree.root, storage.streets, streets + 1 < storage.streets);
    Workspace workspace(game_, plan);
    for (int player = 0; player < 2; ++player) {
      Pass pass = pass_for(plan, player, Goal::kValue, pool);
      pass.found = &values;
      workspace.run(pass, 0, entries_[1 - player].with_added(true), pool);
    }
  }
  std::vector<float> saved;
  each_deal_value(streets, values, [&](float value) { saved.push_back(value); });
  return saved;
}

void Solver::load_deal_values(std::span<const float> saved) {
  each_deal_value(storage.streets, deal_values_, [&](float& value) {
    require(!saved.empty() && std::isfinite(saved[0]),
            "the values of its deals are cut off or out of range");
    value = saved[0], saved = saved.subspan(1);
  });
  require(saved.empty(), "its deals have too many values");
}

void Solver::round_from(const Solver& other, Pool& pool) {
  require(&other.game_ == &game_ && other.is_whole() && is_whole() &&
              storage.precision == Precision::kBytes,
          "only a whole solution of this game can be rounded");
  pool.run(game_.boards.size(), [&](std::size_t board, int) {
    storage.round_from(other.storage, static_cast<std::uint32_t>(board));
  });
  iterations = other.iterations;
}

}  // namespace pokereval::postflop
