// The Omaha kernel. It turns a block of rows into columns, and works on those in plain loops that
// compilers vectorise. That leaves one read of the table for each pair of cards in a hand. Rows
// that can make a flush, or that look wrong, are listed and finished one by one.
#include "kernels/ranking/omaha.hpp"

#include <algorithm>
#include <cstring>

#include "cards/card_set.hpp"
#include "kernels/ranking/ranking_kernel.hpp"
#include "kernels/ranking/staging.hpp"
#include "kernels/widest.hpp"
#include "ranking/omaha_table.hpp"

namespace pokereval {
namespace {

using namespace detail;

constexpr std::size_t kRows = 256;
constexpr std::size_t kRowsAhead = 12;

// Staged rows lie a power of two apart, which is what compilers can turn into columns.
constexpr std::size_t kPitch = 8;

// In the columns every wild card is kJoker, and a board's empty places count up from here.
constexpr Card kEmpty = 64;

// Why the table's answer may not stand.
constexpr Byte kSuited = 1, kDoubtful = 2;

// What a board's symbol adds to its slot: slot_term, and the step in first_slot for one more card.
// It is worked out in sixteen bits, since a lookup would not vectorise.
inline std::uint16_t slot_part(int place, Byte symbol) {
  std::uint16_t term = symbol;
  POKEREVAL_UNROLL
  for (int i = 1; i <= place; ++i)
    term = static_cast<std::uint16_t>(static_cast<std::uint16_t>(term * (symbol + i)) / (i + 1));
  constexpr std::uint16_t kSteps[kOmahaBoard] = {
      first_slot(1) - first_slot(0), first_slot(2) - first_slot(1), first_slot(3) - first_slot(2),
      first_slot(4) - first_slot(3), first_slot(5) - first_slot(4)};
  return static_cast<std::uint16_t>((term + kSteps[place]) & (symbol < kSymbols ? 0xFFFF : 0));
}

template <std::size_t kHeld>
class OmahaBlock {
 public:
  explicit OmahaBlock(const Ranking& ranking) : ranking_(ranking), table_(OmahaTable::of(ranking)) {
    std::memset(hands_, 0, sizeof hands_);
    std::memset(boards_, kNoCard, sizeof boards_);
  }

  // Ranks up to kRows rows. Returns `count`, or the first of them that is refused.
  std::size_t rank(const CardMatrix& hands, const CardMatrix& boards, std::size_t first,
                   std::size_t count, Strength* out) {
    stage_rows(hands, first, count, hands_, kPitch);
    stage_rows(boards, first, count, boards_, kPitch);
    with_widest_vectors([&] {
      make_columns();
      check_cards();
      mark_wilds();
      if (!ranking_.ignores_suits()) find_flushes();
      find_slots();
      find_places();
    });
    return finish_listed(look_up(count, out), count, out);
  }

 private:
  static constexpr std::size_t kCards = kHeld + kOmahaBoard, kPairs = choose(kHeld, 2);

  void make_columns() {
    for (std::size_t row = 0; row < kRows; ++row) {
      POKEREVAL_UNROLL
      for (std::size_t i = 0; i < kPitch; ++i) columns_[i][row] = hands_[row * kPitch + i];
    }
    for (std::size_t row = 0; row < kRows; ++row) {
      POKEREVAL_UNROLL
      for (std::size_t i = 0; i < kPitch; ++i) columns_[kHeld + i][row] = boards_[row * kPitch + i];
    }
  }

  // Afterwards even a bad row leads nowhere outside the table.
  void check_cards() {
    const Card lowest = ranking_.lowest_card();
    const auto range = static_cast<Byte>(highest_routine_card(ranking_) - lowest);
    for (std::size_t row = 0; row < kRows; ++row) {
      Card cards[kCards];
      Byte highest = 0, repeats = 0;
      POKEREVAL_UNROLL
      for (std::size_t i = 0; i < kCards; ++i) {
        const Card card = columns_[i][row];
        const Byte empty = i >= kHeld && card == kNoCard ? 0xFF : 0;
        highest =
            larger(highest, static_cast<Byte>((card - lowest) & ~empty));  // a lower one wraps
        cards[i] = static_cast<Card>(smaller(card, kJoker) + (empty & (kEmpty - kJoker + i)));
        columns_[i][row] = cards[i];
        POKEREVAL_UNROLL
        for (std::size_t other = 0; other < i; ++other)
          repeats |= cards[i] == cards[other] ? 0xFF : 0;
      }
      unsettled_[row] = (repeats | (highest > range ? 0xFF : 0)) & kDoubtful;
    }
  }

  void mark_wilds() {
    for (CardSet rest = ranking_.options().wild; rest != 0; rest &= rest - 1) {
      const auto wild = static_cast<Card>(std::countr_zero(rest));
      for (std::size_t i = 0; i < kCards; ++i) {
        for (Card& card : columns_[i]) card = card == wild ? kJoker : card;
      }
    }
  }

