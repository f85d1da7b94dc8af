#include "equity/exact/runouts.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "cards/suit_symmetry.hpp"
#include "kernels/widest.hpp"

namespace pokereval::equity {
namespace {

using namespace detail;

// Where a multiset of ranks lands among those of its new size, once one or two more join it.
struct Joins {
  ByMultiset<std::uint64_t> keys = multiset_keys(5);
  std::array<std::vector<std::uint16_t>, 3> places;  // [how many join][slot][those ranks]

  Joins() {
    for (int more = 0; more < 3; ++more) {
      const std::span<const std::uint64_t> joining = keys.of_size(more);
      places[more].resize(first_slot(6 - more) * joining.size());
      for (int size = 0; size + more <= 5; ++size) {
        for (std::uint64_t key : keys.of_size(size)) {
          std::uint16_t* row = &places[more][kRankHash.slot(key) * joining.size()];
          for (std::uint64_t other : joining)
            *row++ =
                static_cast<std::uint16_t>(kRankHash.slot(key + other) - first_slot(size + more));
        }
      }
    }
  }
};
constinit BuiltOnce<Joins> joins;

// Strengths fit in 15 bits, and x86 compares only signed words in one step.
void offer(int seat, const std::int16_t* __restrict offered, std::size_t count,
           std::int16_t* __restrict best, std::int16_t* __restrict winners) {
  const auto own_bit = static_cast<std::int16_t>(1 << seat);
  for (std::size_t i = 0; i < count; ++i) {
    const std::int16_t kept = offered[i] > best[i] ? std::int16_t{0} : winners[i];
    winners[i] = static_cast<std::int16_t>(kept | (offered[i] < best[i] ? 0 : own_bit));
    best[i] = std::max(best[i], offered[i]);
  }
}

}  // namespace

Runouts::Runouts(const Game& game, int seats, int to_come)
    : game_(game), seats_(seats), to_come_(to_come), showdowns_(game, seats), ways_(to_come) {
  for (Numbers* numbers : {&boards_, &strengths_, &high_, &low_, &own_})
    numbers->resize(count_multisets(to_come));
}

double Runouts::seconds(const Game& game, int seats, int to_come) {
  const double each = (4 + seats * (game.use() == 0 ? 1 : 4)) * (game.hi_lo() ? 3 : 1);
  return 3e-7 + 1e-9 * each * static_cast<double>(count_multisets(to_come));
}

void Runouts::add_all(const Deal& deal, CardSet unseen, double weight, Tally& tally) {
  count(deal, unseen, [&](Best flush, unsigned low, int boards) {
    tally.add({flush.seats, low}, weight * boards);
  });
  const std::size_t size = boards_.size();
  if (seats_ <= 3 && !game_.hi_lo()) {
    for (unsigned seats = 1; seats < 1U << seats_; ++seats) {
      const auto winners = static_cast<std::int16_t>(seats);
      const std::int32_t won =
          with_widest_vectors([=, boards = boards_.data(), high = high_.data()] {
            std::int32_t sum = 0;
            for (std::size_t i = 0; i < size; ++i)
              sum += boards[i] * static_cast<std::int16_t>(high[i] == winners ? 1 : 0);
            return sum;
          });
      tally.add({seats, 0}, weight * won);
    }
    return;
  }
  // Neighbours mostly have the same winners.
  std::int32_t run = 0;
  for (std::size_t i = 0; i < size; ++i) {
    run += boards_[i];
    if (i + 1 < size && high_[i] == high_[i + 1] && low_[i] == low_[i + 1]) continue;
    tally.add({static_cast<unsigned>(high_[i]), static_cast<unsigned>(low_[i])},
              weight * std::exchange(run, 0));
  }
}

void Runouts::add_categories(const Deal& deal, CardSet unseen, double weight, ByCategory& sums) {
  count(deal, unseen, [&](Best flush, unsigned, int boards) {
    sums[category_of(game_.high(), flush.strength)] += weight * boards;
  });
  for (std::size_t i = 0; i < boards_.size(); ++i)
    sums[category_of(game_.high(), strengths_[i])] += weight * boards_[i];
}

template <typename Take>
void Runouts::count(const Deal& deal, CardSet unseen, const Take& take) {
  const std::size_t hole = game_.hole_size();
  const auto board = std::span(deal).subspan(seats_ * hole, 5 - to_come_);
  board_ = game_.high().hand(board);
  SuitSymmetry symmetry;
  symmetry.keep(unseen).keep(set_of(board));
  for (int seat = 0; seat < seats_; ++seat) {
    const auto cards = std::span(deal).subspan(seat * hole, hole);
    holes_[seat] = game_.high().hand(cards);
    symmetry.keep(set_of(cards));
  }

  const RankCounts left = count_ranks(unseen);
  count_ways(left, to_come_, 1, ways_);
  std::ranges::copy(ways_.of_size(to_come_), boards_.begin());
  if (showdowns_.low) compare_by_ranks(*showdowns_.low, deal, strengths_, low_);
  compare_by_ranks(showdowns_.high, deal, strengths_, high_);
  for (int suit = 0; suit < kSuits && !game_.high().ignores_suits(); ++suit) {
    if (const int twins = symmetry.copies_of_suit(suit))
      take_flushes(suit, twins, unseen, left, take);
  }
}

void Runouts::compare_by_ranks(const Scorer& scorer, const Deal& deal, Numbers& best,
                               Numbers& winners) {
  // To win the low half takes a low.
  with_widest_vectors(
      [&] { std::ranges::fill(best, static_cast<std::int16_t>(&winners == &low_ ? 1 : 0)); });
  std::memset(winners.data(), 0, winners.size() * sizeof winners[0]);
  const std::span<const std::uint64_t> keys = joins.get().keys.of_size(to_come_);
  const BoardTable& table = scorer.board_table();
  const std::size_t hole = game_.hole_size(), size = keys.size();
  std::int16_t* const own = own_.data();
  for (int seat = 0; seat < seats_; ++seat) {
    const RankPairs pairs({&deal[seat * hole], hole});
    if (to_come_ < 5 && hole == 2) {
      for (std::size_t i = 0; i < size; ++i)
        own[i] = static_cast<std::int16_t>(table.row(board_.key + keys[i])[pairs.all()[0]]);
    } else if (to_come_ < 5) {
      for (std::size_t i = 0; i < size; ++i)
        own[i] = static_cast<std::int16_t>(pairs.best_in(table.row(board_.key + keys[i])));
    } else {
      std::memset(own, 0, size * sizeof *own);
      for (std::size_t pair : pairs.all()) {
        with_widest_vectors([own, column = table.column(pair).data()] {
          for (std::size_t i = 0; i < kBoardRanks; ++i)
            own[i] = std::max(own[i], static_cast<std::int16_t>(column[i]));
        });
      }
    }
    with_widest_vectors([&] { offer(seat, own, size, best.data(), winners.data()); });
  }
}

// A flush needs three of its suit on the board, so no board is counted under two suits.
template <typename Take>
void Runouts::take_flushes(int suit, int twins, CardSet unseen, RankCounts left, const Take& take) {
  int most_held = 0;
  for (const Hand& hole : std::span(holes_).first(seats_))
    most_held = std::max(most_held, std::min(cards_in_suit(hole, suit), 2));
  if (game_.use() != 0 && most_held < 2) return;
  const int needed = std::max(5 - most_held - cards_in_suit(board_, suit), 0);
  if (needed > to_come_) return;

  std::array<Card, kRanks> suited{};
  std::size_t available = 0;
  for (CardSet cards = unseen & kClubs << suit; cards != 0; cards &= cards - 1) {
    suited[available] = static_cast<Card>(std::countr_zero(cards));
    --left[rank_of(suited[available++])];
  }
  count_ways(left, to_come_ - needed, static_cast<std::int16_t>(twins), ways_);
  const Joins& all_joins = joins.get();
  std::array<std::uint64_t, kRanks> keys{};
  for (std::size_t i = 0; i < available; ++i) keys[i] = symbol_key(rank_of(suited[i]));
  const auto take_with = [&]<int kOthers>() {
    const int size = to_come_ - kOthers;
    if (size < needed) return;
    const auto ways = ways_.of_size(kOthers).first<count_multisets(kOthers)>();
    const std::uint16_t* places = all_joins.places[kOthers].data();
    const auto visit = [&](std::uint64_t key, unsigned ranks) {
      const Best flush = showdowns_.high.best_flush(holes_.data(), suit, ranks);
      take_for_flush(flush, ways, places + kRankHash.slot(key) * ways.size(), take);
    };
    // The last card has a loop of its own, since nearly all of the steps are there.
    const auto draw = [&](const auto& self, std::size_t first, int wanted, std::uint64_t key,
                          unsigned ranks) -> void {
      if (wanted == 0) return visit(key, ranks);
      for (std::size_t i = first; wanted == 1 && i < available; ++i)
        visit(key + keys[i], ranks | 1U << rank_of(suited[i]));
      for (std::size_t i = first; wanted > 1 && i + wanted <= available; ++i)
        self(self, i + 1, wanted - 1, key + keys[i], ranks | 1U << rank_of(suited[i]));
    };
    draw(draw, 0, size, 0, ranks_in_suit(board_, suit));
  };
  take_with.template operator()<0>();
  take_with.template operator()<1>();
  take_with.template operator()<2>();
}

// Takes the boards of some suited cards and any others, wherever the flush is best.
template <std::size_t kCount, typename Take>
inline void Runouts::take_for_flush(Best flush, std::span<const std::int16_t, kCount> ways,
                                    const std::uint16_t* places, const Take& take) {
  std::int16_t* const boards = boards_.data();
  const std::int16_t* const strengths = strengths_.data();
  const auto move = [=](std::size_t i) {
    const std::size_t whole = places[i];
    const int moved = ways[i] & (strengths[whole] - flush.strength) >> 31;
    boards[whole] = static_cast<std::int16_t>(boards[whole] - moved);
    return moved;
  };
  if (game_.hi_lo()) {
    for (std::size_t i = 0; i < kCount; ++i) take(flush, low_[places[i]], move(i));
    return;
  }
  int won = 0;
  POKEREVAL_UNROLL
  for (std::size_t i = 0; i < kCount; ++i) won += move(i);
  take(flush, 0, won);
}

}  // namespace pokereval::equity
