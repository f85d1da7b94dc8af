// What two hole cards have made on a board of three to five, and what they draw to.
#pragma once

#include <array>
#include <optional>

#include "cards/card_set.hpp"
#include "pokereval/card_matrix.hpp"
#include "pokereval/job.hpp"

namespace pokereval::classes {

// Users store these numbers, so they never change.
enum class Made : std::uint8_t {
  kNothing,
  kBoard,
  kAceHigh,
  kUnderpair,
  kLowPair,
  kSecondPair,
  kTopPair,
  kOverpair,
  kTwoPair,
  kTrips,
  kSet,
  kStraight,
  kFlush,
  kFullHouse,
  kQuads,
  kStraightFlush,
};

enum Draw : std::uint8_t {
  kFlushDraw = 1,
  kNutFlushDraw = 2,
  kBackdoorFlushDraw = 4,
  kOpenEnded = 8,
  kGutshot = 16,
};

inline constexpr std::size_t kHole = 2, kFullBoard = 5;

// The hole cards, and then the board. kNoCard pads the board, in any place.
using Row = std::array<Card, kHole + kFullBoard>;

struct HandClass {
  Made made;
  std::uint8_t draws;
  CardSet outs;
};

// Nothing, unless the row is two hole cards and at least a flop from one deck without jokers.
POKEREVAL_API std::optional<HandClass> classify(const Row& row);

// Each has a byte for each row. `outs` is how many there are.
struct RowClasses {
  std::uint8_t *made, *draws, *outs;
};

// Returns the number of rows, or else the first that `classify` would refuse.
POKEREVAL_API std::size_t classify_many(const CardMatrix& hands, const CardMatrix& boards,
                                        const RowClasses& out, const Job& job);

}  // namespace pokereval::classes
