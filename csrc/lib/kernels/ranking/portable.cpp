// The kernel for any processor. It sorts as the vector kernel does, but with no byte shuffles, so
// the terms of a slot are read from tables, two at a time.
#include <algorithm>
#include <bit>
#include <cstring>

#include "cards/card_set.hpp"
#include "kernels/ranking/ranking_kernel.hpp"
#include "ranking/by_ranks.hpp"

namespace pokereval {
namespace {

using namespace detail;

// A byte for each of some rows. GCC and Clang give it whatever vectors the processor has.
#ifdef __GNUC__
using Lanes = Byte __attribute__((vector_size(16)));
Lanes where(auto holds) { return reinterpret_cast<Lanes>(holds); }
#else
using Lanes = Byte;
Lanes where(bool holds) { return all_if(holds); }
#endif

Lanes least(Lanes one, Lanes other) { return one < other ? one : other; }
Lanes most(Lanes one, Lanes other) { return one < other ? other : one; }
Lanes every(int byte) { return Lanes{} + static_cast<Byte>(byte); }
void store(Byte* to, Lanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }

constexpr int kPairs = kMaxCards / 2;
constexpr Byte kWildBit = 0x80, kNoSymbol = kSymbols;

// [pair of places][16 * the first symbol + the second]
constexpr auto kPairTerms = [] {
  const auto term = [](int place, int symbol) {
    return symbol == kNoSymbol ? 0 : term_and_step(place, symbol);
  };
  std::array<std::array<std::uint32_t, 256>, kPairs> terms{};
  for (int pair = 0; pair < kPairs; ++pair) {
    for (int second = 0; second <= kNoSymbol; ++second) {
      for (int first = 0; first <= second; ++first)
        terms[pair][16 * first + second] = term(2 * pair, first) + term(2 * pair + 1, second);
    }
  }
  return terms;
}();

void to_columns(const Card* rows, std::size_t stride, std::size_t /*width*/, std::size_t count,
                CardColumn* __restrict columns) {
  // Compilers can turn rows into columns only if they lie a power of two apart.
  constexpr std::size_t kPitch = RankingKernel::kMostColumns;
  Card spaced[kBlockRows * kPitch];
  for (std::size_t first = 0; first < count; first += 8) {
    for (std::size_t row = first; row < first + 8; ++row)
      std::memcpy(spaced + row * kPitch, rows + row * stride, kPitch);
  }
  for (std::size_t row = 0; row < count / kVectorRows * kVectorRows; ++row) {
    POKEREVAL_UNROLL
    for (std::size_t i = 0; i < kPitch; ++i) columns[i][row] = spaced[row * kPitch + i];
  }
}

// What the sorted cards of each row show.
struct Findings {
  std::array<CardColumn, kPairs> pairs;
  CardColumn wilds, suited, doubtful;
};

// Sets the top bit of each wild card, which sorts it after the others. Both jokers become one.
template <int kWidth>
void mark_wilds(CardSet wild, Lanes (&cards)[kWidth]) {
  for (Lanes& card : cards) card = least(card, every(kJoker)) | where(card == kNoCard);
  for (CardSet rest = wild | bit(kJoker); rest != 0; rest &= rest - 1) {
    const Lanes wild_card = every(std::countr_zero(rest));
    for (Lanes& card : cards) card |= where(card == wild_card) & kWildBit;
  }
}

// The most natural cards of one suit. The counts follow from three sums.
template <int kWidth>
Lanes longest_suit(const Lanes (&suits)[kWidth], Lanes naturals) {
  Lanes sum{}, odd{}, spades{};
  for (const Lanes& suit : suits) {
    sum += suit;
    odd += suit & 1;
    spades -= where(suit == 3);
  }
  const Lanes majors = (sum - odd) >> 1, diamonds = odd - spades;
  return most(most(naturals - majors - diamonds, diamonds), most(majors - spades, spades));
}

// Plain rows have no wild cards and no padding.
template <int kWidth, bool kPlain>
void hash(const Ranking& ranking, const Columns& columns, bool padded, Findings& found) {
  const auto from = columns.cards;
  const Lanes lowest_card = every(ranking.lowest_card());
  const Lanes past_highest = every(highest_card_in_tables(ranking) + 1);
  const Lanes fewest_cards = every(padded ? 1 : static_cast<int>(columns.width));
  const bool has_wilds = !kPlain && ranking.has_wilds();
  for (std::size_t row = 0, end = columns.whole_rows(); row < end; row += sizeof(Lanes)) {
    columns.prefetch_upcoming<sizeof(Lanes), kWidth>(row);
    Lanes cards[kWidth], highest{};
    for (int i = 0; i < kWidth; ++i) {
      std::memcpy(&cards[i], from[i] + row, sizeof(Lanes));
      highest = most(highest, cards[i] + 1);  // kNoCard wraps
    }
    if (has_wilds) mark_wilds(ranking.options().wild, cards);
    sort_bytes(cards);

    Lanes doubtful = where(cards[0] < lowest_card);
    doubtful |= where(kPlain ? cards[kWidth - 1] >= past_highest : highest > past_highest);
    Lanes size = every(kWidth), naturals = size, suits[kWidth], symbols[kWidth + 1];
    POKEREVAL_UNROLL
    for (int i = 0; i < kWidth; ++i) {
      const Lanes empty = kPlain ? Lanes{} : where(cards[i] == kNoCard);
      const Lanes unnatural = kPlain ? Lanes{} : where(cards[i] >= kWildBit);
      if (i > 0) doubtful |= where(cards[i - 1] == cards[i]) & ~empty;
      size += empty;
      naturals += unnatural;
      suits[i] = cards[i] & 3 & ~unnatural;
      symbols[i] = least(cards[i] >> 2, every(kWildSymbol)) - empty;
    }
    symbols[kWidth] = every(kNoSymbol);
    for (int i = 0; i < kWidth; i += 2)
      store(&found.pairs[i / 2][row], symbols[i] << 4 | symbols[i + 1]);
    const Lanes wilds = size - naturals;
    store(&found.wilds[row], wilds);
    store(&found.suited[row], where(longest_suit(suits, naturals) + wilds >= 5));
    store(&found.doubtful[row], doubtful | where(size < fewest_cards));
  }
}

template <int kPairsUsed>
void read_strengths(const Strength* by_ranks, const Findings& found, std::size_t count,
                    Strength* out) {
  for (std::size_t first = 0; first < count; first += 8) {
    POKEREVAL_UNROLL
    for (std::size_t i = 0; i < 8; ++i) {
      std::uint32_t slot = 0;
      for (int pair = 0; pair < kPairsUsed; ++pair)
        slot += kPairTerms[pair][found.pairs[pair][first + i]];
      out[first + i] = by_ranks[slot];
    }
  }
}

void add_flushes(const Ranking& ranking, const Columns& columns, const Findings& found,
                 Strength* out) {
  const std::size_t count = columns.whole_rows();
  RowBits suited{};
  gather_bits(found.suited.data(), count, suited);
  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t rest = suited[first / 32] | std::uint64_t{suited[first / 32 + 1]} << 32;
    for (; rest != 0; rest &= rest - 1) {
      const std::size_t row = first + std::countr_zero(rest);
      std::uint64_t mask = 0;
      for (std::size_t i = 0; i < columns.width; ++i)
        mask |= ranking.hand(columns.cards[i][row]).mask;
      out[row] = RankingAccess::with_flushes(ranking, mask, found.wilds[row], out[row]);
    }
  }
}

void look_up(const Ranking& ranking, const Columns& columns, bool padded, Strength* out,
             RowBits& doubtful) {
  static constexpr std::array kPlain = {hash<5, true>, hash<6, true>, hash<7, true>};
  static constexpr std::array kAny = {hash<5, false>, hash<6, false>, hash<7, false>,
                                      hash<8, false>, hash<9, false>, hash<10, false>};
  static constexpr std::array kRead = {read_strengths<1>, read_strengths<2>, read_strengths<3>,
                                       read_strengths<4>, read_strengths<5>};
  const std::size_t width = columns.width, count = columns.whole_rows();
  const std::size_t past_five = std::max<std::size_t>(width, 5) - 5;
  const bool plain = width >= 5 && width <= kMaxHandSize && !padded && !ranking.has_wilds();
  Findings found;
  (plain ? kPlain[past_five] : kAny[past_five])(ranking, columns, padded, found);
  kRead[(width - 1) / 2](strengths_by_ranks(ranking, width), found, count, out);
  const Flushes flushes = flushes_in(ranking, width);
  if (flushes == Flushes::kFromTable) add_flushes(ranking, columns, found, out);
  if (flushes == Flushes::kDoubtful) {
    for (std::size_t row = 0; row < count; ++row) found.doubtful[row] |= found.suited[row];
  }
  gather_bits(found.doubtful.data(), count, doubtful);
}

}  // namespace

const RankingKernel kPortableRanking = {to_columns, look_up};

}  // namespace pokereval
