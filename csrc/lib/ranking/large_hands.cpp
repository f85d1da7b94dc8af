// The best five of eight to ten cards.
#include <algorithm>
#include <bit>

#include "ranking/by_ranks.hpp"
#include "runtime/unroll.hpp"

namespace pokereval {
namespace {

using namespace detail;

// It needs no sorting: counted back from the last of its size, a hand's slot is the same sum, of
// how many cards are at or below each symbol.
std::uint32_t slot_of(const Ranking& ranking, std::span<const Card> cards) {
  // [card]: a one in the four bits of its rank, and of each rank above. A wild is above them all.
  static constexpr auto kFromRank = [] {
    std::array<std::uint64_t, kCardIds> ones{};
    for (Card card = 0; card < kCardIds; ++card)
      ones[card] = std::uint64_t{0x1111111111111111} << 4 * std::min(rank_of(card), kAce);
    return ones;
  }();
  std::uint64_t at_or_below = 0;
  for (Card card : cards) at_or_below += kFromRank[card];
  if (ranking.has_wilds()) {
    const bool bug = ranking.options().bug;  // which counts as an ace
    const std::uint64_t naturals = RankingAccess::natural_bits(ranking);
    for (Card card : cards) {
      const bool wild = (ranking.hand(card).mask & naturals) == 0;
      at_or_below -= kFromRank[card] * (wild && (card < kJoker || !bug) ? 1 : 0);
    }
  }
  std::uint32_t slot = kFirstSlots[cards.size() + 1] - 1;
  POKEREVAL_UNROLL
  for (int rank = 0; rank < kRanks; ++rank) slot -= kSlotTerms[rank][at_or_below >> 4 * rank & 15];
  return slot;
}

// Sets of seven cards that between them hold every five, each given as the places that it leaves
// out. The cards are cut into groups, so that those which do not play must fill one of these sets.
template <int kSize, int kGroup, int kGroups>
constexpr auto left_out_in_groups() {
  constexpr int kSpare = kSize - kMaxHandSize;
  std::array<std::array<std::uint8_t, kSpare>, kGroups * choose(kGroup, kSpare)> sets{};
  std::size_t count = 0;
  for (int group = 0; group < kGroups; ++group) {
    for (unsigned set = 0; set < 1U << kGroup; ++set) {
      if (std::popcount(set) != kSpare) continue;
      unsigned rest = set;
      for (std::uint8_t& place : sets[count++]) {
        place = static_cast<std::uint8_t>(group * kGroup + std::countr_zero(rest));
        rest &= rest - 1;
      }
    }
  }
  return sets;
}

// Of three idle cards, one is among the first six. Of four, two share one of three groups. Of five,
// three share one of two groups. That makes 6, 9 and 20 sets, for 56, 126 and 252 choices of five.
constexpr auto kLeftOutOfEight = left_out_in_groups<8, 6, 1>();
constexpr auto kLeftOutOfNine = left_out_in_groups<9, 3, 3>();
constexpr auto kLeftOutOfTen = left_out_in_groups<10, 5, 2>();

Strength best_of_sevens(const Ranking& ranking, std::span<const Card> cards) {
  const auto best_of = [&](const auto& sets) {
    Strength best = 0;
    for (const auto& places : sets) {
      std::array<Card, kMaxCards> kept{};
      std::ranges::copy(cards, kept.begin());
      // The places ascend, so the last cards fill them from the top.
      std::size_t size = cards.size();
      for (std::size_t i = places.size(); i-- > 0;) kept[places[i]] = kept[--size];
      best = std::max(best, ranking.evaluate({kept.data(), kMaxHandSize}));
    }
    return best;
  };
  if (cards.size() == 8) return best_of(kLeftOutOfEight);
  return cards.size() == 9 ? best_of(kLeftOutOfNine) : best_of(kLeftOutOfTen);
}

}  // namespace

Strength Ranking::evaluate_past_seven(std::span<const Card> cards) const {
  if (cards.empty() || cards.size() > kMaxCards) return kRefused;
  const CheckedSum added = add_up(cards);
  const bool repeats = added.doubts() != 0;
  if (repeats && !holds(cards)) return kRefused;
  if (options_.kind == Kind::kBadugi) return best_of_sevens(*this, cards);

  const Strength by_ranks = strengths_by_ranks(*this, cards.size())[slot_of(*this, cards)];
  if (ignores_suits()) return by_ranks;
  if (options_.kind == Kind::kDeuceToSeven) {
    const bool suited = must_be_suited(tables_.shapes[by_ranks], added.seen & natural_bits_);
    return suited ? best_of_sevens(*this, cards) : by_ranks;
  }
  int wilds = 0;
  if (has_wilds()) {
    for (Card card : cards) wilds += (masks_[card] & natural_bits_) == 0 ? 1 : 0;
  }
  // The table of flushes cannot show a card twice.
  if (options_.decks > 1 && (repeats || wilds > 0)) {
    std::array<int, kSuits> suited{};
    for (Card card : cards) suited[suit_of(card)] += is_wild(card) ? 0 : 1;
    if (std::ranges::max(suited) + wilds >= 5) return best_of_sevens(*this, cards);
  }
  return with_flushes(added.seen, wilds, by_ranks);
}

}  // namespace pokereval
