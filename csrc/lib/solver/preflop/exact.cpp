#include "solver/preflop/exact.hpp"

#include <numeric>

#include "kernels/widest.hpp"
#include "runtime/denormals.hpp"
#include "runtime/require.hpp"

namespace pokereval::preflop {
namespace {

// Regret matching leaves a trace on every action, and this is far above it.
constexpr double kNegligible = 1e-15;

// Each combo blocks those with either of its cards. `reach` is of one combo of each hand.
void reach_met(const double* __restrict reach, const ByHand<double>& sizes, double factor,
               double* __restrict met) {
  std::array<double, kRanks> in_row{}, with_card{};
  for (std::size_t column = 0; column < kRanks; ++column) {
    for (std::size_t row = 0; row < kRanks; ++row) {
      in_row[row] += reach[row * kRanks + column] * sizes[row * kRanks + column];
      with_card[row] += reach[column * kRanks + row] * sizes[column * kRanks + row];
    }
  }
  const double total = std::accumulate(in_row.begin(), in_row.end(), 0.0);
  for (std::size_t rank = 0; rank < kRanks; ++rank)
    with_card[rank] = (with_card[rank] + in_row[rank]) / kSuits;
  for (std::size_t row = 0; row < kRanks; ++row) {
    for (std::size_t column = 0, hand = row * kRanks; column < kRanks; ++column, ++hand)
      met[hand] = factor * (total - with_card[row] - with_card[column] + reach[hand]);
  }
  std::fill(met + kStartingHands, met + kHandLanes, 0);
}

void add_product(std::span<const ByHand<double>> matrix, const double* reach, double factor,
                 double* out) {
  if (factor == 0) return;
  std::array<std::uint8_t, kHandLanes> rows;
  std::size_t count = 0;
  for (std::size_t hand = 0; hand < kStartingHands; ++hand) {
    rows[count] = static_cast<std::uint8_t>(hand);
    count += reach[hand] > kNegligible ? 1 : 0;
  }
  with_widest_vectors([&] {
    constexpr std::size_t kPart = kHandLanes / 4;  // so that the sums stay in registers
    for (std::size_t first = 0; first < kHandLanes; first += kPart) {
      std::array<double, kPart> sums{};
      for (std::size_t row : std::span(rows).first(count)) {
        const double weight = reach[row], *numbers = &matrix[row][first];
        for (std::size_t i = 0; i < kPart; ++i) sums[i] += weight * numbers[i];
      }
      for (std::size_t i = 0; i < kPart; ++i) out[first + i] += factor * sums[i];
    }
  });
}

void add_regrets(const double* __restrict values, const double* __restrict means,
                 std::array<float, 2> kept, float* __restrict sums, float* __restrict forecasts) {
  constexpr float kForecast = 0.3F;
  for (std::size_t hand = 0; hand < kHandLanes; ++hand) {
    const auto regret = static_cast<float>(values[hand] - means[hand]);
    const float sum = sums[hand] + regret;
    sums[hand] = sum * (sum > 0 ? kept[0] : kept[1]);
    forecasts[hand] = sums[hand] + kForecast * regret;
  }
}

}  // namespace

Matchups::Matchups(const Ranking& ranking, std::span<const std::uint32_t> wins)
    : edges(kStartingHands), ties(kStartingHands) {
  require(wins.size() == kStartingHands * kStartingHands, "there are 169 starting hands");
  for (std::size_t combo = 0; combo < kCombos; ++combo)
    sizes[kCellOf[combo]] += kComboCards[combo][0] >= ranking.lowest_card() ? 1 : 0;
  const auto boards = static_cast<double>(detail::choose(ranking.deck().size() - 4, 5));
  for (std::size_t other = 0; other < kStartingHands; ++other) {
    ByHand<double> alone{}, met;
    alone[other] = 1;
    reach_met(alone.data(), sizes, 1, met.data());
    for (std::size_t own = 0; own < kStartingHands; ++own) {
      if (sizes[own] == 0 || sizes[other] == 0) continue;
      const double won = wins[own * kStartingHands + other];
      const double lost = wins[other * kStartingHands + own];
      edges[other][own] = (won - lost) / (boards * sizes[own]);
      ties[other][own] = met[own] - (won + lost) / (boards * sizes[own]);
    }
  }
}

ExactWalk::ExactWalk(const Game& game, const Matchups& matchups)
    : game_(game),
      matchups_(matchups),
      stakes_(game.payoffs->endings()),
      scratch_((3 * game.depth + 1) * kHandLanes) {
  require(game.seats == 2 && !game.needs_buckets, "only two seats that check down are exact");
  for (const Node& node : game.nodes) {
    for (int seat = 0; seat < 2 && node.actor == kEnding; ++seat) {
      const auto value = [&](Strength own) {
        BySeat<Strength> strengths = {1, 1};
        strengths[seat] = own;
        return game.value(node, seat, strengths);
      };
      const double level = (value(0) + value(2)) / 2, per_tie = value(1) - level;
      stakes_[node.ending][seat] = {level, (value(2) - value(0)) / 2,
                                    std::abs(per_tie) < 1e-13 ? 0 : per_tie};
    }
  }
}

ByHand<double> ExactWalk::values(const Table& strategy, std::uint32_t node, int seat,
                                 const ByHand<double>& reach, bool best_response) {
  require(node < game_.nodes.size() && (seat == 0 || seat == 1), "there is no such node or seat");
  strategy_ = &strategy, regrets_ = nullptr, seat_ = seat, best_response_ = best_response;
  ByHand<double> found;
  walk(node, reach.data(), found.data());
  return found;
}

void ExactWalk::update(Table& regrets, Table& forecasts, int seat, std::uint64_t step) {
  const FlushDenormals flush;
  const double root = std::sqrt(step), power = root * root * root;
  kept_ = {static_cast<float>(power / (power + 1)), static_cast<float>(root / (root + 0.25))};
  strategy_ = forecasts_ = &forecasts, regrets_ = &regrets, seat_ = seat, best_response_ = false;
  ByHand<double> reach, unused;
  std::ranges::transform(matchups_.sizes, reach.begin(), [](double size) { return size > 0; });
  walk(0, reach.data(), unused.data());
}

void ExactWalk::walk(std::uint32_t at, const double* reach, double* out) {
  const Node& node = game_.nodes[at];
  if (!node.is_decision()) return settle(node, reach, out);
  if (node.actor == seat_) return choose(at, reach, out);
  const Scratch<double>::Frame reaches(scratch_, node.size()), values(scratch_, kHandLanes);
  std::array<int, kMostActions> held{};
  with_widest_vectors([&, shares = reaches.data] {
    match<kHandLanes>(strategy_->of(node), node.actions, shares);
    for (std::size_t action = 0; action < node.actions; ++action) {
      double* __restrict narrowed = shares + action * kHandLanes;
      std::int64_t any = 0;
      for (std::size_t hand = 0; hand < kHandLanes; ++hand)
        any |= (narrowed[hand] *= reach[hand]) > kNegligible ? 1 : 0;
      held[action] = static_cast<int>(any);
    }
  });
  std::fill_n(out, kHandLanes, 0);
  for (std::uint32_t action = 0; action < node.actions; ++action) {
    if (held[action] == 0) continue;
    walk(node.first_child + action, reaches.data + action * kHandLanes, values.data);
    for (std::size_t hand = 0; hand < kHandLanes; ++hand) out[hand] += values.data[hand];
  }
}

void ExactWalk::choose(std::uint32_t at, const double* reach, double* out) {
  const Node& node = game_.nodes[at];
  const Scratch<double>::Frame values(scratch_, node.size()), shares(scratch_, node.size());
  for (std::uint32_t action = 0; action < node.actions; ++action)
    walk(node.first_child + action, reach, values.data + action * kHandLanes);
  const auto lock = game_.locks.find(at);
  if (best_response_) {
    respond(node, values.data, shares.data);
    if (lock != game_.locks.end()) impose(lock->second, shares.data);
  }
  with_widest_vectors([&, values = values.data, shares = shares.data] {
    if (!best_response_) match<kHandLanes>(strategy_->of(node), node.actions, shares);
    mix_hands(node.actions, shares, values, out);
    for (std::size_t row = 0; row < node.size() && regrets_ != nullptr; row += kHandLanes)
      add_regrets(values + row, out, kept_, regrets_->of(node) + row, forecasts_->of(node) + row);
  });
  if (regrets_ != nullptr && lock != game_.locks.end()) impose(lock->second, forecasts_->of(node));
}

void ExactWalk::settle(const Node& ending, const double* reach, double* out) const {
  const auto [level, per_edge, per_tie] = stakes_[ending.ending][seat_];
  with_widest_vectors([&, factor = level] { reach_met(reach, matchups_.sizes, factor, out); });
  add_product(matchups_.edges, reach, per_edge, out);
  add_product(matchups_.ties, reach, per_tie, out);
}

}  // namespace pokereval::preflop
