#include "equity/runouts.hpp"

#include <algorithm>
#include <utility>

#include "combinations.hpp"

namespace pokereval::equity {

using namespace detail;

Runouts::Runouts(const Spot& spot, const Scorer& scorer)
    : spot_(spot),
      scorer_(scorer),
      board_(spot.high->hand(spot.board)),
      first_slot_(first_slot(spot.board_to_come())),
      outcomes_(choose(kRanks - 1 + spot.board_to_come(), spot.board_to_come())) {
  all_.reserve(outcomes_.size());
}

double Runouts::seconds(const Spot& spot) {
  const auto multisets = choose(kRanks - 1 + spot.board_to_come(), spot.board_to_come());
  return static_cast<double>(multisets) * (Scorer::seconds(spot) / 2 + 25e-9);
}

void Runouts::list_multisets(const Counts& left, int size, std::vector<Multiset>& found) const {
  found.clear();
  if (size == 0) return found.push_back({0, 1});
  // Taking the nth card of a rank multiplies the ways by those left, and divides them by n.
  const auto extend = [&](const auto& self, int from, int taken, int wanted,
                          Multiset start) -> void {
    for (int rank = from; rank < kRanks; ++rank, taken = 0) {
      if (left[rank] == taken) continue;
      const int ways = start.boards * (left[rank] - taken);
      const Multiset longer = {start.key + symbol_key(rank),
                               taken == 0 ? ways : ways / (taken + 1)};
      if (wanted == 1) {
        found.push_back(longer);
      } else {
        self(self, rank, taken + 1, wanted - 1, longer);
      }
    }
  };
  extend(extend, 0, 0, size, {0, 1});
}

void Runouts::add_all(const Deal& deal, CardSet unseen, Tally& tally) {
  for (std::size_t seat = 0; seat < spot_.players.size(); ++seat) {
    holes_[seat] =
        spot_.high->hand(std::span(deal).subspan(seat * spot_.hole_size, spot_.hole_size));
  }
  Counts left{};
  for (int rank = 0; rank < kRanks; ++rank) left[rank] = std::popcount(unseen >> 4 * rank & 15);
  list_multisets(left, spot_.board_to_come(), all_);
  for (const auto [drawn, boards] : all_) {
    const std::uint64_t key = board_.key + drawn;
    const Best high = scorer_.high.best_by_ranks(deal, holes_.data(), key);
    const unsigned low =
        scorer_.low ? scorer_.low->best_by_ranks(deal, holes_.data(), key).qualifiers() : 0;
    outcome_of(drawn) = {boards, high.strength, static_cast<std::uint16_t>(high.seats),
                         static_cast<std::uint16_t>(low)};
  }
  for (int suit = 0; suit < kSuits && !spot_.high->ignores_suits(); ++suit) {
    // Suits that every hand holds alike are done once.
    int earlier = 0, twins = 0;
    for (int other = 0; other < kSuits; ++other)
      (other < suit ? earlier : twins) += alike(suit, other, unseen) ? 1 : 0;
    if (earlier == 0) add_flushes(suit, twins, unseen, left, tally);
  }
  // Emptying each leaves nothing behind for the next deal, which may not reach it.
  for (Outcome& outcome : outcomes_)
    tally.add({outcome.high, outcome.low}, std::exchange(outcome.boards, 0));
}

bool Runouts::alike(int one, int other, CardSet unseen) const {
  const auto same = [&](const Hand& hand) {
    return ((hand.mask >> 16 * one ^ hand.mask >> 16 * other) & 0xFFFF) == 0;
  };
  return ((unseen >> one ^ unseen >> other) & kClubs) == 0 && same(board_) &&
         std::ranges::all_of(holes_, same);
}

// A flush needs three of its suit on the board, so no board is counted under two suits.
void Runouts::add_flushes(int suit, int twins, CardSet unseen, Counts left, Tally& tally) {
  const auto ranks_of = [&](const Hand& hand) {
    return static_cast<unsigned>(hand.mask >> 16 * suit & 0xFFFF);
  };
  int most_held = 0;
  for (const Hand& hole : std::span(holes_).first(spot_.seats())) {
    most_held = std::max(most_held, std::min(std::popcount(ranks_of(hole)), 2));
  }
  if (spot_.use != 0 && most_held < 2) return;
  const int needed = std::max(5 - most_held - std::popcount(ranks_of(board_)), 0);

  std::array<Card, kRanks> suited{};
  std::size_t available = 0;
  for (int rank = 0; rank < kRanks; ++rank) {
    if ((unseen & bit(make_card(rank, suit))) == 0) continue;
    suited[available++] = make_card(rank, suit);
    --left[rank];
  }
  std::array<Card, 5> chosen{};
  for (int size = needed; size <= spot_.board_to_come(); ++size) {
    list_multisets(left, spot_.board_to_come() - size, off_suit_);
    for (Multiset& multiset : off_suit_) multiset.boards *= twins;
    each_choice({suited.data(), available}, std::span(chosen).first(size), [&] {
      const Hand drawn = spot_.high->hand(std::span(chosen).first(size));
      const Best flush = scorer_.high.best_flush(holes_.data(), suit, ranks_of(board_ + drawn));
      std::int32_t won = 0;
      Outcome* const outcomes = outcomes_.data();
      const std::uint32_t first = first_slot_;
      for (const auto [key, boards] : off_suit_) {
        Outcome& outcome = outcomes[kRankHash.slot(drawn.key + key) - first];
        const std::int32_t moved = flush.strength > outcome.strength ? boards : 0;
        outcome.boards -= moved;
        if (outcome.low == 0) {
          won += moved;
        } else {
          tally.add({flush.seats, outcome.low}, moved);
        }
      }
      tally.add({flush.seats, 0}, won);
    });
  }
}

}  // namespace pokereval::equity
