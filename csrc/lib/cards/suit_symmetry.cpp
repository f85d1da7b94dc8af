#include "cards/suit_symmetry.hpp"

#include <stdexcept>

namespace pokereval {
namespace {

// The smallest set of a class is the one whose ranks do not rise from suit to suit, so only those
// are made.
struct Lister {
  std::array<std::vector<CardSet>, 6> clubs_by_size;
  SuitClasses found;

  void fill(int suit, int cards_left, CardSet cards) {
    if (suit == kSuits) return add(cards);
    for (int size = suit == kSuits - 1 ? cards_left : 0; size <= cards_left; ++size) {
      for (CardSet clubs : clubs_by_size[size]) {
        if (suit > 0 && clubs > as_clubs(cards, suit - 1)) break;
        fill(suit + 1, cards_left - size, cards | clubs << suit);
      }
    }
  }

  void add(CardSet cards) {
    for (int suit = 0; suit < kSuits; ++suit) {
      for (CardSet rest = cards & kClubs << suit; rest != 0; rest &= rest - 1)
        found.cards.push_back(static_cast<Card>(std::countr_zero(rest)));
    }
    const std::size_t copies = kRenamings.size() / SuitSymmetry().keep(cards).size();
    found.copies.push_back(static_cast<std::uint8_t>(copies));
  }
};

}  // namespace

SuitClasses suit_classes(int size) {
  if (size < 1 || size > 5) throw std::invalid_argument("a class holds 1 to 5 cards");
  Lister lister;
  // Each subset of the clubs, in rising order.
  CardSet clubs = 0;
  do {
    if (std::popcount(clubs) <= size) lister.clubs_by_size[std::popcount(clubs)].push_back(clubs);
    clubs = (clubs - kClubs) & kClubs;
  } while (clubs != 0);
  lister.fill(0, size, 0);
  return std::move(lister.found);
}

}  // namespace pokereval
