// Sampled ICM. A sample draws a finishing order, but does not pay each prize to whoever drew it,
// since a first prize that comes once in thousands of samples would make the errors unreliable.
// The player gets the mean of the later prizes. The rest of the prize, its premium, is shared among
// all who could have drawn it, by their chances. Every player's expectation stays the same.
#include <bit>
#include <cmath>

#include "pokereval/random.hpp"
#include "runtime/stages.hpp"
#include "solver/tournament/chip_counts.hpp"
#include "solver/tournament/icm.hpp"

namespace pokereval::tournament {
namespace {

// Draws players by their chips, without replacement. Each node is the sum of its two children.
class ChipTree {
 public:
  explicit ChipTree(std::span<const double> stacks)
      : leaves_(std::bit_ceil(stacks.size())), sums_(2 * leaves_) {
    std::ranges::copy(stacks, &sums_[leaves_]);
    for (std::size_t node = leaves_; --node > 0;)
      sums_[node] = sums_[2 * node] + sums_[2 * node + 1];
  }

  double chips() const { return sums_[1]; }

  std::size_t draw(Random& random) {
    double point = random.fraction() * chips();
    std::size_t node = 1;
    while (node < leaves_) {
      const double left = sums_[2 * node];
      // Rounding must not lead to a side that is empty.
      const bool goes_right = (point >= left) & (sums_[2 * node + 1] > 0);
      point -= left * goes_right;
      node = 2 * node + goes_right;
    }
    const std::size_t player = node - leaves_;
    for (double sum = 0; node > 0; sum += sums_[node ^ 1], node /= 2) sums_[node] = sum;
    return player;
  }

 private:
  std::size_t leaves_;
  std::vector<double> sums_;
};

// A tier's outcomes, less that of a first sample, so that the squares keep their digits.
struct Moments {
  double sum = 0, squares = 0;
};

class Sampler {
 public:
  Sampler(const ChipCounts& chip_counts, Random random)
      : chip_counts_(chip_counts), full_(chip_counts.stacks()) {
    const auto prizes = chip_counts.prizes();
    places_.resize(prizes.size());
    double later = 0;
    for (std::size_t place = prizes.size(); place-- > 0; later += prizes[place]) {
      const std::size_t below = chip_counts.stacks().size() - place - 1;
      const double base = below == 0 ? prizes[place] : later / static_cast<double>(below);
      places_[place] = {base, prizes[place] - base};
    }
    ChipTree tree = full_;
    std::vector<double> won(chip_counts.stacks().size());
    play(random, tree, won);
    for (ChipCounts::Tier tier : chip_counts.tiers()) first_.push_back(tier.mean(won));
  }

  void add(std::uint64_t samples, Random random, std::span<Moments> by_tier) const {
    ChipTree tree = full_;
    std::vector<double> won(chip_counts_.stacks().size());
    for (; samples > 0; --samples) {
      play(random, tree, won);
      for (std::size_t tier = 0; tier < by_tier.size(); ++tier) {
        const double outcome = chip_counts_.tiers()[tier].mean(won) - first_[tier];
        by_tier[tier].sum += outcome;
        by_tier[tier].squares += outcome * outcome;
      }
    }
  }

  void write(std::span<const Moments> by_tier, double samples, std::span<double> values,
             std::span<double> errors) const {
    const std::vector<double> swings = widest_swings();
    std::ranges::fill(values, chip_counts_.busted_value());
    std::ranges::fill(errors, 0);
    for (std::size_t i = 0; i < by_tier.size(); ++i) {
      const double mean = by_tier[i].sum / samples;
      // An outcome may be too rare to have come up, so the spread counts one such as well.
      const double spread =
          std::max(by_tier[i].squares - mean * by_tier[i].sum, 0.0) + swings[i] * swings[i];
      chip_counts_.write(chip_counts_.tiers()[i], first_[i] + mean, values);
      chip_counts_.write(chip_counts_.tiers()[i], std::sqrt(spread / (samples - 1) / samples),
                         errors);
    }
  }

 private:
  struct Place {
    double base, premium;
  };

