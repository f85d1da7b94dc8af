#include "equity/omaha/family_dealer.hpp"

#include <utility>

namespace pokereval::equity {
namespace {

// No card is shunned more than this, in case a rare kind of deal needs it.
constexpr double kLeastSpared = 0.1;

// These bound the time to prepare, and the time of a batch, which Ctrl-C must wait for.
constexpr double kLongestTurnSeconds = 0.03, kLongestBatchSeconds = 0.7, kMostWidening = 64;

constexpr double kMostShuffled = 300'000;
constexpr double kScanSeconds = 7e-10, kKeepSeconds = 4e-8;

double effective_families(std::span<const FamilyDealer::Part> deals) {
  double squares = 0;
  for (std::size_t first = 0, end = 0; first < deals.size(); first = end) {
    while (end < deals.size() && deals[end].family == deals[first].family) ++end;
    squares += static_cast<double>((end - first) * (end - first));
  }
  return deals.empty() ? 0 : static_cast<double>(deals.size() * deals.size()) / squares;
}

// Whether these deals leave far less of a range's weight than of its hands.
bool block_the_heavy_hands(std::span<const FamilyDealer::Part> deals, const LiveRange& range,
                           Random& random) {
  constexpr int kTrials = 50'000, kFarLess = 20;
  const auto any_of = [&](auto items) {
    return items[random.below(static_cast<std::uint32_t>(items.size()))];
  };
  int by_weight = 1, by_count = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const CardSet used = any_of(deals).used;
    by_weight += (range.draw(random) & used) == 0 ? 1 : 0;
    by_count += (any_of(range.hands()) & used) == 0 ? 1 : 0;
  }
  return by_count > kFarLess * by_weight;
}

// Keeps those of `count` hands in a row that fit, from a random start and round the end.
template <typename Keep>
void scan(Random& random, std::span<const CardSet> hands, std::size_t count, CardSet used,
          const Keep& keep) {
  if (count == 0) return;
  for (std::size_t first = random.below(static_cast<std::uint32_t>(hands.size())); count > 0;
       first = 0) {
    const std::span<const CardSet> run =
        hands.subspan(first, std::min(count, hands.size() - first));
    for (CardSet hand : run) {
      if ((hand & used) == 0) keep(hand);
    }
    count -= run.size();
  }
}

}  // namespace

FamilyDealer::FamilyDealer(std::span<const LiveRange> ranges, const Job& job)
    : ranges_(ranges), turns_(ranges.size()), shuffled_(ranges.size()) {
  constexpr int kRounds = 3;
  Random random(0, 0);
  // The first hands stay independent draws, since each starts a family.
  for (std::size_t turn = 1; turn < ranges.size(); ++turn) {
    if (ranges[turn].is_weighted() || ranges[turn].size() > kMostShuffled) continue;
    std::vector<CardSet>& hands = shuffled_[turn];
    for (CardSet hand : ranges[turn].hands()) {
      hands.push_back(hand);
      std::swap(hands.back(), hands[random.below(static_cast<std::uint32_t>(hands.size()))]);
    }
  }
  guess_what_is_spared();
  std::vector<Turn> best;
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<Part> deals = choose_tries(random, job);
    if (deals.empty()) break;
    if (const double families = effective_families(deals); families > families_)
      families_ = families, best = turns_;
    learn_what_is_spared(deals);
  }
  if (!found_a_deal()) return;
  turns_ = std::move(best);
  if (families_ < 3 * kLeastFamilies) widen();
  // The best of several trials flatters itself, so a fresh batch has the last word.
  if (job.report) job.report(0, 1);
  families_ = std::max(effective_families(deal(random).deals), 1.0);
}

double FamilyDealer::Turn::seconds() const {
  return try_seconds * static_cast<double>(tries) + kKeepSeconds * static_cast<double>(kept);
}

double FamilyDealer::seconds() const {
  double seconds = 0;
  for (const Turn& turn : turns_) seconds += turn.seconds();
  return seconds / static_cast<double>(batch_size_);
}

void FamilyDealer::guess_what_is_spared() {
  constexpr int kTrials = 2000;
  Random random(0, 1);
  turns_.back().spared.fill(1);
  for (std::size_t turn = turns_.size() - 1; turn > 0; --turn) {
    std::array<double, kNaturalCards> held{};
    for (int trial = 0; trial < kTrials; ++trial) {
      for (Card card : cards_in(ranges_[turn].draw(random))) ++held[card];
    }
    for (int card = 0; card < kNaturalCards; ++card) {
      turns_[turn - 1].spared[card] =
          std::max(turns_[turn].spared[card] * (1 - held[card] / kTrials), kLeastSpared);
    }
  }
}

void FamilyDealer::learn_what_is_spared(std::span<const Part> deals) {
  // [turn][card]: in how many deals it is still free after that turn.
  std::vector<std::array<double, kNaturalCards>> free(turns_.size());
  for (const Part& deal : deals) {
    CardSet left = kNaturals;
    for (std::size_t turn = 0; turn < turns_.size(); ++turn) {
      left &= ~deal.hands[turn];
      for (int card = 0; card < kNaturalCards; ++card)
        free[turn][card] += static_cast<double>(left >> card & 1);
    }
  }
  // The last guess counts as some deals, for the cards that these say little about.
  constexpr double kGuessed = 50;
  for (std::size_t turn = 0; turn + 1 < turns_.size(); ++turn) {
    for (int card = 0; card < kNaturalCards; ++card) {
      double& spared = turns_[turn].spared[card];
      spared = (free.back()[card] + kGuessed * spared) / (free[turn][card] + kGuessed);
      spared = std::max(spared, kLeastSpared);
    }
  }
}

