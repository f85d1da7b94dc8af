#pragma once

#include <cstdint>
#include <vector>

#include "pokereval/card.hpp"
#include "pokereval/export.hpp"

namespace pokereval {

// One set of natural cards from each class that differs only by renaming suits.
struct SuitClasses {
  std::vector<Card> cards;           // a row for each class
  std::vector<std::uint8_t> copies;  // how many sets are in it
};

// `size` is from 1 to 5.
POKEREVAL_API SuitClasses suit_classes(int size);

}  // namespace pokereval
