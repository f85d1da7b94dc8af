// Chooses a way to work out each row of an array, and shares the rows among the threads.
#include <cmath>
#include <mutex>
#include <optional>
#include <string>

#include "equity/exact/runouts.hpp"
#include "equity/methods.hpp"
#include "equity/rows/shared_boards.hpp"
#include "runtime/rows.hpp"
#include "runtime/stages.hpp"

namespace pokereval::equity {
namespace {

enum class Way : std::uint8_t {
  kOneHand,      // against one hold'em opponent, from the flop on
  kKnownHands,   // against known hands, where the run-outs are quick
  kSharedBoard,  // with the other rows of the same board
  kOwnSpot,      // as a question of its own
  kLongSpot,     // the same, but long enough to share among the threads by itself
};

// Rows with as many board cards, and whose hands are all whole or not, take about as long.
struct Group {
  std::size_t rows = 0;
  std::size_t example = 0;  // the first of those with the most cards missing
  int missing = -1;
  Way way = Way::kOwnSpot;
  double seconds = 0;  // for each row

  void add(const Group& other) {
    rows += other.rows;
    if (other.missing > missing || (other.missing == missing && other.example < example))
      example = other.example, missing = other.missing;
  }
};
using Groups = std::array<Group, 12>;
std::size_t group_of(const Row& row) { return row.board.size() + (row.missing > 0 ? 6 : 0); }

class ManyEquities {
 public:
  ManyEquities(const Game& game, const Rows& rows, std::uint64_t samples, std::uint64_t seed,
               const RowShares& out)
      : game_(game),
        rows_(rows),
        reader_(game, rows),
        opponents_(reader_.opposing_combos()),
        samples_(samples),
        seed_(seed),
        out_(out) {}

  std::size_t run(const Job& job) {
    const std::size_t count = rows_.hands.rows;
    Stages stages(job, count);
    std::size_t bad = sort_into_groups(stages.next(0));
    if (bad < count) return bad;
    choose_ways();
    // Each row is read again, and another thread may have changed it.
    bad = std::min(bad, run_short_rows(stages));
    if (rows_taking(Way::kSharedBoard) + rows_taking(Way::kLongSpot) > 0)
      bad = std::min(bad, run_other_rows(stages));
    stages.finish();
    return bad;
  }

 private:
  std::size_t sort_into_groups(const Job& job) {
    std::mutex lock;
    return run_rows(job, rows_.hands.rows, RowReader::kMostRows,
                    [&](std::size_t first, std::size_t end) {
                      Groups found{};
                      const std::size_t bad = reader_.each(first, end, [&](const Row& row) {
                        found[group_of(row)].add({1, row.index, row.missing});
                      });
                      const std::scoped_lock held(lock);
                      for (std::size_t i = 0; i < found.size(); ++i) groups_[i].add(found[i]);
                      return bad;
                    });
  }

  void choose_ways() {
    double own_spots = 0;
    for (Group& group : groups_) {
      if (group.rows == 0) continue;
      reader_.each(group.example, group.example + 1,
                   [&](const Row& row) { choose_way(row, group); });
      if (group.way >= Way::kOwnSpot && group.seconds > 1e-4)
        own_spots += group.seconds * static_cast<double>(group.rows);
    }
    if (samples_ == 0 && own_spots > kLongestSeconds) {
      throw Refusal("exact answers for these rows need about " + roughly(own_spots / 3600) +
                    " hours: give samples=, such as samples=1000 for each row");
    }
  }

  void choose_way(const Row& row, Group& group) const {
    const int to_come = row.to_come(game_);
    const bool whole = samples_ == 0 && row.missing == 0, known = rows_.known.width > 0;
    if (whole && !known && rows_.opponents == 1 && OneHand::applies_to(game_, 0)) {
      group.way = to_come <= 2 && separable(game_.high()) ? Way::kOneHand : Way::kSharedBoard;
      group.seconds = 5e-6;
      return;
    }
    Question question = reader_.question(row);
    // The example may block the range where other rows do not.
    if (Spot(game_, question).blocked >= 0) {
      for (Player& player : question.players) player.weights = {};
    }
    const double each_sample = hand_seconds(game_) * (rows_.opponents + 1) + 1e-7;
    group.seconds = samples_ == 0 ? exact_seconds(Spot(game_, question, {.by_combo = false}))
                                  : static_cast<double>(samples_) * each_sample;
    const bool quick = to_come <= 2 || Runouts::apply_to(game_, to_come);
    group.way = whole && known && quick ? Way::kKnownHands
                : group.seconds < 0.05  ? Way::kOwnSpot
                                        : Way::kLongSpot;
  }

  std::size_t rows_taking(Way way) const {
    std::size_t count = 0;
    for (const Group& group : groups_) count += group.way == way ? group.rows : 0;
    return count;
  }

