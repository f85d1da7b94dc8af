#include "solver/postflop/tree.hpp"

#include <algorithm>

#include "runtime/require.hpp"

namespace pokereval::postflop {
namespace {

bool is_tree(std::span<const GivenNode> given) {
  std::vector<int> parents(given.size());
  bool sound = true;
  for (std::size_t id = 0; id < given.size() && sound; ++id) {
    const auto [kind, first, children, payoffs] = given[id];
    sound = kind >= Kind::kFold
                ? children == 0 && kind <= Kind::kShowdown
                : children >= 1 && children <= (kind == Kind::kDeal ? 1 : cfr::kMostActions) &&
                      first > id && std::size_t{first} + children <= given.size();
    for (std::uint32_t i = 0, showdowns = 0; i < children && sound; ++i) {
      const Kind next = given[first + i].kind;
      showdowns += next == Kind::kShowdown ? 1 : 0;
      ++parents[first + i];
      sound = showdowns <= 1 && (next != kind || kind == Kind::kDeal);
    }
    sound = sound && parents[id] == (id == 0 ? 0 : 1);
  }
  return sound;
}

}  // namespace

Tree::Tree(std::span<const GivenNode> given, std::uint32_t given_root, std::size_t street_count)
    : root(given_root), streets(street_count) {
  require(root < given.size() && is_tree(given), "these nodes are not a tree");
  nodes.reserve(given.size());
  for (const GivenNode& node : given) nodes.push_back({node});
  // Decisions are counted line by line, so that the numbers that are used together lie together.
  std::vector<std::uint32_t> starts = {root};
  for (std::uint32_t number = 0; number < street_count; ++number) {
    Street& street = streets[number];
    const Kind misplaced = number + 1 == street_count ? Kind::kDeal : Kind::kShowdown;
    std::vector<std::uint32_t> next;
    for (const std::uint32_t start : starts) {
      for (const std::uint32_t id : line_from(start)) {
        Node& node = nodes[id];
        require(node.kind != misplaced, "a deal or a showdown is on the wrong street");
        node.street = number;
        street.nodes.push_back(id);
        if (node.kind == Kind::kDeal) next.push_back(node.first_child);
        if (!node.is_decision()) continue;
        node.before = street.decisions[node.player()]++;
        node.actions_before = street.actions[node.player()];
        street.actions[node.player()] += node.children;
        most_actions = std::max<std::size_t>(most_actions, node.children);
      }
    }
    std::ranges::sort(street.nodes);
    for (const std::uint32_t id : street.nodes) {
      if (nodes[id].kind == Kind::kDeal) nodes[id].before = street.deals++;
    }
    starts = std::move(next);
  }
}

std::vector<std::uint32_t> Tree::line_from(std::uint32_t first) const {
  std::vector<std::uint32_t> line = {first};
  for (std::size_t at = 0; at < line.size(); ++at) {
    const Node& node = nodes[line[at]];
    for (std::uint32_t i = 0; node.is_decision() && i < node.children; ++i)
      line.push_back(node.first_child + i);
  }
  return line;
}

}  // namespace pokereval::postflop
