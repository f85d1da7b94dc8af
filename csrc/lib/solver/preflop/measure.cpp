#include "solver/preflop/measure.hpp"

#include <numeric>

#include "runtime/denormals.hpp"
#include "runtime/require.hpp"
#include "solver/preflop/walk.hpp"

namespace pokereval::preflop {
namespace {

// Spreads the starting hands' sums over their combos.
void share_out(std::span<double> row) {
  ByHand<double> sums, sizes{};
  std::copy_n(row.begin(), kHandLanes, sums.begin());
  for (std::size_t hand : kCellOf) ++sizes[hand];
  std::ranges::transform(kCellOf, row.begin(),
                         [&](std::size_t hand) { return sums[hand] / sizes[hand]; });
}

// A seat's value is the sum of what each of its actions wins before its next decision, times how
// often it comes to take that action. `weights` has how much more often the response does.
class Response {
 public:
  Response(const Game& game, const Table& strategy)
      : game_(game), strategy_(strategy), tally(game, 0), weights(game, 0) {}

  void choose() {
    ByHand<float> whole;
    whole.fill(1);
    for (int seat = 0; seat < game_.seats; ++seat) best_from(0, seat), weigh(0, seat, whole, whole);
  }

  double gain(const Node& node, const float* won) const {
    return std::inner_product(won, won + node.size(), weights.of(node), 0.0);
  }

 private:
  ByHand<double> best_from(std::uint32_t at, int seat) {
    const Node& node = game_.nodes[at];
    ByHand<double> total{};
    std::vector<double> values(node.actor == seat ? node.size() : 0);
    for (std::size_t action = 0; action < node.actions; ++action) {
      const ByHand<double> later = best_from(node.first_child + action, seat);
      for (std::size_t hand = 0, i = action * kHandLanes; hand < kHandLanes; ++hand, ++i)
        node.actor == seat ? values[i] = later[hand] + tally.of(node)[i]
                           : total[hand] += later[hand];
    }
    if (node.actor != seat) return total;
    float* shares = weights.of(node);
    respond(node, values.data(), shares);
    // A hand that no deal brought here has nothing to go by, and plays as it did.
    std::vector<float> kept(node.size());
    match<kHandLanes>(strategy_.of(node), node.actions, kept.data());
    for (std::size_t hand = 0; hand < kHandLanes; ++hand) {
      if (values[hand] != values[node.size() - kHandLanes + hand] || values[hand] != 0) continue;
      for (std::size_t i = hand; i < node.size(); i += kHandLanes) shares[i] = kept[i];
    }
    if (game_.locks.contains(at)) impose(game_.locks.at(at), shares);
    for (std::size_t i = 0; i < node.size(); ++i) total[i % kHandLanes] += shares[i] * values[i];
    return total;
  }

  void weigh(std::uint32_t at, int seat, const ByHand<float>& own, const ByHand<float>& best) {
    const Node& node = game_.nodes[at];
    std::vector<float> shares(node.actor == seat ? node.size() : 0);
    if (node.actor == seat) match<kHandLanes>(strategy_.of(node), node.actions, shares.data());
    for (std::size_t action = 0; action < node.actions; ++action) {
      ByHand<float> own_on = own, best_on = best;
      for (std::size_t hand = 0; hand < kHandLanes && node.actor == seat; ++hand) {
        float& weight = weights.of(node)[action * kHandLanes + hand];
        own_on[hand] *= shares[action * kHandLanes + hand], best_on[hand] *= weight;
        weight = best_on[hand] - own_on[hand];
      }
      weigh(node.first_child + action, seat, own_on, best_on);
    }
  }

  const Game& game_;
  const Table& strategy_;

