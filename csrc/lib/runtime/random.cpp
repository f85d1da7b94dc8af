#include "pokereval/random.hpp"

#include <algorithm>
#include <stdexcept>

namespace pokereval {

void deal_rows(const Ranking& ranking, std::uint64_t seed, Card* rows, std::size_t count,
               std::size_t width, const Job& job) {
  deal_rows(ranking.deck(), seed, rows, count, width, job);
}

void deal_rows(std::span<const Card> cards, std::uint64_t seed, Card* rows, std::size_t count,
               std::size_t width, const Job& job) {
  // Each task is one stream of the generator, so changing this changes what a seed deals.
  constexpr std::size_t kTaskRows = 1 << 14;

  if (width > cards.size()) throw std::invalid_argument("the deck is smaller than a row");
  run_tasks(job, (count + kTaskRows - 1) / kTaskRows, [&](std::size_t task, int) {
    Random random(seed, task);
    std::vector<Card> deck(cards.begin(), cards.end());
    const std::size_t end = std::min(count, (task + 1) * kTaskRows);
    for (std::size_t row = task * kTaskRows; row < end; ++row) {
      random.draw(deck, width);
      std::copy_n(deck.begin(), width, rows + row * width);
    }
  });
}

}  // namespace pokereval
