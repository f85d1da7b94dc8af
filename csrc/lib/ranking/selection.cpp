// "Exactly so many from the hand", as in Omaha.
#include <algorithm>

#include "cards/card_set.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval {

Strength Ranking::evaluate_using(std::span<const Card> hole, std::span<const Card> board,
                                 int use) const {
  if (hole.size() > kMaxChoice || board.size() > kMaxChoice) return kRefused;
  if (use < 1 || use > 5 || use > std::ssize(hole) || options_.kind == Kind::kBadugi)
    return kRefused;
  std::array<Card, std::size_t{2} * kMaxChoice> all{};
  std::ranges::copy(board, std::ranges::copy(hole, all.begin()).out);
  if (!holds({all.data(), hole.size() + board.size()})) return kRefused;

  std::array<Card, 5> five{};
  const std::span<Card> chosen(five.data(), std::min<std::size_t>(5, use + board.size()));
  Strength best = 0;
  if (options_.decks == 1) {
    std::array<Hand, detail::choose(kMaxChoice, kMaxChoice / 2)> shared;
    std::size_t count = 0;
    each_choice(board, chosen.subspan(use), [&] { shared[count++] = hand(chosen.subspan(use)); });
    each_choice(hole, chosen.first(use), [&] {
      const Hand held = hand(chosen.first(use));
      for (const Hand& rest : std::span(shared).first(count)) {
        best = std::max(best, strength_unchecked(held + rest));
      }
    });
    return best;
  }
  each_choice(hole, chosen.first(use), [&] {
    each_choice(board, chosen.subspan(use), [&] { best = std::max(best, evaluate(chosen)); });
  });
  return best;
}

}  // namespace pokereval
