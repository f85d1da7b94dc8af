#include "equity/exact/matchup_counter.hpp"

#include "cards/suit_symmetry.hpp"
#include "kernels/kernel.hpp"
#include "kernels/widest.hpp"

namespace pokereval::equity {
namespace {

using namespace detail;

// Rows of strengths are padded to whole vectors.
constexpr std::size_t padded(std::size_t size) { return (size + 15) / 16 * 16; }

// Up to two ranks outside a suit, which with cards of the suit complete a board.
using Outside = std::array<int, 2>;
constexpr int kNoRank = kRanks;

struct FlushBoard {
  unsigned suited_ranks;
  std::uint32_t multiset;  // of all the drawn ranks
};

std::vector<FlushBoard> flush_boards(const Spot& spot, CardSet deck, int suit, Outside outside) {
  std::size_t suited = spot.board_to_come();
  std::uint64_t outside_key = 0;
  for (int rank : outside) {
    if (rank == kNoRank) continue;
    --suited;
    outside_key += symbol_key(rank);
  }
  const Hand board = spot.game.high().hand(spot.board);
  const std::uint32_t first = first_slot(spot.board_to_come());
  std::vector<FlushBoard> boards;
  std::array<Card, 5> cards{};
  each_choice(cards_in(deck & kClubs << suit), std::span(cards).first(suited), [&] {
    const Hand drawn = spot.game.high().hand(std::span(cards).first(suited));
    boards.push_back(
        {ranks_in_suit(board + drawn, suit), kRankHash.slot(drawn.key + outside_key) - first});
  });
  return boards;
}

struct Strengths {
  std::int16_t by_ranks, in_full;
};

// Stands for both strengths of a holding that the board blocks, so that they cancel.
constexpr std::int16_t kBlocked = -1;

// One holding, ready to be ranked on many boards.
struct Ranker {
  unsigned suited_ranks;
  const std::int16_t* by_multiset;
  const Strength* flushes;

