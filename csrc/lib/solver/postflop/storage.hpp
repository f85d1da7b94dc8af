// Each decision's regrets and average strategy, as floats or as 16-bit words with a unit.
#pragma once

#include "runtime/zeroed.hpp"
#include "solver/postflop/game.hpp"

namespace pokereval::postflop {

enum class Table : std::uint8_t { kRegrets, kAverage };

class POKEREVAL_API Storage {
 public:
  // It holds the first `streets` only. The game must outlive it.
  Storage(const Game& game, bool compressed, std::size_t streets);

  static std::size_t bytes(const Game& game, bool compressed);

  struct Slot {
    Table table;
    std::size_t start, unit, size;
  };
  Slot slot(Table table, std::uint32_t board, const Node& decision) const;

  // Where one player's numbers for a group of lines lie.
  std::span<const std::byte> memory_of(Table table, std::uint32_t board, int player,
                                       const Street::Group& group) const;

  // The numbers, in place if they are floats, or else unpacked into `spare`. After changing them,
  // call `close`. Threads may work on different slots at once.
  float* open(const Slot& slot, float* spare, const cfr::Loops& loops) const;
  void close(const Slot& slot, const float* numbers, const cfr::Loops& loops) const;

  // One board's part in the order that docs/solver/files.md gives, which is not the order here.
  std::vector<std::byte> save(std::uint32_t board) const;
  void load(std::uint32_t board, std::span<const std::byte> saved);

 private:
  struct Start {
    std::size_t numbers = 0, units = 0;
  };
  // For each board and then each player, with the total last.
  static std::vector<Start> starts(const Game& game, std::size_t streets);

  template <typename Visit>
  void each_saved(std::uint32_t board, const Visit& visit) const;

  const Game& game_;
  bool compressed_;
  std::vector<Start> starts_;
  Zeroed<float> floats_, units_;
  Zeroed<std::int16_t> words_;
};

// A player's hands on a board, in the order of their first combos.
std::vector<std::uint16_t> in_saved_order(const Hands& hands);

}  // namespace pokereval::postflop
