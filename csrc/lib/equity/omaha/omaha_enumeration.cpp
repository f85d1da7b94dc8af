#include "equity/omaha/omaha_enumeration.hpp"

#include <atomic>
#include <stdexcept>

#include "equity/calculate.hpp"
#include "equity/exact/runouts.hpp"
#include "pokereval/batch.hpp"

namespace pokereval::equity {
namespace {

constexpr double kTrySeconds = 1e-9;

// All that one seat may hold.
struct Choices {
  int seat;
  std::span<const CardSet> hands;
  const LiveRange* range;           // null for known and random cards
  std::vector<Strength> high, low;  // of each hand, on the river
  std::size_t parts = 1;            // how many ways the tasks share the hands out

  double weight(std::size_t index) const { return range != nullptr ? range->weight(index) : 1; }
};

bool has_range(std::span<const LiveRange> ranges, int seat) {
  return std::ranges::find(ranges, seat, &LiveRange::seat) != ranges.end();
}

// Of one deal of the players' hands, over all of its boards.
double seconds_for_a_deal(const Spot& spot) {
  const int to_come = spot.board_to_come();
  if (to_come == 0) return spot.game.hi_lo() ? 1.5e-8 : 5e-9;
  return Runouts::apply_to(spot.game, to_come)
             ? Runouts::seconds(spot.game, spot.seats(), to_come)
             : spot.boards_for_each_deal() * (showdown_seconds(spot) + 5e-9);
}

// Counts the deals of listed ranges, until they or the tries pass a limit.
struct DealCount {
  double most_deals, most_tries;
  double deals = 0, tries = 0;

  bool gave_up() const { return deals > most_deals || tries > most_tries; }

  void add(std::span<const LiveRange> ranges, CardSet used) {
    tries += ranges[0].size();
    const auto fits = [used](CardSet hand) { return (hand & used) == 0; };
    if (ranges.size() == 1) {
      deals += static_cast<double>(std::ranges::count_if(ranges[0].hands(), fits));
      return;
    }
    for (CardSet hand : ranges[0].hands()) {
      if (fits(hand) && !gave_up()) add(ranges.subspan(1), used | hand);
    }
  }
};

// One task's share of the deals: one part of each seat's hands.
class Walk {
 public:
  Walk(const Spot& spot, std::span<const Choices> seats, std::size_t task)
      : spot_(spot),
        seats_(seats),
        showdowns_(spot.game, spot.seats()),
        tally_(spot.seats()),
        deal_(spot.known_cards) {
    for (std::size_t depth = 0; depth < seats.size(); task /= seats[depth++].parts)
      firsts_[depth] = task % seats[depth].parts;
    if (!Runouts::apply_to(spot.game, spot.board_to_come())) return;
    runouts_.emplace(spot.game, spot.seats(), spot.board_to_come());
    if (spot.watched >= 0) watched_runouts_.emplace(spot.game, 1, spot.board_to_come());
  }

  Totals run() {
    visit(0, {0, 1, spot_.symmetry, {}, {}, 0});
    Totals totals = tally_.drain();
    totals.by_category = by_category_;
    return totals;
  }

  bool found_a_deal() const { return found_a_deal_; }

 private:
  struct Part {
    CardSet used;
    double weight;
    SuitSymmetry symmetry;
    Best high, low;  // these and `watched` are for the river
    Strength watched;
  };

  void visit(std::size_t depth, const Part& part) {
    const Choices& choices = seats_[depth];
    const bool is_last = depth + 1 == seats_.size();
    if (is_last && spot_.board_to_come() == 0)
      return finish_on_the_river(choices, firsts_[depth], part);
    for (std::size_t i = firsts_[depth]; i < choices.hands.size(); i += choices.parts) {
      const CardSet hand = choices.hands[i];
      if ((hand & part.used) != 0) continue;
      // It stands for the hands that differ only by suits that nothing else tells apart.
      const int copies = part.symmetry.copies(hand);
      if (copies == 0) continue;
      Part longer = part;
      longer.used |= hand;
      longer.weight *= choices.weight(i) * copies;
      longer.symmetry.keep(hand);
      if (spot_.board_to_come() == 0) {
        show_down(choices, i, longer);
      } else {
        write_cards(hand, &deal_[static_cast<std::size_t>(choices.seat) * spot_.game.hole_size()]);
      }
      is_last ? add_boards(spot_.unseen & ~longer.used, longer.weight) : visit(depth + 1, longer);
    }
  }

