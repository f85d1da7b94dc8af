// Chooses how to work out equity, and runs that.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <string>

#include "equity/exact/methods.hpp"
#include "equity/range_deals.hpp"
#include "equity/sampling/sampler.hpp"

namespace pokereval::equity {
namespace {

// These are compared with estimates from the spot alone, so the choice is the same on any machine.
constexpr double kQuickSeconds = 0.8, kLongestSeconds = 600;
constexpr double kNever = std::numeric_limits<double>::infinity();

std::string to_digits(double number, int digits) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*g", digits, number);
  return text.data();
}

// A round number that takes about half a second. Seeded results depend on it.
std::uint64_t default_samples(const Sampler& sampler) {
  const double round = std::stod(to_digits(0.5 / sampler.seconds(), 1));
  return static_cast<std::uint64_t>(std::clamp(round, 1e3, 1e7));
}

Result result_of(const Spot& spot, const Totals& totals) {
  if (!(totals.weight > kLeastWeight))
    throw Refusal("these ranges have no deal, or only with weights too small to multiply");
  const auto part = [](double some, double all) { return std::clamp(some / all, 0.0, 1.0); };
  Result result{{}, totals.samples, {}};
  result.by_combo.reserve(totals.by_combo.empty() ? 0 : spot.players.size() * kCombos);
  for (int seat = 0; seat < spot.seats(); ++seat) {
    const Totals::Seat& sums = totals.seats[seat];
    result.players.push_back({part(sums.share, totals.weight), part(sums.wins, totals.weight),
                              part(sums.ties, totals.weight), totals.standard_error(seat)});
    for (int combo = 0; combo < kCombos && !totals.by_combo.empty(); ++combo) {
      const auto [share, weight] = totals.by_combo[seat * kCombosWithJokers + combo];
      result.by_combo.push_back(weight > 0 ? part(share, weight) : NAN);
    }
  }
  return result;
}

Totals choose_and_run(const Spot& spot, const Options& options, const Job& job) {
  const ExactMethod* quickest = nullptr;
  double seconds = kNever;
  for (const ExactMethod& method : kExactMethods) {
    const double estimate = options.method == Method::kSample ? kNever : method.seconds(spot);
    if (estimate < seconds) seconds = estimate, quickest = &method;
  }
  if (seconds <= (options.method == Method::kExact ? kLongestSeconds : kQuickSeconds))
    return quickest->run(spot, job);
  if (options.method == Method::kExact) {
    throw Refusal("an exact answer needs about " + to_digits(count_deals(spot), 2) + " deals and " +
                  to_digits(seconds / 3600, 2) +
                  " hours: use the method 'sample', or give more cards");
  }
  constexpr std::uint64_t kNoLimit = 10'000'000'000'000;
  const Sampler sampler(spot);
  std::uint64_t samples = options.samples;
  if (samples == 0) samples = options.error > 0 ? kNoLimit : default_samples(sampler);
  return sampler.run(options.seed, std::min(samples, kNoLimit), options.error, job);
}

}  // namespace

Result calculate(const Game& game, const Question& question, const Options& options,
                 const Job& job) {
  const Spot spot(game, question);
  if (has_no_deal(spot)) throw Refusal("there is no deal: these ranges cannot all be held at once");
  return result_of(spot, choose_and_run(spot, options, job));
}

std::vector<std::pair<std::string_view, Result>> by_every_exact_method(const Game& game,
                                                                       const Question& question,
                                                                       const Job& job) {
  const Spot spot(game, question);
  std::vector<std::pair<std::string_view, Result>> results;
  for (const ExactMethod& method : kExactMethods) {
    if (method.seconds(spot) < kNever)
      results.emplace_back(method.name, result_of(spot, method.run(spot, job)));
  }
  return results;
}

}  // namespace pokereval::equity
