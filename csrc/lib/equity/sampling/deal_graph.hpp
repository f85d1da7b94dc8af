// Draws exactly from ranges that nearly always clash. Ways of dealing that leave the later players
// the same cards share a node, and each node knows the total weight of the deals that complete it.
#pragma once

#include <unordered_map>

#include "equity/spot.hpp"
#include "pokereval/random.hpp"

namespace pokereval::equity {

class DealGraph {
 public:
  explicit DealGraph(Ranges ranges);

  // False if the graph would be too large.
  bool is_whole() const { return steps_left_ >= 0; }

  // False if it is not whole, or its weights are too small to add up.
  bool usable() const { return is_whole() && nodes_.back().weight > kLeastWeight; }

  // Writes a combo for each range.
  void draw(Random& random, std::span<const Combo*> combos) const;

 private:
  struct Edge {
    double running_weight;
    std::uint32_t combo, node;
  };
  struct Node {
    double weight;
    std::vector<Edge> edges;
  };

  std::uint32_t node_for(std::size_t next, CardSet used);

  Ranges ranges_;
  std::vector<CardSet> wanted_from_;  // the cards in this range and the later ones
  std::vector<std::unordered_map<CardSet, std::uint32_t>> known_;
  std::vector<Node> nodes_ = {{1, {}}};  // the end of a deal is first, and its start is last
  std::int64_t steps_left_ = 8'000'000;
};

}  // namespace pokereval::equity
