// Deals ranges of two cards that are too crowded to redraw, and too many to count in full.
//
// It counts deals as if only a few contested cards could clash, which gives a bound on the weight
// of the deals that complete each partial one. Players draw in turn by those bounds, and the whole
// deal starts again if a draw falls on weight that the bound had and the real cards do not. That is
// rejection sampling: the bounds decide only how often a deal is kept, and never which.
#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "equity/dealers/dealer.hpp"
#include "equity/ranges/deals.hpp"

namespace pokereval::equity {
namespace {

constexpr std::size_t kCardsAtOnce = 2;

// Each further card doubles the count's time and memory, so the later ones must be badly needed.
constexpr std::size_t kMostContested = 20;
double kept_that_will_do(std::size_t contested) {
  return contested < 14 ? 0.6 : contested < 16 ? 0.3 : contested < 18 ? 0.1 : 0.003;
}

// The most that some combos can weigh once `taken` of the cards in `pool` are gone. Each holds
// `size` of the cards in `wanted`, and `weights` has the heaviest first.
double most_left(std::span<const double> weights, CardSet wanted, int size, CardSet pool,
                 int taken) {
  const int surely_gone = std::max(taken - std::popcount(pool & ~wanted), 0);
  const std::size_t fit = detail::choose(std::max(std::popcount(wanted) - surely_gone, 0), size);
  const std::span<const double> heaviest = weights.first(std::min(fit, weights.size()));
  return std::accumulate(heaviest.begin(), heaviest.end(), 0.0);
}

// The combo that `point` falls on, among those that `used` leaves, or null if it is past them all.
const Combo* combo_at(double point, std::span<const Combo* const> combos, CardSet used) {
  for (const Combo* combo : combos) {
    if ((combo->set & used) != 0) continue;
    point -= combo->weight;
    if (point < 0) return combo;
  }
  return nullptr;
}

class ContestedDealer final : public Dealer {
 public:
  // Follows more and more cards, those that clash most first, until enough deals are kept.
  explicit ContestedDealer(const Spot& spot);

  // True if the count has shown that there is no deal, or none whose weight a double can hold.
  bool counted_nothing() const { return !(bounds_[0][0] > kLeastWeight); }

  double seconds() const override;

  void deal(Random& random, Block& block, std::size_t wanted) const override {
    std::array<const Combo*, kMaxPlayers> combos{};
    for (block.size = 0; block.size < wanted; ++block.size) {
      while (!try_to_draw(random, combos)) {
      }
      for (std::size_t i = 0; i < seats_.size(); ++i) block.give(combos[i]->set, 2 * seats_[i]);
    }
  }

 private:
  static constexpr double kLeastKept = 1e-4;

  // A bit for each of the contested cards, in the order that they were chosen.
  using Contested = std::uint32_t;

  // A player's combos that hold the same contested cards.
  struct Group {
    Contested cards;
    std::vector<const Combo*> combos;
    // The most that they can weigh, by how many contested cards the earlier players hold.
    std::array<double, 2 * kMaxPlayers + 1> most;
  };

  void group_the_combos();
  void count_bounds();
  const Group* draw_group(Random& random, std::size_t player, Contested held) const;
  bool try_to_draw(Random& random, std::span<const Combo*> combos) const;
  double measure_kept(int most_tries) const;
  bool follow_more_cards();

