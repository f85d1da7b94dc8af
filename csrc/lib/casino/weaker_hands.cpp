// Sweeps all five-card hands from the weakest, counting them under every subset of their cards.
// The hands that avoid five given cards then follow by inclusion and exclusion.
#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>

#include "cards/card_set.hpp"
#include "casino/counting.hpp"

namespace pokereval::casino {
namespace {

using Five = std::array<Card, 5>;
constexpr unsigned kWholeHand = 31;

constexpr auto kChoose = [] {
  std::array<std::array<std::uint32_t, 6>, kNaturalCards + 1> table{};
  for (int n = 0; n <= kNaturalCards; ++n) {
    for (int k = 0; k < 6; ++k) table[n][k] = static_cast<std::uint32_t>(detail::choose(n, k));
  }
  return table;
}();

class SubsetCounts {
 public:
  SubsetCounts() : holding_four_(kChoose[kNaturalCards][4]) {
    for (int size = 0; size < 4; ++size) holding_[size].resize(kChoose[kNaturalCards][size]);
  }

  void add(const Five& hand) {
    const auto index = subset_indices(hand);
    for (unsigned subset = 0; subset < kWholeHand; ++subset) {
      const int size = kSizes[subset];
      for (unsigned others = kWholeHand ^ subset; others != 0; others &= others - 1) {
        const Card card = hand[std::countr_zero(others)];
        if (size == 4) {
          holding_four_[index[subset]] |= std::uint64_t{1} << card;
        } else {
          ++holding_[size][index[subset]][card];
        }
      }
    }
  }

  void count_avoiding(const Five& hand, std::span<std::int32_t> out) const {
    const auto index = subset_indices(hand);
    Row sums{};
    for (unsigned subset = 0; subset < kWholeHand; ++subset) {
      const int size = kSizes[subset];
      if (size == 4) {
        for (auto cards = holding_four_[index[subset]]; cards != 0; cards &= cards - 1) {
          ++sums[std::countr_zero(cards)];
        }
      } else if (size % 2 == 0) {
        std::ranges::transform(sums, holding_[size][index[subset]], sums.begin(), std::plus{});
      } else {
        std::ranges::transform(sums, holding_[size][index[subset]], sums.begin(), std::minus{});
      }
    }
    for (Card card : hand) sums[card] = 0;
    std::ranges::copy(sums, out.begin());
  }

 private:
  using Row = std::array<std::int32_t, kNaturalCards>;

  static constexpr auto kSizes = [] {
    std::array<int, kWholeHand> sizes{};
    for (unsigned subset = 0; subset < kWholeHand; ++subset) sizes[subset] = std::popcount(subset);
    return sizes;
  }();

  // Each subset's position among all sets of its size. The hand is in ascending order.
  static std::array<std::uint32_t, kWholeHand> subset_indices(const Five& hand) {
    std::array<std::uint32_t, kWholeHand> index{};
    for (unsigned subset = 1; subset < kWholeHand; ++subset) {
      const unsigned top = std::bit_width(subset) - 1;
      index[subset] = index[subset ^ 1U << top] + kChoose[hand[top]][kSizes[subset]];
    }
    return index;
  }

  // [size][subset][card]: the hands so far that hold both the subset and the card.
  std::array<std::vector<Row>, 4> holding_;
  std::vector<std::uint64_t> holding_four_;  // there is at most one, so a bit a card will do
};

}  // namespace

void count_weaker_hands(std::span<const Card> hands, std::span<const Strength> limits,
                        std::span<std::int32_t> out, const Job& job) {
  const Ranking ranking;
  const std::size_t strengths = ranking.shapes().size();
  if (hands.size() != 5 * limits.size() || out.size() != kNaturalCards * limits.size()) {
    throw std::invalid_argument("the hands, limits and counts differ in length");
  }
  std::vector<std::vector<std::size_t>> questions_at(strengths + 1);
  for (std::size_t row = 0; row < limits.size(); ++row) {
    if (!ranking.holds(hands.subspan(5 * row, 5))) throw std::invalid_argument("a hand is bad");
    questions_at[std::min<std::size_t>(limits[row], strengths)].push_back(row);
  }
  std::vector<std::vector<Five>> hands_at(strengths + 1);
  Five five{};
  each_choice(ranking.deck(), five, [&] { hands_at[ranking.evaluate(five)].push_back(five); });

  SubsetCounts counts;
  run_tasks({1, job.report}, strengths + 1, [&](std::size_t strength, int) {
    for (std::size_t row : questions_at[strength]) {
      std::partial_sort_copy(&hands[5 * row], &hands[5 * row] + 5, five.begin(), five.end());
      counts.count_avoiding(five, out.subspan(kNaturalCards * row, kNaturalCards));
    }
    for (const Five& hand : hands_at[strength]) counts.add(hand);
  });
}

}  // namespace pokereval::casino
