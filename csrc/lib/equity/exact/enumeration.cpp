#include <algorithm>

#include "equity/exact/methods.hpp"
#include "equity/exact/runouts.hpp"
#include "equity/range_deals.hpp"

namespace pokereval::equity {
namespace {

// One choice in a deal: a combo from a range, or else one card.
struct Step {
  int place;
  const std::vector<Combo>* range;
  bool ascending;  // it follows another random card of the same hand, whose order does not matter
};

struct PartDeal {
  Deal deal;
  CardSet unseen;
  double weight;
};

std::vector<Step> hole_steps(const Spot& spot) {
  std::vector<Step> steps;
  for (int seat : spot.narrowest_first())
    steps.push_back({seat * spot.game.hole_size(), &spot.players[seat].range, false});
  for (int seat = 0; seat < spot.seats(); ++seat) {
    const int missing = spot.missing(spot.players[seat]);
    for (int i = 0; i < missing; ++i) {
      steps.push_back({(seat + 1) * spot.game.hole_size() - missing + i, nullptr, i > 0});
    }
  }
  return steps;
}

// Calls `visit` with each way to take the steps. It leaves `part` as it was, but for dealt cards.
template <typename Visit>
void walk(std::span<const Step> steps, PartDeal& part, const Visit& visit) {
  if (steps.empty()) return visit(part);
  const Step& step = steps[0];
  const CardSet unseen = part.unseen;
  const double weight = part.weight;
  if (step.range != nullptr) {
    for (const Combo& combo : *step.range) {
      if ((combo.set & ~unseen) != 0) continue;
      std::ranges::copy(combo.cards, part.deal.begin() + step.place);
      part.unseen = unseen ^ combo.set;
      part.weight = weight * combo.weight;
      walk(steps.subspan(1), part, visit);
    }
  } else {
    const CardSet above = step.ascending ? 0 - bit(part.deal[step.place - 1]) : ~CardSet{0};
    for (CardSet cards = unseen & above; cards != 0; cards &= cards - 1) {
      part.deal[step.place] = static_cast<Card>(std::countr_zero(cards));
      part.unseen = unseen ^ bit(part.deal[step.place]);
      walk(steps.subspan(1), part, visit);
    }
  }
  part.unseen = unseen;
  part.weight = weight;
}

// The ways to deal the players' cards, and then the board's.
struct Ways {
  double holes, boards;
  double tries;  // of combos, whether or not they fit
};

Ways count_holes_and_boards(const Spot& spot) {
  int left = std::popcount(spot.unseen);
  for (const HoleCards& player : spot.players) left -= player.range.empty() ? 0 : 2;
  auto [holes, tries] = count_range_deals(spot);
  for (const HoleCards& player : spot.players) {
    holes *= static_cast<double>(detail::choose(left, spot.missing(player)));
    left -= spot.missing(player);
  }
  return {holes, spot.boards_for_each_deal(), tries};
}

class Enumerator {
 public:
  explicit Enumerator(const Spot& spot) : spot_(spot), showdowns_(spot), steps_(hole_steps(spot)) {
    hole_steps_ = steps_.size();
    for (int i = 0; i < spot.board_to_come() && !Runouts::apply_to(spot); ++i) {
      const int place = spot.board_start() + static_cast<int>(spot.board.size()) + i;
      steps_.push_back({place, nullptr, i > 0});
    }
  }

  Totals run(const Job& job) {
    constexpr double kTaskSeconds = 0.004;
    constexpr std::size_t kMostStarts = 20'000;
    const auto wanted =
        static_cast<std::size_t>(std::min(enumeration_seconds(spot_) / kTaskSeconds, 1e9)) + 1;

    // The first steps are taken here, until there are enough starts to share out evenly.
    std::vector<PartDeal> starts = {{spot_.known_cards, spot_.unseen, 1}};
    std::size_t taken = 0;
    for (; taken < steps_.size() && wanted > 1 && starts.size() < std::min(8 * wanted, kMostStarts);
         ++taken) {
      const std::size_t most =
          steps_[taken].range != nullptr ? steps_[taken].range->size() : kCardIds;
      if (starts.size() * most > 100 * kMostStarts) break;
      std::vector<PartDeal> longer;
      for (PartDeal& start : starts) {
        walk(std::span(steps_).subspan(taken, 1), start,
             [&](const PartDeal& part) { longer.push_back(part); });
      }
      starts = std::move(longer);
    }

    const std::size_t tasks = std::clamp<std::size_t>(starts.size(), 1, wanted);
    Totals totals = empty_totals(spot_);
    add_tasks(totals, job, 0, tasks, tasks,
              [&](std::size_t task) { return finish(starts, task, tasks, taken); });
    return totals;
  }

 private:
  Totals finish(const std::vector<PartDeal>& starts, std::size_t first, std::size_t stride,
                std::size_t taken) const {
    const std::size_t boards_from = std::max(taken, hole_steps_);
    const auto holes = std::span(steps_).subspan(taken, boards_from - taken);
    const auto boards = std::span(steps_).subspan(boards_from);
    Totals totals = empty_totals(spot_);
    Tally tally(spot_.seats());
    std::optional<Runouts> runouts;
    if (Runouts::apply_to(spot_)) runouts.emplace(spot_, showdowns_);

    for (std::size_t index = first; index < starts.size(); index += stride) {
      PartDeal start = starts[index];
      walk(holes, start, [&](PartDeal& dealt) {
        if (runouts) {
          runouts->add_all(dealt.deal, dealt.unseen, tally);
        } else {
          walk(boards, dealt,
               [&](const PartDeal& whole) { tally.add(showdowns_.winners(whole.deal), 1); });
        }
        // Where there are no results by combo, there are no weights either.
        if (!totals.by_combo.empty()) add_by_combo(dealt, tally.drain(), totals);
      });
    }
    totals.add(tally.drain());
    return totals;
  }

  void add_by_combo(const PartDeal& dealt, const Totals& boards, Totals& totals) const {
    totals.add(boards, dealt.weight);
    for (std::size_t seat = 0; seat < spot_.players.size(); ++seat) {
      auto& sums = totals.by_combo[seat * kCombosWithJokers +
                                   combo_index(dealt.deal[2 * seat], dealt.deal[2 * seat + 1])];
      sums.share += dealt.weight * boards.seats[seat].share;
      sums.weight += dealt.weight * boards.weight;
    }
  }

  const Spot& spot_;
  Showdowns showdowns_;
  std::vector<Step> steps_;
  std::size_t hole_steps_ = 0;
};

}  // namespace

double count_deals(const Spot& spot) {
  const auto [holes, boards, tries] = count_holes_and_boards(spot);
  return holes * boards;
}

double enumeration_seconds(const Spot& spot) {
  const auto [holes, boards, tries] = count_holes_and_boards(spot);
  const double each =
      Runouts::apply_to(spot) ? Runouts::seconds(spot) : boards * (showdown_seconds(spot) + 5e-9);
  const double draining = spot.game.hole_size() == 2 ? 1e-7 + 1e-9 * (1 << spot.seats()) : 0;
  return holes * (each + draining) + 1e-9 * tries;
}

Totals enumerate(const Spot& spot, const Job& job) { return Enumerator(spot).run(job); }

}  // namespace pokereval::equity