void FamilyDealer::choose_how_to_try(Random& random, std::span<const Part> parents,
                                     std::size_t index) {
  constexpr double kTrialSeconds = 3e-4;
  Turn& turn = turns_[index];
  const LiveRange& range = ranges_[index];
  const auto choose = [&](bool from_list) {
    turn.from_list = from_list;
    turn.try_seconds = !from_list                 ? LiveRange::kTestSeconds
                       : shuffled_[index].empty() ? LiveRange::kDrawSeconds
                                                  : kScanSeconds;
  };
  const auto fits = [&](bool from_list) {
    choose(from_list);
    turn.tries =
        std::min(static_cast<std::size_t>(kTrialSeconds / turn.try_seconds), 8 * batch_size_);
    const auto found = static_cast<double>(grow(random, parents, index).deals.size());
    return (found + 1) / (static_cast<double>(turn.tries) * turn.try_seconds);
  };
  if (range.is_weighted() || !range.is_listed() || index == 0) return choose(range.is_listed());
  const double from_the_list = fits(true);
  choose(from_the_list >= fits(false));
}

// Finds how to keep a batch's size at each turn, and returns the deals of that trial.
std::vector<FamilyDealer::Part> FamilyDealer::choose_tries(Random& random, const Job& job) {
  std::vector<Part> deals(1);
  for (std::size_t index = 0; index < turns_.size() && !deals.empty(); ++index) {
    if (job.report) job.report(0, 1);
    const LiveRange& range = ranges_[index];
    if (range.is_weighted() && block_the_heavy_hands(deals, range, random)) is_lopsided_ = true;
    choose_how_to_try(random, deals, index);
    Turn& turn = turns_[index];
    const auto most = static_cast<std::size_t>(kLongestTurnSeconds / turn.try_seconds);
    turn.tries = turn.kept = batch_size_;
    for (;;) {
      std::vector<Part> longer = grow(random, deals, index).deals;
      const bool is_enough = 2 * longer.size() >= batch_size_ || turn.tries == most;
      turn.tries =
          std::min(turn.tries * batch_size_ / std::max(longer.size(), batch_size_ / 32), most);
      if (!is_enough) continue;
      deals = std::move(longer);
      break;
    }
  }
  return deals;
}

// Larger batches have more families. The quick turns grow most, so that the slow ones have many
// partial deals to try, and not a few again and again.
void FamilyDealer::widen() {
  double slowest = 0, balanced = 0;
  for (const Turn& turn : turns_) slowest = std::max(slowest, turn.seconds());
  for (const Turn& turn : turns_) balanced += std::sqrt(slowest * turn.seconds());
  const double overall = std::min(4 * kLeastFamilies / families_, kLongestBatchSeconds / balanced);
  for (Turn& turn : turns_) {
    const double times = overall * std::sqrt(slowest / turn.seconds());
    const auto whole = static_cast<std::size_t>(std::clamp(times, 1.0, kMostWidening));
    turn.tries *= whole;
    turn.kept *= whole;
  }
  batch_size_ = turns_.back().kept;
}

FamilyDealer::Batch FamilyDealer::grow(Random& random, std::span<const Part> parents,
                                       std::size_t index) const {
  const Turn& turn = turns_[index];
  const LiveRange& range = ranges_[index];
  std::vector<double> favours;
  favours.reserve(parents.size());
  double total = 0;
  for (const Part& parent : parents) {
    double favour = 1;
    for (CardSet rest = parent.used; rest != 0; rest &= rest - 1)
      favour *= turn.spared[std::countr_zero(rest)];
    favours.push_back(favour);
    total += favour / parent.favour;
  }
  // The tries are evenly spaced from a random start, so each parent expects just its share.
  Batch batch{{}, total / static_cast<double>(turn.tries)};
  batch.deals.reserve(turn.kept + turn.kept / 4);
  double owed = random.fraction();
  for (std::size_t i = 0; i < parents.size(); ++i) {
    const Part& parent = parents[i];
    owed += favours[i] / parent.favour / batch.weight;
    const auto tries = static_cast<std::size_t>(owed);
    owed -= static_cast<double>(tries);
    const CardSet free = range.live_cards() & ~parent.used;
    const auto keep = [&](CardSet hand) {
      Part& child = batch.deals.emplace_back(parent);
      child.used |= child.hands[index] = hand;
      child.favour = favours[i];
      if (index == 0) child.family = static_cast<std::uint32_t>(batch.deals.size());
    };
    if (turn.from_list && !shuffled_[index].empty()) {
      scan(random, shuffled_[index], tries, parent.used, keep);
      continue;
    }
    for (std::size_t done = 0; done < tries; ++done) {
      const CardSet hand =
          turn.from_list ? range.draw(random) : draw_cards(random, free, range.hole_size());
      if (turn.from_list ? (hand & ~free) == 0 : range.holds(hand)) keep(hand);
    }
  }
  return batch;
}

FamilyDealer::Batch FamilyDealer::deal(Random& random) const {
  Batch batch{std::vector<Part>(1), 1};
  for (std::size_t turn = 0; turn < turns_.size() && !batch.deals.empty(); ++turn) {
    Batch longer = grow(random, batch.deals, turn);
    batch = {std::move(longer.deals), batch.weight * longer.weight};
  }
  return batch;
}

}  // namespace pokereval::equity