  Strengths on(FlushBoard board) const {
    const std::int16_t blocked = (suited_ranks & board.suited_ranks) != 0 ? kBlocked : 0;
    const std::int16_t by_ranks = by_multiset[board.multiset];
    const auto flush = static_cast<std::int16_t>(flushes[suited_ranks | board.suited_ranks]);
    return {static_cast<std::int16_t>(by_ranks | blocked),
            static_cast<std::int16_t>(std::max(by_ranks, flush) | blocked)};
  }
};

// Adds how the flushes of one board change the results of `own` against each column.
void add_changes(Strengths own, const std::int16_t* __restrict by_ranks,
                 const std::int16_t* __restrict in_full, std::size_t columns,
                 std::int16_t* __restrict won, std::int16_t* __restrict lost) {
  for (std::size_t i = 0; i < padded(columns); ++i) {
    won[i] += (own.by_ranks > by_ranks[i] ? -1 : 0) - (own.in_full > in_full[i] ? -1 : 0);
    lost[i] += (own.by_ranks < by_ranks[i] ? -1 : 0) - (own.in_full < in_full[i] ? -1 : 0);
  }
}

}  // namespace

MatchupCounter::MatchupCounter(const Spot& spot, std::span<const Combo> rows,
                               std::span<const Combo> columns)
    : spot_(spot),
      deck_(spot.unseen | set_of(spot.players[0].known) | set_of(spot.players[1].known)) {
  const auto add_table = [&](const std::vector<int>& suits) {
    tables_.push_back({suits, Holdings(rows, suits), Holdings(columns, suits), {}});
  };
  add_table({kNoSuit});
  const SuitSymmetry symmetry = SuitSymmetry().keep(deck_).keep(set_of(spot.board));
  for (int suit = 0; suit < kSuits && !spot.game.high().ignores_suits(); ++suit) {
    std::vector<int> alike;
    for (int other = 0; other < kSuits; ++other) {
      if (symmetry.alike(suit, other)) alike.push_back(other);
    }
    if (alike[0] == suit && most_outside(suit) >= 0) add_table(alike);
  }
}

// How many drawn cards may be of other suits, on a board with three of this one.
int MatchupCounter::most_outside(int suit) const {
  const int on_board = std::popcount(set_of(spot_.board) >> suit & kClubs);
  return spot_.board_to_come() - std::max(3 - on_board, 0);
}

double MatchupCounter::seconds() const {
  const int to_come = spot_.board_to_come();
  const auto multisets = [](int size) { return static_cast<double>(count_multisets(size)); };
  const auto size = [](const Holdings& holdings) { return static_cast<double>(holdings.size()); };
  const double rank_rows = size(tables_[0].rows), rank_columns = size(tables_[0].columns);
  double nanoseconds = 1e4 + 2 * (rank_rows + rank_columns) * multisets(to_come) +
                       rank_rows * rank_columns * (50.0 * to_come + 0.6 * multisets(to_come));
  for (const MatchupTable& table : std::span(tables_).subspan(1)) {
    const int suited = std::popcount(deck_ >> table.suits[0] & kClubs);
    const double rows = size(table.rows), columns = size(table.columns);
    for (int outside = 0; outside <= most_outside(table.suits[0]); ++outside) {
      const auto boards = static_cast<double>(choose(suited, to_come - outside));
      nanoseconds += multisets(outside) * (boards * (5 + 6 * rows + 3 * columns) +
                                           rows * columns * (0.055 * boards + 0.7) + 1000);
    }
  }
  return 1e-9 * nanoseconds;
}

std::vector<MatchupTable> MatchupCounter::count(const Job& job) && {
  rank_the_holdings();
  std::vector<std::pair<MatchupTable*, Outside>> corrections;
  std::size_t most_rows = 0;
  for (MatchupTable& table : tables_) {
    table.counts.resize(table.rows.size() * table.columns.size());
    most_rows = std::max(most_rows, table.rows.size());
    if (table.suits[0] == kNoSuit) continue;
    const int most = most_outside(table.suits[0]);
    for (int high = kNoRank; high >= (most < 2 ? kNoRank : 0); --high) {
      for (int low = high; low >= (most < 1 ? kNoRank : 0); --low)
        corrections.push_back({&table, {low, high}});
    }
  }
  // The counts are whole numbers, so the order of the threads cannot show.
  std::vector<std::mutex> row_locks(most_rows);
  constexpr double kWorthAThread = 0.001;
  const double threads = std::min<double>(job.threads, seconds() / kWorthAThread + 1);
  run_tasks({static_cast<int>(threads), job.report}, corrections.size() + tables_[0].rows.size(),
            [&](std::size_t task, int) {
              if (task >= corrections.size()) return count_by_ranks(task - corrections.size());
              correct_for_flushes(*corrections[task].first, corrections[task].second, row_locks);
            });
  return std::move(tables_);
}

void MatchupCounter::rank_the_holdings() {
  const ByMultiset<std::uint64_t> all_keys = multiset_keys(spot_.board_to_come());
  const std::span<const std::uint64_t> keys = all_keys.of_size(spot_.board_to_come());
  const Strength* by_ranks = RankingAccess::tables(spot_.game.high()).by_ranks;
  for (const Holdings* holdings : {&tables_[0].rows, &tables_[0].columns}) {
    for (std::size_t place = 0; place < holdings->size(); ++place) {
      const auto [high, low] = (*holdings)[place].ranks;
      std::vector<std::int16_t>& found = strengths_[high][low];
      if (!found.empty()) continue;
      const std::uint64_t known =
          spot_.game.high().hand(spot_.board).key + symbol_key(high) + symbol_key(low);
      found.resize(keys.size());
      for (std::size_t i = 0; i < keys.size(); ++i)
        found[i] = static_cast<std::int16_t>(by_ranks[kRankHash.slot(known + keys[i])]);
    }
  }
}

const std::int16_t* MatchupCounter::strengths(const Holding& holding) const {
  const auto [low, high] = std::minmax(holding.ranks[0], holding.ranks[1]);
  return strengths_[high][low].data();
}

void MatchupCounter::count_by_ranks(std::size_t row) {
  MatchupTable& table = tables_[0];
  const int to_come = spot_.board_to_come();
  const RankCounts in_deck = count_ranks(deck_);
  ByMultiset<std::int16_t> all_ways(to_come);
  const std::span<const std::int16_t> ways = all_ways.of_size(to_come);
  const std::int16_t* own = strengths(table.rows[row]);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    RankCounts left = in_deck;
    for (int rank : table.rows[row].ranks) --left[rank];
    for (int rank : table.columns[column].ranks) --left[rank];
    if (std::ranges::min(left) < 0) continue;
    count_ways(left, to_come, 1, all_ways);
    const std::int16_t* other = strengths(table.columns[column]);
    table.counts[row * table.columns.size() + column] = with_widest_vectors([&] {
      std::int32_t won = 0, lost = 0;
      for (std::size_t i = 0; i < ways.size(); ++i) {
        won -= ways[i] * static_cast<std::int16_t>(own[i] > other[i] ? -1 : 0);
        lost -= ways[i] * static_cast<std::int16_t>(own[i] < other[i] ? -1 : 0);
      }
      return WinLoss{won, lost};
    });
  }
}

