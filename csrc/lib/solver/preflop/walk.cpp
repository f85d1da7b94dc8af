#include "solver/preflop/walk.hpp"

#include "kernels/widest.hpp"
#include "runtime/require.hpp"

namespace pokereval::preflop {
namespace {

// `values` has a row for each action. `regrets` may be null.
template <std::size_t kActions>
void mix_groups(std::size_t given_actions, const Groups& groups, const float* __restrict strategy,
                const float* __restrict values, float* __restrict out, float* __restrict regrets) {
  const std::size_t actions = kActions != 0 ? kActions : given_actions, size = groups.size;
  for (std::size_t group = 0; group < size; ++group) {
    const std::size_t bucket = groups.buckets[group];
    float mean = strategy[bucket] * values[group];
    for (std::size_t action = 1; action < actions; ++action)
      mean += strategy[action * kBuckets + bucket] * values[action * size + group];
    out[group] = mean;
    if (regrets == nullptr) continue;
    const float combos = groups.combos[group];
    for (std::size_t action = 0; action < actions; ++action)
      regrets[action * kBuckets + bucket] += combos * (values[action * size + group] - mean);
  }
}

}  // namespace

void Log::add_to(const Game& game, Table& table, float weight, std::size_t part,
                 std::size_t parts) const {
  with_widest_vectors([&] {
    for (const auto [at, start] : entries) {
      if (std::uint64_t{at * 0x9E3779B1U} * parts >> 32 != part) continue;
      const Node& node = game.nodes[at];
      float* __restrict sums = table.of(node);
      const float* __restrict added = &numbers[start];
      for (std::size_t i = 0, size = node.size(); i < size; ++i) sums[i] += weight * added[i];
    }
  });
}

Walk::Walk(const Game& game, const Buckets* buckets)
    : deal(game, game.needs_buckets ? buckets : nullptr),
      game_(game),
      scratch_(game.depth * (Groups::kMost + kHandLanes + 32)) {
  require(buckets != nullptr || !game.needs_buckets, "this game needs buckets");
}

void Walk::begin(const Table& strategy, Purpose purpose, Log* log) {
  strategy_ = &strategy, purpose_ = purpose, log_ = log, log_size_ = 0;
  if (log == nullptr) return;
  log->entries.clear();
  entry_of_.resize(game_.nodes.size());
}

std::span<const float> Walk::values(std::uint32_t node, int seat) {
  seat_ = seat;
  const std::size_t street = game_.nodes[node].street;
  if (street == 0) {
    before_flop(node, result_.data());
    return std::span(result_).first(kHandLanes);
  }
  after_flop(node, deal.groups[street - 1], result_.data());
  return std::span(result_).first(deal.groups[street - 1].size);
}

float* Walk::logged(const Node& node) {
  const auto at = static_cast<std::uint32_t>(&node - game_.nodes.data());
  auto& [entries, numbers] = *log_;
  std::uint32_t& entry = entry_of_[at];
  if (entry >= entries.size() || entries[entry].node != at) {
    entry = static_cast<std::uint32_t>(entries.size());
    entries.push_back({at, static_cast<std::uint32_t>(log_size_)});
    log_size_ += node.size();
    if (numbers.size() < log_size_) numbers.resize(log_size_ + log_size_ / 4);
    std::fill_n(&numbers[entries.back().start], node.size(), 0.F);
  }
  return &numbers[entries[entry].start];
}

void Walk::all_seats() {
  for (std::uint32_t at = 0; game_.nodes[at].is_decision(); at = play(game_.nodes[at])) {
    if (game_.nodes[at].turn == 0) values(at, game_.nodes[at].actor);
  }
}

// The child that the actor's dealt hand goes to.
std::uint32_t Walk::play(const Node& node) const {
  const float* numbers = strategy_->of(node) + deal.lanes[node.actor][node.street];
  const std::size_t lanes = node.lanes();
  std::array<float, kMostActions> sums;
  float sum = 0;
  for (std::size_t action = 0; action < node.actions; ++action)
    sums[action] = sum += std::max(kLeastNumber, numbers[action * lanes]);
  const float drawn = deal.fraction(node) * sum;
  std::uint32_t at = node.first_child;
  for (std::size_t action = 0; action + 1 < node.actions; ++action)
    at += drawn >= sums[action] ? 1 : 0;
  return at;
}

// Plays on to this seat's turn, a deal or an ending.
const Node& Walk::pass_others(std::uint32_t at) const {
  while (game_.nodes[at].is_decision() && game_.nodes[at].actor != seat_)
    at = play(game_.nodes[at]);
  return game_.nodes[at];
}

// Prizes depend on how the others finish. Chips are settled once a round's bets are matched.
float Walk::after_folding(std::uint32_t at) const {
  const Node* node = &game_.nodes[at];
  if (game_.payoffs->has_prizes() || node->street == 0) node = &pass_others(at);
  while (game_.payoffs->has_prizes() && node->actor == kDeal)
    node = &pass_others(node->first_child);
  return static_cast<float>(game_.value(*node, seat_, deal.levels));
}

// Calls `step(level, change)` for level 0, and for each level at which the seat's value changes.
template <typename Step>
void Walk::show_down(const Node& ending, const Step& step) const {
  const SeatSet contenders = game_.payoffs->contenders(ending.ending), own = SeatSet{1} << seat_;
  std::uint32_t edges = 0;
  for (SeatSet rest = (contenders & own) != 0 ? contenders ^ own : 0; rest != 0; rest &= rest - 1)
    edges |= 3U << deal.levels[std::countr_zero(rest)];
  BySeat<Strength> levels = deal.levels;
  levels[seat_] = 0;
  auto before = static_cast<float>(game_.value(ending, seat_, levels));
  step(0, before);
  for (; edges != 0; edges &= edges - 1) {
    levels[seat_] = static_cast<Strength>(std::countr_zero(edges));
    const auto value = static_cast<float>(game_.value(ending, seat_, levels));
    if (value != before) step(levels[seat_], value - before);
    before = value;
  }
}

void Walk::before_flop(std::uint32_t at, float* out) {
  const Node& node = pass_others(at);
  if (node.is_decision()) return choose_before_flop(node, out);
  if (node.actor == kEnding) {
    return show_down(node, [&](int level, float change) {
      with_widest_vectors([out, level, change, combos = deal.at_least[level].data()] {
        for (std::size_t hand = 0; hand < kHandLanes; ++hand)
          out[hand] = (level == 0 ? 0 : out[hand]) + change * combos[hand];
      });
    });
  }
  const Frame values(scratch_, deal.groups[0].size);
  after_flop(node.first_child, deal.groups[0], values.data);
  std::fill_n(out, kHandLanes, 0.F);
  for (const auto [hand, group, combos] : deal.links) out[hand] += combos * values.data[group];
}

void Walk::choose_before_flop(const Node& node, float* out) {
  const Frame values(scratch_, node.size()), strategy(scratch_, node.size());
  for (std::size_t action = node.may_fold; action < node.actions; ++action)
    before_flop(node.first_child + action, values.data + action * kHandLanes);
  const float folded = node.may_fold ? after_folding(node.first_child) : 0;
  float* const sums = log_ != nullptr ? logged(node) : nullptr;

  with_widest_vectors([&, values = values.data, strategy = strategy.data] {
    if (node.may_fold) {
      for (std::size_t hand = 0; hand < kHandLanes; ++hand)
        values[hand] = folded * deal.at_least[0][hand];
    }
    ByHand<float> means{};
    if (purpose_ != Purpose::kTally) {
      match<kHandLanes>(strategy_->of(node), node.actions, strategy);
      mix_hands(node.actions, strategy, values, means.data());
    }
    for (std::size_t row = 0; sums != nullptr && row < node.size(); row += kHandLanes) {
      for (std::size_t hand = 0; hand < kHandLanes; ++hand)
        sums[row + hand] += values[row + hand] - means[hand];
    }
    std::ranges::copy(means, out);
  });
}

void Walk::after_flop(std::uint32_t at, const Groups& groups, float* out) {
  const Node& node = pass_others(at);
  const std::size_t size = groups.size;
  if (node.is_decision()) return choose_after_flop(node, groups, out);
  if (node.actor == kEnding) {
    return show_down(node, [&](int level, float change) {
      with_widest_vectors([=, levels = groups.levels.data()] {
        if (level == 0) return void(std::fill_n(out, size, change));
        for (std::size_t group = 0; group < size; ++group)
          out[group] += levels[group] >= level ? change : 0;
      });
    });
  }
  const Groups& next = deal.groups[node.street];
  const Frame values(scratch_, next.size);
  after_flop(node.first_child, next, values.data);
  for (std::size_t group = 0; group < size; ++group) out[group] = values.data[groups.next[group]];
}

void Walk::choose_after_flop(const Node& node, const Groups& groups, float* out) {
  const float* numbers = strategy_->of(node);
  // Most of the time would go in waiting for memory.
  prefetch<3 * kBuckets * sizeof(float), 0, 2>(numbers);
  for (const Node& child : std::span(game_.nodes).subspan(node.first_child, node.actions)) {
    for (std::size_t row = 0; row < child.size(); row += kBuckets)
      prefetch<1, 0, 1>(strategy_->of(child) + row + deal.lanes[child.actor][child.street]);
  }
  const Frame values(scratch_, node.actions * groups.size), strategy(scratch_, node.size());
  if (node.may_fold) std::fill_n(values.data, groups.size, after_folding(node.first_child));
  for (std::size_t action = node.may_fold; action < node.actions; ++action)
    after_flop(node.first_child + action, groups, values.data + action * groups.size);

  with_widest_vectors([&] { match<kBuckets>(numbers, node.actions, strategy.data); });
  const auto mix = node.actions == 2   ? mix_groups<2>
                   : node.actions == 3 ? mix_groups<3>
                                       : mix_groups<0>;
  mix(node.actions, groups, strategy.data, values.data, out,
      purpose_ == Purpose::kRegrets ? logged(node) : nullptr);
}

}  // namespace pokereval::preflop
