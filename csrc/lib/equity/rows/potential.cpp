// Hand strength and potential, as Billings, Papp, Schaeffer and Szafron define them.
#include <cmath>

#include "equity/exact/one_hand.hpp"
#include "equity/rows/row_reader.hpp"
#include "runtime/rows.hpp"

namespace pokereval::equity {
namespace {

// Opponents by how the hand stands against them now, and how their run-outs end.
struct Standing {
  double weight = 0, won = 0, tied = 0, lost = 0;
};

void write_potential(const Ranking& ranking, const Row& row, const OneHand& counter,
                     std::span<const Combo> opponents, const RowPotentials& out) {
  const Hand board = ranking.hand(row.board);
  const Strength own = ranking.strength_unchecked(board + ranking.hand(row.hand));
  std::array<Standing, 3> standings{};
  for (const Combo& combo : opponents) {
    if ((combo.set & ~row.unseen) != 0) continue;
    const Strength theirs = ranking.strength_unchecked(board + ranking.hand(combo.cards));
    const auto [won, lost] = counter.against(combo.cards);
    Standing& now = standings[static_cast<int>(own >= theirs) + static_cast<int>(own > theirs)];
    now = {now.weight + combo.weight, now.won + combo.weight * won,
           now.tied + combo.weight * (counter.runouts() - won - lost),
           now.lost + combo.weight * lost};
  }
  const auto& [behind, level, ahead] = standings;
  const double all = behind.weight + level.weight + ahead.weight;
  // A hand that is never behind has nothing to gain, and one that is never ahead nothing to lose.
  const auto part = [&](double some, double whole) {
    return whole > 0 ? some / whole : all > 0 ? 0 : NAN;
  };
  out.strength[row.index] = part(ahead.weight + level.weight / 2, all);
  out.positive[row.index] = part(behind.won + (behind.tied + level.won) / 2,
                                 counter.runouts() * (behind.weight + level.weight / 2));
  out.negative[row.index] = part(ahead.lost + (ahead.tied + level.lost) / 2,
                                 counter.runouts() * (ahead.weight + level.weight / 2));
}

}  // namespace

std::size_t potential_many(const Game& game, const Rows& rows, const RowPotentials& out,
                           const Job& job) {
  if (!OneHand::applies_to(game, 0) || rows.opponents != 1 || rows.known.width > 0)
    throw std::invalid_argument("potential is against one hold'em hand");
  const RowReader reader(game, rows);
  const std::vector<Combo> opponents = reader.opposing_combos();
  const std::size_t task_rows = separable(game.high()) ? 256 : 4;
  return run_rows(job, rows.hands.rows, task_rows, [&](std::size_t first, std::size_t end) {
    OneHand counter(game);
    std::size_t unfit = end;
    const std::size_t bad = reader.each(first, end, [&](const Row& row) {
      if (row.missing > 0 || row.board.empty()) {
        unfit = std::min(unfit, row.index);
        return;
      }
      counter.count(row.hand, row.board, row.unseen);
      write_potential(game.high(), row, counter, opponents, out);
    });
    return std::min(bad, unfit);
  });
}

}  // namespace pokereval::equity
