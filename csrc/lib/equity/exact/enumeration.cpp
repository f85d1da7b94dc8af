// Visits each way to deal any spot. Deals that differ only by suits, or by which copy of a card
// they take, are visited once and weigh as many as they stand for.
#include <numeric>
#include <stdexcept>

#include "equity/exact/exact.hpp"
#include "equity/exact/runouts.hpp"
#include "equity/ranges/deals.hpp"
#include "pokereval/batch.hpp"

namespace pokereval::equity {
namespace {

constexpr double kTrySeconds = 1e-9, kTallySeconds = 5e-9;

// All that one seat may hold, with the hands' strengths if the board is known.
struct HandList {
  const LiveRange* range = nullptr;
  std::optional<LiveRange> own;  // if the spot has no such list
  std::vector<Strength> high, low;
};

// One choice on the way to a deal: a whole hand from a seat's list, or else one card.
struct Step {
  int place;              // in the deal
  int listed_seat = -1;   // whose list it is
  int earlier = 0;        // how many random cards of the same hand or board come before this one
  bool completes = true;  // it is the last of them
  unsigned ranks = 0;     // a bit for each seat to rank once it is made
  std::size_t options = kCardIds;
  std::size_t parts = 1;                  // how many ways the options are shared out
  std::size_t first = 0, end = kCardIds;  // the options that a walk is to take
};

// The order of the choices, and what they will cost. A tuned game has quick ways to go through the
// boards for whole hands. Otherwise the board comes first, so that a hand is ranked only when
// dealt.
class Plan {
 public:
  explicit Plan(const Spot& spot);

  bool board_first, by_runouts;
  bool ranks_lists;  // each list is ranked once, before any deal
  unsigned known_seats = 0;
  std::vector<Step> steps;
  std::size_t steps_to_whole_hands;
  double deals = 1, seconds = 0;

 private:
  void add_cards(int end, int count, unsigned ranks);
  void add_ranges();
  void add_random_hand(int seat);

