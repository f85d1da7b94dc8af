// The best hand of exactly two cards from the hand and up to three from the board.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "ranking/tables.hpp"

namespace pokereval {

inline constexpr std::size_t kOmahaBoard = 5;

// Strengths by ranks alone, for each board of up to five symbols and each pair of symbols.
class OmahaTable {
 public:
  using Row = std::array<Strength, detail::choose(detail::kSymbols + 1, 2)>;

  // It is built on first use.
  static const OmahaTable& of(const Ranking& ranking);

  explicit OmahaTable(const Strength* by_ranks);

  const Row& row(std::size_t board_slot) const { return rows_[board_slot]; }

  // Where in a row two symbols are.
  static constexpr std::uint8_t place(std::uint8_t one, std::uint8_t other) {
    const auto first_with = [](std::uint8_t highest) {
      return static_cast<std::uint8_t>(static_cast<std::uint8_t>(highest * (highest + 1)) / 2);
    };
    return static_cast<std::uint8_t>(std::max(first_with(one), first_with(other)) +
                                     std::min(one, other));
  }

 private:
  std::vector<Row> rows_;
};

// Bit 4 * suit + 3 for each suit with two cards in the hand and three on the board.
constexpr std::uint64_t omaha_flush_suits(Hand hole, Hand board) {
  return ((hole.key >> 48) + 0x6666) & ((board.key >> 48) + 0x5555) & 0x8888;
}

// Whether a hand is the better of what its ranks make, and its best flush from the table of those.
inline bool has_plain_flushes(const Ranking& ranking) {
  return ranking.options().decks == 1 && ranking.options().kind < Kind::kDeuceToSeven;
}

// The best flush or straight flush in a ranking with plain flushes, or 0.
Strength best_omaha_flush(const Ranking& ranking, Hand hole, Hand board);

}  // namespace pokereval
