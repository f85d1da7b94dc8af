// The badugi kernel. It tries every choice of up to four natural cards on a whole block at once, in
// loops that compilers vectorise. Among choices of one size, the lowest set of ranks is the best,
// and it stays so when wilds add the lowest ranks that it lacks.
#include "kernels/ranking/badugi.hpp"

#include <algorithm>

#include "kernels/widest.hpp"

namespace pokereval {
namespace {

constexpr std::size_t kRows = 128;
constexpr int kFullSize = 4;

// Some cards: a bit for each suit, and above those a bit for each rank, with the ace lowest.
using Choice = std::int32_t;
using Column = std::array<Choice, kRows>;

// Two cards share a rank or a suit, or one is wild. It clashes with all, and is worse than all.
constexpr Choice kSpoiled = (1 << (kSuits + kRanks)) - 1;

void add_card(const Choice* __restrict before, const Choice* __restrict card,
              Choice* __restrict after, Choice* __restrict lowest) {
  for (std::size_t row = 0; row < kRows; ++row) {
    const Choice clash = (before[row] & card[row]) != 0 ? kSpoiled : 0;
    after[row] = before[row] | card[row] | clash;
    lowest[row] = after[row] < lowest[row] ? after[row] : lowest[row];
  }
}

class BadugiBlock {
 public:
  BadugiBlock(const Ranking& ranking, std::size_t width) : ranking_(ranking), width_(width) {
    alone_.fill(kSpoiled);
    for (Card card = 0; card < kNaturalCards; ++card) {
      if (!ranking.is_wild(card))
        alone_[card] = 1 << suit_of(card) | 1 << (kSuits + (rank_of(card) + 1) % kRanks);
    }
  }

  std::size_t rank(const Card* rows, std::size_t count, Strength* out) {
    for (std::size_t i = 0; i < width_; ++i) {
      for (std::size_t row = 0; row < count; ++row) cards_[i][row] = alone_[rows[row * width_ + i]];
    }
    for (Column& lowest : lowest_) lowest.fill(kSpoiled);
    extend(0, 0);
    with_widest_vectors([&] { find_entries(); });
    const Strength* by_set = RankingAccess::tables(ranking_).flushes;
    for (std::size_t row = 0; row < count; ++row) {
      const std::span<const Card> cards(rows + row * width_, width_);
      out[row] = by_set[entries_[row]];
      if (RankingAccess::has_doubts(ranking_, cards) && !ranking_.holds(cards)) return row;
    }
    return count;
  }

 private:
  // Adds each card from `first` on to the choice of `size` cards.
  void extend(int size, std::size_t first) {
    for (std::size_t i = first; i < width_; ++i) {
      with_widest_vectors([&] {
        add_card(chosen_[size].data(), cards_[i].data(), chosen_[size + 1].data(),
                 lowest_[size].data());
      });
      if (size + 1 < kFullSize) extend(size + 1, i + 1);
    }
  }

  // Takes the largest choice that leaves room for the wilds, and finds it in the table.
  void find_entries() {
    Column wilds{};
    for (std::size_t i = 0; i < width_; ++i) {
      for (std::size_t row = 0; row < kRows; ++row) wilds[row] += cards_[i][row] == kSpoiled;
    }
    for (std::size_t row = 0; row < kRows; ++row) {
      const int useful = wilds[row] < kFullSize ? wilds[row] : kFullSize;
      Choice best = 0;
      POKEREVAL_UNROLL
      for (int size = 1; size <= kFullSize; ++size) {
        const Choice lowest = lowest_[size - 1][row];
        best = ((lowest != kSpoiled) & (size + useful <= kFullSize)) != 0 ? lowest : best;
      }
      const int ace = best >> kSuits & 1;
      entries_[row] = useful * detail::kRankSets + (best >> (kSuits + 1) | ace << kAce);
    }
  }

  const Ranking& ranking_;
  std::size_t width_;
  std::array<Choice, 256> alone_;
  alignas(32) std::array<Column, kMaxCards> cards_{};
  std::array<Column, kFullSize + 1> chosen_{};  // [size]
  std::array<Column, kFullSize> lowest_;        // [size - 1]
  Column entries_;
};

}  // namespace

std::size_t rank_badugi(const Ranking& ranking, const Card* rows, std::size_t count,
                        std::size_t width, Strength* out) {
  BadugiBlock block(ranking, width);
  for (std::size_t first = 0; first < count; first += kRows) {
    const std::size_t size = std::min(kRows, count - first);
    const std::size_t ranked = block.rank(rows + first * width, size, out + first);
    if (ranked < size) return first + ranked;
  }
  return count;
}

}  // namespace pokereval
