// The loops at a decision, with a block of hands in each vector. Only loops.hpp includes this.
#pragma once

namespace pokereval::cfr {
namespace {

// With a constant number of actions these stay in registers. 0 stands for any number.
template <int kActions>
constexpr int kRoom = kActions == 0 ? kMostActions : kActions;
template <int kActions>
using ByAction = Floats[kRoom<kActions>];

// Stands in for a part that is not positive. If all are, they then come out even with no test.
constexpr float kNextToNothing = 1e-30F;

// Floats are changed in place. The unit of words depends on all of them, so the new numbers wait
// as floats in the nearest cache until `close`.
template <typename Number, bool kSums>
struct Open {
  static constexpr bool kWords = std::is_same_v<Number, std::int16_t>;
  static constexpr float kOffset = kSums ? kSumsOffset : 0;

  SIMD_INLINE Open(const Numbers& given, float* spare)
      : numbers(given), unit(splat(kWords ? *given.unit : 1)), most(splat(0)) {
    out = kWords ? spare : given.floats;
  }

  // In proportion to the number, which is enough for a policy.
  SIMD_INLINE Floats raw(std::size_t at) const {
    if constexpr (!kWords) return load(numbers.floats + at);
    return kSums ? add(load_words(numbers.words + at), splat(kOffset))
                 : load_words(numbers.words + at);
  }
  SIMD_INLINE Floats get(std::size_t at) const {
    return kWords ? multiply(raw(at), unit) : raw(at);
  }
  SIMD_INLINE void set(std::size_t at, Floats number) {
    store(out + at, number);
    if constexpr (kWords) most = larger(most, kSums ? number : magnitude(number));
  }
  SIMD_INLINE void close(std::size_t size) const {
    if constexpr (!kWords) return;
    // The floor keeps the scale finite.
    const float top = std::max(largest(most), 1e-30F), steps = 32767 + kOffset;
    const Floats scale = splat(steps / top);
    POKEREVAL_UNROLL_A_LITTLE
    for (std::size_t at = 0; at < size; at += kBlock) {
      const Floats scaled = multiply(load(out + at), scale);
      store_words(numbers.words + at, kSums ? subtract(scaled, splat(kOffset)) : scaled);
    }
    *numbers.unit = top / steps;
  }

