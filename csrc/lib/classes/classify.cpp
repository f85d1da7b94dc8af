// Rows come in no order, so the common cases go by sums and tables, with no branch to guess.
#include "classes/classify.hpp"

#include <stdexcept>

#include "classes/holding.hpp"
#include "runtime/rows.hpp"

namespace pokereval::classes {
namespace {

constexpr std::size_t kStagedRows = 512, kTaskRows = 32 * kStagedRows;

constexpr Ranks only_if(bool condition, Ranks ranks) { return ranks & (0 - Ranks{condition}); }

// The best three of a kind and the best other pair. Equal full houses give equal answers.
std::pair<Ranks, Ranks> full_house(const Copies& copies) {
  const Ranks three = std::bit_floor(copies.three);
  return {three, std::bit_floor(copies.two & ~three)};
}

// For a best five of a straight or better.
Made strong_hand(const Holding& held) {
  const auto unless = [](bool plays_board, Made made) { return plays_board ? Made::kBoard : made; };
  if (held.all.suits_with(5) != 0) {
    const int suit = suit_in(held.all.suits_with(5));
    const Ranks shown = held.board.of_suit(suit), straight = best_straight(held.all.of_suit(suit));
    if (straight != 0) return unless(straight == best_straight(shown), Made::kStraightFlush);
    const Ranks lowest = shown & (0 - shown);
    return unless(held.board.suits_with(5) != 0 && held.hole.of_suit(suit) < lowest, Made::kFlush);
  }
  const Copies all = held.all.copies(), board = held.board.copies();
  if (all.four != 0) return unless(board.four != 0, Made::kQuads);
  if (straights(all.one) != 0) {
    return unless(best_straight(all.one) == best_straight(board.one), Made::kStraight);
  }
  return unless(full_house(all) == full_house(board), Made::kFullHouse);
}

// What decides the class of three of a kind or less.
enum Fact : std::uint8_t {
  kPocketPair = 1,
  kHoldsAce = 2,
  kPairsBoard = 4,
  kPairsBoardTwice = 8,
  kHasThree = 16,    // of a hole card's rank
  kAboveBoard = 32,  // as a pocket pair
  kPairsTop = 64,
  kPairsTopOrSecond = 128,
};

constexpr Made weak_hand_with(unsigned facts) {
  const auto has = [facts](Fact fact) { return (facts & fact) != 0; };
  if (has(kHasThree)) return has(kPocketPair) ? Made::kSet : Made::kTrips;
  if (has(kPairsBoardTwice)) return Made::kTwoPair;
  if (has(kPocketPair)) return has(kAboveBoard) ? Made::kOverpair : Made::kUnderpair;
  if (has(kPairsTop)) return Made::kTopPair;
  if (has(kPairsBoard)) return has(kPairsTopOrSecond) ? Made::kSecondPair : Made::kLowPair;
  return has(kHoldsAce) ? Made::kAceHigh : Made::kNothing;
}

template <std::size_t kSize, typename Function>
constexpr auto table_of(Function function) {
  std::array<decltype(function(0U)), kSize> table{};
  for (unsigned index = 0; index < kSize; ++index) table[index] = function(index);
  return table;
}

constexpr auto kWeakHands = table_of<256>(weak_hand_with);

// For each set of ranks: those that would complete a straight, or kHasStraight.
constexpr Ranks kHasStraight = 1 << kRanks;
constexpr auto kCompleting = table_of<kAllRanks + 1>([](Ranks ranks) {
  return static_cast<std::uint16_t>(straights(ranks) != 0 ? kHasStraight : completing_ranks(ranks));
});

// Sets of ranks compare as numbers by the highest rank that only one of them has.
inline Made weak_hand(Ranks hole, Ranks board, Ranks thrice) {
  const auto when = [](bool holds, Fact fact) { return unsigned{holds} * fact; };
  const Ranks paired = hole & board, unpaired = board ^ paired;
  const Ranks below_top = unpaired & ~std::bit_floor(board | 1);
  return kWeakHands[when(!several(hole), kPocketPair) + when(hole >> kAce != 0, kHoldsAce) +
                    when(paired != 0, kPairsBoard) + when(several(paired), kPairsBoardTwice) +
                    when((hole & thrice) != 0, kHasThree) + when(hole > board, kAboveBoard) +
                    when(paired > unpaired, kPairsTop) +
                    when(paired > below_top, kPairsTopOrSecond)];
}

// Drops each rank that would put a straight on the board which the hole cards do not better.
Ranks without_board_straights(Ranks ranks, const Holding& held) {
  for (Ranks left = ranks; left != 0; left &= left - 1) {
    const Ranks rank = left & (0 - left);
    if (best_straight(held.all.ranks() | rank) == best_straight(held.board.ranks() | rank)) {
      ranks &= ~rank;
    }
  }
  return ranks;
}

constexpr std::array<std::uint8_t, 3> kStraightDraws{0, kGutshot, kOpenEnded};

struct Reading {
  Made made;
  std::uint8_t draws, out_count;
  Ranks straight_outs;
};

// The suit of a flush draw, as in `suits_with`, if cards are to come. No full house has room for
// one.
inline std::uint32_t drawing_suit(const Holding& held) {
  return held.all.suits_with(4) & ~held.all.suits_with(5) & held.hole.suits_with(1);
}

[[gnu::always_inline]] inline Reading read_off(const Holding& held) {
  const Copies all = held.all.copies();
  const Ranks board = held.board.ranks(), completing = kCompleting[all.one];
  const std::uint32_t shown = held.board.size();

  Made made = weak_hand(held.hole.ranks(), board, all.three);
  Ranks outs = only_if(shown < kFullBoard, completing);
  if (((completing & kHasStraight) | held.all.suits_with(5) | all.four |
       only_if(several(all.two), all.three)) != 0) [[unlikely]] {
    made = strong_hand(held);
    outs = 0;
  }
  if ((outs & kCompleting[board]) != 0) [[unlikely]] {
    outs = without_board_straights(outs, held);
  }
  // No six cards have more than two ranks that complete a straight.
  const unsigned ranks = unsigned{outs != 0} + unsigned{several(outs)};
  const std::uint32_t three = held.all.suits_with(3) & ~held.all.suits_with(4);
  unsigned count = kSuits * ranks;
  unsigned draws =
      kStraightDraws[ranks] |
      only_if(only_if(shown == 3, three & held.hole.suits_with(1)) != 0, kBackdoorFlushDraw);
  if (const std::uint32_t four = only_if(shown < kFullBoard, drawing_suit(held))) [[unlikely]] {
    const int suit = suit_in(four);
    const Ranks unseen = held.all.of_suit(suit) ^ kAllRanks;
    draws |= kFlushDraw | only_if(held.hole.of_suit(suit) > unseen, kNutFlushDraw);
    count += kRanks - 4 - ranks;  // one card of each of those ranks is counted already
  }
  return {made, static_cast<std::uint8_t>(draws), static_cast<std::uint8_t>(count), outs};
}

std::size_t classify_run(const CardMatrix& hands, const CardMatrix& boards, RowClasses out,
                         std::size_t first, std::size_t end) {
  constexpr std::size_t kPitch = sizeof(Row);
  std::array<Card, kStagedRows * kPitch> staged;
  staged.fill(kNoCard);
  for (; first < end; first += kStagedRows) {
    const std::size_t count = std::min(kStagedRows, end - first);
    hands.copy_rows(first, count, staged.data(), kPitch);
    boards.copy_rows(first, count, staged.data() + kHole, kPitch);
    for (std::size_t row = first; row < first + count; ++row) {
      Holding held;
      if (!held.read(&staged[(row - first) * kPitch])) return row;
      const Reading reading = read_off(held);
      out.made[row] = static_cast<std::uint8_t>(reading.made);
      out.draws[row] = reading.draws;
      out.outs[row] = reading.out_count;
    }
  }
  return end;
}

}  // namespace

std::optional<HandClass> classify(const Row& row) {
  Holding held;
  if (!held.read(row.data())) return std::nullopt;
  const Reading reading = read_off(held);
  CardSet outs = (reading.draws & kFlushDraw) != 0 ? kClubs << suit_in(drawing_suit(held)) : 0;
  for (Ranks left = reading.straight_outs; left != 0; left &= left - 1) {
    outs |= CardSet{15} << make_card(std::countr_zero(left), 0);
  }
  for (Card card : row) {
    if (card != kNoCard) outs &= ~bit(card);
  }
  return HandClass{reading.made, reading.draws, outs};
}

std::size_t classify_many(const CardMatrix& hands, const CardMatrix& boards, const RowClasses& out,
                          const Job& job) {
  if (hands.width != kHole || boards.width > kFullBoard || boards.rows != hands.rows) {
    throw std::invalid_argument("expected rows of two hole cards, and a board for each");
  }
  return run_rows(job, hands.rows, kTaskRows, [&](std::size_t first, std::size_t end) {
    return classify_run(hands, boards, out, first, end);
  });
}

}  // namespace pokereval::classes
