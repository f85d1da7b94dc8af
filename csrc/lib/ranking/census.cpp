#include "pokereval/census.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "pokereval/batch.hpp"

namespace pokereval {
namespace {

// Cards in ascending order. Hands that differ only in which copy of a card they hold are one row,
// and `ways` counts them.
struct PartialHand {
  std::array<Card, 8> cards{};
  int size = 0;
  int repeats = 0;  // of the last card
  std::uint64_t ways = 1;
};

// Calls `visit` with each hand of `size` cards that begins with `hand`.
template <typename Visit>
void extend(const std::array<int, kJoker + 1>& copies, const PartialHand& hand, int size,
            const Visit& visit) {
  if (hand.size == size) return visit(hand);
  const Card last = hand.size == 0 ? 0 : hand.cards[hand.size - 1];
  PartialHand longer = hand;
  ++longer.size;
  for (Card card = last; card <= kJoker; ++card) {
    const int held = card == last ? hand.repeats : 0;
    if (held == copies[card]) continue;
    longer.cards[hand.size] = card;
    longer.repeats = held + 1;
    longer.ways = hand.ways * (copies[card] - held);
    if (held > 0) longer.ways /= longer.repeats;
    if (longer.size == size) {
      visit(longer);
    } else {
      extend(copies, longer, size, visit);
    }
  }
}

// Gathers hands into blocks for the kernel, and counts their strengths.
class StrengthCounter {
 public:
  StrengthCounter(const Ranking& ranking, int size)
      : ranking_(ranking), size_(size), counts_(ranking.shapes().size()) {}

  void add(const PartialHand& hand) {
    std::memcpy(&rows_[waiting_ * size_], hand.cards.data(), hand.cards.size());
    ways_[waiting_] = hand.ways;
    if (++waiting_ == kGathered) flush();
  }

  const std::vector<std::uint64_t>& finish() {
    flush();
    return counts_;
  }

 private:
  static constexpr std::size_t kGathered = 1024;

  void flush() {
    std::array<Strength, kGathered> strengths;
    if (evaluate_rows(ranking_, rows_.data(), waiting_, size_, strengths.data()) != waiting_) {
      throw std::logic_error("the kernel refused a hand from the deck");
    }
    for (std::size_t row = 0; row < waiting_; ++row) counts_[strengths[row]] += ways_[row];
    waiting_ = 0;
  }

  const Ranking& ranking_;
  int size_;
  std::size_t waiting_ = 0;
  std::array<Card, kGathered * 8> rows_{};
  std::array<std::uint64_t, kGathered> ways_{};
  std::vector<std::uint64_t> counts_;
};

}  // namespace

std::vector<std::uint64_t> census(const Ranking& ranking, int size, const Job& job) {
  return census(ranking, ranking.deck(), size, job);
}

std::vector<std::uint64_t> census(const Ranking& ranking, std::span<const Card> deck, int size,
                                  const Job& job) {
  if (size < 1 || size > kMaxHandSize) throw std::invalid_argument("a hand holds 1 to 7 cards");
  std::array<int, kJoker + 1> copies{};
  for (Card card : deck) ++copies[std::min(card, kJoker)];

  std::vector<PartialHand> openings;
  extend(copies, {}, std::min(size, 2), [&](const PartialHand& hand) { openings.push_back(hand); });

  std::vector<StrengthCounter> counters(std::max(job.threads, 1), StrengthCounter(ranking, size));
  run_tasks(job, openings.size(), [&](std::size_t task, int worker) {
    StrengthCounter& counter = counters[worker];
    extend(copies, openings[task], size, [&](const PartialHand& hand) { counter.add(hand); });
  });

  std::vector<std::uint64_t> counts(ranking.shapes().size());
  for (StrengthCounter& counter : counters) {
    std::ranges::transform(counts, counter.finish(), counts.begin(), std::plus{});
  }
  return counts;
}

}  // namespace pokereval
