// Suits never rank a hand, so questions that differ only by renaming them have the same answer.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "cards/card_set.hpp"
#include "pokereval/combos.hpp"
#include "pokereval/export.hpp"

namespace pokereval {

// A new name for each suit. Jokers keep theirs.
struct Renaming {
  std::array<std::uint8_t, kSuits> suits;

  constexpr Card card(Card given) const {
    return given < kJoker ? make_card(rank_of(given), suits[suit_of(given)]) : given;
  }
  constexpr std::uint16_t combo(std::array<Card, 2> given) const {
    return combo_index(card(given[0]), card(given[1]));
  }
  constexpr CardSet cards(CardSet given) const {
    CardSet renamed = given & ~kNaturals;
    for (int suit = 0; suit < kSuits; ++suit) renamed |= as_clubs(given, suit) << suits[suit];
    return renamed;
  }
};

// The first changes nothing.
inline constexpr auto kRenamings = [] {
  std::array<Renaming, 24> all{};
  Renaming next = {{0, 1, 2, 3}};
  for (Renaming& each : all) {
    each = next;
    std::next_permutation(next.suits.begin(), next.suits.end());
  }
  return all;
}();

// The renamings that leave a question as it was. It starts with all of them.
class SuitSymmetry {
 public:
  static SuitSymmetry none() {
    SuitSymmetry symmetry;
    symmetry.members_ = 1;
    return symmetry;
  }

  // Drops the renamings that change these cards.
  SuitSymmetry& keep(CardSet cards) {
    for (int one = 1; one < kSuits && members_ != 1; ++one) {
      for (int other = 0; other < one; ++other) {
        if (as_clubs(cards, one) != as_clubs(cards, other))
          members_ &= ~(kMoving[one][other] | kMoving[other][one]);
      }
    }
    return *this;
  }

  // Drops the renamings that change anything else, such as the weights of a range.
  template <typename Keeps>
  SuitSymmetry& keep_if(const Keeps& keeps) {
    for (std::size_t i = 1; i < kRenamings.size(); ++i) {
      if ((members_ >> i & 1) != 0 && !keeps(kRenamings[i])) members_ ^= 1U << i;
    }
    return *this;
  }

  int size() const { return std::popcount(members_); }
  bool is_none() const { return members_ == 1; }

  template <typename Visit>
  void each(const Visit& visit) const {
    for (std::uint32_t rest = members_; rest != 0; rest &= rest - 1)
      visit(kRenamings[std::countr_zero(rest)]);
  }

  bool alike(int one, int other) const { return (members_ & kMoving[one][other]) != 0; }

  // How many suits this one stands for, or 0 if an earlier one stands for it.
  int copies_of_suit(int suit) const {
    int copies = 0;
    for (int other = 0; other < kSuits; ++other) {
      if (!alike(suit, other)) continue;
      if (other < suit) return 0;
      ++copies;
    }
    return copies;
  }

  // How many sets these cards stand for, or 0 if a smaller set stands for them.
  int copies(CardSet cards) const {
    int unmoved = 1;
    for (std::uint32_t rest = members_ - 1; rest != 0; rest &= rest - 1) {
      const CardSet twin = kRenamings[std::countr_zero(rest)].cards(cards);
      if (twin < cards) return 0;
      unmoved += static_cast<int>(twin == cards);
    }
    return members_ == 1 ? 1 : size() / unmoved;
  }

  // A renaming that turns these cards into the set that stands for them.
  Renaming to_canonical(CardSet cards) const {
    Renaming best = kRenamings[0];
    CardSet least = cards;
    each([&](const Renaming& renaming) {
      if (const CardSet twin = renaming.cards(cards); twin < least) least = twin, best = renaming;
    });
    return best;
  }

 private:
  // [from][to]: a bit for each renaming that makes this move.
  static constexpr auto kMoving = [] {
    std::array<std::array<std::uint32_t, kSuits>, kSuits> moving{};
    for (std::size_t i = 0; i < kRenamings.size(); ++i) {
      for (int suit = 0; suit < kSuits; ++suit) moving[suit][kRenamings[i].suits[suit]] |= 1U << i;
    }
    return moving;
  }();

  std::uint32_t members_ = (1U << kRenamings.size()) - 1;
};

// The sets of natural cards that stand for all others of their size.
struct SuitClasses {
  std::vector<Card> cards;           // a row for each class
  std::vector<std::uint8_t> copies;  // how many sets are in it
};

// `size` is from 1 to 5.
POKEREVAL_API SuitClasses suit_classes(int size);

}  // namespace pokereval
