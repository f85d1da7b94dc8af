// Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), and what it has found.
#pragma once

#include "solver/postflop/pass.hpp"

namespace pokereval::postflop {

// One thread at a time may use it. A job that is stopped part of the way leaves it sound.
class POKEREVAL_API Solver {
 public:
  // The game must outlive it. Without rivers it can only be loaded and read.
  Solver(const Game& game, bool compressed, bool with_rivers);

  // All that the game and a solver for it take.
  static std::size_t bytes(const Game& game, bool compressed, int threads);

  void iterate(int count, const Job& job);

  // The sum over both players' combos, by their weights, of what this player gains.
  double value(int player, bool best_response, const Job& job);

  // Both are [action][combo], and NaN for the combos that the player does not hold. Values are
  // summed over the opponent's combos, by their weights in the range times `reach`. They have one
  // row at a deal or an ending.
  std::vector<float> strategy(const Position& position) const;
  std::vector<float> action_values(const Position& position, int player,
                                   std::span<const float> reach, const Job& job);

  std::vector<std::byte> save_board(std::uint32_t board) const { return storage_.save(board); }
  void load_board(std::uint32_t board, std::span<const std::byte> saved) {
    storage_.load(board, saved);
  }

  // What stands in for the river: by turn board, player, deal and hand, in the saved order.
  std::vector<float> save_river_values(const Job& job);
  void load_river_values(std::span<const float> saved);

  std::uint32_t iterations = 0;

 private:
  Pass pass_for(int player, Goal goal) const;
  const Node& node_at(const Game::Found& found) const;
  template <typename Visit>
  void each_river_value(RiverValues& values, const Visit& visit) const;

  const Game& game_;
  bool with_rivers_;
  Storage storage_;
  Workspace workspace_;
  RiverValues rivers_;
};

}  // namespace pokereval::postflop
