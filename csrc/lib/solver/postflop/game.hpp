// A spot, ready to be solved: its tree, its boards and its locks. It holds no strategy.
#pragma once

#include <map>
#include <optional>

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

// How a player comes to a game that is a part of a larger one. Rows are by combo, or empty.
struct Arrival {
  std::vector<float> reach;
  // What each combo could get elsewhere, against each of the opponent's hands. Those that would get
  // more here come too, with up to `most_added` of reach.
  std::vector<float> elsewhere;
  float most_added = 0;
};

struct GivenGame {
  std::span<const Card> board;
  Weights weights;  // the heaviest of each player should be about 1
  std::span<const GivenNode> nodes;
  std::uint32_t root = 0;
  std::span<const GivenLock> locks{};
  std::array<Arrival, 2> arrivals{};
  bool use_symmetry = true;
  std::size_t sampled_rivers = 0;
};

class POKEREVAL_API Game {
 public:
  // Throws std::invalid_argument.
  Game(const Ranking& ranking, const GivenGame& given);

  struct Found {
    std::uint32_t board = 0;
    std::array<std::uint16_t, kCombos> twins{};  // what each combo is called there
  };
  // Finds nothing on a river that was not sampled.
  std::optional<Found> find(const Position& position) const;

  // Arrays by hand are padded with 0. A combo that is not held gets NaN.
  std::vector<float> by_hand(const Found& found, int player, std::span<const float> numbers) const;
  std::vector<float> by_combo(const Found& found, int player, std::span<const float> numbers) const;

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

  // Card removal makes the chances of sampled rivers sum to only about 1. So that this favours
  // nobody, values then count from half the pot.
  float centre() const { return is_sampled ? 0.5F : 0; }

  // The most that any array over a player's hands needs.
  std::size_t stride(int player) const { return strides_[player]; }

  Ranking ranking;
  Tree tree;
  std::vector<Board> boards;
  std::array<std::vector<float>, 2> weights;  // by combo
  std::array<Arrival, 2> arrivals;
  bool is_sampled;
  float rivers;  // that can come, once the turn and both players' cards are known

 private:
  void add_lock(const GivenLock& lock);

  std::map<std::pair<std::uint32_t, std::uint32_t>, Lock> locks_;
  std::array<std::size_t, 2> strides_{};
};

}  // namespace pokereval::postflop
