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
  int completes = 0;  // how many random cards of a hand this is the last of
};

struct PartDeal {
  Deal deal;
  CardSet unseen;
  double weight;
  SuitSymmetry symmetry;  // of the spot and the hands dealt so far

  // Lets this deal stand for those where the cards just dealt are renamed, unless another does.
  bool stands_for_twins(CardSet cards) {
    const int copies = symmetry.copies(cards);
    weight *= copies;
    symmetry.keep(cards);
    return copies > 0;
  }
};

std::vector<Step> hole_steps(const Spot& spot) {
  std::vector<Step> steps;
  for (int seat : spot.narrowest_first())
    steps.push_back({seat * spot.game.hole_size(), &spot.players[seat].range, false});
  for (int seat = 0; seat < spot.seats(); ++seat) {
    const int missing = spot.missing(spot.players[seat]);
    for (int i = 0; i < missing; ++i) {
      steps.push_back({(seat + 1) * spot.game.hole_size() - missing + i, nullptr, i > 0,
                       i + 1 == missing ? missing : 0});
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
  const SuitSymmetry symmetry = part.symmetry;
  if (step.range != nullptr) {
    for (const Combo& combo : *step.range) {
      if ((combo.set & ~unseen) != 0) continue;
      std::ranges::copy(combo.cards, part.deal.begin() + step.place);
      part.unseen = unseen ^ combo.set;
      part.weight = weight * combo.weight;
      part.symmetry = symmetry;
      if (part.stands_for_twins(combo.set)) walk(steps.subspan(1), part, visit);
    }
  } else {
    const CardSet above = step.ascending ? 0 - bit(part.deal[step.place - 1]) : ~CardSet{0};
    for (CardSet cards = unseen & above; cards != 0; cards &= cards - 1) {
      part.deal[step.place] = static_cast<Card>(std::countr_zero(cards));
      part.unseen = unseen ^ bit(part.deal[step.place]);
      part.weight = weight, part.symmetry = symmetry;
      const auto hand = std::span(part.deal).first(step.place + 1).last(step.completes);
      if (hand.empty() || part.stands_for_twins(set_of(hand))) walk(steps.subspan(1), part, visit);
    }
  }
  part.symmetry = symmetry;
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
  explicit Enumerator(const Spot& spot)
      : spot_(spot), showdowns_(spot.game, spot.seats()), steps_(hole_steps(spot)) {
    hole_steps_ = steps_.size();
    for (int i = 0; i < spot.board_to_come() && !Runouts::apply_to(spot.game, spot.board_to_come());
         ++i) {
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
    std::vector<PartDeal> starts = {{spot_.known_cards, spot_.unseen, 1, spot_.symmetry}};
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
    totals.spread_over_twins(spot_.symmetry);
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
    std::optional<Runouts> runouts, watched_runouts;
    if (Runouts::apply_to(spot_.game, spot_.board_to_come())) {
      runouts.emplace(spot_.game, spot_.seats(), spot_.board_to_come());
      if (spot_.watched >= 0) watched_runouts.emplace(spot_.game, 1, spot_.board_to_come());
    }

    for (std::size_t index = first; index < starts.size(); index += stride) {
      PartDeal start = starts[index];
      walk(holes, start, [&](PartDeal& dealt) {
        if (watched_runouts)
          watched_runouts->add_categories(spot_.watched_alone(dealt.deal), dealt.unseen,
                                          dealt.weight, totals.by_category);
        if (runouts) {
          runouts->add_all(dealt.deal, dealt.unseen, dealt.weight, tally);
        } else {
          walk(boards, dealt, [&](const PartDeal& whole) {
            tally.add(showdowns_.winners(whole.deal), whole.weight);
            if (spot_.watched < 0) return;
            const Strength strength = showdowns_.high.strength(whole.deal, spot_.watched);
            totals.by_category[category_of(spot_.game.high(), strength)] += whole.weight;
          });
        }
        if (spot_.by_combo) add_by_combo(dealt.deal, tally.drain(), totals);
      });
    }
    totals.add(tally.drain());
    return totals;
  }

  void add_by_combo(const Deal& deal, const Totals& boards, Totals& totals) const {
    totals.add(boards);
    for (int seat = 0; seat < spot_.seats(); ++seat) {
      totals.add_combo(seat, {deal[2 * seat], deal[2 * seat + 1]},
                       {boards.seats[seat].share, boards.seats[seat].wins, boards.weight});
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
  const double each = Runouts::apply_to(spot.game, spot.board_to_come())
                          ? Runouts::seconds(spot.game, spot.seats(), spot.board_to_come())
                          : boards * (showdown_seconds(spot) + 5e-9);
  const double draining = spot.by_combo ? 1e-7 + 1e-9 * (1 << spot.seats()) : 0;
  // Deals with few twins make up for some of those that are skipped.
  const double twins = std::max(spot.symmetry.size() * 0.75, 1.0);
  return std::max(holes / twins, 1.0) * (each + draining) + 1e-9 * tries;
}

Totals enumerate(const Spot& spot, const Job& job) { return Enumerator(spot).run(job); }

}  // namespace pokereval::equity
