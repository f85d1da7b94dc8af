// The lookup tables, for code that reads them without going through a Ranking's checks.
#pragma once

#include "pokereval/ranking.hpp"

namespace pokereval::detail {

// tablegen defines these. They are constant data, so a page is read from disk only when used.
extern const RankHash kRankHash;
extern const Tables kHigh;
extern const Tables kHighWheelSecond;
extern const Tables kShortDeck;
extern const Tables kAceToFive;
extern const Tables kEightOrBetter;
extern const Tables kDeuceToSeven;
extern const Tables kBadugi;

}  // namespace pokereval::detail

namespace pokereval {

struct RankingAccess {
  static const detail::Tables& tables(const Ranking& ranking) { return ranking.tables_; }
  // The bits of Hand::mask that are cards of the deck, and not wild.
  static std::uint64_t natural_bits(const Ranking& ranking) { return ranking.natural_bits_; }
  static Strength evaluate_in_full(const Ranking& ranking, std::span<const Card> cards) {
    return ranking.evaluate_in_full(cards);
  }
  static Strength with_flushes(const Ranking& ranking, std::uint64_t mask, int wilds,
                               Strength by_ranks) {
    return ranking.with_flushes(mask, wilds, by_ranks);
  }
};

// Rankings with the same order of hands share their tables, whatever is wild.
inline constexpr std::size_t kOrders = 7;
inline std::size_t order_of(const Ranking& ranking) {
  return ranking.options().wheel_second ? kOrders - 1
                                        : static_cast<std::size_t>(ranking.options().kind);
}

// Whether every strength is the better of what the ranks make, and the best flush.
inline bool separable(const Ranking& ranking) {
  return !ranking.has_wilds() && ranking.options().kind < Kind::kDeuceToSeven;
}

inline std::size_t category_of(const Ranking& ranking, std::size_t strength) {
  return static_cast<std::size_t>(ranking.shapes()[strength].category());
}

// Wilds count in every suit. It is 0 where the ranking ignores suits.
constexpr int cards_in_suit(Hand hand, int suit) {
  return static_cast<int>(hand.key >> (48 + 4 * suit) & 15);
}

// A bit for each rank that the hand has in this suit, as the table of flushes takes them.
constexpr unsigned ranks_in_suit(Hand hand, int suit) {
  return static_cast<unsigned>(hand.mask >> 16 * suit) % detail::kRankSets;
}

// Whether the cards of the ranks that make this hand of five are all of one suit. If not, a low
// can avoid the flush at no cost.
constexpr bool must_be_suited(Shape shape, std::uint64_t mask) {
  std::uint64_t ranks = 0;
  for (int place = 0; place < 5; ++place) ranks |= std::uint64_t{1} << shape.rank(place);
  int suits = 0;
  for (int suit = 0; suit < kSuits; ++suit) suits += (mask >> 16 * suit & ranks) != 0 ? 1 : 0;
  return suits <= 1;
}

}  // namespace pokereval
