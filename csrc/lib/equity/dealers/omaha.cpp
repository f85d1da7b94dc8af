// Draws a hand for every Omaha range, and starts again if anything does not fit.
//
// A hand comes in one of three ways, whichever keeps most deals: whole from its range's list; as
// two key cards and any others that are left; or as any cards that are left. The last two are then
// tested. Those come after all the rest, and the ways to choose them are the same in number in
// every deal.
#include <utility>

#include "equity/dealers/dealer.hpp"
#include "equity/sampling/range_dealer.hpp"

namespace pokereval::equity {
namespace {

// Roughly how long it takes to draw from a list, and to draw cards and test them.
constexpr double kDrawSeconds = 5e-9, kTestSeconds = 3e-8;

// A hand for each range, in the order of the spot's `range_seats`.
using Hands = std::array<CardSet, kMaxPlayers>;

template <typename Visit>
void each_pair(CardSet hand, const Visit& visit) {
  for (CardSet lows = hand; lows != 0; lows &= lows - 1) {
    for (CardSet highs = lows & (lows - 1); highs != 0; highs &= highs - 1)
      visit(static_cast<Card>(std::countr_zero(lows)), static_cast<Card>(std::countr_zero(highs)));
  }
}

// Ranges such as AA are two key cards and any others. Several of them seldom fit together, but
// their key cards are hold'em ranges, which can be dealt however crowded they are.
class KeyCards {
 public:
  // Nothing for a range with weights, or one where few hands with the key cards would be in it.
  static std::optional<KeyCards> of(const LiveRange& range, int live, int hole_size);

  // A hand may hold several twos of them. Only the lowest counts, or it would come up too often.
  CardSet in(CardSet hand) const {
    for (CardSet rest = hand; rest != 0; rest &= rest - 1) {
      const int card = std::countr_zero(rest);
      const CardSet partners = partners_[card] & hand;
      if (partners != 0) return bit(card) | (partners & (0 - partners));
    }
    return 0;
  }

  std::vector<double> as_weights() const {
    std::vector<double> weights(kCombos);
    for (Card low = 0; low < kNaturalCards; ++low) {
      for (Card high : cards_in(partners_[low])) weights[combo_index(low, high)] = 1;
    }
    return weights;
  }

 private:
  std::array<CardSet, kNaturalCards> partners_{};  // [the lower card]
};

std::optional<KeyCards> KeyCards::of(const LiveRange& range, int live, int hole_size) {
  if (range.is_weighted() || !range.is_listed()) return std::nullopt;
  constexpr int kTrials = 4000;
  constexpr double kLeastKept = 0.3;
  std::array<int, kCombos> seen{};
  Random random(0, 0);
  for (int trial = 0; trial < kTrials; ++trial)
    each_pair(range.draw(random), [&](Card low, Card high) { ++seen[combo_index(low, high)]; });

  const auto with_each = static_cast<double>(detail::choose(live - 2, hole_size - 2));
  // Key cards that are in most hands narrow nothing down.
  const double most =
      std::min(range.size() / kLeastKept, static_cast<double>(detail::choose(live, hole_size)));
  KeyCards keys;
  double covered = 0;
  for (CardSet hand : range.hands()) {
    if (keys.in(hand) != 0) continue;
    int commonest = -1;
    std::pair<Card, Card> two;
    each_pair(hand, [&](Card low, Card high) {
      if (const int times = seen[combo_index(low, high)]; times > commonest)
        commonest = times, two = {low, high};
    });
    keys.partners_[two.first] |= bit(two.second);
    covered += with_each;
    if (covered > most) return std::nullopt;
  }
  return keys;
}

class OmahaDealer final : public Dealer {
 public:
  explicit OmahaDealer(const Spot& spot)
      : spot_(spot),
        ranges_(spot.ranges()),
        live_(spot.unseen & kNaturals),
        hole_(spot.game.hole_size()) {
    constexpr double kWorthKeyCards = 5e-7, kFewKept = 1e-4, kSlowest = 1e-3;
    try_plans(false);
    if (seconds_ >= kWorthKeyCards && find_key_cards()) try_plans(true);
    // A trial that kept few deals may have been lucky, so a longer one has the last word.
    if (seconds_ > kFewKept && seconds_ < kNever)
      seconds_ = time_the_plan(Random(0, 1), 20 * kSlowest);
    if (seconds_ > kSlowest) seconds_ = kNever;
  }

  double seconds() const override { return seconds_; }

  void deal(Random& random, Block& block, std::size_t wanted) const override;

 private:
  // Indices of ranges, by the way that their hands come.
  struct Plan {
    std::vector<std::size_t> whole, by_keys, open;
  };

  // What a run of tries carries from one to the next.
  struct Tries {
    std::unique_ptr<Block> keys;  // deals of the key cards that wait to be used
    double seconds = 0;
  };

  bool find_key_cards();
  void try_plans(bool with_keys);
  double time_the_plan(Random random, double most_seconds) const;
  CardSet deal_key_cards(Random& random, Hands& hands, Tries& tries) const;
  bool try_once(Random& random, Hands& hands, Tries& tries) const;

