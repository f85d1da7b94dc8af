// The loops of the postflop solver. Each kernel has its own build of them, and all give the same
// bits: they use only operations that IEEE 754 rounds one way, in the same order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/kernel.hpp"

namespace pokereval::cfr {

// Arrays over hands are padded to whole blocks of this many floats, and aligned to one.
inline constexpr std::size_t kBlock = 8;
inline constexpr int kMostActions = 32;

// A decision's numbers lie as [block of hands][action][hand], so that they are read in one stream.
struct Shape {
  std::size_t blocks;
  int actions;

  std::size_t size() const { return blocks * actions * kBlock; }
  std::size_t place(std::size_t hand, int action) const {
    return (hand / kBlock * actions + action) * kBlock + hand % kBlock;
  }
};

// Two cards, and a place in the arrays of the player whose reach is summed.
struct Holding {
  std::array<Card, 2> cards;
  std::uint16_t hand;
};

// Where one strength ends in each list.
struct Level {
  std::uint16_t own_end, other_end;
};

// One player's hands against the other's combos on a board, each from the weakest.
struct Matchups {
  std::span<const Holding> own;  // `hand` is the other's with the same cards, or one with no weight
  std::span<const Holding> other;
  std::span<const Level> levels;
  const float* other_weights;
  std::size_t own_count, own_blocks, other_blocks;
};

// What a player gets at an end of the hand. A hand's value is `flat` times all the reach that it
// does not block, and at a showdown also `per_half` times twice the reach that it beats and once
// the reach that it ties. In prizes a tie is not worth half a win, and `per_tie` is the difference.
struct Payoff {
  float flat = 0, per_half = 0, per_tie = 0;
};

struct Ending {
  const float* reach;
  float* values;
  Payoff payoff;
};

// Memory that will be needed soon. Endings keep the processor busy and memory idle, and decisions
// the reverse, so the endings' loops ask for a little of it at each step.
struct Prefetch {
  std::array<std::span<const std::byte>, 3> parts;

  void fetch_some() {
    constexpr std::size_t kCacheLine = 64;
    for (std::span<const std::byte>& part : parts) {
      if (part.size() < 2 * kCacheLine) continue;
#ifdef __GNUC__
      __builtin_prefetch(part.data(), 0, 2);
      __builtin_prefetch(part.data() + kCacheLine, 0, 2);
#endif
      part = part.subspan(2 * kCacheLine);
    }
  }
};

// A `policy` gives each action's share in proportion to its positive part, or evenly if none has
// one.
struct Loops {
  // Divides the reach among the actions, and returns a bit for each that has some. Unless `average`
  // is null, it also adds `weight` times those parts to it.
  std::uint32_t (*split)(Shape, const float* policy, const float* reach, float* const* parts,
                         float* average, float weight);

  // Weighs the actions' values. Unless `regrets` is null, it also discounts them and adds the new.
  void (*weigh)(Shape, const float* policy, const float* const* values, float* out, float* regrets,
                float keep_positive, float keep_negative);

  void (*add_up)(Shape, const float* const* values, float* out);
  void (*take_best)(Shape, const float* const* values, float* out);

  // The average, or the regrets for the hands whose average sums to `least` or less.
  void (*settle)(Shape, const float* average, const float* regrets, float least, float* out);

  // Up to kBlock endings at once. `scratch` has kBlock floats for each padded hand of both players.
  void (*showdowns)(const Matchups&, std::span<const Ending>, float* scratch, Prefetch&);
  void (*folds)(const Matchups&, std::span<const Ending>, float* scratch, Prefetch&);

  // Sixteen-bit storage: a number is `unit` times its word plus `offset`. `pack` returns the unit.
  void (*unpack)(const std::int16_t* words, std::size_t size, float unit, float offset, float* out);
  float (*pack)(const float* numbers, std::size_t size, float offset, std::int16_t* words);
};

extern const Loops kPortableLoops;
#ifdef POKEREVAL_X86_64
extern const Loops kAvx2Loops;
#endif
#ifdef POKEREVAL_ARM64
extern const Loops kNeonLoops;
#endif

const Loops& active_loops();

}  // namespace pokereval::cfr
