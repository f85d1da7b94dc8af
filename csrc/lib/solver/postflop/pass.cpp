#include "solver/postflop/pass.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/denormals.hpp"

namespace pokereval::postflop {
namespace {

using cfr::kBlock;

// The share of a decision's value that comes from its new strategy, on the river and before it.
constexpr float kFreshOnRiver = 0.55F, kFreshEarlier = 0.75F;

// New regrets are divided by the share of the opponent that comes, to the power of 3/8. The first
// iterations go everywhere, and would otherwise drown out the later ones at a rare decision.
float regret_scale(float share) {
  const float root = std::sqrt(std::sqrt(share + 0.007F));
  return 1 / (root * std::sqrt(root));
}

std::size_t widest(const Game& game) { return std::max(game.stride(0), game.stride(1)); }
std::size_t both(const Game& game) { return game.stride(0) + game.stride(1); }

// The opponent at a step.
struct Reach {
  const float* by_hand = nullptr;  // null where it never comes
  float total = 0;
};

// The arrays of the group that one street is working on.
struct Frame {
  Frame(const Game& game, const Plan& plan, std::size_t street)
      : reach(plan.most_steps[street]), values(reach.size()), memory(floats(game, plan, street)) {}

  // The opponent's weights, the bundle's lines, the next bundles' lanes, and the steps.
  static std::size_t floats(const Game& game, const Plan& plan, std::size_t street) {
    const std::size_t bundles = plan.most_bundles[street] + (street > 0 ? 1 : 0);
    return both(game) * kBlock * bundles + widest(game) * (1 + plan.most_rooms[street]);
  }

  std::vector<Reach> reach;
  std::vector<float*> values;  // of each target, or null if they are all 0
  Zeroed<float> memory;
};

// One board, and the group that is being worked on.
struct Visit {
  const Pass& pass;
  std::uint32_t index;
  Frame& frame;
  const Board& board = pass.game.boards[index];
  const cfr::Loops& loops = cfr::active_loops();
  std::size_t own_size = board.players[pass.player].padded();
  std::size_t other_size = board.players[1 - pass.player].padded();
  float* weights = frame.memory.data();
  float* free = weights + other_size;
  const Group* group = nullptr;
  float* lanes = nullptr;

  float* take(std::size_t floats) { return std::exchange(free, free + floats); }

  // For each of the group's next bundles, in lanes.
  float* dealt_reach(std::size_t bundle) const {
    return lanes + bundle * (other_size + own_size) * kBlock;
  }
  float* dealt_values(std::size_t bundle) const {
    return dealt_reach(bundle) + other_size * kBlock;
  }
  float* target_of(const Step& step) const { return frame.values[step.targets[pass.player]]; }
};

// A group's next boards and bundles, counted board by board so that a board stays in the cache.
struct Dealing {
  const Visit& visit;
  std::size_t bundles = visit.group->next.size(), count = bundles * visit.board.children;

  std::uint32_t board(std::size_t item) const {
    return visit.board.first_child + static_cast<std::uint32_t>(item / bundles);
  }
  const Bundle& bundle(std::size_t item) const { return visit.group->next[item % bundles]; }
};

}  // namespace

class Walker {
 public:
  Walker(const Game& game, const Plan& plan)
      : game_(game),
        plan_(plan),
        scratch_(scratch_floats(game)),
        zeros_(widest(game)),
        spare_(spare_floats(game)) {}

  static std::size_t scratch_floats(const Game& game) {
    return (both(game) + widest(game)) * 2 * kBlock;
  }
  static std::size_t spare_floats(const Game& game) {
    return widest(game) * std::max<std::size_t>(game.tree.most_actions, 1);
  }

  Visit begin(const Pass& pass, std::uint32_t index) {
    const std::uint32_t street = game_.boards[index].street;
    std::optional<Frame>& frame = frames_[street];
    return {pass, index, frame ? *frame : frame.emplace(game_, plan_, street)};
  }