  Numbers numbers;
  float* out;
  Floats unit, most;
};

template <typename Number, int kActions, bool kSummed>
SIMD void split_among(const Split& split, const Numbers& given_policy, const Numbers& given_sums,
                      float weight, float* spare, Prefetch& prefetch) {
  const int actions = kActions == 0 ? split.shape.actions : kActions;
  const std::size_t hands = split.shape.blocks * kBlock;
  const Open<Number, false> policy(given_policy, nullptr);
  Open<Number, true> sums(given_sums, spare);
  const float* const reach = split.reach;
  float* const met = split.met;
  ByAction<kActions> parts, totals, flats;
  float* out[kRoom<kActions>];
  for (int a = 0; a < actions; ++a)
    totals[a] = splat(0), flats[a] = splat(split.flats[a]), out[a] = split.parts[a];
  std::uintptr_t ahead = prefetch.take(split.shape.blocks, reach);
  for (std::size_t at = 0; at < hands; at += kBlock) {
    fetch<1>(ahead);
    Floats whole = splat(0), mixed = whole;
    for (int a = 0; a < actions; ++a) {
      parts[a] = larger(policy.raw(at * actions + a * kBlock), splat(kNextToNothing));
      whole = a == 0 ? parts[a] : add(whole, parts[a]);
    }
    const Floats scale = divide(load(reach + at), whole);
    for (int a = 0; a < actions; ++a) {
      const Floats part = multiply(parts[a], scale), paid = multiply(part, flats[a]);
      store(out[a] + at, part);
      totals[a] = add(totals[a], part);
      mixed = a == 0 ? paid : add(mixed, paid);
      if constexpr (kSummed) {
        const std::size_t place = at * actions + a * kBlock;
        sums.set(place, add(sums.get(place), multiply(part, splat(weight))));
      }
    }
    store(met + at, mixed);
  }
  for (int a = 0; a < actions; ++a) split.totals[a] = total(totals[a]);
  if constexpr (kSummed) sums.close(split.shape.size());
}

// The mean of the values, by regret matching.
template <int kActions>
SIMD_INLINE Floats expect(int actions, const ByAction<kActions>& policy,
                          const ByAction<kActions>& values) {
  Floats whole = larger(policy[0], splat(kNextToNothing)), sum = multiply(whole, values[0]);
  for (int a = 1; a < actions; ++a) {
    const Floats part = larger(policy[a], splat(kNextToNothing));
    whole = add(whole, part), sum = add(sum, multiply(part, values[a]));
  }
  return divide(sum, whole);
}

template <typename Number, int kActions, bool kRegretted>
SIMD void weigh_among(const Choice& choice, const Numbers& given, const Update& update,
                      float* spare, Prefetch& prefetch) {
  const int actions = kActions == 0 ? choice.shape.actions : kActions;
  const std::size_t hands = choice.shape.blocks * kBlock;
  Open<Number, false> regrets(given, spare);
  float* const out = choice.out;
  const Floats keep_positive = multiply(splat(update.keep_positive), regrets.unit),
               keep_negative = multiply(splat(update.keep_negative), regrets.unit),
               scale = splat(update.scale), fresh = splat(update.fresh);
  ByAction<kActions> policy, each;
  const float* values[kRoom<kActions>];
  for (int a = 0; a < actions; ++a) values[a] = choice.values[a];
  std::uintptr_t ahead = prefetch.take(choice.shape.blocks, out);
  for (std::size_t at = 0; at < hands; at += kBlock) {
    fetch<1>(ahead);
    for (int a = 0; a < actions; ++a)
      policy[a] = regrets.raw(at * actions + a * kBlock), each[a] = load(values[a] + at);
    Floats value = expect<kActions>(actions, policy, each);
    if constexpr (kRegretted) {
      for (int a = 0; a < actions; ++a) {
        each[a] = subtract(each[a], value);
        const Floats kept = multiply(policy[a], by_sign(policy[a], keep_positive, keep_negative));
        policy[a] = add(kept, multiply(each[a], scale));
        regrets.set(at * actions + a * kBlock, policy[a]);
      }
      value = add(value, multiply(expect<kActions>(actions, policy, each), fresh));
    }
    store(out + at, add(load(out + at), value));
  }
  if constexpr (kRegretted) regrets.close(choice.shape.size());
}

// The builds of a loop, by the number of actions.
template <typename Number, bool kSummed>
constexpr std::array kSplits = {split_among<Number, 0, kSummed>, split_among<Number, 2, kSummed>,
                                split_among<Number, 3, kSummed>, split_among<Number, 4, kSummed>};
template <typename Number>
constexpr std::array kWeighs = {weigh_among<Number, 0, true>, weigh_among<Number, 2, true>,
                                weigh_among<Number, 3, true>, weigh_among<Number, 4, true>};

int build_for(Shape shape) { return shape.actions <= 4 ? shape.actions - 1 : 0; }

void split(const Split& split, const float* policy) {
  Prefetch none;
  kSplits<float, false>[build_for(split.shape)](split, {const_cast<float*>(policy)}, {}, 0, nullptr,
                                                none);
}

void split_and_sum(const Split& split, const Numbers& regrets, const Numbers& sums, float weight,
                   float* spare, Prefetch& prefetch) {
  const auto& builds = sums.words != nullptr ? kSplits<std::int16_t, true> : kSplits<float, true>;
  builds[build_for(split.shape)](split, regrets, sums, weight, spare, prefetch);
}

void weigh(const Choice& choice, const float* policy) {
  Prefetch none;
  weigh_among<float, 0, false>(choice, {const_cast<float*>(policy)}, {}, nullptr, none);
}

void weigh_and_regret(const Choice& choice, const Numbers& regrets, const Update& update,
                      float* spare, Prefetch& prefetch) {
  const auto& builds = regrets.words != nullptr ? kWeighs<std::int16_t> : kWeighs<float>;
  builds[build_for(choice.shape)](choice, regrets, update, spare, prefetch);
}

SIMD void take_best(const Choice& given) {
  const Choice choice = given;
  for (std::size_t at = 0; at < choice.shape.blocks * kBlock; at += kBlock) {
    Floats best = load(choice.values[0] + at);
    for (int a = 1; a < choice.shape.actions; ++a) best = larger(best, load(choice.values[a] + at));
    store(choice.out + at, add(load(choice.out + at), best));
  }
}

template <typename Number>
SIMD void settle_among(Shape shape, const Numbers& given_sums, const Numbers& given_regrets,
                       float least, float* out) {
  const Open<Number, true> sums(given_sums, nullptr);
  const Open<Number, false> regrets(given_regrets, nullptr);
  const std::size_t step = shape.actions * kBlock;
  for (std::size_t first = 0; first < shape.size(); first += step) {
    Floats lacking = splat(least);
    for (std::size_t at = first; at < first + step; at += kBlock)
      lacking = subtract(lacking, sums.get(at));
    for (std::size_t at = first; at < first + step; at += kBlock)
      store(out + at, by_sign(lacking, regrets.get(at), sums.get(at)));
  }
}

void settle(Shape shape, const Numbers& sums, const Numbers& regrets, float least, float* out) {
  (sums.words != nullptr ? settle_among<std::int16_t> : settle_among<float>)(shape, sums, regrets,
                                                                             least, out);
}

}  // namespace
}  // namespace pokereval::cfr
