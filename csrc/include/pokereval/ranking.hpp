#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "pokereval/card.hpp"
#include "pokereval/detail/rank_hash.hpp"
#include "pokereval/detail/tables.hpp"
#include "pokereval/export.hpp"
#include "pokereval/hand.hpp"
#include "pokereval/shape.hpp"

namespace pokereval {

// What a checked call returns for cards that the deck cannot hold. No hand has this strength.
inline constexpr Strength kRefused = 0xFFFF;

inline constexpr int kMaxJokers = 2;
inline constexpr int kMaxDecks = 16;

// The most cards that Ranking::evaluate takes. A Hand holds only kMaxHandSize.
inline constexpr int kMaxCards = 10;

// The most cards in a hand, and on a board, that Ranking::evaluate_using chooses from.
inline constexpr int kMaxChoice = 8;

enum class Kind : std::uint8_t {
  kHigh,
  kShortDeck,
  kAceToFive,
  kEightOrBetter,
  kDeuceToSeven,
  kBadugi
};

struct RankingOptions {
  Kind kind = Kind::kHigh;
  int jokers = 0;
  std::uint64_t wild = 0;  // bit n makes card n wild
  bool bug = false;
  int decks = 1;
  bool wheel_second = false;
};

// A deck and an order of hands. It is immutable, so threads may share one.
class POKEREVAL_API Ranking {
 public:
  // Throws std::invalid_argument for options out of range.
  explicit Ranking(const RankingOptions& options = {});

  // The strength of the best five of one to ten cards, or kRefused.
  Strength evaluate(std::span<const Card> cards) const {
    if (cards.empty() || cards.size() > kMaxHandSize) [[unlikely]]
      return evaluate_past_seven(cards);
    const CheckedSum added = add_up(cards);
    if ((added.doubts() | beyond_ranks(added.sum)) != 0) [[unlikely]]
      return evaluate_in_full(cards);
    return tables_.by_ranks[hash_->slot(added.sum.key)];
  }

  // The best hand of exactly `use` cards from `hole` and the rest from `board`, or kRefused.
  Strength evaluate_using(std::span<const Card> hole, std::span<const Card> board, int use) const;

  // Cards as a hand to add to others. Nothing is checked.
  Hand hand(Card card) const { return {keys_[card], masks_[card]}; }
  Hand hand(std::span<const Card> cards) const { return add_up(cards).sum; }

  // The caller vouches that the ranking has one deck, which holds these one to seven cards.
  Strength strength_unchecked(Hand hand) const {
    const Strength by_ranks = tables_.by_ranks[hash_->slot(hand.key)];
    const std::uint64_t suited = (hand.key + suit_head_start_) & Hand::kFullSuits;
    if (suited == 0) [[likely]]
      return by_ranks;
    if (flush_decides_) {
      const int suit = std::countr_zero(suited) / 4 % kSuits;
      return tables_.flushes[(hand.mask >> 16 * suit) % detail::kRankSets];
    }
    return beyond_ranks(hand) == 0 ? by_ranks : improve(hand, by_ranks);
  }

  // Whether the deck has all of these cards at once.
  bool holds(std::span<const Card> cards) const;

  // How many of this card the deck has. Both joker ids give the number of jokers.
  int copies(Card card) const;

  // Every card of the deck, in order.
  std::vector<Card> deck() const;

  bool is_wild(Card card) const {
    return card >= kJoker ? copies(card) > 0 : (options_.wild >> card & 1) != 0;
  }
  bool has_wilds() const { return options_.jokers > 0 || options_.wild != 0; }
  Card lowest_card() const { return make_card(options_.kind == Kind::kShortDeck ? kSix : 0, 0); }
  bool ignores_suits() const {
    return options_.kind == Kind::kAceToFive || options_.kind == Kind::kEightOrBetter;
  }
  const RankingOptions& options() const { return options_; }

  // What each strength stands for. Entry 0 is no hand.
  std::span<const Shape> shapes() const { return {tables_.shapes, tables_.strengths}; }

 private:
  friend struct RankingAccess;

  static constexpr std::uint64_t kJokerBit = std::uint64_t{1} << 13;
  static constexpr std::uint64_t kAbsentBit = std::uint64_t{1} << 15;

  struct CheckedSum {
    Hand sum;
    std::uint64_t seen = 0;

    // Zero unless a card is absent, or is repeated and so carries in the sum but not the union.
    std::uint64_t doubts() const { return sum.mask ^ (seen & ~kAbsentBit); }
  };

  CheckedSum add_up(std::span<const Card> cards) const {
    CheckedSum added;
    for (Card card : cards) {
      added.sum += hand(card);
      added.seen |= masks_[card];
    }
    return added;
  }

  // Zero if the hand's ranks alone decide it.
  std::uint64_t beyond_ranks(Hand hand) const {
    return hand.five_suited() | (hand.mask & special_bits_);
  }

  Strength evaluate_in_full(std::span<const Card> cards) const;
  POKEREVAL_PURE Strength improve(Hand hand, Strength by_ranks) const;
  Strength with_flushes(std::uint64_t mask, int wilds, Strength by_ranks) const;
  Strength evaluate_past_seven(std::span<const Card> cards) const;
  Strength best_badugi(Hand hand) const;
  Strength best_deuce_to_seven(std::span<const Card> cards) const;
  Strength strength_from_several_decks(Hand hand, std::span<const Card> cards) const;

  // Every byte has an entry with a sound key, so no input can lead outside the tables.
  std::array<std::uint64_t, 256> keys_, masks_;
  RankingOptions options_;
  const detail::RankHash* hash_;
  detail::Tables tables_;
  std::uint64_t natural_bits_ = 0;
  std::uint64_t special_bits_ = 0;  // cards that ranks alone cannot place: bugs, or all in badugi
  // Where any card is special, it makes every suit look full, so that one test serves for both.
  std::uint64_t suit_head_start_ = 0;
  bool flush_decides_ = false;  // five natural cards of a suit leave no room for a full house
};

}  // namespace pokereval