  // Adds the values of one item to `sums`. If `goes_on`, this thread will take the next as well.
  void walk_bundle(const Dealing& dealing, std::size_t item, bool is_new_board, bool goes_on,
                   float* sums) {
    const std::size_t next_item = std::min(item + (goes_on ? 1 : 0), dealing.count - 1);
    const Visit& before = dealing.visit;
    const Bundle& bundle = dealing.bundle(item);
    const int player = before.pass.player;
    Visit visit = begin(before.pass, dealing.board(item));
    const cfr::Descent descent = visit.board.descent(1 - player);
    for (std::size_t i = 0; is_new_board && i < descent.parents.size(); ++i)
      visit.weights[i] = before.weights[descent.parents[i]];

    if (dealing.board(next_item) != visit.index)
      game_.boards[dealing.board(next_item)].prefetch(player);

    std::array<float*, kBlock> reach{}, values{};
    for (std::size_t lane = 0; lane < kBlock; ++lane) {
      const bool is_line = lane < bundle.deals.size();
      reach[lane] = is_line ? visit.take(visit.other_size) : spare_.data();
      values[lane] = is_line ? visit.take(visit.own_size) : zeros_.data();
    }
    visit.loops.pass_down(descent, before.dealt_reach(item % dealing.bundles), reach.data());
    float* const free = visit.free;
    for (std::size_t lane = 0; const Group& group : bundle.groups) {
      visit.group = &group, visit.free = free;
      const bool is_last = &group == &bundle.groups.back();
      prefetch_for(visit, is_last ? dealing.board(next_item) : visit.index,
                   is_last ? dealing.bundle(next_item).groups[0] : (&group)[1]);
      for (const std::uint32_t start : group.starts) {
        const auto [by_hand, total] = before.frame.reach[bundle.deals[lane]];
        start_line(visit, start, {by_hand == nullptr ? nullptr : reach[lane], total}, values[lane]);
        ++lane;
      }
      go_down(visit);
      deal(visit, [&](const Dealing& next) {
        for (std::size_t each = 0; each < next.count; ++each) {
          const std::size_t number = each % next.bundles;
          walk_bundle(next, each, number == 0, true, visit.dealt_values(number));
        }
      });
      come_up(visit);
    }
    visit.loops.pass_up(visit.board.descent(player), values.data(), sums);
  }

  // A line starts with this reach, and its values go there.
  void start_line(const Visit& visit, std::uint32_t step, Reach reach, float* values) const {
    visit.frame.reach[step] = reach, visit.frame.values[step] = values;
    if (reach.by_hand == nullptr) std::fill_n(values, visit.own_size, 0.0F);
  }

  void go_down(Visit& visit) {
    const int player = visit.pass.player;
    const std::vector<Step>& steps = visit.group->steps;
    auto next_start = visit.group->starts.begin();
    endings_.clear();
    for (std::uint32_t index = 0; index < steps.size(); ++index) {
      const Step& step = steps[index];
      const Reach reach = visit.frame.reach[index];
      const bool is_start = next_start != visit.group->starts.end() && *next_start == index;
      next_start += is_start ? 1 : 0;
      const bool splits = step.is_decision() && step.player() != player && reach.by_hand != nullptr;
      if (step.is_decision() && !splits)
        std::fill_n(&visit.frame.reach[step.first_child], step.children, reach);
      if (step.targets[player] != index) continue;

      float*& values = visit.frame.values[index];
      const bool is_free_fold = step.kind == Kind::kFold && step.flats[player] == 0;
      if (!is_start) {
        values = reach.by_hand == nullptr || is_free_fold ? nullptr : visit.take(visit.own_size);
      }
      if (values == nullptr || reach.by_hand == nullptr) continue;
      if (splits) {
        endings_.push_back(split(visit, step, reach.by_hand, values));
      } else if (step.flats[player] != 0 || step.kind == Kind::kShowdown) {
        const cfr::Payoff& payoff = step.payoffs[player];
        endings_.push_back({reach.by_hand, reach.by_hand, values, {step.flats[player]}});
        if (step.kind == Kind::kShowdown)
          endings_.back().payoff = {step.flats[player], payoff.per_half, payoff.per_tie};
      } else {
        std::fill_n(values, visit.own_size, 0.0F);
      }
    }
    visit.loops.endings(visit.board.matchups(player, visit.weights), endings_, is_river(visit),
                        scratch_.data(), prefetch_);
  }

