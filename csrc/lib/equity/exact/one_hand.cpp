#include "equity/exact/one_hand.hpp"

#include <cstring>

#include "equity/exact/exact.hpp"
#include "kernels/widest.hpp"
#include "ranking/rank_multisets.hpp"

namespace pokereval::equity {

using namespace detail;
using Lanes = OneHand::Lanes;

// [the board's ranks in a suit][suiting]: each opponent's flush, or 0.
struct OneHand::Flushes {
  std::array<std::uint16_t, kRankSets> places{};
  std::vector<std::array<Lanes, kSuitings>> rows;

  explicit Flushes(const Strength* flushes) {
    for (unsigned board = 0; board < kRankSets; ++board) {
      if (std::popcount(board) < 3 || std::popcount(board) > 5) continue;
      places[board] = static_cast<std::uint16_t>(rows.size());
      std::array<Lanes, kSuitings>& row = rows.emplace_back();
      for (unsigned suiting = 0; suiting < kSuitings; ++suiting) {
        for (int high = 0; high < kRanks; ++high) {
          for (int low = 0; low <= high; ++low) {
            const unsigned held = (suiting & 1) << high | (suiting >> 1) << low;
            row[suiting][kRankPair[high][low]] = static_cast<std::int16_t>(flushes[board | held]);
          }
        }
      }
    }
  }
};

namespace {

constinit std::array<BuiltOnce<OneHand::Flushes>, kOrders> flush_tables;

// Stands for a card that need not be drawn: there is one way to do that, and nobody blocks it.
constexpr int kNothing = kRanks;

// [0 for the higher card, 1 for the lower][rank]: 1 in the lanes where that card has this rank.
constexpr auto kHasRank = [] {
  std::array<std::array<Lanes, kRanks + 1>, 2> has{};
  for (int high = 0; high < kRanks; ++high) {
    for (int low = 0; low <= high; ++low)
      has[0][high][kRankPair[high][low]] = has[1][low][kRankPair[high][low]] = 1;
  }
  return has;
}();

// [suiting][rank]: how many of the cards that the suiting marks have this rank.
constexpr auto kHeld = [] {
  std::array<std::array<Lanes, kRanks + 1>, OneHand::kSuitings> held{};
  for (int suiting = 0; suiting < OneHand::kSuitings; ++suiting) {
    for (int rank = 0; rank < kRanks; ++rank) {
      for (std::size_t i = 0; i < kRankPairs; ++i) {
        held[suiting][rank][i] = static_cast<std::int16_t>((suiting & 1) * kHasRank[0][rank][i] +
                                                           (suiting >> 1) * kHasRank[1][rank][i]);
      }
    }
  }
  return held;
}();
constexpr int kBoth = 3;

// 1 in the lanes of pocket pairs, and in all that stand for a pair of ranks.
constexpr auto kLanesOf = [](bool pairs_only) {
  Lanes lanes{};
  for (int high = 0; high < kRanks; ++high) {
    for (int low = pairs_only ? high : 0; low <= high; ++low) lanes[kRankPair[high][low]] = 1;
  }
  return lanes;
};
constexpr Lanes kPaired = kLanesOf(true), kUsed = kLanesOf(false);

// One card of a run-out: any of `left` of its rank, either of the flush's suit or outside it.
struct Draw {
  int rank = kNothing;
  std::int16_t left = 1;
  bool suited = false;

