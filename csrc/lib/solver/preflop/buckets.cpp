#include "solver/preflop/buckets.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "cards/suit_symmetry.hpp"
#include "pokereval/detail/rank_hash.hpp"
#include "ranking/board_table.hpp"
#include "runtime/require.hpp"
#include "runtime/stages.hpp"
#include "solver/preflop/matchups.hpp"

namespace pokereval::preflop {
namespace {

constexpr std::uint32_t kWhole = River::kWhole;
constexpr std::size_t kParts = 3, kBands = kBuckets / kParts;

// A hand's mean equity over the next card, in ten bits, and its standard deviation, in six.
using Outlook = std::uint16_t;
constexpr std::size_t kEquities = 1 << 10, kSpreads = 1 << 6;
constexpr Outlook kBlocked = 0xFFFF;

// Which of `count` bands has this standing. They narrow toward the top, where the large pots are.
constexpr std::uint8_t band_of(std::uint64_t standing, std::size_t count) {
  const std::uint64_t square = standing * standing / kWhole;
  const std::uint64_t fourth = square * square / kWhole, eighth = fourth * fourth / kWhole;
  return static_cast<std::uint8_t>((2 * standing + square + eighth) * count / (4 * kWhole));
}

// Ranges that see a flop are rich in pairs. Against a plain random hand, 55 shares its buckets with
// hands that can call down, and so comes out worse than 22.
constexpr int kPairWeight = 4;

constexpr auto kRankPairOf = [] {
  ByCombo<std::uint8_t> pairs{};
  for (std::size_t combo = 0; combo < kCombos; ++combo)
    pairs[combo] = kRankPair[rank_of(kComboCards[combo][0])][rank_of(kComboCards[combo][1])];
  return pairs;
}();

std::size_t place_of(CardSet cards) {
  std::size_t place = 0;
  for (int count = 1; cards != 0; cards &= cards - 1, ++count) {
    const std::size_t card = std::countr_zero(cards);
    const std::size_t pairs = card * (card - 1) / 2, triples = pairs * (card - 2) / 3;
    place += std::array{card, pairs, triples, triples * (card - 3) / 4}[count - 1];
  }
  return place;
}

// `next(card, equities)` writes each combo's equity after that card, out of kWhole.
template <typename Next>
void look_ahead(CardSet left, const Next& next, ByCombo<Outlook>& outlooks) {
  const std::vector<Card> cards = cards_in(left);
  ByCombo<std::uint32_t> sums{}, squares{};
  ByCombo<std::uint16_t> equities;
  for (Card card : cards) {
    next(card, equities);
    for (Card other : cards) {
      if (other != card) equities[combo_index(card, other)] = 0;
    }
    for (std::size_t combo = 0; combo < kCombos; ++combo) {
      sums[combo] += equities[combo];
      squares[combo] += std::uint32_t{equities[combo]} * equities[combo];
    }
  }
  outlooks.fill(kBlocked);
  const std::uint64_t count = cards.size() - 2;
  each_combo(left, [&](std::size_t combo, Card, Card) {
    const std::uint64_t sum = sums[combo], equity = sum * kEquities / (count * kWhole);
    const auto root = static_cast<std::uint64_t>(
        std::sqrt(static_cast<double>(squares[combo] * count - sum * sum)));
    const std::uint64_t spread = std::min(root * 200 / (count * kWhole), kSpreads - 2);
    outlooks[combo] = static_cast<Outlook>(equity * kSpreads + spread);
  });
}

// A band goes by an equity's standing among all hands on all boards. Its parts are equally full.
std::vector<ByCombo<std::uint8_t>> sort_into_buckets(std::span<const ByCombo<Outlook>> outlooks,
                                                     std::span<const std::uint8_t> copies) {
  std::vector<std::uint64_t> counts(kEquities * kSpreads);
  for (std::size_t board = 0; board < outlooks.size(); ++board) {
    for (Outlook outlook : outlooks[board]) counts[outlook] += copies[board];
  }
  counts[kBlocked] = 0;
  std::uint64_t total = 1, below = 0;
  for (std::uint64_t count : counts) total += count;

  std::array<std::uint8_t, kEquities> bands;
  std::array<std::array<std::uint64_t, kSpreads + 1>, kBands> narrower{};
  for (std::size_t equity = 0; equity < kEquities; ++equity) {
    bands[equity] = band_of(below * kWhole / total, kBands);
    std::uint64_t so_far = 0;
    for (std::size_t spread = 0; spread < kSpreads; ++spread)
      narrower[bands[equity]][spread + 1] += so_far += counts[equity * kSpreads + spread];
    below += so_far;
  }
  std::vector<std::uint8_t> by_outlook(counts.size());
  for (std::size_t outlook = 0; outlook < counts.size(); ++outlook) {
    const std::size_t band = bands[outlook / kSpreads], spread = outlook % kSpreads;
    const auto& sums = narrower[band];
    const std::size_t part = (sums[spread] + sums[spread + 1]) * kParts / (2 * sums.back() + 1);
    by_outlook[outlook] = static_cast<std::uint8_t>(band * kParts + part);
  }
  std::vector<ByCombo<std::uint8_t>> buckets(outlooks.size());
  for (std::size_t board = 0; board < outlooks.size(); ++board) {
    std::ranges::transform(outlooks[board], buckets[board].begin(),
                           [&](Outlook outlook) { return by_outlook[outlook]; });
  }
  return buckets;
}

}  // namespace

std::optional<CardSet> flush_cards(const Ranking& ranking, std::span<const Card> board,
                                   CardSet left) {
  if (ranking.has_wilds() || ranking.options().kind == Kind::kBadugi) return {};
  const CardSet cards = set_of(board);
  for (int suit = 0; suit < kSuits; ++suit) {
    const int count = std::popcount(as_clubs(cards, suit));
    if (count > 3) return {};
    if (count == 3) return left & kClubs << suit;
  }
  return 0;
}

void River::rank(const Ranking& ranking, std::span<const Card> board) {
  const CardSet left =
      (kNaturals >> ranking.lowest_card() << ranking.lowest_card()) ^ set_of(board);
  const Hand shared = ranking.hand(board);
  std::array<std::uint64_t, kStrengths / 64> present{};
  int total = 0;
  const auto add = [&](Strength strength, int weight) {
    total += weight;
    counts_[strength] = static_cast<std::uint16_t>(counts_[strength] + weight);
    present[strength / 64] |= std::uint64_t{1} << strength % 64;
  };
  const std::optional<CardSet> suited = flush_cards(ranking, board, left);
  if (suited) {
    const RankPairRow row = BoardTable::any_five(ranking).row(shared.key);
    for (std::size_t combo = 0; combo < kCombos; ++combo)
      strengths_[combo] = row[kRankPairOf[combo]];
    std::array<int, kRanks> cards;
    for (int one = 0; one < kRanks; ++one) {
      cards[one] = kSuitCounts[left >> 4 * one & 15];
      if (cards[one] == 0) continue;
      for (int other = 0; other < one; ++other)
        add(row[kRankPair[one][other]], cards[one] * cards[other]);
      add(row[kRankPair[one][one]], cards[one] * (cards[one] - 1) / 2 * kPairWeight);
    }
  }
  each_combo(suited.value_or(left), [&](std::size_t combo, Card low, Card high) {
    if (suited) add(strengths_[combo], -1);
    strengths_[combo] = ranking.strength_unchecked(shared + ranking.hand(low) + ranking.hand(high));
    add(strengths_[combo], rank_of(low) == rank_of(high) ? kPairWeight : 1);
  });

  const std::uint32_t step = (kWhole << 15) / static_cast<std::uint32_t>(total);
  std::uint32_t below = 0;
  for (std::size_t word = 0; word < present.size(); ++word) {
    for (std::uint64_t rest = present[word]; rest != 0; rest &= rest - 1) {
      const std::size_t strength = 64 * word + std::countr_zero(rest);
      const std::uint32_t standing = (2 * below + counts_[strength]) * step >> 16;
      standings_[strength] = static_cast<std::uint16_t>(standing);
      buckets_[strength] = band_of(standing, kBuckets);
      below += std::exchange(counts_[strength], 0);
    }
  }
}

Buckets::Street::Street(const Ranking& ranking, int size)
    : twins(detail::choose(kNaturalCards, size)) {
  const SuitClasses classes = suit_classes(size);
  for (std::size_t each = 0; each < classes.copies.size(); ++each) {
    const CardSet board = set_of(std::span(classes.cards).subspan(each * size, size));
    if (std::countr_zero(board) < ranking.lowest_card()) continue;
    for (std::size_t renaming = kRenamings.size(); renaming-- > 0;) {
      Renaming back{};
      for (std::uint8_t suit = 0; suit < kSuits; ++suit)
        back.suits[kRenamings[renaming].suits[suit]] = suit;
      twins[place_of(back.cards(board))] = {static_cast<std::uint16_t>(boards.size()),
                                            static_cast<std::uint8_t>(renaming)};
    }
    boards.push_back(board);
    copies.push_back(classes.copies[each]);
  }
}

Buckets::Buckets(const Ranking& ranking, const Job& job)
    : ranking_(ranking), flop_(ranking, 3), turn_(ranking, 4), renamed_(kRenamings.size()) {
  require_starting_hands(ranking);
  for (std::size_t renaming = 0; renaming < kRenamings.size(); ++renaming) {
    for (std::size_t combo = 0; combo < kCombos; ++combo)
      renamed_[renaming][combo] = kRenamings[renaming].combo(kComboCards[combo]);
  }
  const CardSet deck = set_of(ranking.deck());
  std::vector<River> rivers(std::max(job.threads, 1));
  std::vector<ByCombo<Outlook>> turns(turn_.boards.size()), flops(flop_.boards.size());
  Stages stages(job, 20);

  run_tasks(stages.next(19), turns.size(), [&](std::size_t board, int worker) {
    std::array<Card, 5> cards;
    write_cards(turn_.boards[board], cards.data());
    const auto after_river = [&, &river = rivers[worker]](Card card, auto& equities) {
      cards[4] = card;
      river.rank(ranking, cards);
      for (std::size_t combo = 0; combo < kCombos; ++combo)
        equities[combo] = static_cast<std::uint16_t>(river.standing(combo));
    };
    look_ahead(deck ^ turn_.boards[board], after_river, turns[board]);
  });
  run_tasks(stages.next(1), flops.size(), [&](std::size_t board, int) {
    const auto after_turn = [&](Card card, auto& equities) {
      const auto [twin, renaming] = turn_.twins[place_of(flop_.boards[board] | bit(card))];
      for (std::size_t combo = 0; combo < kCombos; ++combo)
        equities[combo] = turns[twin][renamed_[renaming][combo]] / kSpreads * (kWhole / kEquities);
    };
    look_ahead(deck ^ flop_.boards[board], after_turn, flops[board]);
  });
  flop_.buckets = sort_into_buckets(flops, flop_.copies);
  turn_.buckets = sort_into_buckets(turns, turn_.copies);
  stages.finish();
}

Buckets::OnBoard Buckets::on(CardSet board) const {
  const Street& street = std::popcount(board) == 3 ? flop_ : turn_;
  const auto [twin, renaming] = street.twins[place_of(board)];
  return {street.buckets[twin].data(), renamed_[renaming].data()};
}

ByCombo<std::uint8_t> Buckets::of_all(std::span<const Card> board) const {
  require(board.size() >= 3 && board.size() <= 5 && ranking_.holds(board),
          "the board must be three to five cards of the deck");
  ByCombo<std::uint8_t> found{};
  const CardSet left = set_of(ranking_.deck()) ^ set_of(board);
  if (board.size() == 5) {
    const auto river = std::make_unique<River>();
    river->rank(ranking_, board);
    each_combo(left, [&](std::size_t combo, Card, Card) { found[combo] = river->bucket(combo); });
  } else {
    each_combo(left, [&, known = on(set_of(board))](std::size_t combo, Card, Card) {
      found[combo] = known[combo];
    });
  }
  return found;
}

}  // namespace pokereval::preflop
