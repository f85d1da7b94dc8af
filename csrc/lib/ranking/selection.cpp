// Choosing five cards with exactly so many from the hand, as in Omaha.
#include <algorithm>

#include "cards/card_set.hpp"
#include "ranking/omaha_table.hpp"

namespace pokereval {
namespace {

using namespace detail;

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

}  // namespace pokereval