  // Adds the values of the deals to their targets. `walk` goes through the next boards.
  template <typename Walk>
  void deal(Visit& visit, const Walk& walk) {
    if (is_river(visit)) return;
    const std::vector<Bundle>& bundles = visit.group->next;
    visit.lanes = visit.take(bundles.size() * (visit.other_size + visit.own_size) * kBlock);
    for (std::size_t number = 0; number < bundles.size(); ++number) {
      std::array<const float*, kBlock> reach{};
      for (std::size_t lane = 0; const std::uint32_t step : bundles[number].deals)
        reach[lane++] = visit.frame.reach[step].by_hand;
      std::ranges::replace(reach, nullptr, zeros_.data());
      visit.loops.to_lanes(visit.other_size / kBlock, reach.data(), visit.dealt_reach(number));
      std::fill_n(visit.dealt_values(number), visit.own_size * kBlock, 0.0F);
    }
    walk(Dealing{visit});
    for (std::size_t number = 0; number < bundles.size(); ++number) take_dealt(visit, number);
    deal_without_walking(visit);
  }

  void come_up(const Visit& visit) {
    const std::vector<Step>& steps = visit.group->steps;
    for (std::size_t index = steps.size(); index-- > 0;) {
      if (steps[index].kind == static_cast<Kind>(visit.pass.player) &&
          visit.frame.reach[index].by_hand != nullptr)
        choose(visit, steps[index], visit.frame.reach[index].total);
    }
  }

 private:
  bool is_river(const Visit& visit) const {
    return visit.board.street + 1 == game_.tree.streets.size();
  }

  void take_dealt(const Visit& visit, std::size_t number) const {
    const Pass& pass = visit.pass;
    const std::vector<std::uint32_t>& deals = visit.group->next[number].deals;
    const auto add_to = [&](const auto& array_of) {
      std::array<float*, kBlock> arrays{};
      for (std::size_t lane = 0; lane < deals.size(); ++lane)
        arrays[lane] = array_of(visit.group->steps[deals[lane]]);
      visit.loops.add_from_lanes(visit.own_size / kBlock, visit.dealt_values(number),
                                 std::span(arrays).first(deals.size()));
    };
    add_to([&](const Step& deal) { return visit.target_of(deal); });
    if (pass.found == nullptr || (*pass.found)[visit.index][pass.player].empty()) return;
    float* found = (*pass.found)[visit.index][pass.player].data();
    add_to([&](const Step& deal) { return found + deal.before * visit.own_size; });
  }

  // All-ins have their matrix, and the values are known where the plan ends.
  void deal_without_walking(const Visit& visit) const {
    const Pass& pass = visit.pass;
    const bool is_known = pass.known != nullptr && visit.board.street + 1 == pass.storage.streets;
    for (std::size_t index = 0; const Step& step : visit.group->steps) {
      const float* reach = visit.frame.reach[index++].by_hand;
      if (step.kind != Kind::kDeal || reach == nullptr) continue;
      float* values = visit.target_of(step);
      if (step.is_all_in) {
        visit.loops.all_in(visit.board.matchups(pass.player, visit.weights),
                           pass.edges[visit.index][pass.player].data(), reach,
                           step.payoffs[pass.player].per_half / game_.rivers, values);
      } else if (is_known) {
        const float* known = (*pass.known)[visit.index][pass.player].data();
        std::transform(values, values + visit.own_size, known + step.before * visit.own_size,
                       values, std::plus{});
      }
    }
  }

