// Choosing five cards from more than the tables take: exactly so many from the hand, as in Omaha,
// or any five of up to ten.
#include <algorithm>
#include <bit>

#include "cards/card_set.hpp"
#include "ranking/omaha_table.hpp"
#include "runtime/unroll.hpp"

namespace pokereval {
namespace {

using namespace detail;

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

// The greatest `strength(places)` over the sets to leave out of eight to ten cards.
template <typename StrengthWithout>
Strength best_of_sevens(std::size_t size, const StrengthWithout& strength) {
  const auto best_of = [&](const auto& sets) {
    Strength best = 0;
    POKEREVAL_UNROLL
    for (const auto& places : sets) best = std::max(best, strength(places));
    return best;
  };
  if (size == 8) return best_of(kLeftOutOfEight);
  return size == 9 ? best_of(kLeftOutOfNine) : best_of(kLeftOutOfTen);
}

Strength best_of_every_choice(const Ranking& ranking, std::span<const Card> hole,
                              std::span<const Card> board, int use) {
  std::array<Card, 5> five{};
  const std::span<Card> chosen(five.data(), std::min<std::size_t>(5, use + board.size()));
  Strength best = 0;
  if (ranking.options().decks > 1) {
    each_choice(hole, chosen.first(use), [&] {
      each_choice(board, chosen.subspan(use),
                  [&] { best = std::max(best, ranking.evaluate(chosen)); });
    });
    return best;
  }
  std::array<Hand, choose(kMaxChoice, kMaxChoice / 2)> shared;
  std::size_t count = 0;
  each_choice(board, chosen.subspan(use),
              [&] { shared[count++] = ranking.hand(chosen.subspan(use)); });
  each_choice(hole, chosen.first(use), [&] {
    const Hand held = ranking.hand(chosen.first(use));
    for (const Hand& rest : std::span(shared).first(count)) {
      best = std::max(best, ranking.strength_unchecked(held + rest));
    }
  });
  return best;
}

Strength best_by_ranks_using_two(const Ranking& ranking, std::span<const Card> hole, Hand board) {
  const OmahaTable::Row& row = OmahaTable::of(ranking).row(kRankHash.slot(board.key));
  std::array<std::uint8_t, kMaxHandSize> symbols;
  Strength best = 0;
  for (std::size_t one = 0; one < hole.size(); ++one) {
    const bool wild = (ranking.hand(hole[one]).mask & RankingAccess::natural_bits(ranking)) == 0;
    symbols[one] = static_cast<std::uint8_t>(wild ? kWildSymbol : rank_of(hole[one]));
    for (std::size_t other = 0; other < one; ++other)
      best = std::max(best, row[OmahaTable::place(symbols[one], symbols[other])]);
  }
  return best;
}

}  // namespace

Strength Ranking::evaluate_using(std::span<const Card> hole, std::span<const Card> board,
                                 int use) const {
  if (hole.size() > kMaxChoice || board.size() > kMaxChoice) return kRefused;
  if (use < 1 || use > 5 || use > std::ssize(hole) || options_.kind == Kind::kBadugi)
    return kRefused;
  const CheckedSum held = add_up(hole), shared = add_up(board);
  const CheckedSum both{held.sum + shared.sum, held.seen | shared.seen};
  if (both.doubts() != 0) {
    std::array<Card, std::size_t{2} * kMaxChoice> all{};
    std::ranges::copy(board, std::ranges::copy(hole, all.begin()).out);
    if (!holds({all.data(), hole.size() + board.size()})) return kRefused;
  }
  if (use == 2 && hole.size() <= kMaxHandSize && board.size() <= kOmahaBoard &&
      (both.seen & special_bits_) == 0) {
    const Strength by_ranks = best_by_ranks_using_two(*this, hole, shared.sum);
    if (omaha_flush_suits(held.sum, shared.sum) == 0) return by_ranks;
    if (has_plain_flushes(*this))
      return std::max(by_ranks, best_omaha_flush(*this, held.sum, shared.sum));
  }
  return best_of_every_choice(*this, hole, board, use);
}

Strength Ranking::evaluate_past_seven(std::span<const Card> cards) const {
  if (cards.empty() || cards.size() > kMaxCards) return kRefused;
  const CheckedSum added = add_up(cards);
  if (added.doubts() != 0 && !holds(cards)) return kRefused;
  if (!has_plain_flushes(*this) || (added.seen & special_bits_) != 0) {
    return best_of_sevens(cards.size(), [&](std::span<const std::uint8_t> places) {
      std::array<Card, kMaxCards> kept{};
      std::ranges::copy(cards, kept.begin());
      // The places ascend, so the last cards fill them from the top.
      std::size_t size = cards.size();
      for (std::size_t i = places.size(); i-- > 0;) kept[places[i]] = kept[--size];
      return evaluate({kept.data(), kMaxHandSize});
    });
  }
  // The fields of so large a key run into each other, but taking cards away undoes that.
  Strength best = best_of_sevens(cards.size(), [&](const auto& places) {
    std::uint64_t key = added.sum.key;
    for (std::uint8_t place : places) key -= keys_[cards[place]];
    return tables_.by_ranks[hash_->slot(key)];
  });
  if (ignores_suits()) return best;
  int wilds = 0;
  if (has_wilds()) {
    for (Card card : cards) wilds += (masks_[card] & natural_bits_) == 0 ? 1 : 0;
  }
  const Strength* flushes =
      tables_.flushes + std::ptrdiff_t{kRankSets} * std::min(wilds, kMostUsefulWilds);
  for (int suit = 0; suit < kSuits; ++suit)
    best = std::max(best, flushes[ranks_in_suit({0, added.seen & natural_bits_}, suit)]);
  return best;
}

}  // namespace pokereval
