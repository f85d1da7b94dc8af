// After the flop, hands that are alike share a strategy. Saved solutions go by these buckets, so
// they must not change. All the arithmetic is in whole numbers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cards/card_set.hpp"
#include "pokereval/combos.hpp"
#include "pokereval/job.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval::preflop {

inline constexpr std::size_t kBuckets = 48;

template <typename T>
using ByCombo = std::array<T, kCombos>;

// How many of a rank's four bits are set. Plain x86 has no instruction for it.
inline constexpr std::array<std::int16_t, 16> kSuitCounts = {0, 1, 1, 2, 1, 2, 2, 3,
                                                             1, 2, 2, 3, 2, 3, 3, 4};

// Calls `visit(combo, low, high)` for each pair of these natural cards.
template <typename Visit>
void each_combo(CardSet set, const Visit& visit) {
  std::array<Card, kNaturalCards> cards;
  std::size_t count = 0;
  for (; set != 0; set &= set - 1) cards[count++] = static_cast<Card>(std::countr_zero(set));
  for (std::size_t first = 0; first + 1 < count; ++first) {
    const Card low = cards[first];
    const std::size_t before = combo_index(low, low + 1) - std::size_t{low} - 1;
    for (std::size_t i = first + 1; i < count; ++i) visit(before + cards[i], low, cards[i]);
  }
}

// The cards of `left` of which any two make a flush with these five. All other combos go by their
// ranks alone. It gives nothing where that is not so.
std::optional<CardSet> flush_cards(const Ranking& ranking, std::span<const Card> board,
                                   CardSet left);

// Every combo on a board of five cards.
class River {
 public:
  static constexpr std::uint32_t kWhole = 1 << 12;

  void rank(const Ranking& ranking, std::span<const Card> board);

  Strength strength(std::size_t combo) const { return strengths_[combo]; }

  // Of a combo that the board leaves: the share of those that it beats, with ties as half, and
  // with more weight on pocket pairs.
  std::uint32_t standing(std::size_t combo) const { return standings_[strengths_[combo]]; }

  // It never falls as the strength rises.
  std::uint8_t bucket(std::size_t combo) const { return buckets_[strengths_[combo]]; }

 private:
  static constexpr std::size_t kStrengths = 1 << 14;

  ByCombo<Strength> strengths_{};
  std::array<std::uint16_t, kStrengths> counts_{}, standings_{};
  std::array<std::uint8_t, kStrengths> buckets_{};
};

// On the flop and the turn: 16 bands of the mean `standing` by the river, each in three parts by
// how far the next card spreads that mean.
class POKEREVAL_API Buckets {
 public:
  Buckets(const Ranking& ranking, const Job& job);

  // The most that it takes, which is while it is built.
  static constexpr std::size_t kBytes = 75'000'000;

  struct OnBoard {
    const std::uint8_t* buckets;
    const std::uint16_t* renamed;

    std::uint8_t operator[](std::size_t combo) const { return buckets[renamed[combo]]; }
  };

  // The caller vouches that the deck holds these three or four cards.
  OnBoard on(CardSet board) const;

  // The same for the river too, and checked.
  ByCombo<std::uint8_t> of_all(std::span<const Card> board) const;

 private:
  struct Street {
    Street(const Ranking& ranking, int size);

    struct Twin {
      std::uint16_t board;
      std::uint8_t renaming;
    };

    std::vector<CardSet> boards;  // those that stand for all others
    std::vector<std::uint8_t> copies;
    std::vector<Twin> twins;  // by each board's place among those of its size
    std::vector<ByCombo<std::uint8_t>> buckets;
  };

  Ranking ranking_;
  Street flop_, turn_;
  std::vector<ByCombo<std::uint16_t>> renamed_;  // by renaming
};

}  // namespace pokereval::preflop
