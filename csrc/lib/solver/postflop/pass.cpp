#include "solver/postflop/pass.hpp"

#include <algorithm>

#include "runtime/denormals.hpp"

namespace pokereval::postflop {
namespace {

using cfr::kBlock;

std::size_t widest(const Game& game) { return std::max(game.stride(0), game.stride(1)); }

std::size_t lines_after(const Game& game, std::size_t street) {
  return street + 1 < game.tree.streets.size() ? game.tree.streets[street + 1].lines.size() : 0;
}

// The next boards are shared among this many tasks, whatever the threads, so that sums round alike.
std::size_t count_tasks(const Game& game) {
  return std::min<std::size_t>(game.boards[0].children, game.tree.streets.size() == 3 ? 64 : 12);
}

const float* with_lock(const Game::Lock* lock, cfr::Shape shape, const float* policy,
                       float* spare) {
  if (lock == nullptr) return policy;
  if (policy != spare) std::copy_n(policy, shape.size(), spare);
  const float* share = lock->strategies.data();
  for (std::uint16_t hand : lock->hands) {
    for (int action = 0; action < shape.actions; ++action)
      spare[shape.place(hand, action)] = *share++;
  }
  return spare;
}

// The arrays of the group of lines that one street is working on. They are by node, from its first.
struct Frame {
  Frame(const Game& game, std::size_t street)
      : nodes(game.tree.streets[street].largest_group),
        reach(nodes),
        values(nodes),
        memory(floats(game, street)) {}

  static std::size_t floats(const Game& game, std::size_t street) {
    const std::size_t nodes = game.tree.streets[street].largest_group;
    return nodes * (game.stride(0) + game.stride(1)) + lines_after(game, street) * widest(game);
  }

  std::size_t nodes;
  std::vector<const float*> reach;  // null where the opponent never comes
  std::vector<const float*> values;
  Zeroed<float> memory;
};

}  // namespace

const float* Pass::average_policy(std::uint32_t board, std::uint32_t index, float* spare) const {
  const cfr::Loops& loops = cfr::active_loops();
  const Node& node = game.tree.streets[game.boards[board].street].nodes[index];
  const cfr::Shape shape = game.shape(game.boards[board], node);
  const float* average = storage.open(storage.slot(Table::kAverage, board, node), spare, loops);
  const float* regrets =
      storage.open(storage.slot(Table::kRegrets, board, node), spare + shape.size(), loops);
  loops.settle(shape, average, regrets, least_average, spare);
  return with_lock(game.lock_at(board, index), shape, spare, spare);
}

class Walker {
 public:
  explicit Walker(const Game& game)
      : game_(game),
        scratch_(scratch_floats(game)),
        zeros_(widest(game)),
        spare_(spare_floats(game)) {}

  static std::size_t scratch_floats(const Game& game) {
    return (game.stride(0) + game.stride(1)) * kBlock;
  }
  static std::size_t spare_floats(const Game& game) {
    return widest(game) * 2 * game.tree.most_actions;
  }

  // One board, and the arrays of the group that is being worked on.
  struct Visit {
    const Pass& pass;
    std::uint32_t index;
    const Board& board;
    const Street& street;
    Frame& frame;
    const cfr::Loops& loops = cfr::active_loops();
    std::size_t own_size = board.players[pass.player].padded();
    std::size_t other_size = board.players[1 - pass.player].padded();
    std::uint32_t first = 0, end = 0;  // the group's nodes

    float* reach_room(std::uint32_t node) const {
      return frame.memory.data() + (node - first) * other_size;
    }
    float* value_room(std::uint32_t node) const {
      return frame.memory.data() + frame.nodes * other_size + (node - first) * own_size;
    }
    float* dealt_room(std::size_t line) const {
      return frame.memory.data() + frame.nodes * (other_size + own_size) + line * own_size;
    }
    const float*& reach(std::uint32_t node) const { return frame.reach[node - first]; }
    const float*& values(std::uint32_t node) const { return frame.values[node - first]; }
  };

  Visit begin(const Pass& pass, std::uint32_t index) {
    const Board& board = game_.boards[index];
    std::optional<Frame>& frame = frames_[board.street];
    return {pass, index, board, game_.tree.streets[board.street],
            frame ? *frame : frame.emplace(game_, board.street)};
  }