  // The player's numbers are read on the way up, and the opponent's on the next way down.
  void prefetch_for(const Visit& visit, std::uint32_t next_board, const Group& next) {
    const Storage& storage = visit.pass.storage;
    const int player = visit.pass.player;
    prefetch_.parts = {storage.memory_of(Table::kRegrets, visit.index, player, *visit.group),
                       storage.memory_of(Table::kRegrets, next_board, 1 - player, next),
                       storage.memory_of(Table::kSums, next_board, 1 - player, next)};
    if (visit.pass.goal == Goal::kBestResponse) prefetch_.parts[0] = {};
  }

  // The opponent acts. Returns the endings that follow.
  cfr::Ending split(Visit& visit, const Step& step, const float* reach, float* values) {
    const Pass& pass = visit.pass;
    const cfr::Shape shape = game_.shape(visit.board, step);
    const Step* children = &visit.group->steps[step.first_child];
    float* const met = visit.take(visit.other_size);
    cfr::Ending ending{met, met, values, {1}};
    std::array<float*, cfr::kMostActions> parts;
    std::array<float, cfr::kMostActions> flats, totals;
    for (int i = 0; i < shape.actions; ++i) {
      parts[i] = children[i].kind == Kind::kFold ? met : visit.take(visit.other_size);
      flats[i] = children[i].flats[pass.player];
      if (children[i].kind != Kind::kShowdown) continue;
      const cfr::Payoff& payoff = children[i].payoffs[pass.player];
      ending.shown = parts[i], ending.payoff = {1, payoff.per_half, payoff.per_tie};
    }
    const cfr::Split split{shape, reach, parts.data(), flats.data(), met, totals.data()};
    if (pass.goal == Goal::kImprove) {
      if (const Game::Lock* lock = game_.lock_at(visit.index, step.id))
        pass.storage.impose(*lock, visit.index, step);
      visit.loops.split_and_sum(split, pass.storage.numbers(Table::kRegrets, visit.index, step),
                                pass.storage.numbers(Table::kSums, visit.index, step), pass.weight,
                                spare_.data(), prefetch_);
    } else {
      pass.storage.read_policy(visit.index, step.id, spare_.data());
      visit.loops.split(split, spare_.data());
    }
    for (int i = 0; i < shape.actions; ++i) {
      visit.frame.reach[step.first_child + i] = {totals[i] > cfr::kNoReach ? parts[i] : nullptr,
                                                 totals[i]};
    }
    return ending;
  }

  // The player acts.
  void choose(const Visit& visit, const Step& step, float reach) {
    const Pass& pass = visit.pass;
    const cfr::Shape shape = game_.shape(visit.board, step);
    const Game::Lock* lock = game_.lock_at(visit.index, step.id);
    std::array<const float*, cfr::kMostActions> values;
    for (int i = 0; i < shape.actions; ++i) {
      const float* given = visit.frame.values[step.first_child + i];
      values[i] = given == nullptr ? zeros_.data() : given;
    }
    const cfr::Choice choice{shape, values.data(), visit.target_of(step)};
    if (pass.goal == Goal::kImprove) {
      if (lock != nullptr) pass.storage.impose(*lock, visit.index, step);
      const float fresh = lock != nullptr ? 0 : is_river(visit) ? kFreshOnRiver : kFreshEarlier;
      const cfr::Update update{pass.keep_positive, pass.keep_negative,
                               regret_scale(reach / pass.whole_reach), fresh};
      visit.loops.weigh_and_regret(choice, pass.storage.numbers(Table::kRegrets, visit.index, step),
                                   update, spare_.data(), prefetch_);
    } else if (pass.goal == Goal::kValue) {
      pass.storage.read_policy(visit.index, step.id, spare_.data());
      visit.loops.weigh(choice, spare_.data());
    } else {
      visit.loops.take_best(choice);
      for (std::size_t i = 0; lock != nullptr && i < lock->hands.size(); ++i) {
        const std::uint16_t hand = lock->hands[i];
        float best = values[0][hand], locked = 0;
        for (int action = 0; action < shape.actions; ++action) {
          best = std::max(best, values[action][hand]);
          locked += lock->strategies[i * shape.actions + action] * values[action][hand];
        }
        choice.out[hand] += locked - best;
      }
    }
  }

