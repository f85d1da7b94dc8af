// The badugi kernel. It tries every choice of up to four natural cards on many rows at once, in
// loops that compilers vectorise. Among choices of one size, the lowest set of ranks is the best,
// and it stays so when wilds add the lowest ranks that it lacks.
#include "kernels/ranking/badugi.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "cards/card_set.hpp"
#include "kernels/widest.hpp"

namespace pokereval {
namespace {

constexpr std::size_t kRows = 128;
constexpr int kFullSize = 4;

// Some cards: a bit for each rank, with the ace lowest. A choice is the union of its pairs.
using Choice = std::int16_t;

// Two cards share a rank or a suit, or one is not natural. It is worse than any other choice.
constexpr Choice kSpoiled = 0x7FFF;

template <typename T>
using Run = std::array<T, kRows>;

// 1 << power. Few vectors can shift each number by its own amount, but all can convert a float.
inline Choice bit_at(Byte power) {
  return static_cast<Choice>(static_cast<int>(std::bit_cast<float>((power + 127) << 23)));
}

class BadugiRun {
 public:
  BadugiRun(const Ranking& ranking, const Columns& columns, bool padded)
      : ranking_(ranking),
        columns_(columns),
        fewest_cards_(static_cast<Byte>(padded ? 1 : columns.width)) {}

  // Takes kRows rows from `first` on, or as many as there are.
  void look_up(std::size_t first, Strength* out, Byte* doubtful) {
    const std::size_t count = std::min(kRows, columns_.whole_rows() - first);
    for (std::size_t i = 0; i < columns_.width; ++i) {
      // A short run is filled out with its last rows again.
      for (std::size_t row = 0; row < kRows; row += kVectorRows) {
        const std::size_t from = first + std::min(row, count - kVectorRows);
        std::memcpy(&cards_[i][row], columns_.cards[i] + from, kVectorRows);
      }
    }
    with_widest_vectors([&] {
      start();
      for (std::size_t i = 0; i < columns_.width; ++i) add_card(i);
      find_entries();
    });
    const Strength* by_set = RankingAccess::tables(ranking_).flushes;
    for (std::size_t row = 0; row < count; row += 8) {
      for (std::size_t i = row; i < row + 8; ++i) out[first + i] = by_set[entries_[i]];
    }
    std::ranges::copy(doubtful_, doubtful + first);
  }

 private:
  void start() {
    for (std::size_t row = 0; row < kRows; ++row) {
      for (Run<Choice>& lowest : lowest_) lowest[row] = kSpoiled;
    }
    doubtful_ = wilds_ = sizes_ = {};
  }

  // Tries the choices whose last card is this one.
  void add_card(std::size_t last) {
    read_card(last);
    for (std::size_t third = 0; third < last; ++third) {
      add_pair(third, last);
      for (std::size_t second = 0; second < third; ++second) {
        Run<Choice> three;
        for (std::size_t row = 0; row < kRows; ++row) {
          three[row] = pair(second, third)[row] | pair(second, last)[row] | pair(third, last)[row];
          keep(3, row, three[row]);
        }
        for (std::size_t first = 0; first < second; ++first) {
          for (std::size_t row = 0; row < kRows; ++row) {
            keep(4, row,
                 three[row] | pair(first, second)[row] | pair(first, third)[row] |
                     pair(first, last)[row]);
          }
        }
      }
    }
  }

