// The multisets of up to five ranks, in the order of their slots, and the ways to draw each.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "cards/card_set.hpp"
#include "pokereval/detail/rank_hash.hpp"

namespace pokereval {

using RankCounts = std::array<int, kRanks>;

// Without a popcount instruction, a table of sixteen small numbers is quicker.
constexpr int cards_of_rank(CardSet cards, int rank) {
  return static_cast<int>(0x4332322132212110 >> 4 * (cards >> 4 * rank & 15) & 15);
}

inline RankCounts count_ranks(CardSet cards) {
  RankCounts counts{};
  for (int rank = 0; rank < kRanks; ++rank) counts[rank] = cards_of_rank(cards, rank);
  return counts;
}

// How many multisets of this size can be made from so many ranks.
constexpr std::size_t count_multisets(int size, int ranks = kRanks) {
  return size == 0 ? 1 : detail::choose(ranks + size - 1, size);
}

// Fills `symbols` in each rising way from `lowest` up to `end`, and calls `visit` with its key
// added to `key`.
template <typename Visit>
void each_multiset(std::span<std::uint8_t> symbols, std::uint8_t lowest, int end, std::uint64_t key,
                   const Visit& visit) {
  if (symbols.empty()) return visit(key);
  for (symbols[0] = lowest; symbols[0] < end; ++symbols[0]) {
    each_multiset(symbols.subspan(1), symbols[0], end, key + detail::symbol_key(symbols[0]), visit);
  }
}

// A number for each multiset of each size up to `most`.
template <typename T>
class ByMultiset {
 public:
  explicit ByMultiset(int most) : values_(kStarts[most + 1]) {}

  std::span<const T> of_size(int size) const {
    return std::span(values_).subspan(kStarts[size], kBelow[size][kRanks]);
  }

  // A multiset is some copies of its highest rank, on top of one of the first few of a smaller
  // size. `extend(value, rank, copies)` gives its value from that one's.
  template <typename Extend>
  void fill(int most, T empty, const Extend& extend) {
    T* next = values_.data();
    *next++ = empty;
    for (int size = 1; size <= most; ++size) {
      for (int rank = 0; rank < kRanks; ++rank) {
        for (int copies = 1; copies <= size; ++copies) {
          const T* smaller = &values_[kStarts[size - copies]];
          const std::size_t count = kBelow[size - copies][rank];
          for (std::size_t i = 0; i < count; ++i) next[i] = extend(smaller[i], rank, copies);
          next += count;
        }
      }
    }
  }

 private:
  // [size][rank]: how many multisets have only lower ranks.
  static constexpr auto kBelow = [] {
    std::array<std::array<std::size_t, kRanks + 1>, 6> below{};
    for (int size = 0; size < 6; ++size) {
      for (int rank = 0; rank <= kRanks; ++rank) below[size][rank] = count_multisets(size, rank);
    }
    return below;
  }();
  static constexpr auto kStarts = [] {
    std::array<std::size_t, 7> starts{};
    for (int size = 0; size < 6; ++size) starts[size + 1] = starts[size] + kBelow[size][kRanks];
    return starts;
  }();

  std::vector<T> values_;
};

inline ByMultiset<std::uint64_t> multiset_keys(int most) {
  ByMultiset<std::uint64_t> keys(most);
  keys.fill(most, 0, [](std::uint64_t key, int rank, int copies) {
    return key + copies * detail::symbol_key(rank);
  });
  return keys;
}

// Counts `times` for each way to draw a multiset, with so many cards of each rank left.
inline void count_ways(const RankCounts& left, int most, std::int16_t times,
                       ByMultiset<std::int16_t>& ways) {
  static constexpr std::int16_t kChoose[kSuits + 1][6] = {
      {1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
  ways.fill(most, times, [left](std::int16_t before, int rank, int copies) {
    return static_cast<std::int16_t>(before * kChoose[left[rank]][copies]);
  });
}

}  // namespace pokereval
