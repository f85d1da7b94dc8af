// Counts every final hand once under each part of its cards. The draws to a hold are the hands that
// have the held cards and none of the discards, which follow by inclusion and exclusion.
#include "casino/draws.hpp"

#include <algorithm>
#include <bit>

#include "ranking/tables.hpp"
#include "runtime/require.hpp"
#include "runtime/rows.hpp"
#include "runtime/unroll.hpp"

namespace pokereval::casino {
namespace {

constexpr int kCards = kJoker + 1;
constexpr unsigned kWholeHand = Draws::kHolds - 1;
constexpr std::size_t kHandsPerTask = 8192;

constexpr auto kChoose = [] {
  std::array<std::array<std::uint32_t, kCards + 1>, 6> table{};
  for (int k = 0; k < 6; ++k) {
    for (int n = 0; n <= kCards; ++n)
      table[k][n] = static_cast<std::uint32_t>(detail::choose(n, k));
  }
  return table;
}();

constexpr auto kSizes = [] {
  std::array<int, Draws::kHolds> sizes{};
  for (unsigned part = 0; part <= kWholeHand; ++part) sizes[part] = std::popcount(part);
  return sizes;
}();

// The position of these cards, less the one at `skipped`, among all sets of that size.
std::uint32_t position(std::span<const Card> cards, std::size_t skipped = 5) {
  std::uint32_t sum = 0;
  for (std::size_t place = 0, size = 0; place < cards.size(); ++place) {
    if (place != skipped) sum += kChoose[++size][cards[place]];
  }
  return sum;
}

template <typename Counts>
void add(Draws::ByLine& sums, const Counts counts) {  // a copy, which cannot overlap the sums
  for (int line = 0; line < Draws::kLines; ++line) sums[line] += counts[line];
}

// From the counts for sets of `size` cards, those for sets of one card fewer.
template <std::size_t size, typename Counts>
std::vector<Draws::ByLine> without_a_card(CardSet deck, const std::vector<Counts>& larger) {
  std::vector<Draws::ByLine> smaller(kChoose[size - 1][kCards]);
  std::array<Card, size> cards{};
  each_choice(cards_in(deck), cards, [&] {
    const Counts counts = larger[position(cards)];
    for (std::size_t place = 0; place < size; ++place) add(smaller[position(cards, place)], counts);
  });
  // A hand was met once for each of its cards outside the smaller set.
  for (Draws::ByLine& counts : smaller) {
    for (std::uint32_t& count : counts) count /= 6 - size;
  }
  return smaller;
}

template <typename Counts>
std::vector<std::uint64_t> total_pays(const std::vector<Counts>& sets, const std::uint64_t* pays) {
  std::vector<std::uint64_t> totals(sets.size());
  for (std::size_t set = 0; set < sets.size(); ++set) {
    for (int line = 0; line < Draws::kLines; ++line) totals[set] += sets[set][line] * pays[line];
  }
  return totals;
}

template <typename Visit>
void each_row(std::size_t rows, const Job& job, const Visit& visit) {
  run_rows({1, job.report}, rows, kHandsPerTask, [&](std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) visit(row);
    return end;
  });
}

}  // namespace

Draws::Draws(CardSet deck, CardSet wild, std::span<const std::uint8_t> lines, const Job& job)
    : deck_(deck), line_of_(kChoose[5][kCards]), holding_four_(kChoose[4][kCards]) {
  require(deck < bit(kCards), "the deck is bad");
  require(lines.size() == 2 * kRankPatterns && std::ranges::max(lines) < kLines, "a line is bad");
  count_hands(wild, lines, job);
  holding_[3] = without_a_card<4>(deck, holding_four_);
  holding_[2] = without_a_card<3>(deck, holding_[3]);
  holding_[1] = without_a_card<2>(deck, holding_[2]);
  holding_[0] = without_a_card<1>(deck, holding_[1]);
}

void Draws::count_hands(CardSet wild, std::span<const std::uint8_t> lines, const Job& job) {
  const std::vector<Card> deck = cards_in(deck_);
  std::array<unsigned, kCards> suits{};  // a bit for each suit that the card can be
  for (Card card : deck) suits[card] = (wild & bit(card)) != 0 ? 15 : 1U << suit_of(card);

  // Hands that differ only in their lowest card lie side by side, so that card is the inner loop.
  run_tasks({1, job.report}, deck.size(), [&](std::size_t highest, int) {
    std::array<Card, 5> hand{0, 0, 0, 0, deck[highest]};
    each_choice(std::span(deck).first(highest), std::span(hand).subspan(1, 3), [&] {
      std::uint32_t pattern = 0;
      unsigned shared = 15;
      std::array<std::array<std::uint8_t, kLines>*, 5> fours{};
      for (int place = 0; place < 5; ++place) fours[place] = &holding_four_[position(hand, place)];
      for (int place = 1; place < 5; ++place) {
        pattern += kChoose[place + 1][rank_of(hand[place]) + place];
        shared &= suits[hand[place]];
      }
      std::uint8_t* const line_of = &line_of_[position(hand)];
      for (CardSet rest = deck_ & (bit(hand[1]) - 1); rest != 0; rest &= rest - 1) {
        const auto lowest = static_cast<Card>(std::countr_zero(rest));
        const int suited = static_cast<int>((shared & suits[lowest]) != 0);
        const std::uint8_t line = lines[2 * (pattern + rank_of(lowest)) + suited];
        line_of[lowest] = line;
        ++(*fours[0])[line];
        for (int place = 1; place < 5; ++place) ++fours[place][lowest][line];
      }
    });
  });
}

