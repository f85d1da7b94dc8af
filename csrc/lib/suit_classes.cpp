#include "suit_classes.hpp"

#include <array>
#include <bit>
#include <stdexcept>

namespace pokereval {
namespace {

// The chosen set of a class is the one whose suits' sets of ranks do not rise from suit to suit.
struct Lister {
  std::array<std::vector<unsigned>, 6> sets_by_size;
  std::array<unsigned, kSuits> sets{};
  SuitClasses found;

  void fill(int suit, int cards_left) {
    if (suit == kSuits) return add();
    for (int size = suit == kSuits - 1 ? cards_left : 0; size <= cards_left; ++size) {
      for (unsigned set : sets_by_size[size]) {
        if (suit > 0 && set > sets[suit - 1]) break;
        sets[suit] = set;
        fill(suit + 1, cards_left - size);
      }
    }
  }

  void add() {
    int copies = 24;
    for (int suit = 0, alike = 0; suit < kSuits; ++suit) {
      alike = suit > 0 && sets[suit] == sets[suit - 1] ? alike + 1 : 1;
      copies /= alike;
      for (unsigned set = sets[suit]; set != 0; set &= set - 1) {
        found.cards.push_back(make_card(std::countr_zero(set), suit));
      }
    }
    found.copies.push_back(static_cast<std::uint8_t>(copies));
  }
};

}  // namespace

SuitClasses suit_classes(int size) {
  if (size < 1 || size > 5) throw std::invalid_argument("a class holds 1 to 5 cards");
  Lister lister;
  for (unsigned set = 0; set < 1U << kRanks; ++set) {
    if (std::popcount(set) <= size) lister.sets_by_size[std::popcount(set)].push_back(set);
  }
  lister.fill(0, size);
  return std::move(lister.found);
}

}  // namespace pokereval
