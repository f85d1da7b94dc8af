// "Exactly so many from the hand", as in Omaha.
#include <algorithm>

#include "combinations.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval {

Strength Ranking::evaluate_using(std::span<const Card> hole, std::span<const Card> board,
                                 int use) const {
  if (hole.size() > kMaxChoice || board.size() > kMaxChoice) return kRefused;
  if (use < 1 || use > 5 || use > std::ssize(hole)) return kRefused;
  std::array<Card, std::size_t{2} * kMaxChoice> all{};
  std::ranges::copy(board, std::ranges::copy(hole, all.begin()).out);
  if (!holds({all.data(), hole.size() + board.size()})) return kRefused;

  std::array<Card, 5> five{};
  const std::span<Card> chosen(five.data(), std::min<std::size_t>(5, use + board.size()));
  Strength best = 0;
  each_choice(hole, chosen.first(use), [&] {
    each_choice(board, chosen.subspan(use), [&] { best = std::max(best, evaluate(chosen)); });
  });
  return best;
}

}  // namespace pokereval