  const Spot& spot_;
  int left_;
  double rank_seconds_;
  double dealing_ = 0;  // the seconds that skipping twins can save
};

Plan::Plan(const Spot& spot)
    : board_first(spot.board_to_come() == 0 || !spot.game.is_tuned()),
      by_runouts(Runouts::apply_to(spot.game, spot.board_to_come())),
      ranks_lists(board_first && spot.game.is_tuned()),
      spot_(spot),
      left_(spot.cards_left),
      rank_seconds_(board_first ? hand_seconds(spot.game) : 0) {
  const int seats = spot.seats(), to_come = spot.board_to_come();
  for (int seat = 0; seat < seats; ++seat)
    known_seats |= std::ssize(spot.players[seat].known) == spot.game.hole_size() ? 1U << seat : 0;
  if (board_first) add_cards(spot.deal_size(), to_come, known_seats);
  if (!spot.range_seats.empty()) add_ranges();
  for (int seat = 0; seat < seats; ++seat) {
    if (spot.missing(seat) > 0) add_random_hand(seat);
  }
  steps_to_whole_hands = steps.size();

  const double whole_hands = deals;
  if (board_first) {
    dealing_ += deals * kTallySeconds * (spot.by_combo ? 1 + seats : spot.game.hi_lo() ? 3 : 1);
  } else if (by_runouts) {
    dealing_ += deals * Runouts::seconds(spot.game, seats, to_come);
    deals *= spot.count_hands(left_, to_come);
  } else {
    add_cards(spot.deal_size(), to_come, 0);
    dealing_ += deals * (hand_seconds(spot.game) * seats + kTallySeconds);
  }
  if (!board_first && spot.by_combo) dealing_ += whole_hands * (1e-7 + 1e-9 * (1 << seats));
  // Deals with few twins make up for some of those that are skipped.
  seconds += dealing_ / std::max(std::min(spot.symmetry.size() * 0.75, whole_hands), 1.0);
}

void Plan::add_cards(int end, int count, unsigned ranks) {
  for (int i = 0; i < count; ++i) {
    const bool is_last = i + 1 == count;
    steps.push_back({end - count + i, -1, i, is_last, is_last && board_first ? ranks : 0});
  }
  deals *= spot_.count_hands(left_, count);
  left_ -= count;
  if (ranks != 0) dealing_ += deals * rank_seconds_ * std::popcount(ranks);
}

void Plan::add_ranges() {
  const int hole = spot_.game.hole_size();
  const RangeDeals found = count_range_deals(spot_);
  seconds += deals * found.tries * kTrySeconds;
  deals *= found.deals;
  for (int seat : spot_.range_seats) {
    steps.push_back({seat * hole, seat, 0, true, board_first && !ranks_lists ? 1U << seat : 0});
    left_ -= hole;
  }
  for (const LiveRange* range : spot_.ranges()) seconds += range->size() * rank_seconds_;
  if (!ranks_lists) dealing_ += deals * rank_seconds_;
}

void Plan::add_random_hand(int seat) {
  const int hole = spot_.game.hole_size(), missing = spot_.missing(seat);
  // A list takes memory. Omaha's are at most 11 million hands, which are slow to rank one by one.
  constexpr double kMostListed = 1 << 21;
  const double size = spot_.count_hands(spot_.cards_left, missing);
  if (!ranks_lists || (size > kMostListed && spot_.game.use() == 0))
    return add_cards((seat + 1) * hole, missing, 1U << seat);
  steps.push_back({seat * hole, seat});
  seconds += size * rank_seconds_;
  dealing_ += deals * size * kTrySeconds;
  deals *= spot_.count_hands(left_, missing);
  left_ -= missing;
}

// The known cards with each choice of the random ones.
LiveRange random_hands(const Spot& spot, int seat) {
  std::vector<CardSet> hands;
  hands.reserve(static_cast<std::size_t>(spot.count_combos(seat)));
  std::vector<Card> chosen(spot.missing(seat));
  const CardSet known = set_of(spot.players[seat].known);
  each_choice(cards_in(spot.unseen), chosen, [&] { hands.push_back(known | set_of(chosen)); });
  return LiveRange(std::move(hands));
}

void make_list(const Spot& spot, int seat, bool ranks_it, int threads, HandList& list) {
  const std::optional<LiveRange>& range = spot.players[seat].range;
  if (range && range->is_listed()) {
    list.range = &*range;
  } else {
    LiveRange& own = list.own.emplace(range ? *range : random_hands(spot, seat));
    own.list();
    list.range = &own;
  }
  if (!ranks_it) return;
  const std::span<const CardSet> hands = list.range->hands();
  const std::size_t hole = spot.game.hole_size();
  std::vector<Card> rows(hands.size() * hole);
  for (std::size_t i = 0; i < hands.size(); ++i) write_cards(hands[i], &rows[i * hole]);
  const auto rank = [&](const Ranking& ranking, std::vector<Strength>& strengths) {
    strengths.resize(hands.size());
    if (evaluate_many(ranking, {rows.data(), hands.size(), hole}, spot.board, spot.game.use(),
                      strengths.data(), {threads, {}}) != hands.size())
      throw std::logic_error("the kernel refused a hand from the deck");
  };
  rank(spot.game.high(), list.high);
  if (spot.game.hi_lo()) rank(spot.game.low(), list.low);
}

// Goes through the deals of one task, depth first.
class Walk {
 public:
  Walk(const Spot& spot, const Plan& plan, std::span<const HandList> lists, SuitSymmetry symmetry)
      : spot_(spot),
        plan_(plan),
        lists_(lists),
        steps_(plan.steps),
        showdowns_(spot.game, spot.seats()),
        tally_(spot),
        deal_(spot.known_cards),
        copies_(spot.copies),
        credit_depth_(spot.by_combo && !plan.board_first ? plan.steps_to_whole_hands : SIZE_MAX),
        start_{spot.unseen, 1, symmetry, {}, {}, 0} {
    if (spot.board_to_come() == 0) rank(plan.known_seats, start_);
    if (!plan.by_runouts) return;
    runouts_.emplace(spot.game, spot.seats(), spot.board_to_come());
    if (spot.watched >= 0) watched_runouts_.emplace(spot.game, 1, spot.board_to_come());
  }

  // Adds the deals that take one part of each step's options, by the digits of `share`.
  void add_share(std::size_t share) {
    for (Step& step : steps_) {
      if (step.parts == 1) continue;
      step.first = share % step.parts * step.options / step.parts;
      step.end = (share % step.parts + 1) * step.options / step.parts;
      share /= step.parts;
    }
    go_on(0, start_);
  }

  Totals finish() { return tally_.drain(); }

 private:
  // A deal so far. Its cards are in `deal_`.
  struct Part {
    CardSet unseen;  // which is left alone if there are several decks
    double weight;
    SuitSymmetry symmetry;
    Best high, low;  // these and `watched` are of the seats that have been ranked
    Strength watched;

