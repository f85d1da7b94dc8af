#include "statement.hpp"

#include <algorithm>
#include <utility>

#include "pokereval/card.hpp"

namespace pokereval::tablegen {
namespace {

using enum Category;

constexpr int kEight = 6;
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

struct HighRules {
  int wheel_from = 0;  // the rank that follows a low ace in a straight, or -1 if aces are only high
  bool wheel_second = false;
  bool flush_beats_full_house = false;
};

Verdict judge_high(const Ranks& held, bool suited, const HighRules& rules) {
  const auto standing = [&](Category category) {
    const bool swapped =
        rules.flush_beats_full_house && (category == kFlush || category == kFullHouse);
    return static_cast<int>(!swapped ? category : category == kFlush ? kFullHouse : kFlush);
  };
  Ranks ranks = grouped(held);
  Category category = category_of_groups(ranks);

  const int low = rules.wheel_from;
  const bool wheel = ranks == Ranks{kAce, low + 3, low + 2, low + 1, low};
  const bool run = category == kHighCard && ranks.size() == 5 && ranks[0] - ranks[4] == 4;
  if (wheel) std::rotate(ranks.begin(), ranks.begin() + 1, ranks.end());
  if (wheel || run) {
    category = !suited ? kStraight : ranks[0] == kAce ? kRoyalFlush : kStraightFlush;
  } else if (suited && standing(category) < standing(kFlush)) {
    category = kFlush;
    std::ranges::sort(ranks, std::greater{});
  }

  // A shorter list compares lower, which makes a missing card the worst kicker.
  std::vector<int> merit = ranks;
  if (wheel && rules.wheel_second) merit = {kKing, kAce};  // above K-Q-J-T-9, below A-K-Q-J-T
  merit.insert(merit.begin(), standing(category));
  return {category, ranks, merit};
}

// Lower is better. Kickers compare from the highest, and a missing one is higher than any card.
std::vector<int> low_merit(Category category, const Ranks& ranks) {
  std::vector<int> merit = {-static_cast<int>(category)};
  for (int rank : ranks) merit.push_back(-rank);
  const auto paired =
      std::ranges::count_if(ranks, [&](int rank) { return copies(ranks, rank) > 1; });
  merit.insert(merit.begin() + 1 + paired, 5 - ranks.size(), -kRanks);
  return merit;
}

Verdict judge_deuce_to_seven(const Ranks& held, bool suited) {
  const Verdict high = judge_high(held, suited, {.wheel_from = -1});
  return {high.category, high.ranks, low_merit(high.category, high.ranks)};
}

// Moves each rank `by` places round the circle, so that 1 makes the ace lowest and -1 undoes it.
Ranks turned(Ranks ranks, int by) {
  for (int& rank : ranks) rank = (rank + by + kRanks) % kRanks;
  return ranks;
}

Verdict judge_ace_to_five(const Ranks& held, bool /*suited*/) {
  const Ranks ranks = grouped(turned(held, 1));
  const Category category = category_of_groups(ranks);
  return {category, turned(ranks, -1), low_merit(category, ranks)};
}

Verdict judge_eight_or_better(const Ranks& held, bool suited) {
  Verdict low = judge_ace_to_five(held, suited);
  if (low.category == kHighCard && held.size() == 5 && low.ranks[0] <= kEight) return low;
  return {kNoLow, {}, {}};
}

// The cards are taken to be of different suits.
Verdict judge_badugi(const Ranks& held, bool /*suited*/) {
  Ranks ranks = turned(held, 1);
  std::ranges::sort(ranks);
  ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
  if (ranks.size() > 4) ranks.pop_back();
  std::ranges::reverse(ranks);
  const auto category = static_cast<Category>(static_cast<int>(kOneCardBadugi) + ranks.size() - 1);
  return {category, turned(ranks, -1), low_merit(kHighCard, ranks)};
}

auto high(const HighRules& rules) {
  return [rules](const Ranks& ranks, bool suited) { return judge_high(ranks, suited, rules); };
}

}  // namespace

std::vector<Statement> statements() {
  return {
      {"High", high({})},
      {"HighWheelSecond", high({.wheel_second = true})},
      {"ShortDeck", high({.wheel_from = kSix, .flush_beats_full_house = true}), kSix},
      {"AceToFive", judge_ace_to_five},
      {"EightOrBetter", judge_eight_or_better},
      {"DeuceToSeven", judge_deuce_to_seven},
      {"Badugi", judge_badugi, 0, 1},
  };
}

}  // namespace pokereval::tablegen
