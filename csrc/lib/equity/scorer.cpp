#include "equity/scorer.hpp"

#include <algorithm>

namespace pokereval::equity {
namespace {

using namespace detail;

unsigned lowest_bit(unsigned bits) { return bits & (0 - bits); }

double tuned_nanoseconds(const Game& game) {
  const bool quick = separable(game.high());
  if (game.use() != 0) return (quick ? 5 : 100) * static_cast<double>(choose(game.hole_size(), 2));
  if (quick) return 10;
  return game.high().options().kind < Kind::kDeuceToSeven ? 20 : 100;
}

double untuned_nanoseconds(const Game& game) {
  const int hole = game.hole_size(), board = game.board_size(), use = game.use();
  if (use != 0) {
    const auto fives = choose(hole, use) * choose(board, std::min(5 - use, board));
    return 30 + static_cast<double>(fives) * (use == 2 && board <= 5 ? 5 : 20);
  }
  const bool goes_by_suits = game.high().options().kind >= Kind::kDeuceToSeven;
  const int size = hole + board, sevens = std::max(6 * (size - kMaxHandSize), 1);
  return (goes_by_suits && size > 5 ? 100 : 30) * sevens;
}

}  // namespace

Scorer::Scorer(const Game& game, int seats, const Ranking& ranking)
    : ranking_(ranking),
      tables_(RankingAccess::tables(ranking)),
      seats_(seats),
      hole_size_(game.hole_size()),
      board_size_(game.board_size()),
      use_(game.use()),
      adds_up_(game.is_tuned() && use_ == 0) {
  if (game.is_tuned() && use_ != 0 && separable(ranking))
    using_two_ = &BoardTable::using_two(ranking);
}

Strength Scorer::strength(const Deal& deal, int seat) const {
  const auto hole = std::span(deal).subspan(seat * hole_size_, hole_size_);
  const auto board = std::span(deal).subspan(seats_ * hole_size_, board_size_);
  if (adds_up_) return ranking_.strength_unchecked(ranking_.hand(hole) + ranking_.hand(board));
  if (use_ != 0) return ranking_.evaluate_using(hole, board, use_);
  std::array<Card, kMaxCards> together;
  std::copy_n(hole.data(), kMaxCards, together.begin());  // a fixed size is quickest
  for (std::size_t i = 0; i < board.size(); ++i) together[hole.size() + i] = board[i];
  return ranking_.evaluate(std::span(together).first(hole.size() + board.size()));
}

Best Scorer::best_flush_using_two(const Hand* holes, int suit, unsigned ranks) const {
  std::array<unsigned, 10> threes;
  std::size_t count = 0;
  for (unsigned first = ranks; first != 0; first &= first - 1) {
    for (unsigned second = first & (first - 1); second != 0; second &= second - 1) {
      for (unsigned third = second & (second - 1); third != 0; third &= third - 1)
        threes[count++] = lowest_bit(first) | lowest_bit(second) | lowest_bit(third);
    }
  }
  Best best;
  for (int seat = 0; seat < seats_; ++seat) {
    const unsigned held = ranks_in_suit(holes[seat], suit);
    Strength strength = 0;
    if ((held & (held - 1)) != 0) {
      // Three of the board's, with each pair of the hand's.
      for (unsigned three : std::span(threes).first(count)) {
        for (unsigned one = held; one != 0; one &= one - 1) {
          for (unsigned other = one & (one - 1); other != 0; other &= other - 1) {
            strength =
                std::max(strength, tables_.flushes[three | lowest_bit(one) | lowest_bit(other)]);
          }
        }
      }
    }
    best.offer(seat, strength);
  }
  return best;
}

Best Scorer::best_by_choosing(const Deal& deal) const {
  const auto cards_of = [&](std::size_t seat, int size) {
    return std::span(deal).subspan(seat * hole_size_, size);
  };
  if (using_two_ == nullptr) {
    Best best;
    for (int seat = 0; seat < seats_; ++seat) best.offer(seat, strength(deal, seat));
    return best;
  }
  const Hand board = sum(cards_of(seats_, 5).data(), 5);
  const RankPairRow& row = using_two_->row(board.key);
  Best by_ranks;
  for (int seat = 0; seat < seats_; ++seat) {
    const Card* cards = cards_of(seat, hole_size_).data();
    Strength strength = 0;
    for (int one = 1; one < hole_size_; ++one) {
      for (int other = 0; other < one; ++other)
        strength = std::max(strength, row[kRankPair[rank_of(cards[one])][rank_of(cards[other])]]);
    }
    by_ranks.offer(seat, strength);
  }
  // Two more of each suit make five where the board has three.
  const std::uint64_t suited = Hand{board.key + (std::uint64_t{0x2222} << 48), 0}.five_suited();
  if (suited == 0) return by_ranks;
  std::array<Hand, kMaxPlayers> holes;
  for (int seat = 0; seat < seats_; ++seat) holes[seat] = ranking_.hand(cards_of(seat, hole_size_));
  const int suit = std::countr_zero(suited) / 4;
  const Best flush = best_flush(holes.data(), suit, ranks_in_suit(board, suit));
  return flush.strength > by_ranks.strength ? flush : by_ranks;
}

double hand_seconds(const Game& game) {
  const double each = game.is_tuned() ? tuned_nanoseconds(game) : untuned_nanoseconds(game);
  return 1e-9 * each * (game.hi_lo() ? 2.5 : 1);
}

}  // namespace pokereval::equity
