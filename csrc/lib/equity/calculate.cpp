// Chooses how to work out equity, and runs that.
#include "equity/calculate.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <string>

#include "equity/counted/counted_enumeration.hpp"
#include "equity/counted/counted_sampler.hpp"
#include "equity/exact/methods.hpp"
#include "equity/range_deals.hpp"
#include "equity/sampling/sampler.hpp"

namespace pokereval::equity {
namespace {

// It is compared with an estimate from the spot alone, so the choice is the same on any machine.
constexpr double kInstantSeconds = 0.001;
constexpr double kNever = std::numeric_limits<double>::infinity();

// A round number that takes about half a second. Seeded results depend on it.
std::uint64_t default_samples(double seconds_each) {
  const double round = std::stod(to_digits(0.5 / seconds_each, 1));
  return static_cast<std::uint64_t>(std::clamp(round, 1e3, 1e7));
}

template <typename AnySampler>
Totals sample(const AnySampler& sampler, const Options& options, const Job& job) {
  return sampler.run(options.seed, most_samples(options, sampler.seconds()), options.error, job);
}

template <typename AnySpot>
Result result_of_any(const AnySpot& spot, const Totals& totals) {
  if (!(totals.weight > kLeastWeight)) throw Refusal(kNoWeight);
  Result result{{}, totals.samples, {}};
  result.players.reserve(spot.seats());
  for (std::size_t i = 0; i < totals.by_category.size() && spot.watched >= 0; ++i)
    result.by_category[i] = part_of(totals.by_category[i], totals.weight);
  result.by_combo.reserve(totals.by_combo.empty() ? 0 : std::size_t{kCombos} * spot.seats());
  for (int seat = 0; seat < spot.seats(); ++seat) {
    const Totals::Seat& sums = totals.seats[seat];
    result.players.push_back({part_of(sums.share, totals.weight), part_of(sums.wins, totals.weight),
                              part_of(sums.ties, totals.weight), totals.standard_error(seat),
                              part_of(sums.low, totals.weight)});
    for (int combo = 0; combo < kCombos && !totals.by_combo.empty(); ++combo) {
      const auto [share, wins, weight] = totals.by_combo[seat * kCombosWithJokers + combo];
      result.by_combo.push_back(part_of(share, weight));
    }
  }
  return result;
}

Refusal too_long(double deals, double seconds) {
  return Refusal("an exact answer needs about " + to_digits(deals, 2) + " deals and " +
                 to_digits(seconds / 3600, 2) +
                 " hours: use the method 'sample', or give more cards");
}

Totals run_unless_too_long(const Spot& spot, ExactChoice choice, const Job& job) {
  if (choice.seconds <= kLongestSeconds) return choice.method->run(spot, job);
  throw too_long(count_deals(spot), choice.seconds);
}

Totals choose_and_run(Spot& spot, const Options& options, const Job& job) {
  if (options.method != Method::kSample) {
    spot.find_symmetry();
    const ExactChoice choice = quickest_exact(spot);
    if (options.method == Method::kExact || choice.seconds <= kQuickSeconds)
      return run_unless_too_long(spot, choice, job);
  }
  return sample(Sampler(spot), options, job);
}

Totals choose_and_run(const CountedSpot& spot, const Options& options, const Job& job) {
  if (options.method != Method::kSample) {
    const CountedEnumeration exact(spot);
    if (options.method == Method::kExact && exact.seconds() > kLongestSeconds)
      throw too_long(exact.deals(), exact.seconds());
    if (options.method == Method::kExact || exact.seconds() <= kQuickSeconds) return exact.run(job);
  }
  return sample(CountedSampler(spot), options, job);
}

}  // namespace

Refusal::~Refusal() = default;

std::uint64_t most_samples(const Options& options, double seconds_each) {
  constexpr std::uint64_t kNoLimit = 10'000'000'000'000;
  if (options.samples > 0) return std::min(options.samples, kNoLimit);
  return options.error > 0 ? kNoLimit : default_samples(seconds_each);
}

Result result_of(const Spot& spot, const Totals& totals) { return result_of_any(spot, totals); }

std::string to_digits(double number, int digits) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*g", digits, number);
  return text.data();
}

ExactChoice quickest_exact(const Spot& spot) {
  ExactChoice best{nullptr, kNever};
  for (const ExactMethod& method : kExactMethods) {
    if (const double seconds = method.seconds(spot); seconds < best.seconds)
      best = {&method, seconds};
    // The later estimates would take longer than the answer.
    if (best.seconds < 2e-5) break;
  }
  return best;
}

Totals exact_or_nothing(const Spot& spot, const Job& job) {
  if (has_no_deal(spot)) return empty_totals(spot);
  Totals totals = run_unless_too_long(spot, quickest_exact(spot), job);
  if (!(totals.weight > kLeastWeight)) throw Refusal(kNoWeight);
  return totals;
}

std::optional<Result> if_instant(const Game& game, const Question& question) {
  if (!game.is_tuned()) return std::nullopt;
  Spot spot(game, question, {.by_combo = false});
  spot.find_symmetry();
  const ExactChoice choice = quickest_exact(spot);
  if (choice.seconds > kInstantSeconds || has_no_deal(spot)) return std::nullopt;
  return result_of(spot, choice.method->run(spot, {}));
}

Result calculate(const Game& game, const Question& question, const Options& options,
                 const Job& job) {
  if (!game.is_tuned()) {
    const CountedSpot counted(game, question, options);
    return result_of_any(counted, choose_and_run(counted, options, job));
  }
  Spot spot(game, question, options);
  if (has_no_deal(spot)) throw Refusal(kNoDeal);
  return result_of(spot, choose_and_run(spot, options, job));
}

std::vector<std::pair<std::string_view, Result>> by_every_exact_method(const Game& game,
                                                                       const Question& question,
                                                                       const Options& options,
                                                                       const Job& job) {
  Spot spot(game, question, options);
  spot.find_symmetry();
  std::vector<std::pair<std::string_view, Result>> results;
  for (const ExactMethod& method : kExactMethods) {
    if (method.seconds(spot) < kNever)
      results.emplace_back(method.name, result_of(spot, method.run(spot, job)));
  }
  return results;
}

}  // namespace pokereval::equity