  const Spot& spot_;
  std::vector<const LiveRange*> ranges_;
  CardSet live_;
  int hole_;
  std::vector<std::size_t> keyed_;  // the ranges that have key cards
  std::vector<KeyCards> keys_;      // of each of those
  std::unique_ptr<const RangeDealer> key_dealer_;
  Plan plan_;
  double seconds_ = kNever;
};

// False if no range has any, or if they cannot be dealt.
bool OmahaDealer::find_key_cards() {
  std::vector<std::vector<double>> weights;
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    const std::optional<KeyCards> found = KeyCards::of(*ranges_[i], std::popcount(live_), hole_);
    if (!found) continue;
    keyed_.push_back(i);
    weights.push_back(keys_.emplace_back(*found).as_weights());
  }
  if (weights.empty()) return false;
  try {
    key_dealer_ = std::make_unique<RangeDealer>(
        std::vector<std::span<const double>>(weights.begin(), weights.end()));
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

// Starts with every list, and leaves one more range open each time, the widest first.
void OmahaDealer::try_plans(bool with_keys) {
  // Looking for a plan that is quicker than this would take more time than it could save.
  constexpr double kQuickEnough = 6e-8, kTrialSeconds = 1e-3;
  Plan best = std::exchange(plan_, {});
  if (with_keys) plan_.by_keys = keyed_;
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    if (std::ranges::count(plan_.by_keys, i) == 0)
      (ranges_[i]->is_listed() ? plan_.whole : plan_.open).push_back(i);
  }
  for (std::size_t next = plan_.whole.size();;) {
    if (const double seconds = time_the_plan(Random(0, 0), kTrialSeconds); seconds < seconds_)
      seconds_ = seconds, best = plan_;
    while (next > 0 && ranges_[plan_.whole[next - 1]]->is_weighted()) --next;
    if (next == 0 || seconds_ < kQuickEnough) break;
    const auto widest = plan_.whole.begin() + static_cast<std::ptrdiff_t>(--next);
    plan_.open.insert(plan_.open.begin(), *widest);
    plan_.whole.erase(widest);
  }
  plan_ = std::move(best);
}

double OmahaDealer::time_the_plan(Random random, double most_seconds) const {
  constexpr int kEnough = 100;
  Tries tries;
  Hands hands{};
  int kept = 0;
  while (kept < kEnough && tries.seconds < most_seconds)
    kept += try_once(random, hands, tries) ? 1 : 0;
  return kept == 0 ? kNever : tries.seconds / kept;
}

// Writes those of each range that has them, and returns them all.
CardSet OmahaDealer::deal_key_cards(Random& random, Hands& hands, Tries& tries) const {
  const Dealer& dealer = key_dealer_->dealer();
  if (!tries.keys) tries.keys = std::make_unique<Block>(key_dealer_->spot());
  Block& block = *tries.keys;
  if (block.size == 0) dealer.deal(random, block, kBlock / 2);
  const std::size_t row = --block.size;
  CardSet used = 0;
  for (std::size_t i = 0; i < keyed_.size(); ++i)
    used |= hands[keyed_[i]] = bit(block.cards[2 * i][row]) | bit(block.cards[2 * i + 1][row]);
  tries.seconds += dealer.seconds() + kDrawSeconds;
  return used;
}

inline bool OmahaDealer::try_once(Random& random, Hands& hands, Tries& tries) const {
  CardSet used = plan_.by_keys.empty() ? 0 : deal_key_cards(random, hands, tries);
  for (std::size_t i : plan_.whole) {
    tries.seconds += kDrawSeconds;
    hands[i] = ranges_[i]->draw(random);
    if ((hands[i] & used) != 0) return false;
    used |= hands[i];
  }
  const KeyCards* keys = keys_.data();
  for (std::size_t i : plan_.by_keys) {
    tries.seconds += kTestSeconds;
    const CardSet dealt = hands[i];
    hands[i] |= draw_cards(random, live_ & ~used, hole_ - 2);
    if (keys++->in(hands[i]) != dealt || !ranges_[i]->holds(hands[i])) return false;
    used |= hands[i];
  }
  for (std::size_t i : plan_.open) {
    tries.seconds += kTestSeconds;
    hands[i] = draw_cards(random, live_ & ~used, hole_);
    if (!ranges_[i]->holds(hands[i])) return false;
    used |= hands[i];
  }
  return true;
}

// The usual question, with no branch to mispredict. A copy of the generator stays in registers.
void deal_two(Random& original, std::span<const CardSet> one, std::span<const CardSet> other,
              std::span<Hands> deals) {
  Random random = original;
  for (std::size_t kept = 0; kept < deals.size();) {
    const CardSet first = one[random.below(static_cast<std::uint32_t>(one.size()))];
    const CardSet second = other[random.below(static_cast<std::uint32_t>(other.size()))];
    deals[kept][0] = first, deals[kept][1] = second;
    kept += static_cast<std::size_t>((first & second) == 0);
  }
  original = random;
}

void OmahaDealer::deal(Random& random, Block& block, std::size_t wanted) const {
  std::array<Hands, kBlock> room;
  const std::span<Hands> deals = std::span(room).first(wanted);
  if (ranges_.size() == 2 && plan_.whole.size() == 2 && !ranges_[0]->is_weighted() &&
      !ranges_[1]->is_weighted()) {
    deal_two(random, ranges_[0]->hands(), ranges_[1]->hands(), deals);
  } else {
    Tries tries;
    for (Hands& hands : deals) {
      while (!try_once(random, hands, tries)) {
      }
    }
  }
  const std::size_t hole = hole_;
  block.size = deals.size();
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    Column<Card>* const columns = &block.cards[spot_.range_seats[i] * hole];
    for (std::size_t row = 0; row < deals.size(); ++row) {
      CardSet hand = deals[row][i];
      POKEREVAL_UNROLL
      for (std::size_t place = 0; place < kLongestHand; ++place, hand &= hand - 1) {
        if (place >= 4 && place == hole) break;
        columns[place][row] = static_cast<Card>(std::countr_zero(hand));
      }
    }
  }
}

}  // namespace

AnyDealer omaha_dealer(const Spot& spot) { return std::make_unique<OmahaDealer>(spot); }

}  // namespace pokereval::equity