  void find_flushes() {
    for (std::size_t row = 0; row < kRows; ++row) {
      // The hand's, then the board's: a count for each suit, and last the wilds.
      Byte counts[2][kSuits + 1] = {};
      POKEREVAL_UNROLL
      for (std::size_t i = 0; i < kCards; ++i) {
        const Card card = columns_[i][row];
        const Byte suit = card & (card < kJoker ? 3 : 0xFF);
        POKEREVAL_UNROLL
        for (Byte each = 0; each <= kSuits; ++each)
          counts[i >= kHeld][each] += suit == (each < kSuits ? each : kJoker) ? 1 : 0;
      }
      // The hand's count is one too high, so that both must reach three.
      Byte most = 0;
      POKEREVAL_UNROLL
      for (int suit = 0; suit < kSuits; ++suit) {
        most = larger(most, smaller(static_cast<Byte>(counts[0][suit] + counts[0][kSuits] + 1),
                                    static_cast<Byte>(counts[1][suit] + counts[1][kSuits])));
      }
      unsettled_[row] |= most >= 3 ? kSuited : 0;
    }
  }

  void find_slots() {
    for (std::size_t row = 0; row < kRows; ++row) {
      Byte symbols[kOmahaBoard];
      POKEREVAL_UNROLL
      for (std::size_t i = 0; i < kOmahaBoard; ++i) symbols[i] = columns_[kHeld + i][row] >> 2;
      sort_bytes(symbols);
      std::uint16_t slot = 0;
      POKEREVAL_UNROLL
      for (int place = 0; place < int{kOmahaBoard}; ++place)
        slot += slot_part(place, symbols[place]);
      slots_[row] = slot;
    }
  }

  void find_places() {
    for (std::size_t row = 0; row < kRows; ++row) {
      Byte symbols[kHeld];
      POKEREVAL_UNROLL
      for (std::size_t one = 0; one < kHeld; ++one) {
        symbols[one] = columns_[one][row] >> 2;
        POKEREVAL_UNROLL
        for (std::size_t other = 0; other < one; ++other)
          places_[one * (one - 1) / 2 + other][row] =
              OmahaTable::place(symbols[one], symbols[other]);
      }
    }
  }

  // Returns how many rows it listed.
  std::size_t look_up(std::size_t count, Strength* out) {
    const OmahaTable::Row* by_slot = &table_.row(0);
    std::size_t listed = 0;
    for (std::size_t row = 0; row < count; ++row) {
      // The table is larger than a second-level cache.
      prefetch<3 * 64, 32, 1>(by_slot[slots_[(row + kRowsAhead) % kRows]].data());
      const OmahaTable::Row& strengths = by_slot[slots_[row]];
      unsigned best = 0;
      POKEREVAL_UNROLL
      for (const auto& places : places_) best = std::max<unsigned>(best, strengths[places[row]]);
      out[row] = static_cast<Strength>(best);
      listed_[listed] = static_cast<std::uint16_t>(row);
      listed += unsettled_[row] != 0 ? 1 : 0;
    }
    return listed;
  }

  std::size_t finish_listed(std::size_t listed, std::size_t count, Strength* out) const {
    const bool plain_flushes = has_plain_flushes(ranking_);
    for (std::size_t row : std::span(listed_, listed)) {
      const std::span<const Card, kHeld> hand(hands_ + row * kPitch, kHeld);
      const std::span<const Card, kOmahaBoard> board(boards_ + row * kPitch, kOmahaBoard);
      if (unsettled_[row] == kSuited && plain_flushes) {
        Hand shared;
        for (Card card : board) {
          // An empty place counts in no suit, but its mask must be left out.
          shared += {ranking_.hand(card).key, ranking_.hand(card).mask * (card != kNoCard)};
        }
        out[row] = std::max(out[row], best_omaha_flush(ranking_, ranking_.hand(hand), shared));
      } else {
        out[row] = rank_with_board(ranking_, hand, board, 2);
        if (out[row] == kRefused) return row;
      }
    }
    return count;
  }

  const Ranking& ranking_;
  const OmahaTable& table_;
  alignas(32) Card hands_[kRows * kPitch], boards_[kRows * kPitch];
  alignas(32) Card columns_[kHeld + kPitch][kRows];
  alignas(32) Byte unsettled_[kRows], places_[kPairs][kRows];
  alignas(32) std::uint16_t slots_[kRows], listed_[kRows];
};

template <std::size_t kHeld>
std::size_t rank_blocks(const Ranking& ranking, const CardMatrix& hands, const CardMatrix& boards,
                        std::size_t first, std::size_t end, Strength* out) {
  OmahaBlock<kHeld> block(ranking);
  for (; first < end; first += kRows) {
    const std::size_t count = std::min(kRows, end - first);
    const std::size_t ranked = block.rank(hands, boards, first, count, out + first);
    if (ranked < count) return first + ranked;
  }
  return end;
}

}  // namespace

bool is_omaha(const Ranking& ranking, std::size_t held, std::size_t shared, int use) {
  return use == 2 && held >= 4 && held <= 6 && shared <= kOmahaBoard &&
         ranking.options().kind != Kind::kBadugi;
}

std::size_t rank_omaha(const Ranking& ranking, const CardMatrix& hands, const CardMatrix& boards,
                       std::size_t first, std::size_t end, Strength* out) {
  constexpr std::array kByWidth = {rank_blocks<4>, rank_blocks<5>, rank_blocks<6>};
  return kByWidth.at(hands.width - 4)(ranking, hands, boards, first, end, out);
}

}  // namespace pokereval
