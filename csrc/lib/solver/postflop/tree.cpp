#include "solver/postflop/tree.hpp"

#include <algorithm>
#include <stdexcept>

namespace pokereval::postflop {
namespace {

void check(std::span<const GivenNode> given) {
  std::vector<int> parents(given.size());
  bool sound = !given.empty();
  for (std::size_t id = 0; id < given.size() && sound; ++id) {
    const auto [kind, first, children, payoffs] = given[id];
    sound = kind >= Kind::kFold
                ? children == 0 && kind <= Kind::kShowdown
                : children >= 1 && children <= (kind == Kind::kDeal ? 1 : cfr::kMostActions) &&
                      first > id && std::size_t{first} + children <= given.size();
    for (std::uint32_t i = 0; i < children && sound; ++i) ++parents[first + i];
    sound = sound && parents[id] == (id == 0 ? 0 : 1);
  }
  if (!sound) throw std::invalid_argument("these nodes are not a tree");
}

void group_lines(Street& street, bool is_last) {
  constexpr std::size_t kEnough = 3 * cfr::kBlock;
  std::uint32_t first = 0;
  std::size_t showdowns = 0;
  std::array<std::size_t, 2> first_action{}, end_action{};
  for (std::uint32_t end = 1; end <= street.lines.size(); ++end) {
    const Street::Line& line = street.lines[end - 1];
    for (const Node& node : std::span(street.nodes).subspan(line.first, line.end - line.first)) {
      showdowns += node.kind == Kind::kShowdown ? 1 : 0;
      if (node.is_decision()) end_action[node.player()] += node.children;
    }
    // The next street's boards are each visited once, for all lines, so only the last is divided.
    const bool is_full =
        is_last && (showdowns >= kEnough || (showdowns - 1) % cfr::kBlock >= cfr::kBlock - 2);
    if (!is_full && end < street.lines.size()) continue;
    street.groups.push_back({first, end, first_action, end_action});
    street.largest_group =
        std::max<std::size_t>(street.largest_group, line.end - street.lines[first].first);
    first = end, showdowns = 0, first_action = end_action;
  }
}

}  // namespace

Tree::Tree(std::span<const GivenNode> given, std::size_t street_count)
    : streets(street_count), places(given.size()) {
  check(given);
  struct Start {
    std::uint32_t id, deal;
  };
  std::vector<Start> starts = {{0, 0}};
  for (std::uint32_t number = 0; number < street_count; ++number) {
    Street& street = streets[number];
    const bool is_last = number + 1 == street_count;
    const auto size = [&] { return static_cast<std::uint32_t>(street.nodes.size()); };
    const auto append = [&](std::uint32_t id) {
      places[id] = {number, size()};
      street.nodes.push_back({given[id]});
    };
    std::vector<Start> next;
    for (const Start start : starts) {
      const std::uint32_t first = size();
      append(start.id);
      for (std::uint32_t index = first; index < size(); ++index) {
        Node node = street.nodes[index];
        if (node.kind == (is_last ? Kind::kDeal : Kind::kShowdown))
          throw std::invalid_argument("a deal or a showdown is on the wrong street");
        if (node.kind == Kind::kDeal) {
          node.decisions_before = static_cast<std::uint32_t>(next.size());
          next.push_back({node.first_child, index});
        } else if (node.is_decision()) {
          for (std::uint32_t i = 0; i < node.children; ++i) append(node.first_child + i);
          node.first_child = size() - node.children;
          node.decisions_before = static_cast<std::uint32_t>(street.decisions[node.player()]++);
          node.actions_before = static_cast<std::uint32_t>(street.actions[node.player()]);
          street.actions[node.player()] += node.children;
          most_actions = std::max<std::size_t>(most_actions, node.children);
        }
        street.nodes[index] = node;
      }
      street.lines.push_back({first, size(), start.deal});
    }
    group_lines(street, is_last);
    starts = std::move(next);
  }
}

}  // namespace pokereval::postflop
