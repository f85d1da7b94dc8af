#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pokereval/card.hpp"
#include "pokereval/export.hpp"

namespace pokereval::solver {

// Numbers the hands of some rounds densely, up to renaming suits, after Kevin Waugh's method.
//
// A suit's "shape" is how many cards it has in each round, and its ranks have a number within that
// shape. Suits of one shape are interchangeable, so their numbers form a multiset. An index is the
// start of the hand's four shapes, plus the multisets' numbers in mixed radix. Users store indices,
// so this order must not change.
class POKEREVAL_API Indexer {
 public:
  static constexpr std::uint64_t kNoIndex = ~std::uint64_t{0};

  // Throws std::invalid_argument if the rounds can be dealt in 2^60 ways or more.
  explicit Indexer(std::vector<int> rounds);

  std::uint64_t size() const { return starts_.back(); }
  std::size_t cards() const { return cards_; }

  // kNoIndex unless these are different natural cards. Both calls take cards() of them.
  std::uint64_t index(const Card* cards) const;

  // The caller vouches that the index is below size().
  void unindex(std::uint64_t index, Card* cards) const;

 private:
  using Shape = std::uint64_t;  // four bits a round, with the first round highest
  using Shapes = std::array<Shape, kSuits>;

  void list_shapes(std::size_t round, int suit, int left, Shapes shapes,
                   std::array<int, kSuits> used);
  int count_in(Shape shape, std::size_t round) const {
    return static_cast<int>(shape >> 4 * (rounds_.size() - 1 - round) & 15);
  }
  std::uint64_t ways(Shape shape) const;

  std::vector<int> rounds_;
  std::size_t cards_ = 0;
  std::vector<Shapes> shapes_;  // each from the highest, and all in order
  std::vector<std::uint64_t> starts_;
};

}  // namespace pokereval::solver
