// The solver's loops, over vectors of eight floats.
//
// Each instruction set's file defines Floats, its operations, SIMD and SIMD_INLINE, and then
// includes this.
#pragma once

#include <algorithm>

#include "kernels/solver/cfr.hpp"

namespace pokereval::cfr {
namespace {

// With a constant number of actions these stay in registers. 0 stands for any number.
template <int kActions>
constexpr int kRoom = kActions == 0 ? kMostActions : kActions;
template <int kActions>
using ByAction = Floats[kRoom<kActions>];

// Regret matching. The shares are `parts` times what this returns.
template <int kActions>
SIMD_INLINE Floats match(int actions, const float* policy, ByAction<kActions>& parts) {
  const Floats zero = splat(0);
  Floats total = parts[0] = larger(load(policy), zero);
  for (int a = 1; a < actions; ++a)
    total = add(total, parts[a] = larger(load(policy + a * kBlock), zero));
  const Floats even = if_positive(total, zero, splat(1));
  for (int a = 0; a < actions; ++a) parts[a] = add(parts[a], even);
  return divide(splat(1), if_positive(total, total, splat(static_cast<float>(actions))));
}

template <int kActions, bool kAverage>
SIMD std::uint32_t split_among(Shape shape, const float* policy, const float* reach,
                               float* const* given, float* average, float weight) {
  const int actions = kActions == 0 ? shape.actions : kActions;
  ByAction<kActions> parts, most;
  float* out[kRoom<kActions>];
  for (int a = 0; a < actions; ++a) most[a] = splat(0), out[a] = given[a];
  for (std::size_t at = 0; at < shape.blocks * kBlock; at += kBlock) {
    const Floats scale =
        multiply(match<kActions>(actions, policy + at * actions, parts), load(reach + at));
    for (int a = 0; a < actions; ++a) {
      const Floats part = multiply(parts[a], scale);
      store(out[a] + at, part);
      most[a] = larger(most[a], part);
      if constexpr (kAverage) {
        float* sum = average + at * actions + a * kBlock;
        store(sum, add(load(sum), multiply(part, splat(weight))));
      }
    }
  }
  std::uint32_t reached = 0;
  for (int a = 0; a < actions; ++a) reached |= (largest(most[a]) > 0 ? 1U : 0U) << a;
  return reached;
}

template <int kActions, bool kRegrets>
SIMD void weigh_among(Shape shape, const float* policy, const float* const* given, float* out,
                      float* regrets, float keep_positive, float keep_negative) {
  const int actions = kActions == 0 ? shape.actions : kActions;
  ByAction<kActions> parts, each;
  const float* values[kRoom<kActions>];
  for (int a = 0; a < actions; ++a) values[a] = given[a];
  for (std::size_t at = 0; at < shape.blocks * kBlock; at += kBlock) {
    const Floats scale = match<kActions>(actions, policy + at * actions, parts);
    Floats value = splat(0);
    for (int a = 0; a < actions; ++a)
      value = add(value, multiply(multiply(parts[a], scale), each[a] = load(values[a] + at)));
    store(out + at, value);
    for (int a = 0; kRegrets && a < actions; ++a) {
      float* regret = regrets + at * actions + a * kBlock;
      const Floats old = load(regret);
      const Floats kept =
          multiply(old, if_positive(old, splat(keep_positive), splat(keep_negative)));
      store(regret, add(kept, subtract(each[a], value)));
    }
  }
}

std::uint32_t split(Shape shape, const float* policy, const float* reach, float* const* parts,
                    float* average, float weight) {
  static constexpr std::array kBuilds = {split_among<2, true>,  split_among<3, true>,
                                         split_among<4, true>,  split_among<2, false>,
                                         split_among<3, false>, split_among<4, false>};
  const auto any = average != nullptr ? split_among<0, true> : split_among<0, false>;
  const auto build = shape.actions < 2 || shape.actions > 4
                         ? any
                         : kBuilds[shape.actions - 2 + (average != nullptr ? 0 : 3)];
  return build(shape, policy, reach, parts, average, weight);
}

void weigh(Shape shape, const float* policy, const float* const* values, float* out, float* regrets,
           float keep_positive, float keep_negative) {
  static constexpr std::array kBuilds = {weigh_among<2, true>, weigh_among<3, true>,
                                         weigh_among<4, true>};
  const auto any = regrets != nullptr ? weigh_among<0, true> : weigh_among<0, false>;
  const auto build = shape.actions < 2 || shape.actions > 4 || regrets == nullptr
                         ? any
                         : kBuilds[shape.actions - 2];
  build(shape, policy, values, out, regrets, keep_positive, keep_negative);
}

template <bool kBest>
SIMD void combine(Shape shape, const float* const* values, float* out) {
  const float* so_far = values[0];
  if (shape.actions == 1) std::copy_n(so_far, shape.blocks * kBlock, out);
  for (int a = 1; a < shape.actions; ++a, so_far = out) {
    const float* next = values[a];
    for (std::size_t at = 0; at < shape.blocks * kBlock; at += kBlock) {
      const Floats one = load(so_far + at), other = load(next + at);
      store(out + at, kBest ? larger(one, other) : add(one, other));
    }
  }
}

SIMD void settle(Shape shape, const float* average, const float* regrets, float least, float* out) {
  const std::size_t step = shape.actions * kBlock;
  for (std::size_t first = 0; first < shape.size(); first += step) {
    Floats spare = splat(-least);
    for (std::size_t at = first; at < first + step; at += kBlock)
      spare = add(spare, load(average + at));
    for (std::size_t at = first; at < first + step; at += kBlock)
      store(out + at, if_positive(spare, load(average + at), load(regrets + at)));
  }
}

// The reach of eight endings, one in each lane, summed in all and by card for card removal.
struct LaneSums {
  Floats by_card[kNaturalCards];
};

SIMD_INLINE void add_reach(const Holding& combo, const float* rows, Floats& all, LaneSums& sums) {
  const Floats reach = load(rows + combo.hand * kBlock);
  const auto [one, other] = combo.cards;
  all = add(all, reach);
  sums.by_card[one] = add(sums.by_card[one], reach);
  sums.by_card[other] = add(sums.by_card[other], reach);
}

SIMD_INLINE Floats apart_from(const Holding& hand, Floats all, const LaneSums& sums) {
  return subtract(subtract(all, sums.by_card[hand.cards[0]]), sums.by_card[hand.cards[1]]);
}

// Eight endings share the order of the hands, so each takes a lane, and every step is a vector's.
template <bool kShowdown, bool kTiesDiffer>
SIMD void evaluate(const Matchups& matchups, std::span<const Ending> endings, float* scratch,
                   Prefetch& prefetch) {
  // Spare lanes repeat the last ending, and write the same numbers to the same place.
  Ending lanes[kBlock];
  alignas(32) float flat[kBlock], per_half[kBlock], to_tie[kBlock], to_win[kBlock];
  for (std::size_t lane = 0; lane < kBlock; ++lane) {
    lanes[lane] = endings[std::min(lane, endings.size() - 1)];
    const Payoff& payoff = lanes[lane].payoff;
    flat[lane] = payoff.flat, per_half[lane] = payoff.per_half;
    to_tie[lane] = payoff.per_half + payoff.per_tie,
    to_win[lane] = payoff.per_half - payoff.per_tie;
  }
  float* const rows = scratch;
  float* const halves = scratch + matchups.other_blocks * kBlock * kBlock;
  Floats square[kBlock];
  for (std::size_t at = 0; at < matchups.other_blocks * kBlock; at += kBlock) {
    prefetch.fetch_some();
    const Floats weights = load(matchups.other_weights + at);
    for (std::size_t lane = 0; lane < kBlock; ++lane)
      square[lane] = multiply(load(lanes[lane].reach + at), weights);
    transpose(square);
    for (std::size_t i = 0; i < kBlock; ++i) store(rows + (at + i) * kBlock, square[i]);
  }

  LaneSums sums;
  Floats all = splat(0);
  POKEREVAL_UNROLL
  for (Floats& sum : sums.by_card) sum = all;
  const Holding* const own = matchups.own.data();
  const Holding* const other = matchups.other.data();
  if constexpr (kShowdown) {
    std::size_t own_first = 0, next = 0;
    for (const auto [own_end, other_end] : matchups.levels) {
      for (std::size_t i = own_first; i < own_end; ++i)
        store(halves + i * kBlock, apart_from(own[i], all, sums));
      for (; next < other_end; ++next) add_reach(other[next], rows, all, sums);
      for (; own_first < own_end; ++own_first) {
        float* half = halves + own_first * kBlock;
        const Floats weaker = load(half), no_stronger = apart_from(own[own_first], all, sums);
        store(half, kTiesDiffer
                        ? add(multiply(weaker, load(to_win)), multiply(no_stronger, load(to_tie)))
                        : add(weaker, no_stronger));
      }
    }
  } else {
    for (const Holding& combo : matchups.other) add_reach(combo, rows, all, sums);
  }

  for (std::size_t at = 0; at < matchups.own_blocks * kBlock; at += kBlock) {
    prefetch.fetch_some();
    for (std::size_t i = 0; i < kBlock; ++i) {
      // The same combo is under both of its cards, so it was taken off twice.
      const Floats same = load(rows + own[at + i].hand * kBlock);
      square[i] = multiply(add(apart_from(own[at + i], all, sums), same), load(flat));
      if constexpr (kShowdown) {
        const Floats half = load(halves + (at + i) * kBlock);
        square[i] = add(square[i], kTiesDiffer ? add(half, multiply(same, load(to_tie)))
                                               : multiply(add(half, same), load(per_half)));
      }
    }
    transpose(square);
    for (std::size_t lane = 0; lane < kBlock; ++lane) store(lanes[lane].values + at, square[lane]);
  }
  // Numbers in the padding would set the unit of 16-bit storage.
  const std::size_t last = (matchups.own_blocks - 1) * kBlock;
  static constexpr float kPlaces[kBlock] = {0, 1, 2, 3, 4, 5, 6, 7};
  const Floats is_hand =
      subtract(splat(static_cast<float>(matchups.own_count - last)), load(kPlaces));
  for (const Ending& ending : endings)
    store(ending.values + last, if_positive(is_hand, load(ending.values + last), splat(0)));
}

SIMD void showdowns(const Matchups& matchups, std::span<const Ending> endings, float* scratch,
                    Prefetch& prefetch) {
  bool ties_differ = false;
  for (const Ending& ending : endings) ties_differ |= ending.payoff.per_tie != 0;
  (ties_differ ? evaluate<true, true> : evaluate<true, false>)(matchups, endings, scratch,
                                                               prefetch);
}

SIMD void unpack(const std::int16_t* words, std::size_t size, float unit, float offset,
                 float* out) {
  for (std::size_t at = 0; at < size; at += kBlock)
    store(out + at, multiply(add(load_words(words + at), splat(offset)), splat(unit)));
}

SIMD float pack(const float* numbers, std::size_t size, float offset, std::int16_t* words) {
  Floats high = splat(0), low = high;
  for (std::size_t at = 0; at < size; at += kBlock) {
    high = larger(high, load(numbers + at));
    low = larger(low, subtract(splat(0), load(numbers + at)));
  }
  // The floor keeps the scale finite.
  const float most = std::max(largest(larger(high, low)), 1e-30F), steps = 32767 + offset;
  for (std::size_t at = 0; at < size; at += kBlock)
    store_words(words + at,
                subtract(multiply(load(numbers + at), splat(steps / most)), splat(offset)));
  return most / steps;
}

constexpr Loops kVectorLoops = {split,  weigh,     combine<false>,         combine<true>,
                                settle, showdowns, evaluate<false, false>, unpack,
                                pack};

}  // namespace
}  // namespace pokereval::cfr