  void show_down(const Choices& choices, std::size_t index, Part& part) const {
    part.high.offer(choices.seat, choices.high[index]);
    if (!choices.low.empty()) part.low.offer(choices.seat, choices.low[index]);
    if (choices.seat == spot_.watched) part.watched = choices.high[index];
  }

  void finish_on_the_river(const Choices& choices, std::size_t first, const Part& part) {
    for (std::size_t i = first; i < choices.hands.size(); i += choices.parts) {
      if ((choices.hands[i] & part.used) != 0) continue;
      Part whole = part;
      show_down(choices, i, whole);
      const double weight = part.weight * choices.weight(i);
      tally_.add({whole.high.seats, whole.low.qualifiers()}, weight);
      if (spot_.watched >= 0) by_category_[category_of(spot_.game.high(), whole.watched)] += weight;
      found_a_deal_ = true;
    }
  }

  void add_boards(CardSet unseen, double weight) {
    found_a_deal_ = true;
    if (watched_runouts_)
      watched_runouts_->add_categories(spot_.watched_alone(deal_), unseen, weight, by_category_);
    if (runouts_) return runouts_->add_all(deal_, unseen, weight, tally_);
    const auto to_come = std::span(deal_).first(spot_.deal_size()).last(spot_.board_to_come());
    each_choice(cards_in(unseen), to_come, [&] {
      tally_.add(showdowns_.winners(deal_), weight);
      if (spot_.watched < 0) return;
      const Strength strength = showdowns_.high.strength(deal_, spot_.watched);
      by_category_[category_of(spot_.game.high(), strength)] += weight;
    });
  }