    // Lets it stand for the deals where the cards just dealt are renamed, unless another does.
    bool stands_for_twins(CardSet cards) {
      const int twins = symmetry.copies(cards);
      weight *= twins;
      symmetry.keep(cards);
      return twins > 0;
    }
  };

  void go_on(std::size_t depth, const Part& part) {
    if (depth < steps_.size()) {
      steps_[depth].listed_seat < 0 ? take_each_card(depth, part) : take_each_hand(depth, part);
    } else if (plan_.board_first) {
      tally_.add(deal_, {part.high.seats, part.low.qualifiers()}, part.weight);
      if (spot_.watched >= 0) add_category(part.watched, part.weight);
    } else {
      add_runouts(part);
    }
    if (depth == credit_depth_) tally_.credit_hands(deal_);
  }

  void take_each_card(std::size_t depth, const Part& part) {
    const Step& step = steps_[depth];
    const auto drawn = std::span(deal_).first(step.place + 1).last(step.earlier + 1);
    CardSet cards =
        part.unseen & (bit(static_cast<int>(step.end)) - bit(static_cast<int>(step.first)));
    // Cards never descend, so that each hand comes once.
    if (step.earlier > 0) cards &= 0 - bit(deal_[step.place - 1]);
    if (!plan_.board_first && !plan_.by_runouts && depth + 1 == steps_.size())
      return finish_with_each_river(cards, drawn.back(), part.weight);
    for (; cards != 0; cards &= cards - 1) {
      const Card card = drawn.back() = static_cast<Card>(std::countr_zero(cards));
      Part next = part;
      if (!copies_) {
        next.unseen ^= bit(card);
        if (step.completes && !next.symmetry.is_none() && !next.stands_for_twins(set_of(drawn)))
          continue;
        rank(step.ranks, next);
        go_on(depth + 1, next);
      } else if (int& left = (*copies_)[card]; left > 0) {
        // Taking k of n copies one by one, these factors come to n choose k.
        int taken = 1;
        while (taken <= step.earlier && deal_[step.place - taken] == card) ++taken;
        next.weight = part.weight * left-- / taken;
        rank(step.ranks, next);
        go_on(depth + 1, next);
        ++left;
      }
    }
  }

  void take_each_hand(std::size_t depth, const Part& part) {
    const Step& step = steps_[depth];
    const int seat = step.listed_seat;
    if (copies_) return take_each_combo(depth, part, *copies_);
    const HandList& list = lists_[seat];
    // A random hand has its known cards too, and they are in nobody's way.
    const CardSet gone = spot_.unseen & ~part.unseen;
    if (plan_.ranks_lists && depth + 1 == steps_.size() && !spot_.by_combo)
      return finish_with_each_hand(step, gone, part);
    const std::span<const CardSet> hands = list.range->hands();
    for (std::size_t i = step.first, end = step.end; i < end; ++i) {
      if ((hands[i] & gone) != 0) continue;
      Part next = part;
      next.weight *= list.range->weight(i);
      if (!next.symmetry.is_none() && !next.stands_for_twins(hands[i])) continue;
      next.unseen &= ~hands[i];
      write_cards(hands[i], &deal_[step.place]);
      plan_.ranks_lists ? show_listed(seat, list, i, next) : rank(step.ranks, next);
      go_on(depth + 1, next);
    }
  }

  // With several decks.
  void take_each_combo(std::size_t depth, const Part& part, Copies& left) {
    const Step& step = steps_[depth];
    const std::span<const Combo> combos = spot_.players[step.listed_seat].combos;
    for (const auto& [set, weight, cards] : combos.subspan(step.first, step.end - step.first)) {
      const int ways = ways_to_take(left, cards);
      if (ways == 0) continue;
      Part next = part;
      next.weight *= weight * ways;
      deal_[step.place] = cards[0], deal_[step.place + 1] = cards[1];
      rank(step.ranks, next);
      for (Card card : cards) --left[card];
      go_on(depth + 1, next);
      for (Card card : cards) ++left[card];
    }
  }

  // Nearly all of the work is in these two loops, where looking for twins would not pay.
  void finish_with_each_river(CardSet cards, Card& river, double weight) {
    for (; cards != 0; cards &= cards - 1) {
      river = static_cast<Card>(std::countr_zero(cards));
      tally_.add(showdowns_.winners(deal_), weight);
      if (spot_.watched >= 0) add_category(showdowns_.high.strength(deal_, spot_.watched), weight);
    }
  }

