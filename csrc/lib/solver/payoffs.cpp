#include "solver/payoffs.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/require.hpp"
#include "solver/tournament/icm.hpp"

namespace pokereval::solver {
namespace {

constexpr std::uint64_t kBeingWritten = ~std::uint64_t{0};
constexpr std::size_t kMostPlaces = 1 << 20, kProbes = 8;

}  // namespace

Payoffs::Payoffs(const GivenPayoffs& given)
    : stacks_(given.stacks.begin(), given.stacks.end()),
      before_(given.before),
      others_(given.others),
      payouts_(given.payouts),
      first_pots_(given.pot_counts.size() + 1),
      whole_chips_(given.whole_chips),
      places_(has_prizes() ? std::min(std::bit_ceil(endings() << seats()), kMostPlaces) : 0),
      remembered_(places_) {
  std::partial_sum(given.pot_counts.begin(), given.pot_counts.end(), first_pots_.begin() + 1);
  require(seats() >= 2 && seats() <= kMostSeats, "there must be 2 to 9 seats");
  require(stacks_.size() == endings() * seats() && std::ranges::is_sorted(first_pots_) &&
              given.amounts.size() == first_pots_.back() &&
              given.contenders.size() == first_pots_.back(),
          "each ending has its stacks and its pots");
  for (std::size_t pot = 0; pot < given.amounts.size(); ++pot) {
    require(given.contenders[pot] >> seats() == 0, "a pot has a seat that the game lacks");
    pots_.push_back({given.amounts[pot], given.contenders[pot]});
  }
}

std::size_t Payoffs::bytes() const {
  return stacks_.size() * sizeof(double) + pots_.size() * sizeof(Pot) +
         places_ * sizeof(Remembered);
}

double Payoffs::share(const Pot& pot, SeatSet winners, SeatSet own) const {
  const double count = std::popcount(winners);
  if (!whole_chips_) return pot.amount / count;
  const double odd = std::fmod(pot.amount, count);
  return (pot.amount - odd) / count + (std::popcount(winners & (own - 1)) < odd ? 1 : 0);
}

BySeat<double> Payoffs::settle(std::size_t ending, const BySeat<Strength>& strengths) const {
  BySeat<double> found{};
  for (int seat = 0; seat < std::ssize(before_); ++seat)
    found[seat] = chips(ending, seat, strengths);
  if (!has_prizes()) return found;

  std::vector<double> field(found.begin(), found.begin() + std::ssize(before_));
  field.insert(field.end(), others_.begin(), others_.end());
  const tournament::Stacks stacks{field, field.size()};
  require(is_sound(stacks, payouts_), "a stack or a prize is out of range");
  std::vector<double> worth(field.size());
  tournament::icm(stacks, payouts_, worth, {});

  // Of those who bust together, whoever began with more places higher, and equal stacks share.
  const std::size_t left = field.size() - std::ranges::count(field, 0.0);
  for (std::size_t seat = 0; seat < seats(); ++seat) {
    found[seat] = worth[seat];
    if (field[seat] != 0) continue;
    std::size_t first = left, level = 0;
    for (std::size_t other = 0; other < seats(); ++other) {
      first += field[other] == 0 && before_[other] > before_[seat] ? 1 : 0;
      level += field[other] == 0 && before_[other] == before_[seat] ? 1 : 0;
    }
    const auto at = [&](std::size_t place) {
      return payouts_.begin() + static_cast<std::ptrdiff_t>(std::min(place, payouts_.size()));
    };
    found[seat] = std::accumulate(at(first), at(first + level), 0.0) / static_cast<double>(level);
  }
  return found;
}

// The table only grows and takes no lock. What finds no place in it is worked out each time.
double Payoffs::prize(std::size_t ending, int seat, const BySeat<Strength>& strengths) const {
  // The pots lie one within another, so it is enough to know how many each seat wins.
  std::uint64_t key = std::uint64_t{ending + 1} << 4 * kMostSeats;
  for (const Pot& pot : pots_of(ending)) {
    for (SeatSet rest = pot.winners(strengths); rest != 0; rest &= rest - 1)
      key += std::uint64_t{1} << 4 * std::countr_zero(rest);
  }
  const std::uint64_t hash = (key ^ key >> 29) * 0x9E3779B97F4A7C15 >> 40;
  for (std::size_t probe = 0; probe < kProbes; ++probe) {
    Remembered& place = remembered_.data()[(hash + probe) & (places_ - 1)];
    std::uint64_t held = place.key.load(std::memory_order_acquire);
    if (held == key) return place.prizes[seat];
    if (held != 0) continue;
    const BySeat<double> prizes = settle(ending, strengths);
    if (place.key.compare_exchange_strong(held, kBeingWritten)) {
      place.prizes = prizes;
      place.key.store(key, std::memory_order_release);
    }
    return prizes[seat];
  }
  return settle(ending, strengths)[seat];
}

}  // namespace pokereval::solver