  const Spot& spot_;
  std::span<const Choices> seats_;
  std::array<std::size_t, kMaxPlayers> firsts_{};  // [depth]
  Showdowns showdowns_;
  Tally tally_;
  Deal deal_;
  ByCategory by_category_{};
  std::optional<Runouts> runouts_, watched_runouts_;
  bool found_a_deal_ = false;
};

// The known cards with each choice of the random ones.
std::vector<CardSet> completions(const Spot& spot, const HoleCards& player) {
  std::vector<CardSet> hands;
  std::vector<Card> chosen(spot.missing(player));
  const CardSet known = set_of(player.known);
  each_choice(cards_in(spot.unseen), chosen, [&] { hands.push_back(known | set_of(chosen)); });
  return hands;
}

std::vector<Strength> strengths_on_the_river(const Spot& spot, const Ranking& ranking,
                                             std::span<const CardSet> hands) {
  const std::size_t hole = spot.game.hole_size();
  std::vector<Card> rows(hands.size() * hole);
  for (std::size_t i = 0; i < hands.size(); ++i) write_cards(hands[i], &rows[i * hole]);
  std::vector<Strength> strengths(hands.size());
  if (evaluate_many(ranking, {rows.data(), hands.size(), hole}, spot.board, spot.game.use(),
                    strengths.data()) != hands.size())
    throw std::logic_error("the kernel refused a hand from the deck");
  return strengths;
}

void drop_renamings_that_change(const LiveRange& range, SuitSymmetry& symmetry) {
  const std::span<const CardSet> hands = range.hands();
  symmetry.keep_if([&](const Renaming& renaming) {
    for (std::size_t i = 0; i < hands.size(); ++i) {
      const CardSet twin = renaming.cards(hands[i]);
      if (!range.is_weighted()) {
        if (!range.holds(twin)) return false;
        continue;
      }
      const std::size_t place = std::ranges::lower_bound(hands, twin) - hands.begin();
      if (place == hands.size() || hands[place] != twin || range.weight(place) != range.weight(i))
        return false;
    }
    return true;
  });
}

}  // namespace

double omaha_enumeration_seconds(const Spot& spot, std::span<const LiveRange> ranges,
                                 double limit) {
  // Seats without a list come last, and are taken to lose hands to the others as random cards do.
  const auto listed = ranges.first(std::ranges::count_if(ranges, &LiveRange::is_listed));
  const int hole = spot.game.hole_size(), unseen = std::popcount(spot.unseen);
  int left = unseen - hole * static_cast<int>(listed.size());
  double deals = 1, tries = 0, hands = 0;
  const auto add_seat = [&](double size, int cards) {
    hands += size;
    tries += deals * size;
    deals *= size * static_cast<double>(detail::choose(left, cards)) /
             static_cast<double>(detail::choose(unseen, cards));
    left -= cards;
  };
  for (const LiveRange& range : ranges.subspan(listed.size())) add_seat(range.size(), hole);
  for (int seat = 0; seat < spot.seats(); ++seat) {
    const int missing = spot.missing(spot.players[seat]);
    if (missing > 0 && !has_range(ranges, seat))
      add_seat(static_cast<double>(detail::choose(unseen, missing)), missing);
  }
  double product = 1;
  for (const LiveRange& range : listed) product *= range.size(), hands += range.size();
  const double preparing = hands * showdown_seconds(spot) / spot.seats();
  const double each = deals * seconds_for_a_deal(spot) + tries * kTrySeconds;
  if (listed.size() < 2 || preparing + product * each <= limit) return preparing + product * each;

  // Crowded ranges have far fewer deals than that, and only a count can tell how few.
  constexpr double kMostTries = 5e8, kPartOfTheTime = 0.05;
  DealCount count{limit / each, std::min(kPartOfTheTime * limit / kTrySeconds, kMostTries)};
  count.add(listed, 0);
  if (count.gave_up()) return preparing + product * each;
  if (count.deals == 0) throw Refusal(kNoDeal);
  return preparing + count.deals * each + count.tries * kTrySeconds;
}

Totals enumerate_omaha(Spot& spot, std::span<LiveRange> ranges, double seconds, const Job& job) {
  // On the river, looking for twins would cost more than it saves.
  const bool is_river = spot.board_to_come() == 0;
  if (!is_river) spot.find_symmetry();
  std::vector<Choices> seats;
  for (LiveRange& range : ranges) {
    range.list();
    drop_renamings_that_change(range, spot.symmetry);
    seats.push_back({range.seat(), range.hands(), &range, {}, {}});
  }
  std::vector<std::vector<CardSet>> others(spot.players.size());
  for (int seat = 0; seat < spot.seats(); ++seat) {
    if (has_range(ranges, seat)) continue;
    others[seat] = completions(spot, spot.players[seat]);
    // Known hands clash with nothing, so they go first, where they are dealt once.
    seats.insert(others[seat].size() == 1 ? seats.begin() : seats.end(),
                 {seat, others[seat], nullptr, {}, {}});
  }
  for (Choices& choices : seats) {
    if (!is_river) break;
    choices.high = strengths_on_the_river(spot, spot.game.high(), choices.hands);
    if (spot.game.hi_lo())
      choices.low = strengths_on_the_river(spot, spot.game.low(), choices.hands);
  }

  // The tasks share out the hands of one seat after another, until there are enough of them.
  constexpr double kTaskSeconds = 0.01;
  std::size_t tasks = 1;
  for (Choices& choices : seats) {
    const double wanted = std::ceil(seconds / kTaskSeconds / static_cast<double>(tasks));
    choices.parts =
        std::clamp<std::size_t>(static_cast<std::size_t>(wanted), 1, choices.hands.size());
    tasks *= choices.parts;
  }
  std::atomic<bool> has_a_deal = false;
  Totals totals;
  add_tasks(totals, job, 0, tasks, tasks, [&](std::size_t task) {
    Walk walk(spot, seats, task);
    Totals part = walk.run();
    if (walk.found_a_deal()) has_a_deal = true;
    return part;
  });
  if (!has_a_deal) throw Refusal(kNoDeal);
  return totals;
}

}  // namespace pokereval::equity
