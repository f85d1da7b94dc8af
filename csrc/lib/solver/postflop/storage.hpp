// Each decision's regrets, and the weighted sums of its strategies.
#pragma once

#include "runtime/zeroed.hpp"
#include "solver/postflop/game.hpp"
#include "solver/postflop/plan.hpp"

namespace pokereval::postflop {

enum class Table : std::uint8_t { kRegrets, kSums };

// Bytes hold only a strategy, so they can be read but not improved.
enum class Precision : std::uint8_t { kFloats, kWords, kBytes };

// Threads may work on different decisions at once.
class POKEREVAL_API Storage {
 public:
  // It holds the first `streets` only. The game must outlive it.
  Storage(const Game& game, Precision precision, std::size_t streets);

  static std::size_t bytes(const Game& game, Precision precision, std::size_t streets);

  cfr::Numbers numbers(Table table, std::uint32_t board, const Node& decision) const {
    const Start at = start_of(table, board, decision);
    if (precision == Precision::kFloats) return {floats_.data() + at.numbers};
    return {nullptr, words_.data() + at.numbers, units_.data() + at.units};
  }

  // Where one player's numbers for a group lie.
  std::span<const std::byte> memory_of(Table table, std::uint32_t board, int player,
                                       const Group& group) const;

  // A decision's strategy, before it is made to sum to 1. `node` is its number in the tree.
  void read_policy(std::uint32_t board, std::uint32_t node, float* out) const;

  // Sets the regrets of the locked hands, so that they play as they must.
  void impose(const Game::Lock& lock, std::uint32_t board, const Node& decision) const;

  // Takes the strategy of one board from a storage of the same game. This must be of bytes.
  void round_from(const Storage& other, std::uint32_t board);

  // One board's part in the order that docs/solver/files.md gives, which is not the order here.
  std::vector<std::byte> save(std::uint32_t board) const;
  void load(std::uint32_t board, std::span<const std::byte> saved);

  const Precision precision;
  const std::size_t streets;
  float least_sum = 0;  // a hand whose sums add up to no more than this plays by its regrets

 private:
  struct Start {
    std::size_t numbers = 0, units = 0;
  };
  // For each board and then each player, with the total last.
  static std::vector<Start> starts(const Game& game, std::size_t streets);

  Start start_of(Table table, std::uint32_t board, const Node& decision) const {
    const std::size_t hands = game_.boards[board].players[decision.player()].padded();
    const Start first = starts_[2 * board + decision.player()];
    const Start before = table == Table::kSums ? starts_.back() : Start{};
    return {before.numbers + first.numbers + decision.actions_before * hands,
            before.units + first.units + decision.before};
  }
  std::uint8_t* strategy(std::uint32_t board, const Node& decision) const {
    return bytes_.data() + start_of(Table::kRegrets, board, decision).numbers;
  }

  template <typename Visit>
  void each_saved(std::uint32_t board, const Visit& visit) const;

  const Game& game_;
  std::vector<Start> starts_;
  Zeroed<float> floats_, units_;
  Zeroed<std::int16_t> words_;
  Zeroed<std::uint8_t> bytes_;
};

// A player's hands on a board, in the order of their first combos.
std::vector<std::uint16_t> in_saved_order(const Hands& hands);

}  // namespace pokereval::postflop
