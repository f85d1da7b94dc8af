// Counterfactual regret minimisation on a Game: by sampled deals, or exactly where that can be
// done.
#pragma once

#include <optional>

#include "runtime/pool.hpp"
#include "solver/preflop/exact.hpp"
#include "solver/preflop/walk.hpp"

namespace pokereval::preflop {

// A node after the flop, and the ranges that come to it.
struct Part {
  std::uint32_t node;
  Ranges ranges;
};

// One thread may call it at a time. What it is given must outlive it.
class POKEREVAL_API Trainer {
 public:
  // With `matchups` it is exact. With a `part`, it has only the subtree of that.
  Trainer(const Game& game, const Buckets* buckets, const Matchups* matchups, std::uint64_t seed,
          std::optional<Part> part = {});

  static std::size_t bytes(const Game& game, bool exact, int threads);

  // If the pool's job stops it, nothing has changed.
  void iterate(Pool& pool);

  // The average strategy. Whoever keeps it has it as it is now.
  std::shared_ptr<Table> average() const { return sums_; }

  // It goes on from these, the average and the counts.
  std::vector<Table*> regrets();
  std::uint64_t iterations = 0, deals = 0;

 private:
  void sample(Pool& pool);
  void force_play(Walk& walk, std::uint64_t turn, std::size_t count, Random& random) const;
  void add_to_average(Pool& pool, float weight);
  void average_before_flop(std::uint32_t at, int seat, const ByHand<float>& reach, float weight);
  void average_after_flop(std::size_t first, std::size_t end, float weight);
  void impose_locks(Table& table) const;
  Table& playing() { return forecasts_ ? *forecasts_ : regrets_; }

  const Game& game_;
  std::uint64_t seed_;
  std::optional<Part> part_;
  Table regrets_;
  std::shared_ptr<Table> sums_;
  std::optional<Table> forecasts_;  // without buckets: the regrets, with more of the latest
  std::optional<ExactWalk> exact_;
  std::vector<std::uint32_t> before_flop_, after_flop_;  // the decisions
  Walks walks_;
  std::vector<Log> logs_;
};

}  // namespace pokereval::preflop
