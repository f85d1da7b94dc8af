#include <algorithm>
#include <bit>
#include <stdexcept>

#include "cards/card_set.hpp"
#include "casino/counting.hpp"
#include "ranking/tables.hpp"

namespace pokereval::casino {
namespace {

using namespace detail;
using Seven = std::array<Card, 7>;

constexpr std::uint32_t kWithoutFlush = kSlots - first_slot(7);

// At most two cards are outside the flush suit: none, or one of 13 ranks, or one of 91 pairs.
constexpr std::uint32_t kOutsiders = 105;
static_assert(kPatterns == kWithoutFlush + std::size_t{2} * kOutsiders * kRankSets);

std::uint32_t pattern_of(const Hand& hand, std::span<const Card> cards) {
  if (hand.five_suited() == 0) return kRankHash.slot(hand.key) - first_slot(7);
  const int suit = std::countr_zero(hand.five_suited()) / 4;
  int joker = 0, lower = 0, higher = 0;  // ranks from 1
  for (Card card : cards) {
    const int outsider = card < kJoker && suit_of(card) != suit ? rank_of(card) + 1 : 0;
    lower = std::max(lower, std::min(higher, outsider));
    higher = std::max(higher, outsider);
    joker |= static_cast<int>(card >= kJoker);
  }
  const std::uint32_t suited = ranks_in_suit(hand, suit);
  return kWithoutFlush + (2 * suited + joker) * kOutsiders + higher * (higher + 1) / 2 + lower;
}

}  // namespace

void find_patterns(std::span<const Card> rows, std::span<std::uint32_t> out) {
  const Ranking ranking({.jokers = 1});
  if (rows.size() != 7 * out.size()) throw std::invalid_argument("a row holds seven cards");
  for (std::size_t row = 0; row < out.size(); ++row) {
    Seven cards;
    std::ranges::copy(rows.subspan(7 * row, 7), cards.begin());
    if (ranking.evaluate(cards) == kRefused) throw std::invalid_argument("a hand is bad");
    out[row] = pattern_of(ranking.hand(cards), cards);
  }
}

PatternCounts count_patterns(std::span<const Card> deck, const Job& job) {
  const Ranking ranking({.jokers = 1});
  if (!ranking.holds(deck)) throw std::invalid_argument("the deck is bad");
  PatternCounts found{std::vector<std::uint32_t>(kPatterns), std::vector<Seven>(kPatterns)};

  // One thread: the job takes under a second, and each more would need its own large tables.
  run_tasks({1, job.report}, deck.size(), [&](std::size_t sixth, int) {
    Seven cards{};
    cards[5] = deck[sixth];
    const std::span<Card> first_five = std::span(cards).first(5);
    each_choice(deck.first(sixth), first_five, [&] {
      const Hand six = ranking.hand(first_five) + ranking.hand(cards[5]);
      for (Card last : deck.subspan(sixth + 1)) {
        cards[6] = last;
        const std::uint32_t pattern = pattern_of(six + ranking.hand(last), cards);
        if (found.counts[pattern]++ == 0) found.examples[pattern] = cards;
      }
    });
  });
  return found;
}

}  // namespace pokereval::casino