  // Adds a board's values to `dealt`, which has [line][padded hand] for the board before. `next`
  // is the board that this thread will probably take after it.
  void add_board(const Visit& before, std::uint32_t index, std::uint32_t next, float* dealt) {
    Visit visit = begin(before.pass, index);
    const Hands& own = visit.board.players[visit.pass.player];
    const Hands& other = visit.board.players[1 - visit.pass.player];
    for (const Street::Group& group : visit.street.groups) {
      const std::uint32_t first_line = group.first_line, end_line = group.end_line;
      const bool is_last = &group == &visit.street.groups.back();
      prefetch_for(visit, group, is_last ? next : index,
                   is_last ? visit.street.groups[0] : (&group)[1]);
      const auto lines = std::span(visit.street.lines).subspan(first_line, end_line - first_line);
      visit.first = lines.front().first, visit.end = lines.back().end;
      for (const Street::Line& line : lines) {
        const float* from = before.reach(line.deal);
        visit.reach(line.first) =
            from == nullptr ? nullptr : gather(from, other, visit.reach_room(line.first));
      }
      go_down(visit);
      deal(visit, [&](std::span<float> sums, std::uint32_t first, std::uint32_t count) {
        for (std::uint32_t child = first; child < first + count; ++child)
          add_board(visit, child, std::min(child + 1, first + count - 1), sums.data());
      });
      come_up(visit);
      for (std::uint32_t line = first_line; line < end_line; ++line) {
        const std::uint32_t root = visit.street.lines[line].first;
        if (visit.reach(root) != nullptr)
          scatter(visit.values(root), own, dealt + line * before.own_size);
      }
    }
  }

  void go_down(const Visit& visit) {
    const Pass& pass = visit.pass;
    folds_.clear(), showdowns_.clear();
    for (std::uint32_t index = visit.first; index < visit.end; ++index) {
      const Node& node = visit.street.nodes[index];
      if (pass.watches(visit.index, index)) visit.reach(index) = pass.watched_reach;
      const float* reach = visit.reach(index);
      float* room = node.kind == Kind::kDeal ? visit.dealt_room(node.decisions_before)
                                             : visit.value_room(index);
      visit.values(index) = reach == nullptr ? zeros_.data() : room;
      if (node.is_decision() && (reach == nullptr || node.player() == pass.player)) {
        std::fill_n(&visit.reach(node.first_child), node.children, reach);
      } else if (node.is_decision()) {
        split(visit, index);
      } else if (reach != nullptr && node.kind != Kind::kDeal) {
        (node.kind == Kind::kFold ? folds_ : showdowns_)
            .push_back({reach, room, node.payoffs[pass.player]});
      }
    }
    const cfr::Matchups matchups = visit.board.matchups(pass.player);
    const auto evaluate = [&](auto loop, std::span<const cfr::Ending> endings) {
      for (std::size_t first = 0; first < endings.size(); first += kBlock)
        loop(matchups, endings.subspan(first, std::min(kBlock, endings.size() - first)),
             scratch_.data(), prefetch_);
    };
    evaluate(visit.loops.showdowns, showdowns_);
    evaluate(visit.loops.folds, folds_);
  }

  // Finds the values of the deals. `add_boards(sums, first, count)` adds those of the next boards.
  template <typename AddBoards>
  void deal(const Visit& visit, const AddBoards& add_boards) {
    const Pass& pass = visit.pass;
    const std::size_t street = visit.board.street;
    const std::span<float> sums(visit.dealt_room(0), lines_after(game_, street) * visit.own_size);
    if (sums.empty()) return;
    const bool deals_river = street + 2 == game_.tree.streets.size();
    if (deals_river && pass.known_rivers != nullptr) {
      std::ranges::copy((*pass.known_rivers)[visit.index][pass.player], sums.begin());
      return;
    }
    std::ranges::fill(sums, 0);
    if (pass.watched != nullptr && street + 1 < pass.watched->boards.size()) {
      add_boards(sums, pass.watched->boards[street + 1], 1);
    } else {
      add_boards(sums, visit.board.first_child, visit.board.children);
    }
    if (deals_river && pass.found_rivers != nullptr)
      (*pass.found_rivers)[visit.index][pass.player].assign(sums.begin(), sums.end());
  }

