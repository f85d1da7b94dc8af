#include "solver/preflop/deal.hpp"

#include <numeric>

#include "kernels/widest.hpp"
#include "ranking/board_table.hpp"
#include "runtime/require.hpp"

namespace pokereval::preflop {
namespace {

constexpr std::uint16_t kNone = 0xFFFF;

// Two for a win, and one for a tie.
std::int16_t steps(std::int16_t one, std::int16_t other) {
  return static_cast<std::int16_t>((one > other ? 1 : 0) + (one >= other ? 1 : 0));
}

CardSet cards_of(std::size_t combo) { return set_of(kComboCards[combo]); }

}  // namespace

void check_ranges(const Game& game, std::uint32_t node, const Ranges& ranges) {
  const std::size_t street = game.nodes.at(node).street;
  require(ranges.board.size() == (street == 0 ? 0 : street + 2) &&
              game.ranking.holds(ranges.board) && (street == 0 || game.needs_buckets),
          "that is no board of this node");
  require(std::ssize(ranges.reaches) == game.seats, "each seat has a reach");
  for (const ByCombo<float>& reach : ranges.reaches) {
    require(std::ranges::all_of(reach, [](float each) { return each >= 0 && each <= 2; }),
            "a reach is from 0 to 1");
  }
}

void Deal::to_all(Random& random) {
  deck_ = game_.deck;
  const std::size_t count = board_.size() + 2 * static_cast<std::size_t>(game_.seats);
  random.draw(deck_, count);
  std::copy_n(deck_.begin(), board_.size(), board_.begin());
  for (std::size_t seat = 0, at = board_.size(); at < count; ++seat, at += 2)
    hands_[seat] = combo_index(deck_[at], deck_[at + 1]);
  dealt_in_ = (SeatSet{1} << game_.seats) - 1;
  luck_ = random.next();
  rank(set_of(std::span(deck_).first(count)));
}

// Tight ranges seldom fit together, so hands are not dealt afresh until they do. Each is redrawn in
// turn beside the others, which is Gibbs sampling.
void Deal::set_ranges(const Ranges& ranges, int seat, Random& random) {
  // A seat can always be dealt some hand, even where the others block its whole range.
  constexpr double kLeast = 1e-10;
  constexpr int kWarmUps = 4;

  known_cards_ = std::min(ranges.board.size(), board_.size());
  std::copy_n(ranges.board.begin(), known_cards_, board_.begin());
  taken_ = set_of(ranges.board);
  const CardSet absent = taken_ | ~set_of(game_.deck);
  dealt_in_ = 0;
  for (int other = 0; other < game_.seats; ++other) {
    if (other == seat) continue;
    const ByCombo<float>& reach = ranges.reaches[other];
    const double least = kLeast * std::max(std::ranges::max(reach), 1e-20F);
    double sum = 0;
    for (std::size_t combo = 0; combo < kCombos; ++combo)
      running_sums_[other][combo] = sum +=
          (cards_of(combo) & absent) != 0 ? 0 : reach[combo] + least;
  }
  for (int round = 0; round < kWarmUps; ++round) {
    for (int other = 0; other < game_.seats; ++other) {
      if (other != seat) draw_hand(other, random);
    }
  }
}

void Deal::draw_hand(int seat, Random& random) {
  constexpr int kTries = 30;
  if ((dealt_in_ >> seat & 1) != 0) taken_ ^= cards_of(hands_[seat]);
  const ByCombo<double>& sums = running_sums_[seat];
  const auto draw = [&](const ByCombo<double>& from) {
    return std::upper_bound(from.begin(), from.end() - 1, random.fraction() * from.back()) -
           from.begin();
  };
  std::size_t combo = draw(sums);
  for (int tries = 1; (cards_of(combo) & taken_) != 0; ++tries) {
    if (tries < kTries) {
      combo = draw(sums);
      continue;
    }
    ByCombo<double> left;
    double before = 0, sum = 0;
    for (std::size_t each = 0; each < kCombos; before = sums[each++])
      left[each] = sum += (cards_of(each) & taken_) != 0 ? 0 : sums[each] - before;
    combo = draw(left);
  }
  hands_[seat] = static_cast<std::uint16_t>(combo);
  taken_ |= cards_of(combo);
  dealt_in_ |= SeatSet{1} << seat;
}

void Deal::from_ranges(Random& random) {
  for (SeatSet rest = dealt_in_; rest != 0; rest &= rest - 1)
    draw_hand(std::countr_zero(rest), random);
  CardSet dead = taken_;
  for (Card& card : std::span(board_).subspan(known_cards_)) {
    do card = game_.deck[random.below(static_cast<std::uint32_t>(game_.deck.size()))];
    while ((dead & bit(card)) != 0);
    dead |= bit(card);
  }
  luck_ = random.next();
  rank(dead);
}

void Deal::rank(CardSet dead) {
  const Hand shared = game_.ranking.hand(board_);
  std::size_t seats = 0;
  for (SeatSet rest = dealt_in_; rest != 0; rest &= rest - 1) {
    const Hand hand = game_.ranking.hand(kComboCards[hands_[std::countr_zero(rest)]]);
    held_[seats++] = static_cast<std::int16_t>(game_.ranking.strength_unchecked(shared + hand));
  }
  std::size_t place = 0;
  for (SeatSet rest = dealt_in_; rest != 0; rest &= rest - 1, ++place) {
    const int seat = std::countr_zero(rest);
    levels[seat] = 0, lanes[seat][0] = kCellOf[hands_[seat]];
    for (std::size_t other = 0; other < seats; ++other)
      levels[seat] += steps(held_[place], held_[other]);
  }
  const CardSet left = (kNaturals >> game_.deck[0] << game_.deck[0]) ^ dead;
  if (buckets_ != nullptr) return group(left);
  if (!rank_hands(left)) rank_combos(left);
}

void Deal::find_levels(std::size_t count) {
  const std::size_t padded = (count + 15) / 16 * 16;
  std::fill_n(combo_levels_.begin(), padded, 0);
  for (const std::int16_t other : std::span(held_).first(std::popcount(dealt_in_))) {
    for (std::size_t i = 0; i < padded; ++i)
      combo_levels_[i] = static_cast<std::int16_t>(combo_levels_[i] + steps(strengths_[i], other));
  }
}

void Deal::rank_combos(CardSet left) {
  const Ranking& ranking = game_.ranking;
  const Hand shared = ranking.hand(board_);
  if (buckets_ != nullptr) river_.rank(ranking, board_);
  std::size_t count = 0;
  each_combo(left, [&](std::size_t combo, Card low, Card high) {
    combos_[count] = static_cast<std::uint16_t>(combo);
    strengths_[count++] = static_cast<std::int16_t>(
        buckets_ != nullptr
            ? river_.strength(combo)
            : ranking.strength_unchecked(shared + ranking.hand(low) + ranking.hand(high)));
  });
  count_ = count;
  with_widest_vectors([&] {
    find_levels(count);
    std::array<ByHand<std::uint8_t>, kLevels> counts{};
    for (std::size_t i = 0; i < count; ++i) ++counts[combo_levels_[i]][kCellOf[combos_[i]]];
    ByHand<std::uint8_t> sums{};
    for (int level = 2 * std::popcount(dealt_in_); level >= 0; --level) {
      for (std::size_t hand = 0; hand < kHandLanes; ++hand) sums[hand] += counts[level][hand];
      for (std::size_t hand = 0; hand < kHandLanes; ++hand) at_least[level][hand] = sums[hand];
    }
  });
}

// The same in a quarter of the time, where all the combos of a starting hand tie, but for one that
// makes a flush. Returns whether that is so.
bool Deal::rank_hands(CardSet left) {
  const Ranking& ranking = game_.ranking;
  const std::optional<CardSet> suited = flush_cards(ranking, board_, left);
  if (!suited) return false;

  const Hand shared = ranking.hand(board_);
  const RankPairRow& by_ranks = BoardTable::any_five(ranking).row(shared.key);
  ByHand<std::int16_t> counts{};
  for (int near = 0; near < kRanks; ++near) {
    const std::size_t one = left >> 4 * (kAce - near) & 15;
    for (int far = near; far < kRanks; ++far) {
      const std::size_t other = left >> 4 * (kAce - far) & 15;
      const int above = kRanks * near + far, below = kRanks * far + near;
      strengths_[above] = strengths_[below] =
          static_cast<std::int16_t>(by_ranks[kRankPair[kAce - near][kAce - far]]);
      counts[above] = kSuitCounts[one & other];
      counts[below] = static_cast<std::int16_t>(
          (kSuitCounts[one] * kSuitCounts[other] - kSuitCounts[one & other]) >> (near == far));
    }
  }
  std::size_t count = kHandLanes;
  each_combo(*suited, [&](std::size_t combo, Card low, Card high) {
    --counts[kCellOf[combo]];
    combos_[count] = static_cast<std::uint16_t>(combo);
    strengths_[count++] = static_cast<std::int16_t>(
        ranking.strength_unchecked(shared + ranking.hand(low) + ranking.hand(high)));
  });
  with_widest_vectors([&] {
    find_levels(count);
    ByHand<std::int16_t> flush_levels;
    flush_levels.fill(-1);
    for (std::size_t i = kHandLanes; i < count; ++i)
      flush_levels[kCellOf[combos_[i]]] = combo_levels_[i];
    ByHand<std::int16_t> plain_levels;
    std::copy_n(combo_levels_.begin(), kHandLanes, plain_levels.begin());
    for (int level = 2 * std::popcount(dealt_in_); level >= 0; --level) {
      const auto below = static_cast<std::int16_t>(level - 1);
      for (std::size_t hand = 0; hand < kHandLanes; ++hand) {
        const std::int16_t plain = counts[hand];
        at_least[level][hand] = static_cast<std::int16_t>((plain_levels[hand] > below ? plain : 0) +
                                                          (flush_levels[hand] > below ? 1 : 0));
      }
    }
  });
  return true;
}

void Deal::group(CardSet left) {
  const CardSet flop = set_of(std::span(board_).first(3));
  const std::array known = {buckets_->on(flop), buckets_->on(flop | bit(board_[3]))};
  for (const Buckets::OnBoard& each : known) prefetch<kCombos, 0, 2>(each.buckets);
  rank_combos(left);
  for (SeatSet rest = dealt_in_; rest != 0; rest &= rest - 1) {
    const int seat = std::countr_zero(rest);
    const std::size_t hand = hands_[seat];
    lanes[seat] = {kCellOf[hand], known[0][hand], known[1][hand], river_.bucket(hand)};
  }

  // River buckets and levels both rise with the strength, so their sum tells both.
  std::array<std::uint32_t, Groups::kMost> keys;
  for (std::size_t i = 0, count = count_; i < count; ++i) {
    const std::size_t combo = combos_[i], ending = river_.bucket(combo) + combo_levels_[i];
    keys[i] = static_cast<std::uint32_t>((ending * kBuckets + known[1][combo]) * kBuckets +
                                         known[0][combo]);
  }

  // Each street's keys are those of the street before, less its bucket.
  std::array<std::uint16_t, Groups::kMost> members;  // a combo of each group, as an index
  std::iota(members.begin(), members.end(), 0);
  std::size_t count = count_;
  for (std::size_t street = 0; street < groups.size(); ++street) {
    Groups& found = groups[street];
    std::array<std::uint16_t, 2048> numbers;  // of the groups so far, as a hash table
    numbers.fill(kNone);
    std::uint16_t size = 0;
    std::uint16_t* next = street == 0 ? flop_groups_.data() : groups[street - 1].next.data();
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t key = keys[i];
      std::size_t slot = key * 0x9E3779B1U >> 21;
      while (numbers[slot] != kNone && keys[numbers[slot]] != key)
        slot = (slot + 1) % numbers.size();
      if (numbers[slot] == kNone)
        keys[size] = key, members[size] = members[i], numbers[slot] = size++;
      next[i] = numbers[slot];
    }
    for (std::size_t group = 0; group < size; ++group) {
      found.buckets[group] =
          street == 2 ? river_.bucket(combos_[members[group]]) : keys[group] % kBuckets;
      found.levels[group] = combo_levels_[members[group]];
      found.combos[group] = 0;
      keys[group] /= kBuckets;
    }
    found.size = count = size;
  }

  // The combos of a starting hand that share a group mostly come together.
  ByHand<Link*> latest{};
  Link* end = links_.data();
  for (std::size_t i = 0, combos = count_; i < combos; ++i) {
    const std::uint16_t hand = kCellOf[combos_[i]], group = flop_groups_[i];
    Link*& link = latest[hand];
    if (link == nullptr || link->group != group) *(link = end++) = {hand, group, 0};
    link->combos += 1;
  }
  links = {links_.data(), end};

  for (const Link& link : links) groups[0].combos[link.group] += link.combos;
  for (std::size_t street = 0; street < 2; ++street) {
    for (std::size_t each = 0; each < groups[street].size; ++each)
      groups[street + 1].combos[groups[street].next[each]] += groups[street].combos[each];
  }
}

void Deal::add_by_combo(std::size_t street, std::span<const float> by_group,
                        std::span<double> sums) const {
  for (std::size_t i = 0; i < count_; ++i) {
    std::size_t group = flop_groups_[i];
    for (std::size_t earlier = 1; earlier < street; ++earlier)
      group = groups[earlier - 1].next[group];
    sums[combos_[i]] += by_group[group];
  }
}

}  // namespace pokereval::preflop
