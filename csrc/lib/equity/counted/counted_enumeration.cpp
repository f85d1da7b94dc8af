#include "equity/counted/counted_enumeration.hpp"

#include <algorithm>

namespace pokereval::equity {
namespace {

// How many hands of `size` there are, where copies of a card are alike.
double distinct_hands(const CardCounts& cards, int size) {
  std::array<double, kMaxCards + 1> hands{1};
  for (int copies : cards) {
    for (int total = size; total > 0; --total) {
      for (int taken = 1; taken <= std::min(copies, total); ++taken)
        hands[total] += hands[total - taken];
    }
  }
  return hands[size];
}

// The same, where they are told apart. This bound is the closer one when few cards are left.
double ways_to_choose(int cards, int size) {
  double ways = 1;
  for (int taken = 0; taken < size; ++taken) ways = ways * (cards - taken) / (taken + 1);
  return ways;
}

}  // namespace

// Goes through the deals of one task, depth first.
class CountedEnumeration::Walk {
 public:
  explicit Walk(const CountedEnumeration& plan)
      : spot_(plan.spot_),
        steps_(plan.steps_),
        left_(spot_.unseen),
        deal_(spot_.known_cards),
        tally_(spot_) {
    for (int seat : plan.finished_at_first_) spot_.rank(deal_, seat, strengths_);
  }

  // Adds the deals whose first `fixed` choices are the digits of `opening`.
  void add_deals(std::size_t opening, std::size_t fixed, std::size_t depth = 0, double weight = 1) {
    if (depth == steps_.size()) return tally_.add(deal_, strengths_, weight);
    const Step& step = steps_[depth];
    const CountedSpot::Holder& holder = spot_.holders[step.holder];
    auto& cards = deal_[step.holder];
    // A holder's new cards never descend, so that each hand comes once.
    std::size_t first = step.place > holder.known ? cards[step.place - 1] : 0, end = step.options;
    if (depth < fixed) {
      first = std::max(first, opening % step.options);
      end = opening % step.options + 1;
      opening /= step.options;
    }
    const auto go_on = [&](double new_weight) {
      for (int seat : step.finishes) spot_.rank(deal_, seat, strengths_);
      add_deals(opening, fixed, depth + 1, new_weight);
    };
    for (std::size_t option = first; option < end; ++option) {
      if (!holder.range.empty()) {
        const Combo& combo = holder.range[option];
        const int ways = ways_to_take(left_, combo.cards);
        if (ways == 0) continue;
        std::ranges::copy(combo.cards, cards.begin());
        for (Card card : combo.cards) --left_[card];
        go_on(weight * combo.weight * ways);
        for (Card card : combo.cards) ++left_[card];
      } else if (const int copies = left_[option]; copies > 0) {
        cards[step.place] = static_cast<Card>(option);
        // Taking k of n copies one by one, these factors come to n choose k.
        int taken = 1;
        while (step.place - taken >= holder.known && cards[step.place - taken] == option) ++taken;
        --left_[option];
        go_on(taken == 1 ? weight * copies : weight * copies / taken);
        ++left_[option];
      }
    }
  }

  Totals finish() { return tally_.finish(); }

 private:
  const CountedSpot& spot_;
  const std::vector<Step>& steps_;
  CardCounts left_;
  CountedDeal deal_;
  SeatStrengths strengths_;
  CountedTally tally_;
};

// The board comes first, so that each hand is ranked as soon as it is whole, and only then.
CountedEnumeration::CountedEnumeration(const CountedSpot& spot) : spot_(spot) {
  const int board = spot.seats();
  std::vector<int> order = {board};
  for (int seat = 0; seat < spot.seats(); ++seat) order.push_back(seat);
  std::ranges::stable_sort(order.begin() + 1, order.end(), {},
                           [&](int seat) { return spot.holders[seat].missing; });
  int left = spot.cards_unseen();
  for (int index : order) {
    const auto& [known, missing, range] = spot.holders[index];
    if (range.empty()) {
      for (int place = known; place < known + missing; ++place)
        steps_.push_back({index, place, spot.unseen.size(), {}});
      // Each card is sought among all that there could be.
      if (missing > 0) seconds_ += deals_ * 5e-8;
      deals_ *= std::min(distinct_hands(spot.unseen, missing), ways_to_choose(left, missing));
    } else {
      steps_.push_back({index, 0, range.size(), {}});
      deals_ *= static_cast<double>(range.size());
    }
    left -= missing;
    if (index == board) continue;
    (steps_.empty() ? finished_at_first_ : steps_.back().finishes).push_back(index);
    seconds_ += deals_ * spot.rank_seconds();
  }
  seconds_ += deals_ * 5e-9 * spot.seats();
}

Totals CountedEnumeration::run(const Job& job) const {
  constexpr double kTaskSeconds = 0.01;
  constexpr std::size_t kOpeningsInATask = 64;  // they differ much in size, so a task takes many
  const auto wanted = static_cast<std::size_t>(seconds_ / kTaskSeconds) + 1;
  std::size_t fixed = 0, openings = 1;
  while (wanted > 1 && fixed < steps_.size() && openings < wanted * kOpeningsInATask)
    openings *= steps_[fixed++].options;
  const std::size_t tasks = std::min(wanted, openings);
  Totals totals = CountedTally(spot_).finish();
  add_tasks(totals, job, 0, tasks, tasks, [&](std::size_t task) {
    Walk walk(*this);
    for (std::size_t opening = task; opening < openings; opening += tasks)
      walk.add_deals(opening, fixed);
    return walk.finish();
  });
  return totals;
}

}  // namespace pokereval::equity
