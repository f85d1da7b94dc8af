// Card removal: how much of a range is left to face a hand, which blocks the combos that share a
// card with it. That is the whole range, less the sums for the hand's two cards.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "pokereval/card.hpp"

namespace pokereval {

template <typename T>
using BySuit = std::array<T, kSuits>;

// T is a weight, or several side by side.
template <typename T>
struct CardSums {
  // A sum for each card, and then for all combos, padded to whole vectors.
  static constexpr std::size_t kAll = kCardIds, kSize = 56;
  std::array<T, kSize> sums{};

  void add(std::array<Card, 2> cards, const T& weight) {
    sums[kAll] += weight;
    sums[cards[0]] += weight;
    sums[cards[1]] += weight;
  }

  // Adds the combos of `card` with each of the four cards from `others` on.
  void add_four(Card card, Card others, const BySuit<T>& weights) {
    BySuit<T> before;
    std::memcpy(before.data(), &sums[others], sizeof before);
    for (int i = 0; i < kSuits; ++i) sums[others + i] = before[i] + weights[i];
    const T together = (weights[0] + weights[2]) + (weights[1] + weights[3]);
    sums[card] += together;
    sums[kAll] += together;
  }

  // The hand's own combo is under both of its cards. If it was added, it is taken off twice, and
  // the caller must put it back once.
  T apart_from(std::array<Card, 2> cards) const {
    return apart_from([this](std::size_t place) { return sums[place]; }, cards[0], cards[1]);
  }

  // The same for sums that `sum(place)` works out, such as the difference of two of these.
  template <typename Sum>
  static T apart_from(const Sum& sum, std::size_t one, std::size_t other) {
    return sum(kAll) - sum(one) - sum(other);
  }
};

}  // namespace pokereval
