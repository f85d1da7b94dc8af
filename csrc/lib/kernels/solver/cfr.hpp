// The loops of the postflop solver. Each kernel has its own build of them, and all give the same
// bits: they use only operations that IEEE 754 rounds one way, in the same order.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/kernel.hpp"
#include "pokereval/combos.hpp"

namespace pokereval::cfr {

// Arrays over hands are padded to whole blocks of this many floats, and aligned to one. An array
// "in lanes" is [hand][lane], and holds that many arrays side by side.
inline constexpr std::size_t kBlock = 8;
inline constexpr int kMostActions = 32;
inline constexpr float kNoReach = 1e-20F;  // less than this is left out

// A decision's numbers lie as [block of hands][action][hand], so that they are read in one stream.
struct Shape {
  std::size_t blocks;
  int actions;

  std::size_t size() const { return blocks * actions * kBlock; }
  std::size_t place(std::size_t hand, int action) const {
    return (hand / kBlock * actions + action) * kBlock + hand % kBlock;
  }
};

// A decision's regrets or sums: floats, or 16-bit words and their unit. A sum is never negative,
// so its words use their whole range by starting from the bottom.
struct Numbers {
  float* floats = nullptr;
  std::int16_t* words = nullptr;
  float* unit = nullptr;
};
inline constexpr float kSumsOffset = 32767;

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

// The endings that follow one action, as one. `flat` goes with `met`, and the rest with `shown`.
struct Ending {
  const float *met, *shown;
  float* values;
  Payoff payoff;
};

// How a player's hands on a board follow from those on the board before.
struct Descent {
  std::span<const std::uint16_t> parents;
  const std::uint8_t* parts;  // how many 24ths of its parent's combos each hand has
  float chance;               // of this card or a twin of it, once both players' cards are known
};

// Memory that will be needed soon. Endings keep the processor busy and memory idle, and decisions
// the reverse, so every loop asks for a little of it at each step.
struct Prefetch {
  static constexpr std::size_t kLine = 64;
  std::array<std::span<const std::byte>, 3> parts;

  // Where the next lines start, or `spare` once all have been asked for.
  std::uintptr_t take(std::size_t lines, const void* spare) {
    for (std::span<const std::byte>& part : parts) {
      if (part.empty()) continue;
      spare = part.data();
      part = part.subspan(std::min(part.size(), lines * kLine));
      break;
    }
    return reinterpret_cast<std::uintptr_t>(spare);
  }
};

// The opponent acts, and its reach is divided among the actions.
struct Split {
  Shape shape;
  const float* reach;
  float* const* parts;  // by action. One that is not needed may be `met`
  const float* flats;
  float* met;     // gets the sum of each part times its flat
  float* totals;  // get the sum of each part
};

// The player acts, and the value of the decision is added to `out`.
struct Choice {
  Shape shape;
  const float* const* values;  // by action
  float* out;
};

struct Update {
  float keep_positive, keep_negative;  // of the old regrets
  float scale;                         // of the new ones
  float fresh;                         // the share of the value that the new strategy gives
};

// A policy, or regrets, give each action's share in proportion to its positive part, or evenly if
// none has one. `spare` has room for a decision's numbers.
struct Loops {
  void (*split)(const Split&, const float* policy);
  // It also adds `weight` times each part to the sums.
  void (*split_and_sum)(const Split&, const Numbers& regrets, const Numbers& sums, float weight,
                        float* spare, Prefetch&);

  void (*weigh)(const Choice&, const float* policy);
  void (*weigh_and_regret)(const Choice&, const Numbers& regrets, const Update&, float* spare,
                           Prefetch&);
  void (*take_best)(const Choice&);

  // The sums, or the regrets for the hands whose sums add up to `least` or less.
  void (*settle)(Shape, const Numbers& sums, const Numbers& regrets, float least, float* out);

  // `scratch` has 2 * kBlock lanes for the own hands, and twice as many for the other's.
  void (*endings)(const Matchups&, std::span<const Ending>, bool on_river, float* scratch,
                  Prefetch&);

  // Adds `scale` times each combo's reach times its row of `edges`, which is over the own hands.
  void (*all_in)(const Matchups&, const std::int8_t* edges, const float* reach, float scale,
                 float* values);

  // These take kBlock arrays, and deal a card to them all at once.
  void (*to_lanes)(std::size_t blocks, const float* const* arrays, float* lanes);
  void (*add_from_lanes)(std::size_t blocks, const float* lanes, std::span<float* const> arrays);
  void (*pass_down)(const Descent&, const float* parent_lanes, float* const* arrays);
  void (*pass_up)(const Descent&, const float* const* arrays, float* parent_lanes);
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
