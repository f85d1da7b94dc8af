// What a ranking kernel does. It turns a block of rows into columns. It then looks them up
// without branching, and marks the rows that this cannot settle.
#pragma once

#include <array>

#include "kernels/gather_bits.hpp"
#include "kernels/kernel.hpp"
#include "ranking/tables.hpp"

namespace pokereval {

// A block's cards and slots stay in the first-level cache until it is finished.
inline constexpr std::size_t kBlockRows = 512;

// Kernels work on this many rows at once.
inline constexpr std::size_t kVectorRows = 32;

using CardColumn = std::array<Card, kBlockRows>;

inline constexpr CardColumn kNoCards = [] {
  CardColumn column;
  column.fill(kNoCard);
  return column;
}();

// Up to kBlockRows hands, with a column for each card.
struct Columns {
  Columns(std::size_t in_hand, std::size_t on_board) : held(in_hand), width(in_hand + on_board) {
    cards.fill(kNoCards.data());
  }

  std::array<const Card*, kMaxCards> cards;  // a kernel may take those past `width` as padding
  std::size_t held;                          // the others are a board, which kNoCard may pad
  std::size_t width;
  std::size_t rows = 0;

  // Only a hint: bytes that will be read soon. A kernel asks for them little by little as it works,
  // which hides the wait for memory.
  std::uintptr_t upcoming = 0;

  // Each column can be read this far, though what lies past `rows` means nothing.
  std::size_t whole_rows() const { return (rows + kVectorRows - 1) / kVectorRows * kVectorRows; }

  template <std::size_t kRows, std::size_t kWidth>
  void prefetch_upcoming(std::size_t row) const {
    prefetch_address<kRows * kWidth, 1>(upcoming + row * kWidth);
  }
};

// A bit for each row of a block.
using RowBits = std::array<std::uint32_t, kBlockRows / kVectorRows>;

// What five of a suit mean to a kernel.
enum class Flushes : std::uint8_t { kIgnored, kFromTable, kDoubtful };

inline Flushes flushes_in(const Ranking& ranking, std::size_t width) {
  if (width < 5 || ranking.ignores_suits()) return Flushes::kIgnored;
  // A low may avoid its flush, and with several decks a wild may copy a card of one.
  const bool irregular = ranking.options().kind == Kind::kDeuceToSeven ||
                         (ranking.options().decks > 1 && ranking.has_wilds());
  return irregular ? Flushes::kDoubtful : Flushes::kFromTable;
}

struct RankingKernel {
  static constexpr std::size_t kMostColumns = 8;
  static constexpr std::size_t kLoad = 16;

  // `count` is a multiple of kVectorRows. It reads kLoad bytes from the start of a row, which must
  // take in the next row's cards. It may write kMostColumns columns, whatever the width.
  void (*to_columns)(const Card* rows, std::size_t stride, std::size_t width, std::size_t count,
                     CardColumn* columns);

  // Writes whole_rows() strengths and bits. A row is doubtful if it must be ranked in full, as when
  // the deck may not hold it. So is any row with kNoCard, unless `padded`.
  void (*look_up)(const Ranking&, const Columns&, bool padded, Strength* out, RowBits& doubtful);
};

extern const RankingKernel kPortableRanking;
#ifdef POKEREVAL_X86_64
extern const RankingKernel kAvx2Ranking;
#endif
#ifdef POKEREVAL_ARM64
extern const RankingKernel kNeonRanking;
#endif

const RankingKernel& active_ranking_kernel();

// What a card adds to its hand's slot, from its place in the sorted hand. With the step to the next
// size in each term, a missing card need only add nothing.
constexpr std::uint32_t term_and_step(int place, int symbol) {
  using namespace detail;
  return slot_term(place, symbol) + first_slot(place + 1) - first_slot(place);
}

// The shortest sorting networks for seven and ten. Without the steps past a narrower row they sort
// that too.
inline constexpr int kSortSeven[16][2] = {{0, 6}, {2, 3}, {4, 5}, {0, 2}, {1, 4}, {3, 6},
                                          {0, 1}, {2, 5}, {3, 4}, {1, 2}, {4, 6}, {2, 3},
                                          {4, 5}, {1, 2}, {3, 4}, {5, 6}};
inline constexpr int kSortTen[29][2] = {
    {0, 8}, {1, 9}, {2, 7}, {3, 5}, {4, 6}, {0, 2}, {1, 4}, {5, 8}, {7, 9}, {0, 3},
    {2, 4}, {5, 7}, {6, 9}, {0, 1}, {3, 6}, {8, 9}, {1, 5}, {2, 3}, {4, 8}, {6, 7},
    {1, 2}, {3, 5}, {4, 6}, {7, 8}, {2, 3}, {4, 5}, {6, 7}, {3, 4}, {5, 6}};

template <int kWidth>
constexpr auto& sorting_steps() {
  if constexpr (kWidth <= 7) {
    return kSortSeven;
  } else {
    return kSortTen;
  }
}

// These are for plain loops over bytes, in the form that compilers vectorise.
using Byte = std::uint8_t;
constexpr Byte smaller(Byte one, Byte other) { return one < other ? one : other; }
constexpr Byte larger(Byte one, Byte other) { return one < other ? other : one; }
constexpr Byte all_if(bool holds) { return holds ? 0xFF : 0; }

template <typename Bytes, int kWidth>
inline void sort_bytes(Bytes (&bytes)[kWidth]) {
  POKEREVAL_UNROLL
  for (const auto& [low, high] : sorting_steps<kWidth>()) {
    if (high >= kWidth) continue;
    const Bytes one = bytes[low], other = bytes[high];
    bytes[low] = one < other ? one : other;
    bytes[high] = one < other ? other : one;
  }
}

}  // namespace pokereval