  void come_up(const Visit& visit) {
    const Pass& pass = visit.pass;
    for (std::uint32_t index = visit.end; index-- > visit.first;) {
      const Node& node = visit.street.nodes[index];
      if (!node.is_decision() || visit.reach(index) == nullptr) continue;
      const float* const* values = &visit.values(node.first_child);
      if (node.player() == pass.player) {
        choose(visit, index);
      } else {
        visit.loops.add_up({visit.own_size / kBlock, static_cast<int>(node.children)}, values,
                           visit.value_room(index));
      }
    }
    if (pass.watched != nullptr) copy_watched(visit, pass.watched->node);
  }

 private:
  static void copy_watched(const Visit& visit, std::uint32_t index) {
    if (index < visit.first || index >= visit.end || !visit.pass.watches(visit.index, index))
      return;
    const Node& node = visit.street.nodes[index];
    const std::uint32_t first = node.is_decision() ? node.first_child : index;
    for (std::uint32_t row = 0; row < node.rows(); ++row)
      std::copy_n(visit.values(first + row), visit.own_size,
                  visit.pass.watched_values + row * visit.own_size);
  }

  // The player's numbers are read on the way up, and the opponent's on the next way down.
  void prefetch_for(const Visit& visit, const Street::Group& group, std::uint32_t next_board,
                    const Street::Group& next_group) {
    const Storage& storage = visit.pass.storage;
    const int player = visit.pass.player;
    prefetch_.parts = {storage.memory_of(Table::kRegrets, visit.index, player, group),
                       storage.memory_of(Table::kRegrets, next_board, 1 - player, next_group),
                       storage.memory_of(Table::kAverage, next_board, 1 - player, next_group)};
  }

  static const float* gather(const float* __restrict from, const Hands& hands,
                             float* __restrict to) {
    const std::uint16_t* parents = hands.parents.data();
    std::fill_n(to + hands.padded() - kBlock, kBlock, 0.0F);
    POKEREVAL_UNROLL
    for (std::size_t i = 0, count = hands.parents.size(); i < count; ++i) to[i] = from[parents[i]];
    return to;
  }

  static void scatter(const float* __restrict from, const Hands& hands, float* __restrict to) {
    const std::uint16_t* parents = hands.parents.data();
    const float* shares = hands.shares.data();
    POKEREVAL_UNROLL
    for (std::size_t i = 0, count = hands.parents.size(); i < count; ++i)
      to[parents[i]] += shares[i] * from[i];
  }

  // The opponent acts.
  void split(const Visit& visit, std::uint32_t index) {
    const Pass& pass = visit.pass;
    const Node& node = visit.street.nodes[index];
    const cfr::Shape shape = game_.shape(visit.board, node);
    std::array<float*, cfr::kMostActions> parts;
    for (int i = 0; i < shape.actions; ++i) parts[i] = visit.reach_room(node.first_child + i);
    std::uint32_t reached = 0;
    if (pass.goal == Goal::kImprove) {
      const Storage::Slot slot = pass.storage.slot(Table::kAverage, visit.index, node);
      float* average = pass.storage.open(slot, spare_.data() + shape.size(), visit.loops);
      const float* regrets = pass.storage.open(
          pass.storage.slot(Table::kRegrets, visit.index, node), spare_.data(), visit.loops);
      const float* policy =
          with_lock(game_.lock_at(visit.index, index), shape, regrets, spare_.data());
      reached =
          visit.loops.split(shape, policy, visit.reach(index), parts.data(), average, pass.weight);
      pass.storage.close(slot, average, visit.loops);
    } else {
      const float* policy = pass.average_policy(visit.index, index, spare_.data());
      reached = visit.loops.split(shape, policy, visit.reach(index), parts.data(), nullptr, 0);
    }
    for (int i = 0; i < shape.actions; ++i)
      visit.reach(node.first_child + i) = (reached >> i & 1) != 0 ? parts[i] : nullptr;
  }