  std::vector<int> seats_;
  std::vector<std::span<const Combo>> ranges_;
  std::vector<Card> contested_;
  std::vector<std::vector<Group>> groups_;   // [player]
  std::vector<std::vector<double>> bounds_;  // [player][contested cards held before that player]
  double kept_ = 0;                          // the part of all tries that give a deal
};

ContestedDealer::ContestedDealer(const Spot& spot) : seats_(spot.range_seats) {
  for (int seat : seats_) ranges_.emplace_back(spot.players[seat].combos);
  do {
    group_the_combos();
    count_bounds();
    kept_ = counted_nothing() ? 0 : measure_kept(contested_.size() < 18 ? 1000 : 20'000);
    if (counted_nothing() || kept_ >= kept_that_will_do(contested_.size())) return;
  } while (contested_.size() < kMostContested && follow_more_cards());
  kept_ = measure_kept(200'000);
}

double ContestedDealer::seconds() const {
  if (kept_ < kLeastKept) return kNever;
  double nanoseconds = 0;
  for (const std::vector<Group>& groups : groups_) {
    std::size_t longest = 0;
    for (const Group& group : groups) longest = std::max(longest, group.combos.size());
    nanoseconds += 40 + static_cast<double>(groups.size() + longest);
  }
  return 1e-9 * nanoseconds / kept_;
}

void ContestedDealer::group_the_combos() {
  std::array<Contested, kCardIds> bit_of{};
  for (std::size_t i = 0; i < contested_.size(); ++i) bit_of[contested_[i]] = Contested{1} << i;
  const CardSet uncontested = ~set_of(contested_);

  groups_.assign(ranges_.size(), {});
  CardSet pool = 0;  // the uncontested cards that earlier players may hold
  for (std::size_t player = 0; player < ranges_.size(); ++player) {
    std::map<Contested, std::vector<const Combo*>> by_cards;
    for (const Combo& combo : ranges_[player])
      by_cards[bit_of[combo.cards[0]] | bit_of[combo.cards[1]]].push_back(&combo);

    const CardSet earlier = pool;
    const int dealt = 2 * static_cast<int>(player);
    for (auto& [cards, combos] : by_cards) {
      std::vector<double> weights;
      CardSet wanted = 0;
      for (const Combo* combo : combos) {
        weights.push_back(combo->weight);
        wanted |= combo->set & uncontested;
      }
      std::ranges::sort(weights, std::greater{});
      Group group{cards, std::move(combos), {}};
      for (int held = 0; held <= dealt; ++held)
        group.most[held] =
            most_left(weights, wanted, 2 - std::popcount(cards), earlier, dealt - held);
      groups_[player].push_back(std::move(group));
      pool |= wanted;
    }
  }
}

void ContestedDealer::count_bounds() {
  const Contested sets = Contested{1} << contested_.size();
  std::vector<std::uint8_t> sizes(sets);
  for (Contested held = 1; held < sets; ++held) sizes[held] = sizes[held >> 1] + (held & 1);

  bounds_.assign(ranges_.size(), {});
  bounds_.emplace_back(sets, 1.0);
  for (std::size_t player = ranges_.size(); player-- > 0;) {
    std::vector<double>& bounds = bounds_[player];
    const std::vector<double>& later = bounds_[player + 1];
    bounds.resize(sets);
    for (const Group& group : groups_[player]) {
      // Each set that has none of the group's cards: setting those bits carries the 1 past them.
      for (Contested held = 0; held < sets; held = ((held | group.cards) + 1) & ~group.cards)
        bounds[held] += group.most[sizes[held]] * later[held | group.cards];
    }
  }
}

const ContestedDealer::Group* ContestedDealer::draw_group(Random& random, std::size_t player,
                                                          Contested held) const {
  const double point = bounds_[player][held] * random.fraction();
  const double* later = bounds_[player + 1].data();
  const int size = std::popcount(held);
  double passed = 0;
  for (const Group& group : groups_[player]) {
    const double is_free = static_cast<int>((group.cards & held) == 0);
    passed += is_free * group.most[size] * later[held | group.cards];
    if (passed > point) return &group;
  }
  return nullptr;
}

bool ContestedDealer::try_to_draw(Random& random, std::span<const Combo*> combos) const {
  Contested held = 0;
  CardSet used = 0;
  for (std::size_t player = 0; player < ranges_.size(); ++player) {
    const Group* group = draw_group(random, player, held);
    if (group == nullptr) return false;
    const double point = group->most[std::popcount(held)] * random.fraction();
    combos[player] = combo_at(point, group->combos, used);
    if (combos[player] == nullptr) return false;
    held |= group->cards;
    used |= combos[player]->set;
  }
  return true;
}

double ContestedDealer::measure_kept(int most_tries) const {
  constexpr int kEnough = 200;
  Random random(0, 0);
  std::array<const Combo*, kMaxPlayers> combos{};
  int tries = 0, kept = 0;
  for (; tries < most_tries && kept < kEnough; ++tries) kept += try_to_draw(random, combos) ? 1 : 0;
  return static_cast<double>(kept) / tries;
}

// Deals by the bounds without refusing anything, and takes the cards that come twice most often.
bool ContestedDealer::follow_more_cards() {
  constexpr int kTrials = 1000;
  Random random(0, 1);
  std::array<int, kCardIds> clashes{};
  for (int trial = 0; trial < kTrials; ++trial) {
    Contested held = 0;
    CardSet used = 0;
    for (std::size_t player = 0; player < ranges_.size(); ++player) {
      const Group* group = draw_group(random, player, held);
      if (group == nullptr) break;
      const Combo* combo = combo_at(group->most[2 * player] * random.fraction(), group->combos, 0);
      if (combo == nullptr) break;
      for (Card card : combo->cards) clashes[card] += static_cast<int>(used >> card & 1);
      held |= group->cards;
      used |= combo->set;
    }
  }
  const std::size_t before = contested_.size();
  while (contested_.size() < std::min(before + kCardsAtOnce, kMostContested)) {
    const auto worst = std::ranges::max_element(clashes);
    if (std::exchange(*worst, 0) == 0) break;
    contested_.push_back(static_cast<Card>(worst - clashes.begin()));
  }
  return contested_.size() > before;
}

}  // namespace

AnyDealer contested_dealer(const Spot& spot) {
  auto dealer = std::make_unique<ContestedDealer>(spot);
  if (dealer->counted_nothing()) throw no_weight(spot);
  return dealer;
}

bool contested_cards_run_out(const Spot& spot) {
  // With even weights, a count of nothing cannot be the work of rounding.
  Spot even = spot;
  for (HoleCards& player : even.players) {
    for (Combo& combo : player.combos) combo.weight = 1;
  }
  return ContestedDealer(even).counted_nothing();
}

}  // namespace pokereval::equity
