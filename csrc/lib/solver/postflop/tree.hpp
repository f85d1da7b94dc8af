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
struct GivenNode {
  Kind kind;
  std::uint32_t first_child, children;
  std::array<cfr::Payoff, 2> payoffs;  // at an ending, by player
};

struct Node : GivenNode {
  // At a decision, how many its player has before it on this street, and their actions. At a deal,
  // `decisions_before` is the line of the next street that it leads to.
  std::uint32_t decisions_before = 0, actions_before = 0;

  bool is_decision() const { return kind <= Kind::kSecondActs; }
  int player() const { return static_cast<int>(kind); }
  std::uint32_t rows() const { return is_decision() ? children : 1; }  // of its values
};

// The nodes of one street. A line is those that follow one deal, and children count from the
// street's first node.
struct Street {
  struct Line {
    std::uint32_t first, end;
    std::uint32_t deal;  // in the street before
  };
  // Lines that are worked on together: few enough for the cache, and enough to fill the vectors.
  struct Group {
    std::uint32_t first_line, end_line;
    std::array<std::size_t, 2> first_action, end_action;  // by player
  };

  std::vector<Node> nodes;
  std::vector<Line> lines;
  std::vector<Group> groups;
  std::array<std::size_t, 2> decisions{}, actions{};
  std::size_t largest_group = 0;  // in nodes
};

struct Tree {
  // The root is first. Throws std::invalid_argument unless this is a tree of so many streets.
  Tree(std::span<const GivenNode> given, std::size_t street_count);

  struct Place {
    std::uint32_t street, node;
  };
  std::vector<Street> streets;
  std::vector<Place> places;  // of each given node
  std::size_t most_actions = 0;
};

}  // namespace pokereval::postflop