 public:
  Table tally, weights;
};

}  // namespace

std::vector<double> sample_values(const Game& game, const Buckets* buckets, const Table& strategy,
                                  std::span<const Question> questions,
                                  const std::optional<Ranges>& ranges, Sampling sampling,
                                  Pool& pool) {
  require(!questions.empty(), "there must be a question");
  for (const auto [at, seat] : questions) {
    require(
        at < game.nodes.size() && strategy.has(game.nodes[at]) && seat >= 0 && seat < game.seats,
        "there is no such node or seat");
    require(ranges ? seat == questions[0].seat : at == 0, "those questions need other ranges");
    if (ranges) check_ranges(game, at, *ranges);
  }
  const std::size_t street = game.nodes[questions[0].node].street, rows = questions.size() + 1;
  std::vector<double> found(sampling.blocks * rows * kCombos);
  Walks walks(game, buckets);
  walks.grow_to(pool.threads());
  pool.run(sampling.blocks, [&](std::size_t block, int worker) {
    const FlushDenormals flush;
    Random random(sampling.seed, block);
    Walk& walk = walks[worker];
    walk.begin(strategy, Walk::Purpose::kValues);
    if (ranges) walk.deal.set_ranges(*ranges, questions[0].seat, random);
    const auto row = [&](std::size_t number) {
      return std::span(found).subspan((block * rows + number) * kCombos, kCombos);
    };
    const auto add = [&](std::span<const float> values, std::span<double> sums) {
      if (street == 0) return void(std::ranges::transform(values, sums, sums.begin(), std::plus()));
      walk.deal.add_by_combo(street, values, sums);
    };
    const std::vector<float> ones(Groups::kMost, 1);
    for (std::size_t deal = 0; deal < sampling.deals; ++deal) {
      ranges ? walk.deal.from_ranges(random) : walk.deal.to_all(random);
      for (std::size_t number = 0; const auto [at, seat] : questions)
        add(walk.values(at, seat), row(number++));
      add(street == 0 ? std::span<const float>(walk.deal.at_least[0]) : ones, row(rows - 1));
    }
    for (std::size_t number = 0; number < rows && street == 0; ++number) share_out(row(number));
  });
  return found;
}

std::vector<Gain> sample_gains(const Game& game, const Buckets* buckets, const Table& strategy,
                               Sampling sampling, Pool& pool) {
  constexpr std::size_t kTasks = 16;
  const std::size_t batches = (sampling.blocks + 2 * kTasks - 1) / (2 * kTasks);  // in each half
  Response response(game, strategy);
  Walks walks(game, buckets);
  walks.grow_to(pool.threads());
  std::vector<Log> logs(kTasks);
  std::vector<BySeat<double>> fresh(batches * kTasks);  // the gains of the second half's blocks
  for (std::size_t batch = 0; batch < 2 * batches; ++batch) {
    if (batch == batches) response.choose();
    pool.run(kTasks, [&](std::size_t task, int worker) {
      const FlushDenormals flush;
      Random random(sampling.seed, batch * kTasks + task);
      Walk& walk = walks[worker];
      walk.begin(strategy, Walk::Purpose::kTally, &logs[task]);
      for (std::size_t deal = 0; deal < sampling.deals; ++deal) {
        walk.deal.to_all(random);
        walk.all_seats();
      }
      if (batch < batches) return;
      for (const auto [at, start] : logs[task].entries) {
        fresh[(batch - batches) * kTasks + task][game.nodes[at].actor] +=
            response.gain(game.nodes[at], &logs[task].numbers[start]);
      }
    });
    const std::size_t parts = std::min<std::size_t>(pool.threads(), kTasks);
    pool.run(parts, [&](std::size_t part, int) {
      for (const Log& log : logs) log.add_to(game, response.tally, 1, part, parts);
    });
  }

  response.choose();
  const std::size_t left = game.deck.size() - 5 - 2 * static_cast<std::size_t>(game.seats);
  const auto combos = static_cast<double>(sampling.deals * left * (left - 1)) / 2;  // in a block
  const auto blocks = static_cast<double>(fresh.size());
  std::vector<Gain> gains(game.seats);
  for (const Node& node : game.nodes) {
    if (node.is_decision() && node.street == 0)
      gains[node.actor].high +=
          response.gain(node, response.tally.of(node)) / (2 * blocks * combos);
  }
  for (int seat = 0; seat < game.seats; ++seat) {
    double sum = 0, squares = 0;
    for (const BySeat<double>& block : fresh)
      sum += block[seat], squares += block[seat] * block[seat];
    const double variance = std::max(squares - sum * sum / blocks, 0.0) / (blocks - 1);
    gains[seat].low = sum / blocks / combos;
    gains[seat].low_error = std::sqrt(variance / blocks) / combos;
  }
  return gains;
}

}  // namespace pokereval::preflop
