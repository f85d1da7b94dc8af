// Counting for the casino games. These know no rule of play: Python gives the rules as data.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pokereval/job.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval::casino {

// For each five cards in `hands` and their entry in `limits`, writes 52 counts to `out`: for each
// card, the five-card hands that hold it, avoid those five, and are weaker than the limit.
// Throws std::invalid_argument unless each hand is five distinct natural cards.
POKEREVAL_API void count_weaker_hands(std::span<const Card> hands, std::span<const Strength> limits,
                                      std::span<std::int32_t> out, const Job& job);

// Seven-card hands from a deck with one joker have the same pattern if they have the same ranks,
// and the same ranks in any suit that could make a flush. However they are split, they rank alike.
inline constexpr std::size_t kPatterns = 77'520 + std::size_t{2} * 105 * detail::kRankSets;

// Writes each row's pattern. Throws std::invalid_argument if the deck cannot hold a row.
POKEREVAL_API void find_patterns(std::span<const Card> rows, std::span<std::uint32_t> out);

struct PatternCounts {
  std::vector<std::uint32_t> counts;
  std::vector<std::array<Card, 7>> examples;
};

// Counts every seven of these cards by pattern.
POKEREVAL_API PatternCounts count_patterns(std::span<const Card> deck, const Job& job);

}  // namespace pokereval::casino
