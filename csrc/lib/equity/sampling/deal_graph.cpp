#include "equity/sampling/deal_graph.hpp"

#include <algorithm>
#include <utility>

namespace pokereval::equity {

DealGraph::DealGraph(Ranges ranges)
    : ranges_(std::move(ranges)), wanted_from_(ranges_.size() + 1), known_(ranges_.size()) {
  for (std::size_t i = ranges_.size(); i-- > 0;) {
    wanted_from_[i] = wanted_from_[i + 1];
    for (const Combo& combo : *ranges_[i]) wanted_from_[i] |= combo.set;
  }
  node_for(0, 0);
  known_.clear();
}

std::uint32_t DealGraph::node_for(std::size_t next, CardSet used) {
  if (next == ranges_.size() || steps_left_ < 0) return 0;
  used &= wanted_from_[next];
  if (const auto found = known_[next].find(used); found != known_[next].end()) return found->second;

  Node node{0, {}};
  const std::vector<Combo>& range = *ranges_[next];
  for (std::uint32_t combo = 0; combo < range.size(); ++combo) {
    const bool clashes = (range[combo].set & used) != 0;
    steps_left_ -= clashes ? 1 : 8;
    if (clashes) continue;
    const std::uint32_t rest = node_for(next + 1, used | range[combo].set);
    const double weight = range[combo].weight * nodes_[rest].weight;
    if (weight > 0) node.edges.push_back({node.weight += weight, combo, rest});
  }
  nodes_.push_back(std::move(node));
  return known_[next][used] = static_cast<std::uint32_t>(nodes_.size() - 1);
}

void DealGraph::draw(Random& random, std::span<const Combo*> combos) const {
  const Node* node = &nodes_.back();
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    const double point = node->weight * random.fraction();
    const auto edge =
        std::partition_point(node->edges.begin(), node->edges.end() - 1,
                             [&](const Edge& each) { return each.running_weight <= point; });
    combos[i] = &(*ranges_[i])[edge->combo];
    node = &nodes_[edge->node];
  }
}

}  // namespace pokereval::equity
