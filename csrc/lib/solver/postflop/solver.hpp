// Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), and what it has found.
#pragma once

#include "solver/postflop/pass.hpp"

namespace pokereval::postflop {

// One thread at a time may use it. A job that is stopped part of the way leaves it sound. Arrays
// are by combo, and NaN for those that the player does not hold.
class POKEREVAL_API Solver {
 public:
  // The game must outlive it. Unless it has all the streets, it can only be loaded and read.
  Solver(const Game& game, Precision precision, std::size_t streets);

  // All that the game and a solver for it take.
  static std::size_t bytes(const Game& game, Precision precision, std::size_t streets, int threads);

  float centre() const { return game_.centre(); }

  void iterate(Pool& pool);

  // What the player gets from a node on, less the centre. It is summed over the opponent's combos,
  // by their weights in the range times `reach`. Where streets are missing, that must be the reach
  // that the strategies give.
  std::vector<float> values(const Position& position, int player, std::span<const float> reach,
                            bool best_response, Pool& pool);

  std::vector<float> strategy(const Position& position) const;  // [action][combo]

  // The player's reach at the root, with the combos that chose to come.
  std::vector<float> starting_reach(int player) const;

  // What stands in for the streets from this one on: by board, player, deal and hand, in the order
  // of docs/solver/files.md.
  std::vector<float> save_deal_values(std::size_t streets, Pool& pool);
  void load_deal_values(std::span<const float> saved);

  // Takes the strategies of another solver of this game, in a byte each.
  void round_from(const Solver& other, Pool& pool);

  Storage storage;
  std::uint32_t iterations = 0;

 private:
  // How a player comes to the root, by hand. Those that may choose do so by regret matching.
  struct Entry {
    Opponent given;
    std::vector<float> elsewhere;
    std::vector<double> regret_in, regret_out, sums;
    double most_added = 0;
    double weight = 0;  // of all the iterations in the sums

    double share(std::size_t hand) const;
    Opponent with_added(bool on_average) const;
  };

  bool is_whole() const { return storage.streets == game_.tree.streets.size(); }
  Game::Found find(const Position& position) const;
  Pass pass_for(const Plan& plan, int player, Goal goal, Pool& pool);
  template <typename Visit>
  void each_deal_value(std::size_t streets, DealValues& values, const Visit& visit) const;

  const Game& game_;
  Plan plan_;
  Workspace workspace_;
  ByBoard<Edges> edges_;
  DealValues deal_values_;
  std::array<Entry, 2> entries_;
};

}  // namespace pokereval::postflop
