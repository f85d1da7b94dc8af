#include "solver/preflop/trainer.hpp"

#include "kernels/widest.hpp"
#include "runtime/denormals.hpp"
#include "runtime/require.hpp"

namespace pokereval::preflop {
namespace {

// An iteration is a batch of tasks. These numbers decide what a seed gives.
constexpr std::size_t kTasks = 16, kForcedTasks = 2;
constexpr float kLatestWeight = 5;

std::size_t most_deals_in_a_task(const Game& game) { return game.needs_buckets ? 8 : 32; }

// The decision `target`, before the flop, and how often each seat's average strategy comes to it.
Ranges ranges_at(const Game& game, const Table& sums, std::uint32_t target) {
  std::vector<ByHand<float>> reaches(game.seats);
  for (ByHand<float>& reach : reaches) reach.fill(1);
  std::array<float, kMostActions * kHandLanes> strategy;
  for (std::uint32_t at = 0; at != target;) {
    const Node& node = game.nodes[at];
    std::uint32_t action = node.actions - 1;
    while (game.nodes[node.first_child + action].place > game.nodes[target].place) --action;
    match<kHandLanes>(sums.of(node), node.actions, strategy.data());
    for (std::size_t hand = 0; hand < kHandLanes; ++hand)
      reaches[node.actor][hand] *= strategy[action * kHandLanes + hand];
    at = node.first_child + action;
  }
  Ranges ranges{{}, std::vector<ByCombo<float>>(game.seats)};
  for (int seat = 0; seat < game.seats; ++seat) {
    std::ranges::transform(kCellOf, ranges.reaches[seat].begin(),
                           [&](std::size_t hand) { return reaches[seat][hand]; });
  }
  return ranges;
}

// Three seats or more can chase each other round in ever slower circles. These die out if the
// latest twentieth of the regrets counts for more, and negative regrets are slowly forgotten.
void fade(std::span<float> regrets, std::span<float> forecasts, float part_of_the_run) {
  const FlushDenormals flush;
  const float latest = std::max(1 - 20 * part_of_the_run, 0.F),
              negative = std::max(1 - 3 * part_of_the_run, 0.F);
  with_widest_vectors([=] {
    for (std::size_t i = 0; i < regrets.size(); ++i) {
      const float extra = (forecasts[i] - regrets[i]) * latest;
      regrets[i] *= regrets[i] < 0 ? negative : 1;
      forecasts[i] = regrets[i] + extra;
    }
  });
}

}  // namespace

Trainer::Trainer(const Game& game, const Buckets* buckets, const Matchups* matchups,
                 std::uint64_t seed, std::optional<Part> part)
    : game_(game),
      seed_(seed),
      part_(std::move(part)),
      regrets_(game, part_ ? part_->node : 0),
      sums_(std::make_shared<Table>(game, part_ ? part_->node : 0)),
      walks_(game, buckets),
      logs_(kTasks) {
  if (part_) {
    const Node& root = game.nodes[part_->node];
    require(root.street > 0 && root.is_decision(), "a part starts at a decision after the flop");
    check_ranges(game, part_->node, part_->ranges);
  }
  if (matchups != nullptr) exact_.emplace(game, *matchups);
  if (!game.needs_buckets) forecasts_.emplace(game, 0);
  for (std::uint32_t at = 0; at < game.nodes.size(); ++at) {
    if (game.nodes[at].is_decision() && regrets_.has(game.nodes[at]))
      (game.nodes[at].street == 0 ? before_flop_ : after_flop_).push_back(at);
  }
  impose_locks(playing());
  impose_locks(*sums_);
}

std::size_t Trainer::bytes(const Game& game, bool exact, int threads) {
  // Without buckets, a best response takes two more tables.
  const std::size_t tables = game.needs_buckets ? 2 : exact ? 3 : 5;
  const std::size_t walk = sizeof(Walk) + game.nodes.size() * sizeof(std::uint32_t);
  const std::size_t logs = game.needs_buckets ? Buckets::kBytes + kTasks * 1'500'000 : 0;
  return tables * game.numbers_from(0) * sizeof(float) + game.nodes.size() * (sizeof(Node) + 4) +
         game.payoffs->bytes() + logs + std::min<std::size_t>(threads, kTasks) * walk;
}

std::vector<Table*> Trainer::regrets() {
  if (forecasts_) return {&regrets_, &*forecasts_};
  return {&regrets_};
}

void Trainer::iterate(Pool& pool) {
  // Going through a large table takes as long as many batches, and little changes in one.
  // Exact play swings from one step to the next, so an even gap would see only one side of it.
  const std::uint64_t gap =
      std::bit_floor(std::min<std::uint64_t>(iterations / 32, regrets_.all().size() / 50'000) + 1) |
      (exact_ ? 1U : 0U);
  const bool is_due = (iterations + 1) % gap == 0;
  const auto number = static_cast<float>(iterations + 1), span = static_cast<float>(gap);
  if (exact_ && forecasts_) {
    for (int seat = 0; seat < 2; ++seat)
      exact_->update(regrets_, *forecasts_, seat, iterations + 1);
  } else {
    sample(pool);
    if (forecasts_ && is_due) fade(regrets_.all(), forecasts_->all(), span / number);
    impose_locks(playing());
  }
  if (is_due) add_to_average(pool, number * number * number * span);
  ++iterations;
}

void Trainer::impose_locks(Table& table) const {
  if (part_) return;
  for (const auto& [at, lock] : game_.locks) impose(lock, table.of(game_.nodes[at]));
}

void Trainer::sample(Pool& pool) {
  // Early batches are small, since the strategy then changes quickly.
  const std::size_t count =
      std::min<std::size_t>(iterations / 128 + 1, most_deals_in_a_task(game_));
  walks_.grow_to(pool.threads());
  pool.run(kTasks, [&](std::size_t task, int worker) {
    const FlushDenormals flush;
    Random random(seed_, iterations * kTasks + task);
    Walk& walk = walks_[worker];
    walk.begin(playing(), Walk::Purpose::kRegrets, &logs_[task]);
    if (part_) return force_play(walk, task, 8, random);
    if (task < kForcedTasks)
      return force_play(walk, iterations * kForcedTasks + task, count * game_.seats, random);
    for (std::size_t deal = 0; deal < count; ++deal) {
      walk.deal.to_all(random);
      walk.all_seats();
    }
  });

  // Early regrets must fade, above all where play after the flop was still poor.
  const auto number = static_cast<float>(iterations + 1);
  const float weight = game_.needs_buckets ? number : std::sqrt(number);
  const std::size_t parts = std::min<std::size_t>(pool.threads(), kTasks);
  pool.run_to_the_end(parts, [&](std::size_t part, int) {
    const FlushDenormals flush;
    for (const Log& log : logs_) {
      log.add_to(game_, regrets_, weight, part, parts);
      if (forecasts_) log.add_to(game_, *forecasts_, kLatestWeight * weight, part, parts);
    }
  });
  deals += count * (kTasks - kForcedTasks);
}

// Starts from each decision in turn, with the hands that come there, so that the rarest is trained
// too. No value passes up from it, so the earlier decisions are none the wiser.
void Trainer::force_play(Walk& walk, std::uint64_t turn, std::size_t count, Random& random) const {
  if (!part_ && before_flop_.empty()) return;
  const std::uint32_t at = part_ ? part_->node : before_flop_[turn % before_flop_.size()];
  int seat = game_.nodes[at].actor;
  if (part_) {
    seat = game_.nodes[after_flop_[random.below(static_cast<std::uint32_t>(after_flop_.size()))]]
               .actor;
    walk.deal.set_ranges(part_->ranges, seat, random);
  } else {
    walk.deal.set_ranges(ranges_at(game_, *sums_, at), seat, random);
  }
  for (std::size_t deal = 0; deal < count; ++deal) {
    walk.deal.from_ranges(random);
    walk.values(at, seat);
  }
}

void Trainer::add_to_average(Pool& pool, float weight) {
  if (sums_.use_count() > 1) {
    auto copy = std::make_shared<Table>(game_, part_ ? part_->node : 0);
    std::ranges::copy(sums_->all(), copy->all().begin());
    sums_ = std::move(copy);
  }
  constexpr std::size_t kTaskNodes = 4096;
  const std::size_t seats = part_ ? 0 : game_.seats;
  const auto work = [&](std::size_t task, int) {
    const FlushDenormals flush;
    ByHand<float> whole;
    whole.fill(1);
    if (task < seats) return average_before_flop(0, static_cast<int>(task), whole, weight);
    const std::size_t first = (task - seats) * kTaskNodes;
    average_after_flop(first, std::min(first + kTaskNodes, after_flop_.size()), weight);
  };
  const std::size_t tasks = seats + (after_flop_.size() + kTaskNodes - 1) / kTaskNodes;
  if (before_flop_.size() + after_flop_.size() > 100) return pool.run_to_the_end(tasks, work);
  for (std::size_t task = 0; task < tasks; ++task) work(task, 0);
}

void Trainer::average_before_flop(std::uint32_t at, int seat, const ByHand<float>& reach,
                                  float weight) {
  // A hand that stops coming here must not be left with its play of the first iterations.
  constexpr float kLeastReach = 1e-6F;
  const Node& node = game_.nodes[at];
  if (!node.is_decision()) return;
  std::vector<ByHand<float>> reaches(node.actor == seat ? node.actions : 0);
  if (node.actor == seat) {
    with_widest_vectors([&] {
      std::array<float, kMostActions * kHandLanes> strategy;
      match<kHandLanes>(playing().of(node), node.actions, strategy.data());
      for (std::size_t action = 0; action < node.actions; ++action) {
        float* sums = sums_->of(node) + action * kHandLanes;
        for (std::size_t hand = 0; hand < kHandLanes; ++hand) {
          const float share = strategy[action * kHandLanes + hand];
          reaches[action][hand] = reach[hand] * share;
          sums[hand] += weight * (reach[hand] + kLeastReach) * share;
        }
      }
    });
  }
  for (std::uint32_t action = 0; action < node.actions; ++action) {
    average_before_flop(node.first_child + action, seat,
                        node.actor == seat ? reaches[action] : reach, weight);
  }
}

// A bucket does not remember how its hands came, so it has no reach of its own to weigh by.
void Trainer::average_after_flop(std::size_t first, std::size_t end, float weight) {
  with_widest_vectors([&] {
    std::array<float, kMostActions * kBuckets> strategy;
    for (std::uint32_t at : std::span(after_flop_).subspan(first, end - first)) {
      const Node& node = game_.nodes[at];
      match<kBuckets>(regrets_.of(node), node.actions, strategy.data());
      float* sums = sums_->of(node);
      for (std::size_t i = 0, size = node.size(); i < size; ++i) sums[i] += weight * strategy[i];
    }
  });
}

}  // namespace pokereval::preflop
