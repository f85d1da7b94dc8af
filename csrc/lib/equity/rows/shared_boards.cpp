#include "equity/rows/shared_boards.hpp"

#include <optional>

#include "equity/methods.hpp"
#include "runtime/stages.hpp"

namespace pokereval::equity {

SharedBoards::SharedBoards(const Game& game, const Rows& rows, std::span<const Combo> opponents)
    : game_(game),
      weights_(rows.weights),
      opponents_(opponents),
      symmetry_(spot_of(0, {}).full_symmetry()) {}

void SharedBoards::add(const Row& row) {
  const Renaming renaming =
      symmetry_.to_canonical(set_of(row.board.empty() ? row.hand : row.board));
  const std::uint16_t combo = renaming.combo({row.hand[0], row.hand[1]});
  waiting_.push_back({renaming.cards(set_of(row.board)), combo, row.index});
}

void SharedBoards::finish(const std::function<void(std::size_t, HeadsUp)>& write, const Job& job) {
  std::ranges::sort(waiting_);
  std::vector<std::span<const Waiting>> groups;
  for (auto first = waiting_.begin(); first != waiting_.end();) {
    const auto end = std::find_if(first, waiting_.end(),
                                  [&](const Waiting& row) { return row.board != first->board; });
    // With no board there is enough work to share among the threads.
    if (first->board == 0) finish_board({first, end}, write, without_progress(job));
    if (first->board != 0) groups.emplace_back(first, end);
    first = end;
  }
  run_tasks(job, groups.size(),
            [&](std::size_t task, int) { finish_board(groups[task], write, {}); });
  waiting_.clear();
}

Spot SharedBoards::spot_of(CardSet board, std::vector<Card> hand) const {
  const bool every_hand = hand.empty();
  return Spot(game_, {{{std::move(hand)}, {.weights = weights_}}, cards_in(board)},
              {.by_combo = every_hand});
}

void SharedBoards::finish_board(std::span<const Waiting> rows,
                                const std::function<void(std::size_t, HeadsUp)>& write,
                                const Job& job) const {
  const CardSet board = rows[0].board;
  const auto is_new = [&](std::size_t i) { return i == 0 || rows[i].combo != rows[i - 1].combo; };
  const auto hand_of = [](const Waiting& row) { return cards_in(set_of(kComboCards[row.combo])); };
  double hands = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) hands += is_new(i) ? 1 : 0;

  // A sweep of every hand costs about as much as this many hands one by one.
  const double worth_a_sweep = board != 0 ? 5 : separable(game_.high()) ? 40 : 0;
  std::optional<Totals> every_hand;
  if (hands > worth_a_sweep)
    every_hand = totals_or_nothing(spot_of(board, {}), {Method::kExact}, job);

  OneHand counter(game_);
  HeadsUp sums;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (every_hand) {
      const auto [share, wins, weight] = every_hand->by_combo[rows[i].combo];
      sums = {wins, 2 * (share - wins), weight};
    } else if (is_new(i) && board != 0) {
      const std::array<Card, 2>& hand = kComboCards[rows[i].combo];
      counter.count(hand, cards_in(board), game_.deck() & ~board & ~set_of(hand));
      sums = counter.against(opponents_);
    } else if (is_new(i)) {
      const Totals totals =
          totals_or_nothing(spot_of(board, hand_of(rows[i])), {Method::kExact}, job);
      sums = {totals.seats[0].wins, totals.seats[0].ties, totals.weight};
    }
    write(rows[i].index, sums);
  }
}

}  // namespace pokereval::equity
