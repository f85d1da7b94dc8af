// Strengths by ranks alone, for the hands that the generated tables lack too.
#pragma once

#include <array>

#include "ranking/tables.hpp"

namespace pokereval {

inline constexpr auto kFirstSlots = [] {
  std::array<std::uint32_t, kMaxCards + 2> slots{};
  for (int size = 0; size < std::ssize(slots); ++size) slots[size] = detail::first_slot(size);
  return slots;
}();

// [place][symbol]. It has as many places as symbols, since the two can be swapped.
inline constexpr auto kSlotTerms = [] {
  using namespace detail;
  std::array<std::array<std::uint32_t, kSymbols + 1>, kSymbols> terms{};
  for (int place = 0; place < kSymbols; ++place) {
    for (int symbol = 0; symbol <= kSymbols; ++symbol)
      terms[place][symbol] = slot_term(place, symbol);
  }
  return terms;
}();

// Tables::by_ranks, with slots for hands of up to `size` cards. If only bugs are wild, the wild
// symbol is a bug. For those, and past seven cards, the table is built on first use.
const Strength* strengths_by_ranks(const Ranking& ranking, std::size_t size);

// A higher id has no symbol there: it is bad, or it is a bug among other wilds.
inline Card highest_card_in_tables(const Ranking& ranking) {
  const RankingOptions& options = ranking.options();
  const bool has_jokers = options.jokers > 0 && (!options.bug || options.wild == 0);
  return has_jokers ? kCardIds - 1 : kNaturalCards - 1;
}

}  // namespace pokereval
