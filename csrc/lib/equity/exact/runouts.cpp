#include "equity/exact/runouts.hpp"

#include <algorithm>
#include <utility>

#include "cards/suit_symmetry.hpp"

namespace pokereval::equity {

using namespace detail;

Runouts::Runouts(const Spot& spot, const Showdowns& showdowns)
    : spot_(spot),
      showdowns_(showdowns),
      board_(spot.game.high().hand(spot.board)),
      first_slot_(first_slot(spot.board_to_come())),
      keys_(multiset_keys(spot.board_to_come())),
      ways_(spot.board_to_come()),
      boards_(keys_.of_size(spot.board_to_come()).size()),
      strengths_(boards_.size()),
      high_(boards_.size()),
      low_(boards_.size()) {}

double Runouts::seconds(const Spot& spot) {
  const auto multisets = count_multisets(spot.board_to_come());
  return static_cast<double>(multisets) * (showdown_seconds(spot) / 2 + 15e-9);
}

void Runouts::add_all(const Deal& deal, CardSet unseen, Tally& tally) {
  SuitSymmetry symmetry;
  symmetry.keep(unseen).keep(set_of(spot_.board));
  for (std::size_t seat = 0; seat < spot_.players.size(); ++seat) {
    const auto cards =
        std::span(deal).subspan(seat * spot_.game.hole_size(), spot_.game.hole_size());
    holes_[seat] = spot_.game.high().hand(cards);
    symmetry.keep(set_of(cards));
  }
  const RankCounts left = count_ranks(unseen);
  const int to_come = spot_.board_to_come();
  count_ways(left, to_come, 1, ways_);
  std::ranges::copy(ways_.of_size(to_come), boards_.begin());
  const std::span<const std::uint64_t> keys = keys_.of_size(to_come);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (boards_[i] == 0) continue;
    const Best high = showdowns_.high.best_by_ranks(deal, holes_.data(), board_.key + keys[i]);
    strengths_[i] = high.strength;
    high_[i] = static_cast<std::uint16_t>(high.seats);
    if (!showdowns_.low) continue;
    const Best low = showdowns_.low->best_by_ranks(deal, holes_.data(), board_.key + keys[i]);
    low_[i] = static_cast<std::uint16_t>(low.qualifiers());
  }
  for (int suit = 0; suit < kSuits && !spot_.game.high().ignores_suits(); ++suit) {
    if (const int twins = symmetry.copies_of_suit(suit))
      add_flushes(suit, twins, unseen, left, tally);
  }
  // Neighbours mostly have the same winners.
  std::int32_t run = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    run += boards_[i];
    if (i + 1 == keys.size() || high_[i] != high_[i + 1] || low_[i] != low_[i + 1])
      tally.add({high_[i], low_[i]}, std::exchange(run, 0));
  }
}

// A flush needs three of its suit on the board, so no board is counted under two suits.
void Runouts::add_flushes(int suit, int twins, CardSet unseen, RankCounts left, Tally& tally) {
  int most_held = 0;
  for (const Hand& hole : std::span(holes_).first(spot_.seats())) {
    most_held = std::max(most_held, std::min(std::popcount(ranks_in_suit(hole, suit)), 2));
  }
  if (spot_.game.use() != 0 && most_held < 2) return;
  const int needed = std::max(5 - most_held - std::popcount(ranks_in_suit(board_, suit)), 0);

  std::array<Card, kRanks> suited{};
  std::size_t available = 0;
  for (int rank = 0; rank < kRanks; ++rank) {
    if ((unseen & bit(make_card(rank, suit))) == 0) continue;
    suited[available++] = make_card(rank, suit);
    --left[rank];
  }
  const int to_come = spot_.board_to_come();
  if (needed > to_come) return;
  count_ways(left, to_come - needed, static_cast<std::int16_t>(twins), ways_);
  std::array<Card, 5> chosen{};
  for (int size = needed; size <= to_come; ++size) {
    each_choice({suited.data(), available}, std::span(chosen).first(size), [&] {
      const Hand drawn = spot_.game.high().hand(std::span(chosen).first(size));
      const Best flush =
          showdowns_.high.best_flush(holes_.data(), suit, ranks_in_suit(board_ + drawn, suit));
      if (showdowns_.low) return move_to_flush<true>(flush, drawn.key, to_come - size, tally);
      move_to_flush<false>(flush, drawn.key, to_come - size, tally);
    });
  }
}

// Takes the boards of these suited cards and so many others, wherever the flush is best.
template <bool kHiLo>
void Runouts::move_to_flush(Best flush, std::uint64_t suited_key, int others, Tally& tally) {
  const std::span<const std::uint64_t> keys = keys_.of_size(others);
  const std::int16_t* ways = ways_.of_size(others).data();
  std::int32_t won = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::size_t whole = kRankHash.slot(suited_key + keys[i]) - first_slot_;
    const int moved = ways[i] & -static_cast<int>(flush.strength > strengths_[whole]);
    boards_[whole] = static_cast<std::int16_t>(boards_[whole] - moved);
    if (kHiLo && low_[whole] != 0) {
      tally.add({flush.seats, low_[whole]}, moved);
    } else {
      won += moved;
    }
  }
  tally.add({flush.seats, 0}, won);
}

}  // namespace pokereval::equity