  void finish_with_each_hand(const Step& step, CardSet gone, const Part& part) {
    const int seat = step.listed_seat;
    const HandList& list = lists_[seat];
    const std::span<const CardSet> hands = list.range->hands();
    for (std::size_t i = step.first, end = step.end; i < end; ++i) {
      if ((hands[i] & gone) != 0) continue;
      Part whole = part;
      show_listed(seat, list, i, whole);
      const double weight = part.weight * list.range->weight(i);
      tally_.add({whole.high.seats, whole.low.qualifiers()}, weight);
      if (spot_.watched >= 0) add_category(whole.watched, weight);
    }
  }

  void show_listed(int seat, const HandList& list, std::size_t index, Part& part) const {
    part.high.offer(seat, list.high[index]);
    if (!list.low.empty()) part.low.offer(seat, list.low[index]);
    if (seat == spot_.watched) part.watched = list.high[index];
  }

  void rank(unsigned seats, Part& part) const {
    for (; seats != 0; seats &= seats - 1) {
      const int seat = std::countr_zero(seats);
      const Strength strength = showdowns_.high.strength(deal_, seat);
      part.high.offer(seat, strength);
      if (showdowns_.low) part.low.offer(seat, showdowns_.low->strength(deal_, seat));
      if (seat == spot_.watched) part.watched = strength;
    }
  }

  void add_runouts(const Part& part) {
    if (runouts_) runouts_->add_all(deal_, part.unseen, part.weight, tally_);
    if (!watched_runouts_) return;
    const int hole = spot_.game.hole_size();
    Deal alone{};
    std::ranges::copy(spot_.board, std::copy_n(&deal_[spot_.watched * hole], hole, alone.begin()));
    watched_runouts_->add_categories(alone, part.unseen, part.weight, tally_.by_category());
  }

  void add_category(Strength strength, double weight) {
    tally_.by_category()[category_of(spot_.game.high(), strength)] += weight;
  }

  const Spot& spot_;
  const Plan& plan_;
  std::span<const HandList> lists_;  // [seat]
  std::vector<Step> steps_;
  Showdowns showdowns_;
  Tally tally_;
  Deal deal_;
  std::optional<Copies> copies_;
  std::size_t credit_depth_;  // where all of the boards for some hands have been added up
  Part start_;
  std::optional<Runouts> runouts_, watched_runouts_;
};

// Cuts the first steps into parts, and returns how many ways there are to take a part of each.
std::size_t share_out(std::span<Step> steps, std::size_t wanted) {
  std::size_t shares = 1;
  for (Step& step : steps) {
    step.parts = std::min((wanted + shares - 1) / shares, step.options);
    shares *= step.parts;
  }
  return shares;
}

}  // namespace

double count_deals(const Spot& spot) { return Plan(spot).deals; }

double enumeration_seconds(const Spot& spot) { return Plan(spot).seconds; }

Totals enumerate(const Spot& spot, double seconds, const Job& job) {
  Plan plan(spot);
  std::vector<HandList> lists;
  for (Step& step : plan.steps) {
    if (step.listed_seat < 0) continue;
    lists.resize(spot.players.size());
    make_list(spot, step.listed_seat, plan.ranks_lists, job.threads, lists[step.listed_seat]);
    step.options = step.end = lists[step.listed_seat].range->hands().size();
  }
  // On the river, checking Omaha ranges for twins would cost more than it saves.
  const bool looks_further = spot.has_omaha_ranges() && !plan.board_first;
  const SuitSymmetry symmetry = looks_further ? spot.full_symmetry() : spot.symmetry;

  // Shares differ much in size, so a task takes many, at a stride that falls on every part in turn.
  constexpr double kTaskSeconds = 0.004;
  constexpr std::size_t kSharesInATask = 32;
  std::size_t tasks = static_cast<std::size_t>(std::min(seconds / kTaskSeconds, 1e6)) + 1;
  const std::size_t shares = tasks > 1 ? share_out(plan.steps, tasks * kSharesInATask) : 1;
  while (tasks < shares && std::gcd(tasks, shares) > 1) ++tasks;
  tasks = std::min(tasks, shares);

  Totals totals = empty_totals(spot);
  add_tasks(totals, job, 0, tasks, tasks, [&](std::size_t task) {
    Walk walk(spot, plan, lists, symmetry);
    for (std::size_t share = task; share < shares; share += tasks) walk.add_share(share);
    return walk.finish();
  });
  totals.spread_over_twins(symmetry);
  return totals;
}

}  // namespace pokereval::equity
