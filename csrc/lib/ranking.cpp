#include "pokereval/ranking.hpp"

#include <algorithm>
#include <stdexcept>

#include "generated_tables.hpp"

namespace pokereval {
namespace {

using namespace detail;

constexpr std::uint64_t kEverySuit = std::uint64_t{0x1111} << 48;

int suit_count(const Hand& hand, int suit) {
  return static_cast<int>(hand.key >> (48 + 4 * suit) & 15);
}

// A wild counts toward all four suits, which is three more than a natural card does.
int wild_count(const Hand& hand) {
  const int counted =
      suit_count(hand, 0) + suit_count(hand, 1) + suit_count(hand, 2) + suit_count(hand, 3);
  return (counted - hand.size()) / 3;
}

void check(const RankingOptions& options) {
  if (options.jokers < 0 || options.jokers > kMaxJokers) {
    throw std::invalid_argument("jokers must be from 0 to 2");
  }
  if (options.decks < 1 || options.decks > kMaxDecks) {
    throw std::invalid_argument("decks must be from 1 to 16");
  }
  if (options.wild >> kNaturalCards != 0) throw std::invalid_argument("wild has a bit above 51");
  if (options.bug && options.jokers == 0) throw std::invalid_argument("the bug needs a joker");
}

}  // namespace

Ranking::Ranking(const RankingOptions& options)
    : options_(options),
      hash_(&kRankHash),
      tables_(options.wheel_second ? kHighWheelSecond : kHigh),
      bug_bits_(options.bug ? 3 * kJokerBit : 0) {
  check(options);
  keys_.fill(symbol_key(0));
  masks_.fill(kAbsentBit);
  for (Card card = 0; card < kNaturalCards; ++card) {
    masks_[card] = std::uint64_t{1} << (16 * suit_of(card) + rank_of(card));
    if (is_wild(card)) {
      keys_[card] = symbol_key(kWildSymbol) + kEverySuit;
    } else {
      keys_[card] = symbol_key(rank_of(card)) + (std::uint64_t{1} << (48 + 4 * suit_of(card)));
      natural_bits_ |= masks_[card];
    }
  }
  for (Card card = kJoker; card < kCardIds && options.jokers > 0; ++card) {
    // The bug is looked up as an ace, and improve() then tries it in straights and flushes.
    keys_[card] = symbol_key(options.bug ? kAce : kWildSymbol) + kEverySuit;
    masks_[card] = kJokerBit;
  }
}

int Ranking::copies(Card card) const {
  if (card < kNaturalCards) return options_.decks;
  return card < kCardIds ? options_.jokers : 0;
}

bool Ranking::holds(std::span<const Card> cards) const {
  std::array<std::uint8_t, kNaturalCards + 1> taken{};
  return std::ranges::all_of(
      cards, [&](Card card) { return ++taken[std::min(card, kJoker)] <= copies(card); });
}

std::vector<Card> Ranking::deck() const {
  std::vector<Card> cards;
  for (Card card = 0; card < kNaturalCards; ++card) cards.insert(cards.end(), copies(card), card);
  for (int i = 0; i < options_.jokers; ++i) cards.push_back(static_cast<Card>(kJoker + i));
  return cards;
}

Strength Ranking::evaluate_in_full(std::span<const Card> cards) const {
  const Tally tally = add_up(cards);
  if (tally.doubts() != 0 && !holds(cards)) return kRefused;
  if (options_.decks > 1) return strength_from_several_decks({tally.sum.key, tally.seen}, cards);
  return improve(tally.sum, tables_.by_ranks[hash_->slot(tally.sum.key)]);
}

Strength Ranking::improve(Hand hand, Strength by_ranks) const {
  const int row = std::min(wild_count(hand), kMostUsefulWilds) * kRankSets;
  const std::uint64_t naturals = hand.mask & natural_bits_;
  Strength best = by_ranks;
  std::uint64_t ranks = 0;
  for (int suit = 0; suit < kSuits; ++suit) {
    const std::uint64_t suited = naturals >> (16 * suit) & 0xFFFF;
    best = std::max(best, tables_.flushes[row + suited]);
    ranks |= suited;
  }
  if ((hand.mask & bug_bits_) != 0) best = std::max(best, tables_.straights[row + ranks]);
  return best;
}

// A set of ranks cannot show a repeated card, so such a flush is read from the cards themselves.
Strength Ranking::strength_from_several_decks(Hand hand, std::span<const Card> cards) const {
  Strength best = strength_unchecked(hand);
  if (hand.five_suited() == 0) return best;
  for (int suit = 0; suit < kSuits; ++suit) {
    if (suit_count(hand, suit) < 5) continue;
    std::array<int, kRanks> held{};
    for (Card card : cards) {
      if (card < kJoker && suit_of(card) == suit && !is_wild(card)) ++held[rank_of(card)];
    }
    std::uint64_t key = 0;
    int wilds = wild_count(hand);
    for (int rank = kAce, wanted = 5; rank >= 0; --rank) {
      const int filled = std::clamp(options_.decks - held[rank], 0, wilds);
      const int taken = std::min(held[rank] + filled, wanted);
      key += taken * symbol_key(rank);
      wilds -= filled;
      wanted -= taken;
    }
    best = std::max(best, tables_.suited_five[hash_->slot(key) - first_slot(5)]);
  }
  return best;
}

}  // namespace pokereval
