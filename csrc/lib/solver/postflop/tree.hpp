// A game tree for two players, as data. It is the same on every run-out, and knows no betting
// rules.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/solver/cfr.hpp"

namespace pokereval::postflop {

enum class Kind : std::uint8_t { kFirstActs, kSecondActs, kDeal, kFold, kShowdown };

// A node's children lie together, after it. A deal has one. Showdowns come after the last card.
// The players take turns, and at most one action of a decision is a showdown.
struct GivenNode {
  Kind kind;
  std::uint32_t first_child, children;
  std::array<cfr::Payoff, 2> payoffs;  // at an ending, by player
};

struct Node : GivenNode {
  static constexpr std::uint32_t kOutside = 3;
  std::uint32_t street = kOutside;
  // At a decision, how many its player has before it on this street, and their actions. At a deal,
  // `before` counts the deals.
  std::uint32_t before = 0, actions_before = 0;

  bool is_decision() const { return kind <= Kind::kSecondActs; }
  int player() const { return static_cast<int>(kind); }
};

struct Street {
  std::vector<std::uint32_t> nodes;  // rising
  std::array<std::uint32_t, 2> decisions{}, actions{};
  std::uint32_t deals = 0;
};

// The part of the given tree from `root` on. Nodes keep their numbers, and streets count from 0.
struct Tree {
  // Throws std::invalid_argument unless that is a tree of so many streets.
  Tree(std::span<const GivenNode> given, std::uint32_t root, std::size_t street_count);

  // The nodes of one street from this one on, breadth first.
  std::vector<std::uint32_t> line_from(std::uint32_t first) const;

  std::vector<Node> nodes;
  std::uint32_t root;
  std::vector<Street> streets;
  std::size_t most_actions = 0;
};

}  // namespace pokereval::postflop
