// Chooses how to work out equity with Omaha ranges, and runs that.
#include "equity/omaha/omaha.hpp"

#include <stdexcept>
#include <string>

#include "equity/calculate.hpp"
#include "equity/exact/methods.hpp"
#include "equity/omaha/omaha_enumeration.hpp"
#include "equity/omaha/omaha_sampler.hpp"
#include "equity/omaha/shortage.hpp"

namespace pokereval::equity {
namespace {

// The narrowest come first, which is the quickest order to deal them in, and the unlisted last.
std::vector<LiveRange> live_ranges(const Spot& spot, std::span<const OmahaRange> given) {
  const int hole = spot.game.hole_size();
  if (spot.game.use() != 2 || hole < 4 || hole > kLongestHand || given.empty())
    throw std::invalid_argument("these ranges are for Omaha");
  std::vector<LiveRange> ranges;
  unsigned seats = 0;
  for (const OmahaRange& range : given) {
    if (range.seat < 0 || range.seat >= spot.seats() || (seats >> range.seat & 1) != 0 ||
        !spot.players[range.seat].known.empty())
      throw std::invalid_argument("a range is misplaced");
    seats |= 1U << range.seat;
    if (ranges.emplace_back(range, hole, spot.unseen).size() == 0) {
      throw Refusal("there is no deal: player " + std::to_string(range.seat) +
                    "'s range has no hand among the cards that are left");
    }
  }
  // Ranges never hold a joker, and the spot has counted those as cards to deal.
  if (std::popcount(spot.unseen & kNaturals) < hole * std::ssize(ranges)) throw Refusal(kNoDeal);
  std::ranges::stable_sort(ranges, {}, [](const LiveRange& range) {
    return std::pair(!range.is_listed(), range.size());
  });
  return ranges;
}

Totals choose_and_run(Spot& spot, std::span<LiveRange> ranges, const Options& options,
                      const Job& job) {
  if (options.method != Method::kSample) {
    const double limit = options.method == Method::kExact ? kLongestSeconds : kQuickSeconds;
    const double seconds = omaha_enumeration_seconds(spot, ranges, limit);
    if (seconds <= limit) return enumerate_omaha(spot, ranges, seconds, job);
  }
  if (options.method == Method::kExact) {
    throw Refusal(proves_a_shortage(ranges, job)
                      ? kNoDeal
                      : "an exact answer has too many deals to go through: use the method "
                        "'sample', or give more cards or narrower ranges");
  }
  const OmahaSampler sampler(spot, ranges, job);
  return sampler.run(options.seed, most_samples(options, sampler.seconds()), options.error, job);
}

}  // namespace

Result calculate_omaha(const Game& game, const Question& question,
                       std::span<const OmahaRange> ranges, const Options& options, const Job& job) {
  Spot spot(game, question, options);
  std::vector<LiveRange> live = live_ranges(spot, ranges);
  return result_of(spot, choose_and_run(spot, live, options, job));
}

}  // namespace pokereval::equity
