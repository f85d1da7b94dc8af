#include "solver/showdown.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <stdexcept>

#include "cards/card_removal.hpp"
#include "kernels/widest.hpp"

namespace pokereval::solver {
namespace {

template <typename T>
constexpr auto kLaneMasks = [] {
  std::array<BySuit<T>, 16> masks{};
  for (int bits = 0; bits < 16; ++bits) {
    for (int lane = 0; lane < kSuits; ++lane) masks[bits][lane] = static_cast<T>(bits >> lane & 1);
  }
  return masks;
}();

template <typename T>
BySuit<T> load_four(const T* from) {
  BySuit<T> four;
  std::memcpy(four.data(), from, sizeof four);
  return four;
}

template <typename T>
bool all_moderate(const T* reach) {
  constexpr T kLargest = std::numeric_limits<T>::max() / (8 * kCombos);
  int bad = 0;  // a NaN fails the comparison too
  for (int i = 0; i < kCombos; ++i) {
    bad |= static_cast<int>(!(std::abs(reach[i]) <= kLargest));
  }
  return bad == 0;
}

template <std::size_t kFirst, std::size_t kEnd, typename T>
void accumulate_down(std::span<CardSums<T>> table) {
  std::array<T, kEnd - kFirst> running{};
  for (CardSums<T>& row : table) {
    for (std::size_t i = 0; i < running.size(); ++i)
      row.sums[kFirst + i] = running[i] += row.sums[kFirst + i];
  }
}

}  // namespace

Showdown::Showdown(const Ranking& ranking, std::span<const Card> board) {
  if (board.size() != 5 || ranking.options().decks != 1 || !ranking.holds(board)) {
    throw std::invalid_argument("the board must be five cards from one deck");
  }
  std::array<Card, 7> cards{};
  std::copy_n(board.begin(), 5, cards.begin() + 2);
  for (int place = 0; place < kCombos; ++place) {
    const auto [low, high] = kComboCards[place];
    cards[0] = low;
    cards[1] = high;
    const Strength strength = ranking.evaluate(cards);
    if (strength == kRefused) continue;
    const int lane = std::min(suit_of(high), place);  // no block may begin before the first combo
    const Block block = {static_cast<std::uint16_t>(place - lane), strength, low,
                         static_cast<Card>(high - lane), 0};
    auto twin = std::find_if(blocks_.end() - std::min<std::ptrdiff_t>(std::ssize(blocks_), 3),
                             blocks_.end(), [&](const Block& other) {
                               return other.place == block.place && other.card == block.card &&
                                      other.row == strength;
                             });
    if (twin == blocks_.end()) twin = blocks_.insert(twin, block);
    twin->lanes |= 1 << lane;
  }
  std::vector<std::uint32_t> levels(blocks_.size());
  std::ranges::transform(blocks_, levels.begin(), &Block::row);
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  for (Block& block : blocks_) {
    const std::size_t weaker = std::ranges::lower_bound(levels, block.row) - levels.begin();
    block.row = static_cast<std::uint32_t>(weaker + 1);
  }
  rows_ = levels.size() + 1;

  // Neighbouring blocks add to the same sums, and would wait for each other. Steps of 65536 over
  // the golden ratio spread them out.
  std::ranges::stable_sort(blocks_, {},
                           [](const Block& block) { return block.place * 40503U % 65536; });
}

template <typename T, bool kFolding>
bool Showdown::compute(const T* reach, T* out) const {
  return with_widest_vectors([=, this] { return add_up<T, kFolding>(reach, out); });
}

template <typename T, bool kFolding>
bool Showdown::add_up(const T* reach, T* out) const {
  if (!all_moderate(reach)) return false;
  std::fill_n(out, kCombos, 0);

  // When folding, strengths do not matter and all goes in one row.
  std::vector<CardSums<T>> table(kFolding ? 1 : rows_);
  CardSums<T>* const rows = table.data();
  for (const Block& block : blocks_) {
    BySuit<T> held = load_four(&reach[block.place]);
    for (int i = 0; i < kSuits; ++i) held[i] *= kLaneMasks<T>[block.lanes][i];
    rows[kFolding ? 0 : block.row].add_four(block.card, block.others, held);
  }
  // Part of a row at a time, so that the running sums stay in registers.
  constexpr std::size_t kSplit = 32;
  accumulate_down<0, kSplit, T>(table);
  accumulate_down<kSplit, CardSums<T>::kSize, T>(table);

  // What a combo beats, less what beats it, is (below its row) + (up to its row) - (all rows).
  const T* const total = table.back().sums.data();
  for (const Block& block : blocks_) {
    const CardSums<T>* const up_to = rows + (kFolding ? 0 : block.row);
    const auto net = [&](std::size_t column) {
      return kFolding ? total[column]
                      : up_to->sums[column] + (up_to - 1)->sums[column] - total[column];
    };
    BySuit<T> values = load_four(&out[block.place]);
    for (std::size_t i = 0; i < kSuits; ++i) {
      // A combo is under both of its cards, so it is taken off twice. In a showdown it is a tie.
      const T own = kFolding ? reach[block.place + i] : 0;
      const T value = CardSums<T>::apart_from(net, block.card, block.others + i);
      values[i] += (kFolding ? value + own : value) * kLaneMasks<T>[block.lanes][i];
    }
    for (int i = 0; i < kSuits; ++i) out[block.place + i] = values[i];
  }
  return true;
}

template bool Showdown::compute<float, false>(const float*, float*) const;
template bool Showdown::compute<float, true>(const float*, float*) const;
template bool Showdown::compute<double, false>(const double*, double*) const;
template bool Showdown::compute<double, true>(const double*, double*) const;

}  // namespace pokereval::solver