  std::size_t run_short_rows(Stages& stages) const {
    constexpr double kTaskSeconds = 0.01;
    double longest = kTaskSeconds / RowReader::kMostRows;
    std::size_t count = 0;
    for (const Group& group : groups_) {
      if (group.way == Way::kSharedBoard || group.way == Way::kLongSpot) continue;
      longest = std::max(longest, group.seconds);
      count += group.rows;
    }
    if (count == 0) return rows_.hands.rows;
    const auto task_rows = static_cast<std::size_t>(std::max(kTaskSeconds / longest, 1.0));
    return run_rows(stages.next(count), rows_.hands.rows, task_rows,
                    [&](std::size_t first, std::size_t end) {
                      Counters counters;
                      return reader_.each(first, end, [&](const Row& row) {
                        const Way way = groups_[group_of(row)].way;
                        if (way == Way::kOneHand) write(row.index, against_one_hand(row, counters));
                        if (way == Way::kKnownHands)
                          write(row.index, against_known_hands(row, counters));
                        if (way == Way::kOwnSpot) write(row.index, as_its_own_spot(row, {}));
                      });
                    });
  }

  std::size_t run_other_rows(Stages& stages) const {
    // So many rows wait for their boards at once, which keeps memory flat.
    constexpr std::size_t kMostWaiting = 1 << 20;
    std::optional<SharedBoards> shared;
    if (rows_taking(Way::kSharedBoard) > 0) shared.emplace(game_, rows_, opponents_);
    const std::size_t count = rows_.hands.rows;
    for (std::size_t first = 0; first < count; first += RowReader::kMostRows) {
      const std::size_t end = std::min(count, first + RowReader::kMostRows);
      const std::size_t bad = reader_.each(first, end, [&](const Row& row) {
        const Way way = groups_[group_of(row)].way;
        if (way == Way::kSharedBoard && shared) shared->add(row);
        if (way == Way::kLongSpot) write(row.index, as_its_own_spot(row, stages.next(1)));
      });
      if (bad < end) return bad;
      if (shared && (end == count || shared->size() >= kMostWaiting))
        shared->finish([this](std::size_t index, HeadsUp sums) { write(index, sums); },
                       stages.next(shared->size()));
    }
    return count;
  }

  // What a task makes once, when a row first needs it.
  struct Counters {
    std::optional<OneHand> one_hand;
    std::optional<Showdowns> showdowns;
    std::optional<Tally> tally;
    std::array<std::optional<Runouts>, 6> runouts;  // by the cards to come
  };

  HeadsUp against_one_hand(const Row& row, Counters& counters) const {
    OneHand& counter = counters.one_hand ? *counters.one_hand : counters.one_hand.emplace(game_);
    counter.count(row.hand, row.board, row.unseen);
    return rows_.weights.empty() ? counter.against_random() : counter.against(opponents_);
  }

  Totals against_known_hands(const Row& row, Counters& counters) const {
    const int seats = rows_.opponents + 1, to_come = row.to_come(game_);
    Tally& tally = counters.tally ? *counters.tally : counters.tally.emplace(seats);
    if (Runouts::apply_to(game_, to_come)) {
      std::optional<Runouts>& made = counters.runouts[to_come];
      (made ? *made : made.emplace(game_, seats, to_come)).add_all(row.deal, row.unseen, 1, tally);
      return tally.drain();
    }
    const Showdowns& showdowns =
        counters.showdowns ? *counters.showdowns : counters.showdowns.emplace(game_, seats);
    Deal deal = row.deal;
    const auto drawn =
        std::span(deal).subspan(seats * game_.hole_size() + row.board.size(), to_come);
    each_choice(cards_in(to_come > 0 ? row.unseen : 0), drawn,
                [&] { tally.add(showdowns.winners(deal), 1); });
    return tally.drain();
  }

  Totals as_its_own_spot(const Row& row, const Job& job) const {
    try {
      const Options options{.method = samples_ == 0 ? Method::kExact : Method::kSample,
                            .samples = samples_,
                            .seed = Random(seed_, row.index).next(),
                            .by_combo = false};
      return totals_or_nothing(Spot(game_, reader_.question(row), options), options, job);
    } catch (const Refusal& refusal) {
      throw Refusal("row " + std::to_string(row.index) + ": " + refusal.what());
    }
  }

  void write(std::size_t index, const Totals& totals) const {
    const Totals::Seat& sums = totals.seats[0];
    write(index, {sums.share, sums.wins, sums.ties, totals.standard_error(0)}, totals.weight);
  }
  void write(std::size_t index, HeadsUp sums) const {
    write(index, {sums.won + sums.tied / 2, sums.won, sums.tied, 0}, sums.all);
  }
  void write(std::size_t index, const Result::Share& sums, double weight) const {
    out_.equity[index] = part_of(sums.equity, weight);
    out_.win[index] = part_of(sums.win, weight);
    out_.tie[index] = part_of(sums.tie, weight);
    out_.standard_error[index] = weight > 0 ? sums.standard_error : NAN;
  }

  const Game& game_;
  const Rows& rows_;
  RowReader reader_;
  std::vector<Combo> opponents_;
  std::uint64_t samples_, seed_;
  RowShares out_;
  Groups groups_{};
};

}  // namespace

std::size_t equity_many(const Game& game, const Rows& rows, std::uint64_t samples,
                        std::uint64_t seed, const RowShares& out, const Job& job) {
  return ManyEquities(game, rows, samples, seed, out).run(job);
}

}  // namespace pokereval::equity
