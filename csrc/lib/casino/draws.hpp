// Counts how a five-card draw can end. The caller says which line of its paytable each hand is on.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cards/card_set.hpp"
#include "pokereval/job.hpp"

namespace pokereval::casino {

// Every call throws std::invalid_argument for a hand that is not five of the deck's cards in
// rising order, or for arrays whose lengths disagree. Bit n of a hold keeps the hand's card n.
class POKEREVAL_API Draws {
 public:
  static constexpr int kLines = 16;
  static constexpr int kHolds = 32;
  // The multisets of five ranks, where the joker is a rank above the ace.
  static constexpr std::size_t kRankPatterns = 8568;

  using ByLine = std::array<std::uint32_t, kLines>;

  // `lines` has two entries for each multiset, in colexicographic order: its line in mixed suits,
  // and in one suit. The suits of `wild` cards are ignored. The deck may have one joker.
  Draws(CardSet deck, CardSet wild, std::span<const std::uint8_t> lines, const Job& job);

  // Writes, for each hold, how many draws end on each line.
  void count(std::span<const Card> hand, std::span<std::uint32_t> out) const;

  // Writes each hand's hold with the greatest sum of `pays[line] * weights[cards held]` over its
  // draws, which must fit in 64 bits. Ties go to more cards held, and then to more draws on the
  // earlier lines.
  void choose(std::span<const Card> hands, std::span<const std::uint64_t> pays,
              std::span<const std::uint64_t> weights, std::span<std::uint8_t> holds,
              const Job& job) const;

  // Adds the draws to each hand's hold, times its copies, to `totals[cards held][line]`.
  void add_up(std::span<const Card> hands, std::span<const std::uint8_t> holds,
              std::span<const std::uint8_t> copies, std::span<std::uint64_t> totals,
              const Job& job) const;

 private:
  // For each part of a hand, its position among all sets of its size.
  using Parts = std::array<std::uint32_t, kHolds>;

  void count_hands(CardSet wild, std::span<const std::uint8_t> lines, const Job& job);
  Parts parts_of(std::span<const Card> hand) const;
  ByLine draws_to(const Parts& parts, unsigned hold) const;

  CardSet deck_;
  // The hands on each line that hold a given set of cards, for sets of five, four and fewer.
  std::vector<std::uint8_t> line_of_;
  std::vector<std::array<std::uint8_t, kLines>> holding_four_;
  std::array<std::vector<ByLine>, 4> holding_;
};

}  // namespace pokereval::casino
