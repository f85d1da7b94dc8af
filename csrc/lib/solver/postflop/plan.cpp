#include "solver/postflop/plan.hpp"

#include <algorithm>

namespace pokereval::postflop {
namespace {

using cfr::kBlock;

// A street before the river is divided in about this many, to make tasks for the threads.
constexpr std::size_t kShares = 3, kLeastShare = 12 * kBlock;  // showdowns

// Each target has its values. The opponent's actions have their reach, which for folds is mixed.
std::size_t count_rooms(const Group& group, int player) {
  std::size_t rooms = 0;
  for (std::uint32_t index = 0; const Step& step : group.steps) {
    const bool is_target = step.targets[player] == index++;
    rooms += step.kind != Kind::kFold || (is_target && step.flats[player] != 0) ? 1 : 0;
    rooms += step.is_decision() && step.player() != player ? 1 : 0;
  }
  return rooms;
}

struct Planner {
  const Tree& tree;
  std::size_t streets;
  float centre;
  AllIns all_ins;
  Plan& plan;

  bool is_all_in(const Node& node, bool starts_line) const {
    const bool is_wanted =
        all_ins == AllIns::kAll || (all_ins == AllIns::kOnTheFlop && starts_line);
    if (!is_wanted || node.kind != Kind::kDeal) return false;
    const Node& next = tree.nodes[node.first_child];
    return next.kind == Kind::kShowdown && next.payoffs[0].per_tie == 0 &&
           next.payoffs[1].per_tie == 0;
  }

  // What the values at a node count from. `base` is that of its target.
  float base_of(const Step& step, int player, float base) const {
    const cfr::Payoff& payoff = step.payoffs[player];
    if (step.is_all_in) return payoff.flat + payoff.per_half;
    if (step.kind == Kind::kDeal) return centre;
    if (!step.is_decision()) return payoff.flat;
    const Node& first = tree.nodes[step.first_child];
    return step.player() == player && first.kind == Kind::kFold ? first.payoffs[player].flat : base;
  }

  void add_line(Group& group, std::uint32_t root) const {
    const auto start = static_cast<std::uint32_t>(group.steps.size());
    group.starts.push_back(start);
    group.steps.push_back({tree.nodes[root], root, false, {start, start}});
    std::vector<std::array<float, 2>> bases = {{centre, centre}};
    for (std::uint32_t index = start; index < group.steps.size(); ++index) {
      Step step = group.steps[index];
      step.is_all_in = is_all_in(step, index == start);
      if (step.is_all_in) step.payoffs = tree.nodes[step.first_child].payoffs;
      std::array<float, 2> base = bases[index - start];
      for (int player = 0; player < 2; ++player) {
        const float own = base_of(step, player, base[player]);
        step.flats[player] = own - base[player], base[player] = own;
      }
      if (step.is_decision()) {
        const int player = step.player();
        const auto first_child = static_cast<std::uint32_t>(group.steps.size());
        for (std::uint32_t i = 0; i < step.children; ++i) {
          const std::uint32_t id = step.first_child + i;
          group.steps.push_back({tree.nodes[id], id, false, step.targets});
          group.steps.back().targets[player] = first_child + i;
          bases.push_back(base);
        }
        step.first_child = first_child;
        group.first_action[player] =
            std::min<std::size_t>(group.first_action[player], step.actions_before);
        group.end_action[player] = step.actions_before + step.children;
      }
      group.steps[index] = step;
    }
  }

  std::size_t count_showdowns(std::uint32_t id) const {
    const Node& node = tree.nodes[id];
    std::size_t count = node.kind == Kind::kShowdown ? 1 : 0;
    for (std::uint32_t i = 0; i < node.children; ++i)
      count += count_showdowns(node.first_child + i);
    return count;
  }

  // Plans the streets after a group whose lines are all there.
  void finish(Group& group) const {
    const std::uint32_t street = group.steps[0].street;
    const bool deals_river = street + 2 == tree.streets.size();
    const std::size_t share = std::max(count_showdowns(group.steps[0].id) / kShares, kLeastShare);
    std::size_t showdowns = 0;  // in the last group
    for (std::uint32_t index = 0; index < group.steps.size(); ++index) {
      const Step& step = group.steps[index];
      plan.has_all_ins |= step.is_all_in;
      if (step.kind != Kind::kDeal || step.is_all_in || street + 1 >= streets) continue;
      // Before the river a bundle is one group, so that each later board is visited seldom.
      const std::size_t spare_lanes = (kBlock - showdowns % kBlock) % kBlock;
      const bool is_full =
          deals_river ? showdowns > kBlock && spare_lanes * 12 <= showdowns : showdowns >= share;
      if (group.next.empty() || group.next.back().deals.size() == kBlock ||
          (is_full && !deals_river))
        group.next.emplace_back();
      Bundle& bundle = group.next.back();
      if (bundle.groups.empty() || is_full) bundle.groups.emplace_back(), showdowns = 0;
      bundle.deals.push_back(index);
      add_line(bundle.groups.back(), step.first_child);
      showdowns += count_showdowns(step.first_child);
    }
    plan.most_steps[street] = std::max(plan.most_steps[street], group.steps.size());
    plan.most_rooms[street] =
        std::max({plan.most_rooms[street], count_rooms(group, 0), count_rooms(group, 1)});
    plan.most_bundles[street] = std::max(plan.most_bundles[street], group.next.size());
    for (Bundle& bundle : group.next) {
      for (Group& each : bundle.groups) finish(each);
    }
  }
};

}  // namespace

Plan::Plan(const Tree& tree, std::uint32_t root, std::size_t streets, float centre,
           AllIns all_ins) {
  const Planner planner{tree, streets, centre, all_ins, *this};
  planner.add_line(first, root);
  planner.finish(first);
}

}  // namespace pokereval::postflop