  std::uint64_t key() const { return rank == kNothing ? 0 : symbol_key(rank); }
  unsigned suited_bit() const { return suited ? 1U << rank : 0; }
  const Lanes& blocked_by(int suiting) const {
    return kHeld[suited ? suiting : kBoth - suiting][rank];
  }
};

// Calls `visit` with each way to draw up to two of `draws`, in any order. The suited ones are
// listed first, and at least `needed` cards must be among those.
template <typename Visit>
void each_runout(std::span<const Draw> draws, int to_come, int needed, const Visit& visit) {
  if (to_come == 0) return visit(Draw{}, Draw{}, false);
  for (std::size_t first = 0; first < draws.size() && (needed < 1 || draws[first].suited);
       ++first) {
    if (to_come == 1) visit(draws[first], Draw{}, false);
    for (std::size_t second = first + (draws[first].left < 2 ? 1 : 0);
         to_come == 2 && second < draws.size() && (needed < 2 || draws[second].suited); ++second) {
      visit(draws[first], draws[second], first == second);
    }
  }
}

// How many such run-outs each opponent leaves.
Lanes ways_left(Draw one, Draw other, bool same, int suiting) {
  const Lanes &first = one.blocked_by(suiting), &second = other.blocked_by(suiting);
  const auto second_left = static_cast<std::int16_t>(other.left - (same ? 1 : 0));
  const std::int16_t twice_unless_same = same ? 1 : 2;
  Lanes ways;
  for (std::size_t i = 0; i < kRankPairs; ++i) {
    const auto ordered =
        static_cast<std::int16_t>((one.left - first[i]) * (second_left - second[i]));
    ways[i] =
        static_cast<std::int16_t>(static_cast<std::int16_t>(ordered * twice_unless_same) >> 1);
  }
  return ways;
}

// 1 or 0, in a form that compilers vectorise.
std::int16_t beats(std::int16_t one, std::int16_t other) {
  return static_cast<std::int16_t>(static_cast<std::uint16_t>(other - one) >> 15);
}

// In pieces, because a whole row would be cleared by a string instruction, which is slow to start.
void clear(Lanes& lanes) {
  for (std::size_t first = 0; first < kRankPairs; first += 16) std::memset(&lanes[first], 0, 32);
}

void add_results(std::int16_t own, const Strength* __restrict others, const Lanes& ways,
                 std::int16_t* __restrict won, std::int16_t* __restrict lost) {
  for (std::size_t i = 0; i < kRankPairs; ++i) {
    const auto other = static_cast<std::int16_t>(others[i]);
    won[i] = static_cast<std::int16_t>(won[i] + beats(own, other) * ways[i]);
    lost[i] = static_cast<std::int16_t>(lost[i] + beats(other, own) * ways[i]);
  }
}

// Adds how the results differ once flushes count: `before` becomes `own`, for the hand itself.
void add_changes(std::int16_t before, std::int16_t own, const Strength* __restrict others,
                 const std::int16_t* __restrict flushes, const Lanes& ways,
                 std::int16_t* __restrict won, std::int16_t* __restrict lost) {
  for (std::size_t i = 0; i < kRankPairs; ++i) {
    const auto by_ranks = static_cast<std::int16_t>(others[i]);
    const std::int16_t in_full = std::max(by_ranks, flushes[i]);
    const auto more_won = static_cast<std::int16_t>(beats(own, in_full) - beats(before, by_ranks));
    const auto more_lost = static_cast<std::int16_t>(beats(in_full, own) - beats(by_ranks, before));
    won[i] = static_cast<std::int16_t>(won[i] + more_won * ways[i]);
    lost[i] = static_cast<std::int16_t>(lost[i] + more_lost * ways[i]);
  }
}

// For the higher card and the lower: how many of each lane's rank are unseen among `suits`.
std::array<Lanes, 2> cards_left(CardSet unseen, CardSet suits, int copies) {
  std::array<Lanes, 2> left;
  for (int card = 0; card < 2; ++card) {
    for (std::size_t i = 0; i < kRankPairs; ++i)
      left[card][i] = static_cast<std::int16_t>(copies * kUsed[i]);
  }
  for (CardSet gone = suits & ~unseen; gone != 0; gone &= gone - 1) {
    const int rank = std::countr_zero(gone) / kSuits;
    for (int card = 0; card < 2; ++card) {
      for (std::size_t i = 0; i < kRankPairs; ++i) left[card][i] -= kHasRank[card][rank][i];
    }
  }
  return left;
}

// Twice the number of combos in each lane, where its two cards come from these pools.
Lanes twice_the_combos(const Lanes& higher, const Lanes& lower, bool same_pool) {
  const std::int16_t taken = same_pool ? 1 : 0;
  Lanes combos;
  for (std::size_t i = 0; i < kRankPairs; ++i) {
    const auto second =
        static_cast<std::int16_t>(kPaired[i] != 0 ? lower[i] - taken : 2 * lower[i]);
    combos[i] = static_cast<std::int16_t>(higher[i] * second);
  }
  return combos;
}

std::int32_t dot(const Lanes& one, const Lanes& other) {
  std::int32_t sum = 0;
  for (std::size_t i = 0; i < kRankPairs; ++i) sum += one[i] * other[i];
  return sum;
}

}  // namespace

OneHand::OneHand(const Game& game) : game_(game) {
  const Ranking& ranking = game.high();
  if (!separable(ranking)) return;
  table_ = &BoardTable::any_five(ranking);
  if (!ranking.ignores_suits())
    flushes_ = &flush_tables[order_of(ranking)].get(RankingAccess::tables(ranking).flushes);
}

void OneHand::count(std::span<const Card> hand, std::span<const Card> board, CardSet unseen) {
  const Ranking& ranking = game_.high();
  hand_ = ranking.hand(hand), board_ = ranking.hand(board), unseen_ = unseen;
  to_come_ = 5 - static_cast<int>(board.size());
  const int left = to_come_ == 0 ? 0 : std::popcount(unseen) - 2;
  runouts_ = to_come_ == 0 ? 1 : to_come_ == 1 ? left : left * (left - 1) / 2;

  if (table_ == nullptr) {
    listed_.clear();
    std::array<Card, 2> cards{};
    const std::span<Card> drawn = std::span(cards).first(to_come_);
    each_choice(cards_in(unseen), drawn, [&] {
      const Hand whole = board_ + ranking.hand(drawn);
      listed_.push_back({whole, set_of(drawn), ranking.strength_unchecked(whole + hand_)});
    });
    return;
  }
  own_pair_ = kRankPair[rank_of(hand[0])][rank_of(hand[1])];
  flush_suits_ = 0;
  with_widest_vectors([this] {
    count_by_ranks();
    for (int suit = 0; suit < kSuits && flushes_ != nullptr; ++suit) {
      const int needed = 3 - cards_in_suit(board_, suit);
      if (needed > to_come_) continue;
      suits_[flush_suits_].suit = suit;
      correct_for_flushes(suits_[flush_suits_++], needed);
    }
  });
}

void OneHand::count_by_ranks() {
  std::array<Draw, kRanks> draws;
  std::size_t size = 0;
  for (int rank = 0; rank < kRanks && to_come_ > 0; ++rank) {
    const auto left = static_cast<std::int16_t>(cards_of_rank(unseen_, rank));
    if (left > 0) draws[size++] = {rank, left};
  }
  Counts& counts = by_ranks_;
  clear(counts.won), clear(counts.lost);
  each_runout({draws.data(), size}, to_come_, 0, [&](Draw one, Draw other, bool same) {
    const RankPairRow& row = table_->row(board_.key + one.key() + other.key());
    const auto own = static_cast<std::int16_t>(row[own_pair_]);
    add_results(own, row.data(), ways_left(one, other, same, 0), counts.won.data(),
                counts.lost.data());
  });
}

void OneHand::correct_for_flushes(SuitChanges& changes, int needed) {
  const int suit = changes.suit;
  std::array<Draw, std::size_t{2} * kRanks> draws;
  std::size_t size = 0;
  for (const bool suited : {true, false}) {
    const CardSet cards = unseen_ & (suited ? kClubs << suit : ~(kClubs << suit));
    for (int rank = 0; rank < kRanks && to_come_ > 0; ++rank) {
      const auto left = static_cast<std::int16_t>(cards_of_rank(cards, rank));
      if (left > 0) draws[size++] = {rank, left, suited};
    }
  }
  const Strength* flushes = RankingAccess::tables(game_.high()).flushes;
  for (Counts& counts : changes.by_suiting) clear(counts.won), clear(counts.lost);
  each_runout({draws.data(), size}, to_come_, needed, [&](Draw one, Draw other, bool same) {
    const RankPairRow& row = table_->row(board_.key + one.key() + other.key());
    const unsigned suited = ranks_in_suit(board_, suit) | one.suited_bit() | other.suited_bit();
    const int on_board = 3 - needed + (one.suited ? 1 : 0) + (other.suited ? 1 : 0);
    const auto before = static_cast<std::int16_t>(row[own_pair_]);
    const auto own =
        std::max(before, static_cast<std::int16_t>(flushes[suited | ranks_in_suit(hand_, suit)]));
    // Unless the hand has a flush, nothing changes for the opponents who cannot make one.
    const int first = own > before || on_board == 5 ? 0 : on_board == 4 ? 1 : kBoth;
    for (int suiting = first; suiting < kSuitings; ++suiting) {
      Counts& sums = changes.by_suiting[suiting];
      add_changes(before, own, row.data(), flushes_->rows[flushes_->places[suited]][suiting].data(),
                  ways_left(one, other, same, suiting), sums.won.data(), sums.lost.data());
    }
  });
}

WinLoss OneHand::against(std::array<Card, 2> cards) const {
  WinLoss counts;
  if (table_ == nullptr) {
    const Hand theirs = game_.high().hand(cards);
    for (const Runout& runout : listed_) {
      if ((runout.drawn & set_of(cards)) != 0) continue;
      const Strength strength = game_.high().strength_unchecked(runout.board + theirs);
      counts.won += static_cast<int>(runout.own > strength);
      counts.lost += static_cast<int>(runout.own < strength);
    }
    return counts;
  }
  const auto [low, high] = std::minmax(cards[0], cards[1]);
  const std::size_t lane = kRankPair[rank_of(high)][rank_of(low)];
  counts = {by_ranks_.won[lane], by_ranks_.lost[lane]};
  for (const auto& [suit, by_suiting] : std::span(suits_).first(flush_suits_)) {
    const Counts& change =
        by_suiting[(suit_of(high) == suit ? 1 : 0) + (suit_of(low) == suit ? 2 : 0)];
    counts.won += change.won[lane];
    counts.lost += change.lost[lane];
  }
  return counts;
}

HeadsUp OneHand::against(std::span<const Combo> range) const {
  HeadsUp sums;
  for (const Combo& combo : range) {
    if ((combo.set & ~unseen_) != 0) continue;
    const auto [won, lost] = against(combo.cards);
    sums.won += combo.weight * won;
    sums.tied += combo.weight * (runouts_ - won - lost);
    sums.all += combo.weight * runouts_;
  }
  return sums;
}

HeadsUp OneHand::against_random() const {
  if (table_ != nullptr) return with_widest_vectors([this] { return add_up_lanes(); });
  HeadsUp sums;
  std::array<Card, 2> cards{};
  each_choice(cards_in(unseen_), cards, [&] {
    const auto [won, lost] = against(cards);
    sums = {sums.won + won, sums.tied + (runouts_ - won - lost), sums.all + runouts_};
  });
  return sums;
}

HeadsUp OneHand::add_up_lanes() const {
  std::int32_t won = 0, lost = 0;
  const auto add = [&](const Counts& counts, const Lanes& combos) {
    won += dot(counts.won, combos);
    lost += dot(counts.lost, combos);
  };
  const std::array<Lanes, 2> left = cards_left(unseen_, kNaturals, kSuits);
  add(by_ranks_, twice_the_combos(left[0], left[1], true));
  for (const auto& [suit, by_suiting] : std::span(suits_).first(flush_suits_)) {
    const std::array<Lanes, 2> inside = cards_left(unseen_, kClubs << suit, 1);
    std::array<Lanes, 2> outside;
    for (int card = 0; card < 2; ++card) {
      for (std::size_t i = 0; i < kRankPairs; ++i)
        outside[card][i] = static_cast<std::int16_t>(left[card][i] - inside[card][i]);
    }
    // A pocket pair with one card of the suit is counted half under each of the middle two.
    add(by_suiting[0], twice_the_combos(outside[0], outside[1], true));
    add(by_suiting[1], twice_the_combos(inside[0], outside[1], false));
    add(by_suiting[2], twice_the_combos(outside[0], inside[1], false));
    add(by_suiting[3], twice_the_combos(inside[0], inside[1], true));
  }
  const int cards = std::popcount(unseen_);
  const double all = cards * (cards - 1) / 2.0 * runouts_;
  return {won / 2.0, all - (won + lost) / 2.0, all};
}

double one_hand_seconds(const Spot& spot) {
  return 1e-7 + (separable(spot.game.high()) ? 5e-9 : 5e-6) * spot.boards_for_each_deal();
}

Totals one_hand(const Spot& spot, double, const Job& job) {
  const int seat = spot.players[0].known.empty() ? 1 : 0;
  const std::vector<Combo>& range = spot.players[1 - seat].combos;
  OneHand counter(spot.game);
  counter.count(spot.players[seat].known, spot.board, spot.unseen);
  const auto [won, tied, all] = range.empty() ? counter.against_random() : counter.against(range);
  Totals totals;
  totals.weight = all;
  totals.seats[seat].add_heads_up(won, tied);
  totals.seats[1 - seat].add_heads_up(all - won - tied, tied);
  if (job.report) job.report(1, 1);
  return totals;
}

}  // namespace pokereval::equity
