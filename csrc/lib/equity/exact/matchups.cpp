// Two ranges, match-up by match-up. The boards that one combo wins and loses against another are
// the sum of a few entries in the tables of counts, which are much smaller than the match-ups.
#include <numeric>

#include "equity/exact/exact.hpp"
#include "equity/exact/matchup_counter.hpp"
#include "equity/scorer.hpp"
#include "kernels/widest.hpp"

namespace pokereval::equity {
namespace {

// The longer range gives the columns, along which the work is vectorised.
struct Sides {
  std::vector<Combo> rows, columns;
  int row_seat;

  explicit Sides(const Spot& spot)
      : rows(spot.combos(0)),
        columns(spot.combos(1)),
        row_seat(rows.size() > columns.size() ? 1 : 0) {
    if (row_seat == 1) std::swap(rows, columns);
  }
};

// One suit's table, with an entry for each column's combo rather than for each holding.
class SuitView {
 public:
  SuitView(const MatchupTable& table, int suit, std::span<const Combo> columns)
      : table_(table), suit_(suit) {
    for (const Combo& combo : columns) places_.push_back(table.columns.place(combo, suit));
  }

  // This is quickest if the combos of the same ranks come together.
  const WinLoss* row_of(const Combo& combo) {
    const WinLoss* source = &table_.counts[table_.rows.place(combo, suit_) * table_.columns.size()];
    Row& row = recent_[(suit_of(combo.cards[0]) == suit_ ? 1 : 0) +
                       (suit_of(combo.cards[1]) == suit_ ? 2 : 0)];
    if (std::exchange(row.source, source) != source) {
      row.counts.resize(places_.size());
      std::ranges::transform(places_, row.counts.begin(),
                             [source](std::uint16_t place) { return source[place]; });
    }
    return row.counts.data();
  }

 private:
  struct Row {
    const WinLoss* source = nullptr;
    std::vector<WinLoss> counts;
  };

  const MatchupTable& table_;
  int suit_;
  std::vector<std::uint16_t> places_;
  std::array<Row, 4> recent_;  // by which of the two cards are of the suit
};

// Sums over the opponent's combos, by their weights.
template <typename T>
struct Results {
  T won{}, tied{}, met{};
};

// A row's sums are kept in so many lanes, so that vectors of any width round alike.
constexpr std::size_t kLanes = 32;
template <typename T>
using Lanes = std::array<T, kLanes>;

// A lane with no combo has no weight.
struct Opponents {
  Lanes<CardSet> sets{};
  Lanes<double> weights{};
  Results<Lanes<double>> results;
};

Results<double> play(Combo combo, const WinLoss* __restrict counts, double boards,
                     std::span<Opponents> all) {
  Results<Lanes<double>> own;
  for (Opponents& others : all) {
    for (std::size_t i = 0; i < kLanes; ++i) {
      const CardSet shared = others.sets[i] & combo.set;
      const std::int32_t apart = static_cast<std::uint32_t>(shared | shared >> 32) == 0 ? -1 : 0;
      const double won = apart & counts[i].won, lost = apart & counts[i].lost, meets = apart & 1;
      const double tied = meets * boards - won - lost;
      own.won[i] += others.weights[i] * won;
      own.tied[i] += others.weights[i] * tied;
      own.met[i] += others.weights[i] * meets;
      others.results.won[i] += combo.weight * lost;
      others.results.tied[i] += combo.weight * tied;
      others.results.met[i] += combo.weight * meets;
    }
    counts += kLanes;
  }
  const auto sum = [](const Lanes<double>& lanes) {
    return std::accumulate(lanes.begin(), lanes.end(), 0.0);
  };
  return {sum(own.won), sum(own.tied), sum(own.met)};
}

void add_results(int seat, const Combo& combo, Results<double> results, double boards,
                 Totals& totals) {
  const double share =
      totals.seats[seat].add_heads_up(combo.weight * results.won, combo.weight * results.tied);
  const double weight = combo.weight * results.met * boards;
  totals.add_combo(seat, combo.cards, {share, combo.weight * results.won, weight});
  totals.weight += seat == 0 ? weight : 0;
}

}  // namespace

double matchup_seconds(const Spot& spot) {
  const Sides sides(spot);
  return MatchupCounter(spot, sides.rows, sides.columns).seconds() +
         2e-9 * static_cast<double>((sides.rows.size() + 20) * sides.columns.size());
}

Totals matchups(const Spot& spot, double, const Job& job) {
  auto [rows, columns, row_seat] = Sides(spot);
  const std::vector<MatchupTable> tables = MatchupCounter(spot, rows, columns).count(job);
  std::vector<SuitView> views;
  for (const MatchupTable& table : tables) {
    for (int suit : table.suits) views.emplace_back(table, suit, columns);
  }
  const std::size_t width = columns.size();
  std::vector<Opponents> opponents((width + kLanes - 1) / kLanes);
  for (std::size_t i = 0; i < width; ++i) {
    opponents[i / kLanes].sets[i % kLanes] = columns[i].set;
    opponents[i / kLanes].weights[i % kLanes] = columns[i].weight;
  }

  std::ranges::stable_sort(rows, {}, [](const Combo& combo) {
    return rank_of(combo.cards[0]) * kRanks + rank_of(combo.cards[1]);
  });
  const double boards = spot.boards_for_each_deal();
  Totals totals = empty_totals(spot);
  std::vector<WinLoss> counts(opponents.size() * kLanes);
  for (const Combo& combo : rows) {
    std::copy_n(views[0].row_of(combo), width, counts.begin());
    for (SuitView& view : std::span(views).subspan(1)) {
      with_widest_vectors([width, sums = counts.data(), changes = view.row_of(combo)] {
        for (std::size_t i = 0; i < width; ++i) {
          sums[i].won += changes[i].won;
          sums[i].lost += changes[i].lost;
        }
      });
    }
    const Results<double> own =
        with_widest_vectors([&] { return play(combo, counts.data(), boards, opponents); });
    add_results(row_seat, combo, own, boards, totals);
  }
  for (std::size_t i = 0; i < width; ++i) {
    const auto& [won, tied, met] = opponents[i / kLanes].results;
    add_results(1 - row_seat, columns[i], {won[i % kLanes], tied[i % kLanes], met[i % kLanes]},
                boards, totals);
  }
  return totals;
}

}  // namespace pokereval::equity