  void play(Random& random, ChipTree& tree, std::span<double> won) const {
    const auto stacks = chip_counts_.stacks();
    tree = full_;
    std::ranges::fill(won, NAN);
    double for_each_chip = 0;
    for (const Place& place : places_) {
      for_each_chip += place.premium / tree.chips();
      const std::size_t player = tree.draw(random);
      won[player] = place.base + stacks[player] * for_each_chip;
    }
    for (std::size_t player = 0; player < won.size(); ++player)
      won[player] = std::isnan(won[player]) ? stacks[player] * for_each_chip : won[player];
  }

  // For each tier, how far the luck of one of its players can move an outcome.
  std::vector<double> widest_swings() const {
    const auto stacks = chip_counts_.stacks();
    std::vector<double> swings(first_.size());
    if (swings.size() == 1) return swings;  // equal stacks share the prizes, whatever the order
    std::vector<double> fewest_chips(stacks.size());
    std::partial_sum(stacks.begin(), stacks.end(), fewest_chips.begin());
    const double least =
        places_.size() < stacks.size() ? 0 : std::ranges::min(chip_counts_.prizes());
    double bases = 0, premiums = 0, for_each_chip = 0;
    for (std::size_t place = 0; place < places_.size(); ++place) {
      bases = std::max(bases, places_[place].base - least);
      if (place == 0) continue;  // its premium is shared alike in every sample
      premiums += std::abs(places_[place].premium);
      for_each_chip += std::abs(places_[place].premium) / fewest_chips[stacks.size() - 1 - place];
    }
    for (std::size_t i = 0; i < swings.size(); ++i) {
      const auto [first, size] = chip_counts_.tiers()[i];
      const double shares = std::min(premiums, stacks[first] * for_each_chip);
      swings[i] = (bases + shares) / static_cast<double>(size);
    }
    return swings;
  }

  const ChipCounts& chip_counts_;
  ChipTree full_;
  std::vector<Place> places_;
  std::vector<double> first_;
};

}  // namespace

void sample_icm(Stacks stacks, std::span<const double> payouts, std::uint64_t samples,
                std::uint64_t seed, std::span<double> values, std::span<double> errors,
                const Job& job) {
  // Each task has a stream and a lane of sums, so changing these changes what a seed gives.
  constexpr std::uint64_t kLanes = 64, kTaskSteps = 1 << 19, kStepsToDraw = 20;
  const std::uint64_t steps =
      stacks.players + kStepsToDraw * prizes_for(stacks.players, payouts).size();
  const std::uint64_t task_samples = kTaskSteps / steps + 1;
  const std::uint64_t tasks = (samples + task_samples - 1) / task_samples;

  Stages stages(job, stacks.rows() * tasks);
  ChipCounts chip_counts;
  for (std::size_t row = 0; row < stacks.rows(); ++row) {
    const std::uint64_t stream = row * (tasks + 1);
    chip_counts.read(stacks.row(row), payouts);
    const Sampler sampler(chip_counts, Random(seed, stream));
    std::vector<Moments> total(chip_counts.tiers().size());
    std::vector<std::vector<Moments>> lanes(std::min(kLanes, tasks), total);
    for (std::uint64_t first = 0; first < tasks; first += kLanes) {
      const std::uint64_t count = std::min(kLanes, tasks - first);
      run_tasks(stages.next(count), count, [&](std::size_t lane, int) {
        const std::uint64_t task = first + lane;
        sampler.add(std::min(task_samples, samples - task * task_samples),
                    Random(seed, stream + 1 + task), lanes[lane]);
      });
    }
    for (const std::vector<Moments>& lane : lanes) {
      for (std::size_t tier = 0; tier < total.size(); ++tier)
        total[tier].sum += lane[tier].sum, total[tier].squares += lane[tier].squares;
    }
    const std::size_t start = row * stacks.players;
    sampler.write(total, static_cast<double>(samples), values.subspan(start, stacks.players),
                  errors.subspan(start, stacks.players));
  }
  stages.finish();
}

}  // namespace pokereval::tournament
