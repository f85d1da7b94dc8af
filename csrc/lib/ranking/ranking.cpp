#include "pokereval/ranking.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "cards/card_set.hpp"
#include "ranking/tables.hpp"

namespace pokereval {
namespace {

using namespace detail;

constexpr std::uint64_t kEverySuit = std::uint64_t{0x1111} << 48;

// A wild counts toward all four suits, which is three more than a natural card does.
int wild_count(const Hand& hand) {
  const int counted = cards_in_suit(hand, 0) + cards_in_suit(hand, 1) + cards_in_suit(hand, 2) +
                      cards_in_suit(hand, 3);
  return (counted - hand.size()) / 3;
}

int wild_row(int wilds) { return std::min(wilds, kMostUsefulWilds) * kRankSets; }

void check(const RankingOptions& options) {
  if (options.jokers < 0 || options.jokers > kMaxJokers) {
    throw std::invalid_argument("jokers must be from 0 to 2");
  }
  if (options.decks < 1 || options.decks > kMaxDecks) {
    throw std::invalid_argument("decks must be from 1 to 16");
  }
  if (options.wild >> kNaturalCards != 0) throw std::invalid_argument("wild has a bit above 51");
  if (options.kind == Kind::kShortDeck && options.wild % (1U << make_card(kSix, 0)) != 0) {
    throw std::invalid_argument("a wild card is not in the short deck");
  }
  if (options.bug && options.jokers == 0) throw std::invalid_argument("the bug needs a joker");
  if (options.bug && options.kind > Kind::kShortDeck)
    throw std::invalid_argument("lows have no bug");
  if (options.wheel_second && options.kind != Kind::kHigh) {
    throw std::invalid_argument("only the high ranking can move the wheel");
  }
}

const Tables& tables_for(const RankingOptions& options) {
  constexpr std::array kByKind = {&kHigh,          &kShortDeck,    &kAceToFive,
                                  &kEightOrBetter, &kDeuceToSeven, &kBadugi};
  return options.wheel_second ? kHighWheelSecond
                              : *kByKind.at(static_cast<std::size_t>(options.kind));
}

}  // namespace

Ranking::Ranking(const RankingOptions& options)
    : options_(options), hash_(&kRankHash), tables_(tables_for(options)) {
  check(options);
  if (options.bug) special_bits_ = 3 * kJokerBit;
  if (options.kind == Kind::kBadugi) special_bits_ = ~std::uint64_t{0};
  suit_head_start_ = special_bits_ == 0 ? Hand::kSuitHeadStart : Hand::kFullSuits;
  flush_decides_ = !has_wilds() && options.kind <= Kind::kShortDeck && options.decks == 1;
  const std::uint64_t counted_suits = ignores_suits() ? 0 : kEverySuit;

  keys_.fill(symbol_key(0));
  masks_.fill(kAbsentBit);
  for (Card card = lowest_card(); card < kNaturalCards; ++card) {
    masks_[card] = std::uint64_t{1} << (16 * suit_of(card) + rank_of(card));
    if (is_wild(card)) {
      keys_[card] = symbol_key(kWildSymbol) + counted_suits;
    } else {
      const std::uint64_t own_suit = std::uint64_t{1} << (48 + 4 * suit_of(card));
      keys_[card] = symbol_key(rank_of(card)) + (own_suit & counted_suits);
      natural_bits_ |= masks_[card];
    }
  }
  for (Card card = kJoker; card < kCardIds && options.jokers > 0; ++card) {
    // The bug is looked up as an ace, and with_flushes() then tries it in straights and flushes.
    keys_[card] = symbol_key(options.bug ? kAce : kWildSymbol) + counted_suits;
    masks_[card] = kJokerBit;
  }
}

int Ranking::copies(Card card) const {
  if (card < kNaturalCards) return card < lowest_card() ? 0 : options_.decks;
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
  const CheckedSum added = add_up(cards);
  if (added.doubts() != 0 && !holds(cards)) return kRefused;
  if (options_.decks > 1) return strength_from_several_decks({added.sum.key, added.seen}, cards);
  return strength_unchecked(added.sum);
}

Strength Ranking::improve(Hand hand, Strength by_ranks) const {
  if (options_.kind == Kind::kBadugi) return best_badugi(hand);
  if (options_.kind == Kind::kDeuceToSeven) {
    // A wild can stand in for any card of the flush, in another suit.
    if (wild_count(hand) > 0 || !must_be_suited(tables_.shapes[by_ranks], hand.mask))
      return by_ranks;
    std::array<Card, kMaxHandSize> cards{};
    std::size_t size = 0;
    for (std::uint64_t bits = hand.mask; bits != 0; bits &= bits - 1) {
      cards[size++] = make_card(std::countr_zero(bits) % 16, std::countr_zero(bits) / 16);
    }
    return best_deuce_to_seven({cards.data(), size});
  }
  return with_flushes(hand.mask, wild_count(hand), by_ranks);
}

// The bug was looked up as an ace, so its straights are tried here too.
Strength Ranking::with_flushes(std::uint64_t mask, int wilds, Strength by_ranks) const {
  const int row = wild_row(wilds);
  Strength best = by_ranks;
  unsigned ranks = 0;
  for (int suit = 0; suit < kSuits; ++suit) {
    const unsigned suited = ranks_in_suit({0, mask & natural_bits_}, suit);
    best = std::max(best, tables_.flushes[row + suited]);
    ranks |= suited;
  }
  if ((mask & special_bits_) != 0) best = std::max(best, tables_.straights[row + ranks]);
  return best;
}

// Takes one rank from each suit in every way. The table drops a rank that is taken twice.
Strength Ranking::best_badugi(Hand hand) const {
  const Strength* by_set = tables_.flushes + wild_row(wild_count(hand));
  const auto best_from = [&](const auto& self, int suit, unsigned taken) -> Strength {
    if (suit == kSuits) return by_set[taken];
    auto ranks = static_cast<unsigned>((hand.mask & natural_bits_) >> 16 * suit & 0xFFFF);
    Strength best = 0;
    do {
      best = std::max(best, self(self, suit + 1, taken | (ranks & (0 - ranks))));
      ranks &= ranks - 1;
    } while (ranks != 0);
    return best;
  };
  return best_from(best_from, 0, 0);
}

// A flush is bad here, so the best five may be those that avoid one.
Strength Ranking::best_deuce_to_seven(std::span<const Card> cards) const {
  std::array<Card, 5> five{};
  Strength best = 0;
  each_choice(cards, five, [&] {
    const Hand chosen = hand(five);
    const std::uint32_t slot = hash_->slot(chosen.key);
    const bool suited = chosen.five_suited() != 0;
    best =
        std::max(best, suited ? tables_.suited_five[slot - first_slot(5)] : tables_.by_ranks[slot]);
  });
  return best;
}

// A set of ranks cannot show a repeated card, so such a flush is read from the cards themselves.
Strength Ranking::strength_from_several_decks(Hand hand, std::span<const Card> cards) const {
  if (hand.five_suited() == 0 || options_.kind == Kind::kBadugi) return strength_unchecked(hand);
  if (options_.kind == Kind::kDeuceToSeven && wild_count(hand) == 0)
    return best_deuce_to_seven(cards);
  Strength best = strength_unchecked(hand);
  if (options_.kind == Kind::kDeuceToSeven) return best;
  for (int suit = 0; suit < kSuits; ++suit) {
    if (cards_in_suit(hand, suit) < 5) continue;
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
