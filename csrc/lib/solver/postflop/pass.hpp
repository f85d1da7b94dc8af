// One walk of the whole game for one player: the opponent's reach goes down, and values come up.
//
// It goes board by board. On each, it takes a group of lines down, evaluates their endings eight at
// a time, visits the next boards, and brings the values back up.
#pragma once

#include <memory>
#include <optional>

#include "pokereval/job.hpp"
#include "solver/postflop/storage.hpp"

namespace pokereval::postflop {

enum class Goal : std::uint8_t {
  kImprove,       // play by the regrets, update this player's, and add to the opponent's average
  kValue,         // both play their averages
  kBestResponse,  // this player takes the best action wherever it is not locked
};

// Where the river is not stored: [board][player] has [line][padded hand], the values of its deal.
using RiverValues = std::vector<std::array<std::vector<float>, 2>>;

struct Pass {
  const Game& game;
  const Storage& storage;
  int player;
  Goal goal;
  float keep_positive = 1, keep_negative = 1;  // of the old regrets
  float weight = 0;                            // of this iteration in the average
  float least_average = 0;                     // below this, a hand plays by its regrets

  const RiverValues* known_rivers = nullptr;  // taken in place of the river
  RiverValues* found_rivers = nullptr;        // filled in

  // If this is set, the opponent comes nowhere but to that node, with `watched_reach`, and
  // `watched_values` gets [action][padded hand], or one row where nobody acts.
  const Game::Found* watched = nullptr;
  const float* watched_reach = nullptr;
  float* watched_values = nullptr;

  bool watches(std::uint32_t board, std::uint32_t node) const {
    return watched != nullptr && watched->node == node && watched->boards.back() == board;
  }

  // A decision's strategy by the average, before it is made to sum to 1. `spare` has room for two.
  const float* average_policy(std::uint32_t board, std::uint32_t node, float* spare) const;
};

// Scratch memory for passes, which is worth keeping from one to the next.
class Walker;
struct POKEREVAL_API Workspace {
  explicit Workspace(const Game& game);
  ~Workspace();

  static std::size_t bytes(const Game& game, int threads);

  // The values of the player's hands on the starting board, weighted by the opponent's reach.
  std::vector<float> run(const Pass& pass, const Job& job);

  const Game& game;
  std::vector<std::unique_ptr<Walker>> walkers;  // for each thread
  Zeroed<float> parts;                           // the values that each task has found
};

}  // namespace pokereval::postflop