Draws::Parts Draws::parts_of(std::span<const Card> hand) const {
  require(hand.size() == 5 &&
              std::ranges::adjacent_find(hand, std::greater_equal{}) == hand.end() &&
              hand[4] < kCards && (set_of(hand) & ~deck_) == 0,
          "a hand is bad");
  Parts parts{};
  POKEREVAL_UNROLL
  for (unsigned place = 0; place < 5; ++place) {
    POKEREVAL_UNROLL
    for (unsigned lower = 0; lower < 1U << place; ++lower)
      parts[lower | 1U << place] = parts[lower] + kChoose[kSizes[lower] + 1][hand[place]];
  }
  return parts;
}

Draws::ByLine Draws::draws_to(const Parts& parts, unsigned hold) const {
  ByLine draws{}, excluded{};
  for (unsigned part = hold; part <= kWholeHand; part = (part + 1) | hold) {
    ByLine& sums = kSizes[part ^ hold] % 2 == 0 ? draws : excluded;
    if (kSizes[part] == 5) {
      ++sums[line_of_[parts[part]]];
    } else if (kSizes[part] == 4) {
      add(sums, holding_four_[parts[part]]);
    } else {
      add(sums, holding_[kSizes[part]][parts[part]]);
    }
  }
  for (int line = 0; line < kLines; ++line) draws[line] -= excluded[line];
  return draws;
}

void Draws::count(std::span<const Card> hand, std::span<std::uint32_t> out) const {
  require(out.size() == std::size_t{kHolds} * kLines, "the counts have the wrong length");
  const Parts parts = parts_of(hand);
  for (std::size_t hold = 0; hold < kHolds; ++hold)
    std::ranges::copy(draws_to(parts, static_cast<unsigned>(hold)), &out[kLines * hold]);
}

void Draws::choose(std::span<const Card> hands, std::span<const std::uint64_t> pays,
                   std::span<const std::uint64_t> weights, std::span<std::uint8_t> holds,
                   const Job& job) const {
  require(hands.size() == 5 * holds.size() && pays.size() == kLines && weights.size() == 6,
          "the lengths disagree");
  // One sum for each set ranks the holds, at a sixteenth of the cost of counting each line.
  std::array<std::vector<std::uint64_t>, 5> paid;
  for (int size = 0; size < 4; ++size) paid[size] = total_pays(holding_[size], pays.data());
  paid[4] = total_pays(holding_four_, pays.data());

  each_row(holds.size(), job, [&](std::size_t row) {
    const Parts parts = parts_of(hands.subspan(5 * row, 5));
    std::array<std::uint64_t, kHolds> values{};
    POKEREVAL_UNROLL
    for (unsigned part = 0; part < kWholeHand; ++part)
      values[part] = paid[kSizes[part]][parts[part]];
    values[kWholeHand] = pays[line_of_[parts[kWholeHand]]];
    POKEREVAL_UNROLL
    for (unsigned card = 1; card < kHolds; card *= 2) {
      POKEREVAL_UNROLL
      for (unsigned hold = 0; hold < kHolds; ++hold) {
        if ((hold & card) == 0) values[hold] -= values[hold | card];
      }
    }
    POKEREVAL_UNROLL
    for (unsigned hold = 0; hold < kHolds; ++hold) values[hold] *= weights[kSizes[hold]];

    const std::uint64_t most = std::ranges::max(values);
    const auto wins_tie = [&](unsigned one, unsigned other) {
      if (kSizes[one] != kSizes[other]) return kSizes[one] > kSizes[other];
      return draws_to(parts, one) > draws_to(parts, other);
    };
    auto best = static_cast<unsigned>(std::ranges::find(values, most) - values.begin());
    for (unsigned hold = best + 1; hold < kHolds; ++hold) {
      if (values[hold] == most && wins_tie(hold, best)) best = hold;
    }
    holds[row] = static_cast<std::uint8_t>(best);
  });
}

void Draws::add_up(std::span<const Card> hands, std::span<const std::uint8_t> holds,
                   std::span<const std::uint8_t> copies, std::span<std::uint64_t> totals,
                   const Job& job) const {
  require(hands.size() == 5 * holds.size() && copies.size() == holds.size() &&
              totals.size() == std::size_t{6} * kLines,
          "the lengths disagree");
  each_row(holds.size(), job, [&](std::size_t row) {
    const unsigned hold = holds[row];
    require(hold < kHolds, "a hold is bad");
    const ByLine draws = draws_to(parts_of(hands.subspan(5 * row, 5)), hold);
    for (int line = 0; line < kLines; ++line)
      totals[kLines * kSizes[hold] + line] += std::uint64_t{copies[row]} * draws[line];
  });
}

}  // namespace pokereval::casino
