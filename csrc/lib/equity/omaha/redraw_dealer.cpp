#include "equity/omaha/redraw_dealer.hpp"

#include <utility>

namespace pokereval::equity {
namespace {

// Looking for a plan that is quicker than this would take more time than it could save.
constexpr double kQuickEnough = 6e-8, kWorthCores = 5e-7;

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

}  // namespace

RedrawDealer::RedrawDealer(std::span<const LiveRange> ranges) : ranges_(ranges) {
  try_plans(false);
  if (seconds_ < kWorthCores) return;
  cores_ = CoreDealer::of(ranges);
  if (cores_) try_plans(true);
}

// Starts with every list, and leaves one more range open each time, the widest first.
void RedrawDealer::try_plans(bool with_cores) {
  Plan best = std::exchange(plan_, {});
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    const bool is_cored = with_cores && cores_->cores(i);
    (is_cored ? plan_.cored : ranges_[i].is_listed() ? plan_.whole : plan_.open).push_back(i);
  }
  for (std::size_t next = plan_.whole.size();;) {
    if (const double seconds = time_the_plan(); seconds < seconds_)
      seconds_ = seconds, best = plan_;
    while (next > 0 && ranges_[plan_.whole[next - 1]].is_weighted()) --next;
    if (next == 0 || seconds_ < kQuickEnough) break;
    const auto widest = plan_.whole.begin() + static_cast<std::ptrdiff_t>(--next);
    plan_.open.insert(plan_.open.begin(), *widest);
    plan_.whole.erase(widest);
  }
  plan_ = std::move(best);
}

// By counting steps and not by a clock, so that a seed gives the same on any machine.
double RedrawDealer::time_the_plan() const {
  constexpr int kEnough = 100;
  constexpr double kMostSeconds = 1e-3;
  Random random(0, 0);
  Stream stream(*this);
  Hands hands{};
  double seconds = 0;
  int kept = 0;
  while (kept < kEnough && seconds < kMostSeconds)
    kept += stream.try_once(random, hands, seconds) ? 1 : 0;
  return kept == 0 ? INFINITY : seconds / kept;
}

RedrawDealer::Stream::Stream(const RedrawDealer& dealer) : dealer_(dealer) {
  if (!dealer.plan_.cored.empty()) cores_.emplace(*dealer.cores_);
}

inline bool RedrawDealer::Stream::try_once(Random& random, Hands& hands, double& seconds) {
  const auto& [whole, cored, open] = dealer_.plan_;
  const std::span<const LiveRange> ranges = dealer_.ranges_;
  CardSet used = 0;
  if (cores_) {
    used = cores_->next(random, hands);
    seconds += dealer_.cores_->seconds() + LiveRange::kDrawSeconds;
  }
  for (std::size_t i : whole) {
    seconds += LiveRange::kDrawSeconds;
    hands[i] = ranges[i].draw(random);
    if ((hands[i] & used) != 0) return false;
    used |= hands[i];
  }
  for (std::size_t i : cored) {
    seconds += LiveRange::kTestSeconds;
    const CardSet core = hands[i];
    hands[i] |= draw_cards(random, ranges[i].live_cards() & ~used, ranges[i].hole_size() - 2);
    const std::optional<Cores>& cores = dealer_.cores_->cores(i);
    if (!cores || cores->core_of(hands[i]) != core || !ranges[i].holds(hands[i])) return false;
    used |= hands[i];
  }
  for (std::size_t i : open) {
    seconds += LiveRange::kTestSeconds;
    hands[i] = draw_cards(random, ranges[i].live_cards() & ~used, ranges[i].hole_size());
    if (!ranges[i].holds(hands[i])) return false;
    used |= hands[i];
  }
  return true;
}

void RedrawDealer::Stream::deal(Random& random, std::span<Hands> deals) {
  const std::span<const LiveRange> ranges = dealer_.ranges_;
  if (ranges.size() == 2 && dealer_.plan_.whole.size() == 2 && !ranges[0].is_weighted() &&
      !ranges[1].is_weighted())
    return deal_two(random, ranges[0].hands(), ranges[1].hands(), deals);
  double seconds = 0;
  for (Hands& hands : deals) {
    while (!try_once(random, hands, seconds)) {
    }
  }
}

}  // namespace pokereval::equity
