// The loops at an ending or a deal. Those of one board share the order of the hands, so each takes
// a lane, and every step is a vector's. Only loops.hpp includes this.
#pragma once

namespace pokereval::cfr {
namespace {

using Square = Floats[kBlock];
using Arrays = const float* [kBlock];

// A block of hands in lanes, as a vector for each lane.
SIMD_INLINE void load_from_lanes(const float* lanes, std::size_t count, Square& square) {
  Arrays hands;
  for (std::size_t i = 0; i < kBlock; ++i) hands[i] = lanes + i * count;
  load_transposed(hands, 0, square);
}

// One or two vectors of lanes. Two share their branches and their cache lines.
template <std::size_t kVectors>
struct Lanes {
  Floats vectors[kVectors];

  SIMD_INLINE static Lanes at(const float* all, std::size_t hand) {
    Lanes lanes;
    for (std::size_t i = 0; i < kVectors; ++i)
      lanes.vectors[i] = load(all + (hand * kVectors + i) * kBlock);
    return lanes;
  }
  SIMD_INLINE void put(float* all, std::size_t hand) const {
    for (std::size_t i = 0; i < kVectors; ++i)
      store(all + (hand * kVectors + i) * kBlock, vectors[i]);
  }
  template <auto kOperation>
  SIMD_INLINE Lanes with(const Lanes& other) const {
    Lanes result;
    for (std::size_t i = 0; i < kVectors; ++i)
      result.vectors[i] = kOperation(vectors[i], other.vectors[i]);
    return result;
  }
  SIMD_INLINE Lanes operator+(const Lanes& other) const { return with<add>(other); }
  SIMD_INLINE Lanes operator-(const Lanes& other) const { return with<subtract>(other); }
  SIMD_INLINE Lanes operator*(const Lanes& other) const { return with<multiply>(other); }
};

// Reach is summed by card for card removal. This returns the combo's own.
template <typename Sum>
SIMD_INLINE Sum add_by_card(const Holding& combo, const float* lanes, float* by_card) {
  const auto [one, other] = combo.cards;
  const Sum reach = Sum::at(lanes, combo.hand);
  (Sum::at(by_card, one) + reach).put(by_card, one);
  (Sum::at(by_card, other) + reach).put(by_card, other);
  return reach;
}

template <typename Sum>
SIMD_INLINE Sum apart_from(const Holding& hand, const Sum& all, const float* by_card) {
  return all - Sum::at(by_card, hand.cards[0]) - Sum::at(by_card, hand.cards[1]);
}

// Puts the arrays in lanes, times each hand's weight and each lane's scale.
template <std::size_t kVectors>
SIMD_INLINE void weigh_in_lanes(const Matchups& matchups, const Arrays (&arrays)[kVectors],
                                const float* scales, float* lanes, Prefetch& prefetch) {
  const float* const weights = matchups.other_weights;
  const std::size_t hands = matchups.other_blocks * kBlock;
  std::uintptr_t ahead = prefetch.take(2 * kVectors * matchups.other_blocks, lanes);
  for (std::size_t at = 0; at < hands; at += kBlock) {
    for (std::size_t vector = 0; vector < kVectors; ++vector) {
      fetch<2>(ahead);
      const Floats scale = load(scales + vector * kBlock);
      Square square;
      load_transposed(arrays[vector], at, square);
      for (std::size_t i = 0; i < kBlock; ++i) {
        store(lanes + ((at + i) * kVectors + vector) * kBlock,
              multiply(multiply(square[i], splat(weights[at + i])), scale));
      }
    }
  }
}

// A showdown takes two looks at the sums, before and after the hands of equal strength are added.
// So the sums start at half of the flat part, which then needs no look of its own.
template <std::size_t kVectors, bool kShowdown, bool kTiesDiffer>
SIMD void evaluate(const Matchups& matchups, std::span<const Ending> endings, float* scratch,
                   Prefetch& prefetch) {
  using Sum = Lanes<kVectors>;
  constexpr std::size_t kLanes = kVectors * kBlock;
  // Spare lanes repeat the last ending, and write the same numbers to the same place.
  Arrays met[kVectors], shown[kVectors];
  float* out[kLanes];
  alignas(64) float flat[kLanes], per_half[kLanes], to_win[kLanes], to_tie[kLanes];
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const Ending& ending = endings[std::min(lane, endings.size() - 1)];
    const Payoff& payoff = ending.payoff;
    met[lane / kBlock][lane % kBlock] = ending.met, out[lane] = ending.values;
    shown[lane / kBlock][lane % kBlock] = ending.shown;
    flat[lane] = kShowdown ? payoff.flat / 2 : payoff.flat, per_half[lane] = payoff.per_half;
    const float tilt = kTiesDiffer && payoff.per_half != 0 ? payoff.per_tie / payoff.per_half : 0;
    to_win[lane] = 1 - tilt, to_tie[lane] = 1 + tilt;
  }
  const std::size_t other_size = matchups.other_blocks * kBlock * kLanes;
  float* const flats = scratch;
  float* const halves = flats + other_size;
  float* const found = halves + other_size;
  const Holding* const own = matchups.own.data();
  const Holding* const other = matchups.other.data();