void MatchupCounter::correct_for_flushes(MatchupTable& table, Outside outside,
                                         std::span<std::mutex> row_locks) {
  const std::vector<FlushBoard> boards = flush_boards(spot_, deck_, table.suits[0], outside);
  if (boards.empty()) return;
  const auto ranker_of = [&](const Holding& holding) {
    return Ranker{holding.suited_ranks(), strengths(holding),
                  RankingAccess::tables(spot_.game.high()).flushes};
  };
  const std::size_t columns = table.columns.size(), stride = padded(columns);
  std::vector<std::int16_t> by_ranks(boards.size() * stride), in_full(by_ranks.size());
  std::array<std::vector<std::int16_t>, 2> taken;  // each column's cards of the outside ranks
  for (std::size_t column = 0; column < columns; ++column) {
    const Ranker ranker = ranker_of(table.columns[column]);
    for (std::size_t i = 0; i < boards.size(); ++i) {
      const Strengths found = ranker.on(boards[i]);
      by_ranks[i * stride + column] = found.by_ranks;
      in_full[i * stride + column] = found.in_full;
    }
    for (int i = 0; i < 2; ++i)
      taken[i].push_back(static_cast<std::int16_t>(table.columns[column].outside_suit(outside[i])));
  }

  const std::size_t flushing = table.columns.flushing_with(std::popcount(boards[0].suited_ranks));
  const RankCounts left_outside = count_ranks(deck_ & ~(kClubs << table.suits[0]));
  const int paired = outside[0] == outside[1] && outside[0] != kNoRank ? 1 : 0;
  std::vector<std::int16_t> won(stride), lost(stride);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const Ranker ranker = ranker_of(table.rows[row]);
    std::ranges::fill(won, 0);
    std::ranges::fill(lost, 0);
    with_widest_vectors([&] {
      for (std::size_t i = 0; i < boards.size(); ++i) {
        const Strengths own = ranker.on(boards[i]);
        if (own.by_ranks == kBlocked) continue;
        add_changes(own, &by_ranks[i * stride], &in_full[i * stride],
                    own.in_full > own.by_ranks ? columns : flushing, won.data(), lost.data());
      }
    });
    // Each board counts once for each way to draw its outside ranks from what both hands leave.
    const auto left = [&](int rank) {
      return rank == kNoRank ? 1 : left_outside[rank] - table.rows[row].outside_suit(rank);
    };
    const int first_left = left(outside[0]), second_left = left(outside[1]) - paired;
    WinLoss* counts = &table.counts[row * columns];
    const std::scoped_lock lock(row_locks[row]);
    with_widest_vectors([&] {
      for (std::size_t i = 0; i < columns; ++i) {
        const int ways = (first_left - taken[0][i]) * (second_left - taken[1][i]) >> paired;
        counts[i].won += ways * won[i];
        counts[i].lost += ways * lost[i];
      }
    });
  }
}

}  // namespace pokereval::equity
