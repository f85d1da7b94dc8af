#include "solver/postflop/storage.hpp"

#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "runtime/require.hpp"

namespace pokereval::postflop {

std::vector<Storage::Start> Storage::starts(const Game& game, std::size_t streets) {
  require(streets >= 1 && streets <= game.tree.streets.size(), "there are not so many streets");
  std::vector<Start> found(1);
  for (const Board& board : game.boards) {
    if (board.street >= streets) break;
    const Street& street = game.tree.streets[board.street];
    for (int player = 0; player < 2; ++player) {
      found.push_back(
          {found.back().numbers + street.actions[player] * board.players[player].padded(),
           found.back().units + street.decisions[player]});
    }
  }
  return found;
}

Storage::Storage(const Game& game, Precision given_precision, std::size_t given_streets)
    : precision(given_precision),
      streets(given_streets),
      game_(game),
      starts_(starts(game, streets)),
      floats_(precision == Precision::kFloats ? 2 * starts_.back().numbers : 0),
      units_(precision == Precision::kWords ? 2 * starts_.back().units : 0),
      words_(precision == Precision::kWords ? 2 * starts_.back().numbers : 0),
      bytes_(precision == Precision::kBytes ? starts_.back().numbers : 0) {}

std::size_t Storage::bytes(const Game& game, Precision precision, std::size_t streets) {
  const auto [numbers, units] = starts(game, streets).back();
  if (precision == Precision::kBytes) return numbers;
  return 2 * (precision == Precision::kWords
                  ? numbers * sizeof(std::int16_t) + units * sizeof(float)
                  : numbers * sizeof(float));
}

std::span<const std::byte> Storage::memory_of(Table table, std::uint32_t board, int player,
                                              const Group& group) const {
  if (precision == Precision::kBytes || group.end_action[player] == 0) return {};
  const std::size_t hands = game_.boards[board].players[player].padded();
  const std::size_t start = (table == Table::kSums ? starts_.back().numbers : 0) +
                            starts_[2 * board + player].numbers +
                            group.first_action[player] * hands;
  const std::size_t size = (group.end_action[player] - group.first_action[player]) * hands;
  return precision == Precision::kWords ? std::as_bytes(std::span(words_.data() + start, size))
                                        : std::as_bytes(std::span(floats_.data() + start, size));
}

namespace {

// Calls `set(place, share)` for each action of each locked hand.
template <typename Set>
void each_locked(const Game::Lock& lock, cfr::Shape shape, const Set& set) {
  const float* share = lock.strategies.data();
  for (const std::uint16_t hand : lock.hands) {
    for (int action = 0; action < shape.actions; ++action) set(shape.place(hand, action), *share++);
  }
}

}  // namespace

void Storage::read_policy(std::uint32_t board, std::uint32_t id, float* out) const {
  const Node& node = game_.tree.nodes[id];
  const cfr::Shape shape = game_.shape(game_.boards[board], node);
  if (precision == Precision::kBytes) {
    std::copy_n(strategy(board, node), shape.size(), out);
  } else {
    cfr::active_loops().settle(shape, numbers(Table::kSums, board, node),
                               numbers(Table::kRegrets, board, node), least_sum, out);
  }
  if (const Game::Lock* lock = game_.lock_at(board, id))
    each_locked(*lock, shape, [&](std::size_t place, float share) { out[place] = share; });
}

void Storage::impose(const Game::Lock& lock, std::uint32_t board, const Node& decision) const {
  const cfr::Numbers regrets = numbers(Table::kRegrets, board, decision);
  // Larger words would keep the unit from shrinking, at the cost of the free hands.
  constexpr float kWhole = 8192;
  each_locked(lock, game_.shape(game_.boards[board], decision),
              [&](std::size_t place, float share) {
                if (regrets.floats != nullptr) regrets.floats[place] = share;
                if (regrets.words != nullptr)
                  regrets.words[place] = static_cast<std::int16_t>(std::ceil(share * kWhole));
              });
}

void Storage::round_from(const Storage& other, std::uint32_t index) {
  const Board& board = game_.boards[index];
  std::vector<float> policy;
  for (const std::uint32_t id : game_.tree.streets[board.street].nodes) {
    const Node& node = game_.tree.nodes[id];
    if (!node.is_decision()) continue;
    const cfr::Shape shape = game_.shape(board, node);
    policy.resize(shape.size());
    other.read_policy(index, id, policy.data());
    std::uint8_t* rounded = strategy(index, node);
    for (std::size_t hand = 0; hand < board.players[node.player()].count; ++hand) {
      float most = 0;
      for (int action = 0; action < shape.actions; ++action)
        most = std::max(most, policy[shape.place(hand, action)]);
      for (int action = 0; action < shape.actions && most > 0; ++action) {
        const std::size_t place = shape.place(hand, action);
        const int halves = static_cast<int>(std::max(policy[place], 0.0F) / most * 510);
        rounded[place] = static_cast<std::uint8_t>((halves + 1) / 2);
      }
    }
  }
}

std::vector<std::uint16_t> in_saved_order(const Hands& hands) {
  std::vector<std::uint16_t> order(hands.count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint16_t hand) { return hands.hands[hand].cards; });
  return order;
}

// Calls `visit` with a reference to each number of a board.
template <typename Visit>
void Storage::each_saved(std::uint32_t index, const Visit& visit) const {
  require(2 * std::size_t{index} + 1 < starts_.size(), "that board is not stored");
  const Board& board = game_.boards[index];
  const std::array orders = {in_saved_order(board.players[0]), in_saved_order(board.players[1])};
  for (const std::uint32_t id : game_.tree.streets[board.street].nodes) {
    const Node& node = game_.tree.nodes[id];
    if (!node.is_decision()) continue;
    const cfr::Shape shape = game_.shape(board, node);
    const auto visit_all = [&](auto* table) {
      for (int action = 0; action < shape.actions; ++action) {
        for (std::uint16_t hand : orders[node.player()]) visit(table[shape.place(hand, action)]);
      }
    };
    if (precision == Precision::kBytes) {
      visit_all(strategy(index, node));
      continue;
    }
    for (const Table table : {Table::kRegrets, Table::kSums}) {
      const cfr::Numbers found = numbers(table, index, node);
      if (found.words != nullptr) visit(*found.unit), visit_all(found.words);
      if (found.floats != nullptr) visit_all(found.floats);
    }
  }
}

std::vector<std::byte> Storage::save(std::uint32_t board) const {
  static_assert(std::endian::native == std::endian::little, "saved solutions are little-endian");
  std::size_t size = 0;
  each_saved(board, [&](auto& number) { size += sizeof number; });
  std::vector<std::byte> saved(size);
  std::byte* next = saved.data();
  each_saved(board, [&](auto& number) {
    std::memcpy(std::exchange(next, next + sizeof number), &number, sizeof number);
  });
  return saved;
}

void Storage::load(std::uint32_t board, std::span<const std::byte> saved) {
  bool sound = true;
  each_saved(board, [&](auto& number) {
    require(saved.size() >= sizeof number, "a board has too few numbers");
    std::memcpy(&number, saved.data(), sizeof number);
    saved = saved.subspan(sizeof number);
    sound &= std::abs(static_cast<float>(number)) < 1e33F;
  });
  require(saved.empty(), "a board has too many numbers");
  require(sound, "a board has a number that is out of range");
}

}  // namespace pokereval::postflop