  weigh_in_lanes(matchups, met, flat, flats, prefetch);
  alignas(64) float by_card[kNaturalCards * kLanes];
  const Sum none{};
  POKEREVAL_UNROLL
  for (std::size_t card = 0; card < kNaturalCards; ++card) none.put(by_card, card);
  Sum all = none;
  std::uintptr_t ahead = prefetch.take(matchups.other.size(), scratch);
  for (const Holding& combo : matchups.other) {
    fetch<1>(ahead);
    all = all + add_by_card<Sum>(combo, flats, by_card);
  }

  // The same combo is under both of its cards, so a look takes it off twice.
  if constexpr (kShowdown) {
    weigh_in_lanes(matchups, shown, per_half, halves, prefetch);
    std::size_t own_first = 0, next = 0;
    ahead = prefetch.take(matchups.other.size(), scratch);
    for (const auto [own_end, other_end] : matchups.levels) {
      for (std::size_t i = own_first; i < own_end; ++i)
        apart_from(own[i], all, by_card).put(found, i);
      for (; next < other_end; ++next) {
        fetch<1>(ahead);
        all = all + add_by_card<Sum>(other[next], halves, by_card);
      }
      for (; own_first < own_end; ++own_first) {
        const Holding& hand = own[own_first];
        const Sum same = Sum::at(flats, hand.hand), weaker = Sum::at(found, own_first) + same;
        const Sum no_stronger =
            apart_from(hand, all, by_card) + (same + Sum::at(halves, hand.hand));
        const Sum value = kTiesDiffer
                              ? weaker * Sum::at(to_win, 0) + no_stronger * Sum::at(to_tie, 0)
                              : weaker + no_stronger;
        value.put(found, own_first);
      }
    }
  } else {
    for (std::size_t i = 0; i < matchups.own_count; ++i)
      (apart_from(own[i], all, by_card) + Sum::at(flats, own[i].hand)).put(found, i);
  }