  // The player acts.
  void choose(const Visit& visit, std::uint32_t index) {
    const Pass& pass = visit.pass;
    const Node& node = visit.street.nodes[index];
    const cfr::Shape shape = game_.shape(visit.board, node);
    const Game::Lock* lock = game_.lock_at(visit.index, index);
    const float* const* values = &visit.values(node.first_child);
    float* out = visit.value_room(index);
    if (pass.goal == Goal::kImprove) {
      const Storage::Slot slot = pass.storage.slot(Table::kRegrets, visit.index, node);
      float* regrets = pass.storage.open(slot, spare_.data() + shape.size(), visit.loops);
      visit.loops.weigh(shape, with_lock(lock, shape, regrets, spare_.data()), values, out, regrets,
                        pass.keep_positive, pass.keep_negative);
      pass.storage.close(slot, regrets, visit.loops);
    } else if (pass.goal == Goal::kValue) {
      visit.loops.weigh(shape, pass.average_policy(visit.index, index, spare_.data()), values, out,
                        nullptr, 0, 0);
    } else {
      visit.loops.take_best(shape, values, out);
      for (std::size_t i = 0; lock != nullptr && i < lock->hands.size(); ++i) {
        const std::uint16_t hand = lock->hands[i];
        out[hand] = 0;
        for (int action = 0; action < shape.actions; ++action)
          out[hand] += lock->strategies[i * shape.actions + action] * values[action][hand];
      }
    }
  }

  const Game& game_;
  std::array<std::optional<Frame>, 3> frames_;
  Zeroed<float> scratch_, zeros_, spare_;
  std::vector<cfr::Ending> folds_, showdowns_;
  cfr::Prefetch prefetch_;
};

Workspace::Workspace(const Game& given)
    : game(given), parts(count_tasks(game) * lines_after(game, 0) * widest(game)) {}

Workspace::~Workspace() = default;

std::size_t Workspace::bytes(const Game& game, int threads) {
  std::size_t each = Walker::scratch_floats(game) + Walker::spare_floats(game);
  for (std::size_t street = 1; street < game.tree.streets.size(); ++street)
    each += Frame::floats(game, street);
  const std::size_t tasks = count_tasks(game), walkers = std::clamp<std::size_t>(tasks, 1, threads);
  return sizeof(float) *
         (Frame::floats(game, 0) + tasks * lines_after(game, 0) * widest(game) + walkers * each);
}

std::vector<float> Workspace::run(const Pass& pass, const Job& job) {
  while (walkers.size() < std::clamp<std::size_t>(count_tasks(game), 1, std::max(job.threads, 1)))
    walkers.push_back(std::make_unique<Walker>(game));
  Walker& walker = *walkers[0];
  Walker::Visit visit = walker.begin(pass, 0);
  visit.end = static_cast<std::uint32_t>(visit.street.nodes.size());
  // Reach leaves out the range's weights until an ending, so that light hands keep their digits.
  std::fill_n(visit.reach_room(0), visit.other_size, 0.0F);
  std::fill_n(visit.reach_room(0), visit.board.players[1 - pass.player].count, 1.0F);
  visit.reach(0) = pass.watched == nullptr ? visit.reach_room(0) : nullptr;
  {
    const FlushDenormals flush;
    walker.go_down(visit);
  }
  // The job's reports run the caller's code, which must have its own floating-point mode.
  walker.deal(visit, [&](std::span<float> sums, std::uint32_t first, std::uint32_t count) {
    const std::size_t tasks = std::min<std::size_t>(count, count_tasks(game));
    run_tasks(job, tasks, [&](std::size_t task, int worker) {
      const FlushDenormals flush;
      float* part = parts.data() + task * sums.size();
      std::fill_n(part, sums.size(), 0.0F);
      for (auto child = static_cast<std::uint32_t>(task); child < count; child += tasks) {
        const auto next = static_cast<std::uint32_t>(child + tasks < count ? child + tasks : child);
        walkers[worker]->add_board(visit, first + child, first + next, part);
      }
    });
    for (std::size_t task = 0; task < tasks; ++task)
      std::transform(sums.begin(), sums.end(), parts.data() + task * sums.size(), sums.begin(),
                     std::plus{});
  });
  const FlushDenormals flush;
  walker.come_up(visit);
  return {visit.values(0), visit.values(0) + visit.own_size};
}

}  // namespace pokereval::postflop
