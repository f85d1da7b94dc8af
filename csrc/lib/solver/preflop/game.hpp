// A game tree from the blinds on, for two to nine seats, as data. It knows no betting rules.
#pragma once

#include <algorithm>
#include <map>
#include <memory>

#include "solver/payoffs.hpp"
#include "solver/preflop/buckets.hpp"
#include "solver/preflop/matchups.hpp"

namespace pokereval::preflop {

using solver::BySeat;
using solver::SeatSet;

inline constexpr int kStreets = 4;
inline constexpr std::size_t kMostActions = 22;

// Any other actor is a seat.
inline constexpr std::uint32_t kDeal = solver::kMostSeats, kEnding = kDeal + 1;

// A node's children lie together, after it. A deal has one.
struct GivenNode {
  std::uint32_t actor, first_child, children;
  std::uint32_t detail;  // 1 if a decision's first action is a fold, or which ending it is
};

struct Node {
  static constexpr std::size_t kPlaceSize = 16;  // floats

  std::uint32_t first_child;
  std::uint32_t place;   // where its numbers start in a Table. Those of its subtree follow
  std::uint32_t ending;  // its own, or that of the first action at every decision from here
  std::uint8_t actor, actions;
  std::uint8_t street : 2, may_fold : 1;
  std::uint8_t turn;  // how many decisions its seat has had

  bool is_decision() const { return actor < kDeal; }

  // Before the flop a lane is a starting hand, and after it a bucket.
  std::size_t lanes() const { return street == 0 ? kHandLanes : kBuckets; }
  std::size_t size() const { return is_decision() ? actions * lanes() : 0; }
};

// [action][lane] before the flop, and 0 for all actions where a hand is free.
using Locks = std::map<std::uint32_t, std::vector<float>>;

struct POKEREVAL_API Game {
  // Throws std::invalid_argument unless the nodes make a tree. A value is a seat's payoff, less its
  // zero, in units.
  Game(const Ranking& ranking, std::span<const GivenNode> given,
       std::shared_ptr<const solver::Payoffs> payoffs, BySeat<double> zeros, double unit,
       Locks locks);

  double value(const Node& node, int seat, const BySeat<Strength>& strengths) const {
    return (payoffs->of(node.ending, seat, strengths) - zeros[seat]) / unit;
  }

  std::size_t numbers_from(std::uint32_t root) const;

  Ranking ranking;
  std::shared_ptr<const solver::Payoffs> payoffs;
  int seats;
  BySeat<double> zeros;
  double unit;
  Locks locks;
  std::vector<Node> nodes;  // a deal that leads to no decision has become its ending
  std::vector<Card> deck;
  bool needs_buckets = false;
  std::size_t depth = 0;  // the most actions and deals that one line passes by
};

// [action][lane] for each decision of a subtree. A strategy is in proportion to the positive ones.
class POKEREVAL_API Table {
 public:
  Table(const Game& game, std::uint32_t root);

  float* of(const Node& node) { return numbers_.data() + (node.place - first_) * Node::kPlaceSize; }
  const float* of(const Node& node) const { return const_cast<Table*>(this)->of(node); }
  std::span<float> all() { return {numbers_.data(), size_}; }
  std::span<const float> all() const { return {numbers_.data(), size_}; }

  bool has(const Node& node) const {
    return node.place >= first_ && (node.place - first_) * Node::kPlaceSize + node.size() <= size_;
  }

 private:
  std::size_t first_, size_;
  Zeroed<float> numbers_;
};

// The strategy of a whole table, in a byte a number.
POKEREVAL_API std::vector<std::uint8_t> in_bytes(const Game& game, const Table& table);

// This floor leaves any number that matters as it was, and spares a branch.
inline constexpr float kLeastNumber = 1e-30F;

// Regret matching. Where no number is positive, all actions are alike.
template <std::size_t kLanes, typename Real>
inline void match(const float* __restrict numbers, std::size_t actions, Real* __restrict strategy) {
  std::array<Real, kLanes> totals{};
  for (std::size_t action = 0; action < actions; ++action) {
    std::array<float, kLanes> floored;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      floored[lane] = std::max(kLeastNumber, numbers[action * kLanes + lane]);
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      totals[lane] += strategy[action * kLanes + lane] = floored[lane];
  }
  for (Real& total : totals) total = 1 / total;
  for (std::size_t action = 0; action < actions; ++action) {
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      strategy[action * kLanes + lane] *= totals[lane];
  }
}

// Each hand's value, from those of its actions.
template <typename Real>
inline void mix_hands(std::size_t actions, const Real* __restrict shares,
                      const Real* __restrict values, Real* __restrict means) {
  for (std::size_t hand = 0; hand < kHandLanes; ++hand) means[hand] = shares[hand] * values[hand];
  for (std::size_t row = kHandLanes; row < actions * kHandLanes; row += kHandLanes) {
    for (std::size_t hand = 0; hand < kHandLanes; ++hand)
      means[hand] += shares[row + hand] * values[row + hand];
  }
}

// All of each hand's share goes to the first of its best actions.
template <typename Real>
void respond(const Node& node, const double* values, Real* shares) {
  std::fill_n(shares, node.size(), Real{0});
  for (std::size_t lane = 0; lane < kHandLanes; ++lane) {
    std::size_t best = lane;
    for (std::size_t at = lane; at < node.size(); at += kHandLanes)
      best = values[at] > values[best] ? at : best;
    shares[best] = 1;
  }
}

// Gives the locked hands their numbers, and leaves the others.
template <typename Real>
void impose(std::span<const float> lock, Real* numbers) {
  for (std::size_t lane = 0; lane < kHandLanes; ++lane) {
    float total = 0;
    for (std::size_t at = lane; at < lock.size(); at += kHandLanes) total += lock[at];
    for (std::size_t at = lane; at < lock.size() && total > 0; at += kHandLanes)
      numbers[at] = Real{lock[at]} / total;
  }
}

// Rows of numbers that are taken and given back in order, as the tree is walked.
template <typename Real>
class Scratch {
 public:
  explicit Scratch(std::size_t size) : numbers_(size), top_(numbers_.data()) {}

  class Frame {
   public:
    Frame(Scratch& scratch, std::size_t size) : data(scratch.top_), scratch_(scratch) {
      scratch.top_ += (size + 15) / 16 * 16;
    }
    ~Frame() { scratch_.top_ = data; }
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;

    Real* const data;

   private:
    Scratch& scratch_;
  };

 private:
  Zeroed<Real> numbers_;
  Real* top_;
};

}  // namespace pokereval::preflop
