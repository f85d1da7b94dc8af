#include "solver/indexer.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "pokereval/detail/rank_hash.hpp"

namespace pokereval::solver {
namespace {

constexpr auto kChoose = [] {
  std::array<std::array<std::uint32_t, kRanks + 2>, kRanks + 1> table{};
  for (int n = 0; n <= kRanks; ++n) {
    for (int k = 0; k <= n; ++k) table[n][k] = static_cast<std::uint32_t>(detail::choose(n, k));
  }
  return table;
}();

// How many multisets of `size` (up to four) can be made of `values` values.
std::uint64_t multisets(std::uint64_t values, int size) {
  if (size == 1) return values;
  std::uint64_t count = 1;
  for (int i = 0; i < size; ++i) count = count * (values + i) / (i + 1);
  return count;
}

// How many suits, from this one on, have its shape.
int run_length(const std::array<std::uint64_t, kSuits>& shapes, int first) {
  return static_cast<int>(std::count(shapes.begin() + first, shapes.end(), shapes[first]));
}

}  // namespace

Indexer::Indexer(std::vector<int> rounds) : rounds_(std::move(rounds)) {
  double deals = 1;
  for (int size : rounds_) {
    if (size < 1 || size > kNaturalCards - static_cast<int>(cards_))
      throw std::invalid_argument("a round has a bad size");
    deals *= static_cast<double>(detail::choose(kNaturalCards - static_cast<int>(cards_), size));
    cards_ += size;
  }
  if (rounds_.empty() || rounds_.size() > 16 || deals >= 0x1p60)
    throw std::invalid_argument("too many deals");

  list_shapes(0, 0, rounds_[0], {}, {});
  std::ranges::sort(shapes_);
  starts_.push_back(0);
  for (const Shapes& shapes : shapes_) {
    std::uint64_t hands = 1;
    for (int suit = 0; suit < kSuits; suit += run_length(shapes, suit)) {
      hands *= multisets(ways(shapes[suit]), run_length(shapes, suit));
    }
    starts_.push_back(starts_.back() + hands);
  }
}

void Indexer::list_shapes(std::size_t round, int suit, int left, Shapes shapes,
                          std::array<int, kSuits> used) {
  if (suit == kSuits) {
    if (round + 1 == rounds_.size()) return shapes_.push_back(shapes);
    return list_shapes(round + 1, 0, rounds_[round + 1], shapes, used);
  }
  const Shape before = shapes[suit];
  const int had = used[suit];
  for (int count = suit + 1 == kSuits ? left : 0; count <= std::min(left, kRanks - had); ++count) {
    shapes[suit] = before << 4 | count;
    used[suit] = had + count;
    if (suit == 0 || shapes[suit] <= shapes[suit - 1])
      list_shapes(round, suit + 1, left - count, shapes, used);
  }
}

std::uint64_t Indexer::ways(Shape shape) const {
  std::uint64_t count = 1;
  int left = kRanks;
  for (std::size_t round = 0; round < rounds_.size(); ++round) {
    count *= kChoose[left][count_in(shape, round)];
    left -= count_in(shape, round);
  }
  return count;
}

std::uint64_t Indexer::index(const Card* cards) const {
  struct Suit {
    Shape shape = 0;
    std::uint64_t number = 0, ways = 1;
  };
  std::array<Suit, kSuits> suits;
  std::array<unsigned, kSuits> used{};
  std::array<int, kSuits> left = {kRanks, kRanks, kRanks, kRanks};
  for (int size : rounds_) {
    std::array<unsigned, kSuits> fresh{};
    for (Card card : std::span(std::exchange(cards, cards + size), size)) {
      if (card >= kNaturalCards) return kNoIndex;
      if (((used[suit_of(card)] | fresh[suit_of(card)]) >> rank_of(card) & 1) != 0) return kNoIndex;
      fresh[suit_of(card)] |= 1U << rank_of(card);
    }
    for (int suit = 0; suit < kSuits; ++suit) {
      int count = 0;
      for (unsigned ranks = fresh[suit]; ranks != 0; ranks &= ranks - 1) {
        const int unused_below = std::popcount(~used[suit] & ~ranks & (ranks - 1));
        suits[suit].number += suits[suit].ways * kChoose[unused_below][++count];
      }
      suits[suit].ways *= kChoose[left[suit]][count];
      suits[suit].shape = suits[suit].shape << 4 | count;
      used[suit] |= fresh[suit];
      left[suit] -= count;
    }
  }
  std::ranges::sort(suits, std::greater{},
                    [](const Suit& suit) { return std::pair(suit.shape, suit.number); });

  const Shapes shapes = {suits[0].shape, suits[1].shape, suits[2].shape, suits[3].shape};
  std::uint64_t index = starts_[std::ranges::lower_bound(shapes_, shapes) - shapes_.begin()],
                radix = 1;
  for (int first = 0; first < kSuits;) {
    const int run = run_length(shapes, first);
    for (int i = 0; i < run; ++i) index += radix * multisets(suits[first + i].number, run - i);
    radix *= multisets(suits[first].ways, run);
    first += run;
  }
  return index;
}

void Indexer::unindex(std::uint64_t index, Card* cards) const {
  const auto found = std::ranges::upper_bound(starts_, index) - starts_.begin() - 1;
  const Shapes& shapes = shapes_[found];
  index -= starts_[found];

  std::array<std::uint64_t, kSuits> numbers{};
  for (int first = 0; first < kSuits; first += run_length(shapes, first)) {
    const int run = run_length(shapes, first);
    const std::uint64_t values = ways(shapes[first]);
    std::uint64_t rest = index % multisets(values, run);
    index /= multisets(values, run);
    for (int i = 0; i < run; ++i) {
      std::uint64_t low = i + 1 == run ? rest : 0, high = i + 1 == run ? rest : values - 1;
      while (low < high) {
        const std::uint64_t middle = (low + high + 1) / 2;
        multisets(middle, run - i) <= rest ? low = middle : high = middle - 1;
      }
      numbers[first + i] = low;
      rest -= multisets(low, run - i);
    }
  }

  std::array<unsigned, kSuits> used{};
  for (std::size_t round = 0; round < rounds_.size(); ++round) {
    for (int suit = 0; suit < kSuits; ++suit) {
      int count = count_in(shapes[suit], round), unused_below = kRanks - std::popcount(used[suit]);
      std::uint64_t rest = numbers[suit] % kChoose[unused_below][count];
      numbers[suit] /= kChoose[unused_below][count];
      for (int rank = kAce; count > 0; --rank) {
        if ((used[suit] >> rank & 1) != 0 || kChoose[--unused_below][count] > rest) continue;
        rest -= kChoose[unused_below][count--];
        used[suit] |= 1U << rank;
        *cards++ = make_card(rank, suit);
      }
    }
  }
}

}  // namespace pokereval::solver
