// The order in which a pass walks a tree. A line is the nodes of one street that follow one deal.
//
// A pass needs a value only at each of its player's actions and at the start of each line, which
// are its targets. All the endings between a target and the player's next decisions are evaluated
// as one. Values count from what a fold would give, so a fold of the player's own costs nothing.
#pragma once

#include "solver/postflop/tree.hpp"

namespace pokereval::postflop {

// A node in a group. Its children and its targets count from the group's first step.
struct Step : Node {
  std::uint32_t id = 0;
  bool is_all_in = false;  // a deal of the river that a matrix stands in for, with those payoffs

  // These are by the pass's player. The target gets `flat` times the reach that comes here.
  std::array<std::uint32_t, 2> targets{};
  std::array<float, 2> flats{};
};

struct Bundle;

// Lines that are worked on together: few enough for the cache, and enough to fill the vectors.
struct Group {
  std::vector<Step> steps;
  std::vector<std::uint32_t> starts;  // the first step of each line
  std::array<std::size_t, 2> first_action{SIZE_MAX, SIZE_MAX}, end_action{};  // by player
  std::vector<Bundle> next;
};

// Up to cfr::kBlock lines, to which a card is dealt at once.
struct Bundle {
  std::vector<std::uint32_t> deals;  // the step that leads to each line
  std::vector<Group> groups;
};

// Which all-ins a matrix stands in for. One on the turn must not see more rivers than a call does.
enum class AllIns : std::uint8_t { kNone, kOnTheFlop, kAll };

struct Plan {
  // It walks the streets below `streets`. The values at the start of each later line count from
  // `centre` times the reach there, and so do the root's.
  Plan(const Tree& tree, std::uint32_t root, std::size_t streets, float centre, AllIns all_ins);

  Group first;
  // In any group, by street. A room is an array of reach or values that a pass needs.
  std::array<std::size_t, 3> most_steps{}, most_rooms{}, most_bundles{};
  bool has_all_ins = false;
};

}  // namespace pokereval::postflop
