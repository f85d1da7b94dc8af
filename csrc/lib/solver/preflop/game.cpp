#include "solver/preflop/game.hpp"

#include "runtime/require.hpp"

namespace pokereval::preflop {
namespace {

class Builder {
 public:
  Builder(Game& game, std::span<const GivenNode> given)
      : game_(game), given_(given), seen_(given.size()) {}

  void add(std::uint32_t at, int street, std::size_t depth) {
    constexpr std::size_t kDeepest = 5000;
    require(at < given_.size() && !seen_[at] && depth < kDeepest && street < kStreets,
            "the nodes are not a tree of four streets");
    seen_[at] = true;
    const auto [actor, first_child, children, detail] = given_[at];
    Node& node = game_.nodes[at];
    node.first_child = first_child, node.place = static_cast<std::uint32_t>(place_);
    node.actor = static_cast<std::uint8_t>(actor), node.street = street;
    game_.depth = std::max(game_.depth, depth + 1);
    if (actor == kEnding) {
      require(detail < game_.payoffs->endings(), "an ending has no payoffs");
      node.ending = detail;
      return;
    }
    if (actor == kDeal) {
      add(first_child, street + 1, depth + 1);
      if (game_.nodes[first_child].actor == kEnding) node.actor = kEnding;
    } else {
      require(actor < game_.payoffs->seats() && children >= 1 && children <= kMostActions,
              "a decision has a seat and some actions");
      node.actions = static_cast<std::uint8_t>(children), node.may_fold = detail;
      node.turn = turns_[actor]++;
      place_ += node.size() / Node::kPlaceSize;
      require(place_ < UINT32_MAX, "the tree is too large");
      game_.needs_buckets |= street > 0;
      for (std::uint32_t action = 0; action < children; ++action)
        add(first_child + action, street, depth + children);
      --turns_[actor];
    }
    node.ending = game_.nodes[first_child].ending;
  }

 private:
  Game& game_;
  std::span<const GivenNode> given_;
  std::vector<bool> seen_;
  std::size_t place_ = 0;
  BySeat<std::uint8_t> turns_{};
};

}  // namespace

Game::Game(const Ranking& ranking, std::span<const GivenNode> given,
           std::shared_ptr<const solver::Payoffs> payoffs, BySeat<double> zeros, double unit,
           Locks locks)
    : ranking(ranking),
      payoffs(std::move(payoffs)),
      seats(static_cast<int>(this->payoffs->seats())),
      zeros(zeros),
      unit(unit),
      locks(std::move(locks)),
      nodes(given.size(), Node{0, 0, 0, kEnding, 0, 0, 0, 0}),
      deck(ranking.deck()) {
  require_starting_hands(ranking);
  Builder(*this, given).add(0, 0, 0);
  for (const auto& [at, lock] : this->locks) {
    require(at < nodes.size() && nodes[at].street == 0 && lock.size() == nodes[at].size(),
            "a lock is for a decision before the flop");
  }
}

std::size_t Game::numbers_from(std::uint32_t root) const {
  const Node* last = &nodes.at(root);
  while (last->actor != kEnding) last = &nodes[last->first_child + std::max(last->actions - 1, 0)];
  return (last->place - nodes[root].place) * Node::kPlaceSize;
}

Table::Table(const Game& game, std::uint32_t root)
    : first_(game.nodes.at(root).place), size_(game.numbers_from(root)), numbers_(size_) {}

std::vector<std::uint8_t> in_bytes(const Game& game, const Table& table) {
  require(table.all().size() == game.numbers_from(0), "that is not the whole game's table");
  std::vector<std::uint8_t> bytes(table.all().size());
  std::array<float, kMostActions * kHandLanes> strategy;
  for (const Node& node : game.nodes) {
    if (!node.is_decision()) continue;
    const auto find = node.street == 0 ? match<kHandLanes, float> : match<kBuckets, float>;
    find(table.of(node), node.actions, strategy.data());
    for (std::size_t i = 0; i < node.size(); ++i)
      bytes[node.place * Node::kPlaceSize + i] =
          static_cast<std::uint8_t>(std::lround(255 * strategy[i]));
  }
  return bytes;
}

}  // namespace pokereval::preflop