  // Numbers in the padding would set the unit of 16-bit storage.
  const std::size_t hands = matchups.own_blocks * kBlock;
  for (std::size_t i = matchups.own_count; i < hands; ++i) none.put(found, i);
  ahead = prefetch.take(2 * kVectors * matchups.own_blocks, scratch);
  for (std::size_t at = 0; at < hands; at += kBlock) {
    for (std::size_t first = 0; first < kLanes; first += kBlock) {
      fetch<2>(ahead);
      Square square;
      load_from_lanes(found + at * kLanes + first, kLanes, square);
      for (std::size_t lane = 0; lane < kBlock; ++lane) store(out[first + lane] + at, square[lane]);
    }
  }
}

void endings(const Matchups& matchups, std::span<const Ending> all, bool on_river, float* scratch,
             Prefetch& prefetch) {
  bool ties_differ = false;
  for (const Ending& ending : all) ties_differ |= ending.payoff.per_tie != 0;
  while (!all.empty()) {
    const bool is_wide = on_river && !ties_differ && all.size() > kBlock;
    const auto some = all.first(std::min(all.size(), is_wide ? 2 * kBlock : kBlock));
    const auto build = is_wide       ? evaluate<2, true, false>
                       : ties_differ ? evaluate<1, true, true>
                       : on_river    ? evaluate<1, true, false>
                                     : evaluate<1, false, false>;
    build(matchups, some, scratch, prefetch);
    all = all.subspan(some.size());
  }
}

struct Row {
  std::uint32_t start;
  float reach;
};

template <std::size_t kBlocks>
SIMD_INLINE void add_rows(std::span<const Row> rows, const std::int8_t* edges, float* values) {
  Floats sums[kBlocks];
  for (std::size_t i = 0; i < kBlocks; ++i) sums[i] = load(values + i * kBlock);
  for (const auto [start, reach] : rows) {
    for (std::size_t i = 0; i < kBlocks; ++i)
      sums[i] = add(sums[i], multiply(load_bytes(edges + start + i * kBlock), splat(reach)));
  }
  for (std::size_t i = 0; i < kBlocks; ++i) store(values + i * kBlock, sums[i]);
}

SIMD void all_in(const Matchups& matchups, const std::int8_t* edges, const float* reach,
                 float scale, float* values) {
  const auto hands = static_cast<std::uint32_t>(matchups.own_blocks * kBlock);
  // Most hands never go all-in, so their rows are left out.
  Row rows[kCombos];
  std::uint32_t count = 0, start = 0;
  for (const Holding& combo : matchups.other) {
    rows[count] = {start, reach[combo.hand] * matchups.other_weights[combo.hand] * scale};
    count += reach[combo.hand] > kNoReach ? 1 : 0, start += hands;
  }
  std::size_t at = 0;
  for (; at + 8 * kBlock <= hands; at += 8 * kBlock)
    add_rows<8>({rows, count}, edges + at, values + at);
  for (; at < hands; at += kBlock) add_rows<1>({rows, count}, edges + at, values + at);
}

SIMD void to_lanes(std::size_t blocks, const float* const* given, float* lanes) {
  Arrays arrays;
  std::copy_n(given, kBlock, arrays);
  for (std::size_t at = 0; at < blocks * kBlock; at += kBlock) {
    Square square;
    load_transposed(arrays, at, square);
    for (std::size_t i = 0; i < kBlock; ++i) store(lanes + (at + i) * kBlock, square[i]);
  }
}

SIMD void add_from_lanes(std::size_t blocks, const float* lanes, std::span<float* const> arrays) {
  for (std::size_t at = 0; at < blocks * kBlock; at += kBlock) {
    Square square;
    load_from_lanes(lanes + at * kBlock, kBlock, square);
    for (std::size_t lane = 0; lane < arrays.size(); ++lane) {
      if (float* to = arrays[lane]) store(to + at, add(load(to + at), square[lane]));
    }
  }
}

// In the padding, a hand's parent is in the padding too.
SIMD void pass_down(const Descent& descent, const float* parent_lanes, float* const* given) {
  float* arrays[kBlock];
  std::copy_n(given, kBlock, arrays);
  const std::span<const std::uint16_t> parents = descent.parents;
  for (std::size_t at = 0; at < parents.size(); at += kBlock) {
    Arrays hands;
    for (std::size_t i = 0; i < kBlock; ++i) hands[i] = parent_lanes + parents[at + i] * kBlock;
    Square square;
    load_transposed(hands, 0, square);
    for (std::size_t lane = 0; lane < kBlock; ++lane) store(arrays[lane] + at, square[lane]);
  }
}

SIMD void pass_up(const Descent& descent, const float* const* given, float* parent_lanes) {
  Arrays arrays;
  std::copy_n(given, kBlock, arrays);
  const auto [parents, parts, chance] = descent;
  for (std::size_t at = 0; at < parents.size(); at += kBlock) {
    alignas(32) float shares[kBlock];
    store(shares, multiply(load_bytes(reinterpret_cast<const std::int8_t*>(parts + at)),
                           splat(chance / 24)));
    Square square;
    load_transposed(arrays, at, square);
    for (std::size_t i = 0; i < kBlock; ++i) {
      float* sum = parent_lanes + parents[at + i] * kBlock;
      store(sum, add(load(sum), multiply(square[i], splat(shares[i]))));
    }
  }
}

}  // namespace
}  // namespace pokereval::cfr
