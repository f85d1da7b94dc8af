// A spot, ready to be solved: its tree, its boards and its locks. It holds no strategy.
#pragma once

#include <map>

#include "solver/postflop/boards.hpp"
#include "solver/postflop/tree.hpp"

namespace pokereval::postflop {

// A node of the given tree, after these cards have been added to the starting board.
struct Position {
  std::uint32_t node;
  std::vector<Card> dealt;
};

struct GivenLock {
  Position position;
  std::vector<float> strategy;  // [action][combo]. A combo whose numbers sum to 0 stays free
};

class POKEREVAL_API Game {
 public:
  // The heaviest weight of each player should be 1. Throws std::invalid_argument.
  Game(const Ranking& ranking, std::span<const Card> board, const Weights& weights,
       std::span<const GivenNode> nodes, std::span<const GivenLock> locks, bool use_symmetry);

  struct Found {
    std::vector<std::uint32_t> boards;         // from the starting one
    std::uint32_t node;                        // in its street
    std::array<std::uint16_t, kCombos> twins;  // what each combo is called on the last board
  };
  Found find(const Position& position) const;

  cfr::Shape shape(const Board& board, const Node& decision) const {
    return {board.players[decision.player()].blocks, static_cast<int>(decision.children)};
  }

  // The hands of a decision that are locked, with their strategies as [hand][action].
  struct Lock {
    std::vector<std::uint16_t> hands;
    std::vector<float> strategies;
  };
  const Lock* lock_at(std::uint32_t board, std::uint32_t node) const {
    const auto found = locks_.find({board, node});
    return found == locks_.end() ? nullptr : &found->second;
  }

  // The most that any array over a player's hands needs.
  std::size_t stride(int player) const { return strides_[player]; }

  Tree tree;
  std::vector<Board> boards;

 private:
  void add_lock(const GivenLock& lock);

  std::map<std::pair<std::uint32_t, std::uint32_t>, Lock> locks_;
  std::array<std::size_t, 2> strides_{};
};

}  // namespace pokereval::postflop