  void read_card(std::size_t i) {
    Run<Byte> wild, powers;
    for (std::size_t row = 0; row < kRows; ++row)
      wild[row] = all_if(cards_[i][row] >= kJoker) & all_if(cards_[i][row] != kNoCard);
    for (CardSet rest = ranking_.options().wild; rest != 0; rest &= rest - 1) {
      const auto card = static_cast<Card>(std::countr_zero(rest));
      for (std::size_t row = 0; row < kRows; ++row) wild[row] |= all_if(cards_[i][row] == card);
    }
    const Card highest_card = highest_routine_card(ranking_);
    for (std::size_t row = 0; row < kRows; ++row) {
      const Card card = cards_[i][row];
      const Byte empty = all_if(card == kNoCard);
      doubtful_[row] |= all_if(card > highest_card) & ~empty;
      wilds_[row] -= wild[row];
      sizes_[row] += 1 + empty;
      cards_[i][row] = smaller(card, kJoker) | empty;
      wild[row] |= empty;
    }
    for (std::size_t row = 0; row < kRows; ++row) {
      const Byte rank = cards_[i][row] >> 2;
      powers[row] = static_cast<Byte>(rank + 1) & all_if(rank < kAce);
    }
    for (std::size_t row = 0; row < kRows; ++row) {
      const Choice spoiled = static_cast<std::int8_t>(wild[row]) & kSpoiled;
      alone_[i][row] = static_cast<Choice>(bit_at(powers[row]) | spoiled);
      keep(1, row, alone_[i][row]);
    }
  }

  void add_pair(std::size_t one, std::size_t other) {
    Run<Choice> both;
    for (std::size_t row = 0; row < kRows; ++row) {
      const Byte differ = cards_[one][row] ^ cards_[other][row];
      doubtful_[row] |= all_if(differ == 0) & all_if(cards_[one][row] != kNoCard);
      const auto clash = static_cast<std::int8_t>(all_if(smaller(differ & 3, differ & 0xFC) == 0));
      both[row] = static_cast<Choice>(alone_[one][row] | alone_[other][row] | (clash & kSpoiled));
      keep(2, row, both[row]);
    }
    pair(one, other) = both;
  }

  // Takes the largest choice that leaves room for the wilds, and finds it in the table.
  void find_entries() {
    const Byte fewest_cards = fewest_cards_;
    for (std::size_t row = 0; row < kRows; ++row) {
      doubtful_[row] |= all_if(sizes_[row] < fewest_cards);
      const Choice useful = smaller(wilds_[row], kFullSize);
      Choice best = 0;
      POKEREVAL_UNROLL
      for (int size = 1; size <= kFullSize; ++size) {
        const Choice lowest = lowest_[size - 1][row];
        best = ((lowest != kSpoiled) & (useful <= kFullSize - size)) != 0 ? lowest : best;
      }
      const int ranks = (best >> 1 | (best & 1) << kAce) & (detail::kRankSets - 1);
      entries_[row] = static_cast<std::uint16_t>(useful * detail::kRankSets + ranks);
    }
  }

  Run<Choice>& pair(std::size_t one, std::size_t later) {
    return pairs_[later * (later - 1) / 2 + one];
  }

  void keep(int size, std::size_t row, int choice) {
    Choice& lowest = lowest_[size - 1][row];
    lowest = static_cast<Choice>(choice) < lowest ? static_cast<Choice>(choice) : lowest;
  }

  const Ranking& ranking_;
  const Columns& columns_;
  Byte fewest_cards_;
  alignas(32) std::array<Run<Card>, kMaxCards> cards_;
  Run<Byte> doubtful_, wilds_, sizes_;
  std::array<Run<Choice>, kMaxCards> alone_;
  std::array<Run<Choice>, detail::choose(kMaxCards, 2)> pairs_;
  std::array<Run<Choice>, kFullSize> lowest_;  // [size - 1]
  Run<std::uint16_t> entries_;
};

}  // namespace

void look_up_badugis(const Ranking& ranking, const Columns& columns, bool padded, Strength* out,
                     RowBits& doubtful) {
  BadugiRun run(ranking, columns, padded);
  std::array<Byte, kBlockRows> doubts;
  for (std::size_t first = 0; first < columns.rows; first += kRows)
    run.look_up(first, out, doubts.data());
  gather_bits(doubts.data(), columns.whole_rows(), doubtful);
}

}  // namespace pokereval
