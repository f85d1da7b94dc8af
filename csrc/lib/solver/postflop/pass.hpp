// One walk of a plan for one player: the opponent's reach goes down, and values come up.
//
// It goes board by board. On each, it takes a group of lines down, evaluates their endings side by
// side, visits the next boards, and brings the values back up.
#pragma once

#include <memory>

#include "runtime/pool.hpp"
#include "solver/postflop/storage.hpp"

namespace pokereval::postflop {

enum class Goal : std::uint8_t {
  kImprove,       // play by the regrets, update this player's, and add to the opponent's sums
  kValue,         // both play their averages
  kBestResponse,  // this player takes the best action wherever it is not locked
};

template <typename T>
using ByBoard = std::vector<std::array<T, 2>>;  // and then by player

// [deal][padded hand], for the last street that is kept. They stand in for the streets after it.
using DealValues = ByBoard<std::vector<float>>;

struct Pass {
  const Game& game;
  const Storage& storage;
  const ByBoard<Edges>& edges;
  int player;
  Goal goal;
  float keep_positive = 1, keep_negative = 1;  // of the old regrets
  float weight = 0;                            // of this iteration in the sums
  float whole_reach = 1;                       // the sum of the opponent's, as the game starts

  const DealValues* known = nullptr;  // taken where the plan ends
  DealValues* found = nullptr;        // filled in for the boards that have room
};

// Where a pass starts. Reach leaves out the range's weights until an ending, so that light hands
// keep their digits.
struct Opponent {
  std::vector<float> weights, reach;
  float total = 0;  // of the reach
};

// Scratch memory for passes, which is worth keeping from one to the next.
class Walker;
class POKEREVAL_API Workspace {
 public:
  // It serves this plan, and no other.
  Workspace(const Game& game, const Plan& plan);
  ~Workspace();

  static std::size_t bytes(const Game& game, const Plan& plan, int threads);

  // The values of the player's hands at the plan's root, weighted by the opponent's reach. Arrays
  // are over the padded hands of this board.
  std::vector<float> run(const Pass& pass, std::uint32_t board, const Opponent& opponent,
                         Pool& pool);

 private:
  const Game& game_;
  const Plan& plan_;
  std::vector<std::unique_ptr<Walker>> walkers_;  // for each thread
  Zeroed<float> parts_;                           // the values that the tasks have found
};

}  // namespace pokereval::postflop
