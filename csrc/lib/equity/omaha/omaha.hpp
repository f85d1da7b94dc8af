// Equity where players hold ranges of four to six cards.
#pragma once

#include "pokereval/equity.hpp"

namespace pokereval::equity {

// It has `members` if its hands weigh the same, and otherwise `hands` and `weights`.
struct OmahaRange {
  int seat;
  // A bit for each hand, lowest first, at the sum of C(card, place + 1) over its sorted cards.
  std::span<const std::uint8_t> members = {};
  std::span<const std::uint64_t> hands = {};  // bit n is card n; no hand comes twice
  std::span<const double> weights = {};       // above 0, and up to 1
};

// As `calculate`. The question gives no cards to the seats that have ranges.
POKEREVAL_API Result calculate_omaha(const Game& game, const Question& question,
                                     std::span<const OmahaRange> ranges, const Options& options,
                                     const Job& job);

}  // namespace pokereval::equity
