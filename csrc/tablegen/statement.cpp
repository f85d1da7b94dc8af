#include "statement.hpp"

#include <algorithm>
#include <utility>

#include "pokereval/card.hpp"

namespace pokereval::tablegen {
namespace {

using enum Category;

constexpr int kFive = 3;
constexpr int kKing = 11;

int copies(const Ranks& ranks, int rank) {
  return static_cast<int>(std::ranges::count(ranks, rank));
}

// Larger groups first, then higher ranks: 4 K 4 K 4 becomes 4 4 4 K K.
Ranks grouped(const Ranks& ranks) {
  Ranks ordered = ranks;
  std::ranges::sort(ordered, std::greater{},
                    [&](int rank) { return std::pair(copies(ranks, rank), rank); });
  return ordered;
}

Category category_of_groups(const Ranks& ordered) {
  const auto largest = static_cast<std::size_t>(copies(ordered, ordered[0]));
  const bool also_a_pair = largest < ordered.size() && copies(ordered, ordered[largest]) == 2;
  if (largest == 5) return kFiveOfAKind;
  if (largest == 4) return kFourOfAKind;
  if (largest == 3) return also_a_pair ? kFullHouse : kThreeOfAKind;
  if (largest == 2) return also_a_pair ? kTwoPair : kPair;
  return kHighCard;
}

Verdict judge_high(const Ranks& held, bool suited, bool wheel_second) {
  Ranks ranks = grouped(held);
  Category category = category_of_groups(ranks);

  const bool wheel = ranks == Ranks{kAce, kFive, 2, 1, 0};
  const bool run = category == kHighCard && ranks.size() == 5 && ranks[0] - ranks[4] == 4;
  if (wheel) std::rotate(ranks.begin(), ranks.begin() + 1, ranks.end());
  if (wheel || run) {
    category = !suited ? kStraight : ranks[0] == kAce ? kRoyalFlush : kStraightFlush;
  } else if (suited && category < kFlush) {
    category = kFlush;
    std::ranges::sort(ranks, std::greater{});
  }

  // A shorter list compares lower, which makes a missing card the worst kicker.
  std::vector<int> merit = ranks;
  if (wheel && wheel_second) merit = {kKing, kAce};  // above K-Q-J-T-9, below A-K-Q-J-T
  merit.insert(merit.begin(), static_cast<int>(category));
  return {category, ranks, merit};
}

}  // namespace

std::vector<Statement> statements() {
  return {
      {"High", [](const Ranks& ranks, bool suited) { return judge_high(ranks, suited, false); }},
      {"HighWheelSecond",
       [](const Ranks& ranks, bool suited) { return judge_high(ranks, suited, true); }},
  };
}

}  // namespace pokereval::tablegen
