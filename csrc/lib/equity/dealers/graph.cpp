// Deals ranges that nearly always clash. Ways of dealing that leave the later players the same
// cards share a node, and each node knows the total weight of the deals that complete it.
#include <unordered_map>
#include <utility>

#include "equity/dealers/dealer.hpp"
#include "equity/ranges/deals.hpp"

namespace pokereval::equity {
namespace {

class GraphDealer final : public Dealer {
 public:
  explicit GraphDealer(const Spot& spot)
      : spot_(spot),
        ranges_(spot.ranges()),
        wanted_from_(ranges_.size() + 1),
        known_(ranges_.size()) {
    for (std::size_t i = ranges_.size(); i-- > 0;) {
      wanted_from_[i] = wanted_from_[i + 1];
      for (CardSet hand : ranges_[i]->hands()) wanted_from_[i] |= hand;
    }
    node_for(0, 0);
    known_.clear();
    if (is_whole() && !(nodes_.back().weight > kLeastWeight)) throw no_weight(spot);
  }

  double seconds() const override {
    return is_whole() ? 1e-7 * static_cast<double>(ranges_.size()) : kNever;
  }

  void deal(Random& random, Block& block, std::size_t wanted) const override {
    for (block.size = 0; block.size < wanted; ++block.size) {
      const Node* node = &nodes_.back();
      for (int seat : spot_.range_seats) {
        const double point = node->weight * random.fraction();
        const auto edge =
            std::partition_point(node->edges.begin(), node->edges.end() - 1,
                                 [&](const Edge& each) { return each.running_weight <= point; });
        block.give(edge->hand, seat * spot_.game.hole_size());
        node = &nodes_[edge->node];
      }
    }
  }

 private:
  struct Edge {
    double running_weight;
    CardSet hand;
    std::uint32_t node;
  };
  struct Node {
    double weight;
    std::vector<Edge> edges;
  };

  // False if the graph would be too large.
  bool is_whole() const { return steps_left_ >= 0; }

  std::uint32_t node_for(std::size_t next, CardSet used) {
    if (next == ranges_.size() || !is_whole()) return 0;
    used &= wanted_from_[next];
    if (const auto found = known_[next].find(used); found != known_[next].end())
      return found->second;

    Node node{0, {}};
    const std::span<const CardSet> hands = ranges_[next]->hands();
    for (std::size_t i = 0; i < hands.size(); ++i) {
      const bool clashes = (hands[i] & used) != 0;
      steps_left_ -= clashes ? 1 : 8;
      if (clashes) continue;
      const std::uint32_t rest = node_for(next + 1, used | hands[i]);
      const double weight = ranges_[next]->weight(i) * nodes_[rest].weight;
      if (weight > 0) node.edges.push_back({node.weight += weight, hands[i], rest});
    }
    nodes_.push_back(std::move(node));
    return known_[next][used] = static_cast<std::uint32_t>(nodes_.size() - 1);
  }

  const Spot& spot_;
  std::vector<const LiveRange*> ranges_;
  std::vector<CardSet> wanted_from_;  // the cards in this range and the later ones
  std::vector<std::unordered_map<CardSet, std::uint32_t>> known_;
  std::vector<Node> nodes_ = {{1, {}}};  // the end of a deal is first, and its start is last
  std::int64_t steps_left_ = 8'000'000;
};

}  // namespace

AnyDealer graph_dealer(const Spot& spot) { return std::make_unique<GraphDealer>(spot); }

}  // namespace pokereval::equity