  const Game& game_;
  const Plan& plan_;
  std::array<std::optional<Frame>, 3> frames_;
  Zeroed<float> scratch_, zeros_, spare_;
  std::vector<cfr::Ending> endings_;
  cfr::Prefetch prefetch_;
};

namespace {

// Threads find the values of this many items, which are then added up in order. So the sums round
// as they do on one thread.
std::size_t items_at_once(const Game& game, const Plan& plan, int threads) {
  const std::size_t each = game.tree.streets.size() == 3 ? 32 : 12;
  return std::min(plan.first.next.size() * kCardIds, threads == 1 ? 1 : each * threads);
}

}  // namespace

Workspace::Workspace(const Game& game, const Plan& plan) : game_(game), plan_(plan) {}

Workspace::~Workspace() = default;

std::size_t Workspace::bytes(const Game& game, const Plan& plan, int threads) {
  std::size_t each = Walker::scratch_floats(game) + Walker::spare_floats(game);
  for (std::size_t street = 1; street < game.tree.streets.size(); ++street)
    each += Frame::floats(game, plan, street);
  const std::size_t items = items_at_once(game, plan, threads);
  const std::size_t walkers = std::clamp<std::size_t>(items, 1, threads);
  return sizeof(float) *
         (Frame::floats(game, plan, 0) + items * widest(game) * kBlock + walkers * each);
}

std::vector<float> Workspace::run(const Pass& pass, std::uint32_t board, const Opponent& opponent,
                                  Pool& pool) {
  const std::size_t at_once = items_at_once(game_, plan_, pool.threads());
  if (const auto threads = static_cast<std::size_t>(pool.threads()); walkers_.size() < threads) {
    parts_ = Zeroed<float>(at_once * widest(game_) * kBlock);
    walkers_.resize(threads);
  }
  const auto walker_of = [&](int worker) -> Walker& {
    if (!walkers_[worker]) walkers_[worker] = std::make_unique<Walker>(game_, plan_);
    return *walkers_[worker];
  };
  Walker& walker = walker_of(0);
  Visit visit = walker.begin(pass, board);
  visit.group = &plan_.first;
  std::ranges::copy(opponent.weights, visit.weights);
  std::vector<float> values(visit.own_size);

  std::optional<FlushDenormals> flush(std::in_place);
  walker.start_line(visit, 0, {opponent.reach.data(), opponent.total}, values.data());
  walker.go_down(visit);
  walker.deal(visit, [&](const Dealing& dealing) {
    // The job's reports run the caller's code, which must have its own floating-point mode.
    flush.reset();
    const std::size_t size = visit.own_size * kBlock;
    for (std::size_t first = 0; first < dealing.count; first += at_once) {
      const std::size_t items = std::min(at_once, dealing.count - first);
      const auto part_of = [&](std::size_t item) { return parts_.data() + (item - first) * size; };
      pool.run(items, [&](std::size_t task, int worker) {
        const FlushDenormals flush_here;
        const std::size_t item = first + task;
        std::fill_n(part_of(item), size, 0.0F);
        walker_of(worker).walk_bundle(dealing, item, true, at_once == 1, part_of(item));
      });
      const FlushDenormals flush_here;
      for (std::size_t item = first; item < first + items; ++item) {
        float* sums = visit.dealt_values(item % dealing.bundles);
        std::transform(sums, sums + size, part_of(item), sums, std::plus{});
      }
    }
    flush.emplace();
  });
  walker.come_up(visit);
  return values;
}

}  // namespace pokereval::postflop
