#include "solver/postflop/storage.hpp"

#include <cmath>
#include <cstring>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace pokereval::postflop {
namespace {

// An average is never negative, so its words use their whole range by starting from the bottom.
float offset_of(Table table) { return table == Table::kAverage ? 32767 : 0; }

}  // namespace

std::vector<Storage::Start> Storage::starts(const Game& game, std::size_t streets) {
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

Storage::Storage(const Game& game, bool compressed, std::size_t streets)
    : game_(game),
      compressed_(compressed),
      starts_(starts(game, streets)),
      floats_(compressed ? 0 : 2 * starts_.back().numbers),
      units_(compressed ? 2 * starts_.back().units : 0),
      words_(compressed ? 2 * starts_.back().numbers : 0) {}

std::size_t Storage::bytes(const Game& game, bool compressed) {
  const auto [numbers, units] = starts(game, game.tree.streets.size()).back();
  return 2 * (compressed ? numbers * sizeof(std::int16_t) + units * sizeof(float)
                         : numbers * sizeof(float));
}

Storage::Slot Storage::slot(Table table, std::uint32_t board, const Node& decision) const {
  const std::size_t hands = game_.boards[board].players[decision.player()].padded();
  const Start first = starts_[2 * board + decision.player()];
  const Start before = table == Table::kAverage ? starts_.back() : Start{};
  return {table, before.numbers + first.numbers + decision.actions_before * hands,
          before.units + first.units + decision.decisions_before, decision.children * hands};
}

std::span<const std::byte> Storage::memory_of(Table table, std::uint32_t board, int player,
                                              const Street::Group& group) const {
  const std::size_t hands = game_.boards[board].players[player].padded();
  const std::size_t start = (table == Table::kAverage ? starts_.back().numbers : 0) +
                            starts_[2 * board + player].numbers +
                            group.first_action[player] * hands;
  const std::size_t size = (group.end_action[player] - group.first_action[player]) * hands;
  return compressed_ ? std::as_bytes(std::span(words_.data() + start, size))
                     : std::as_bytes(std::span(floats_.data() + start, size));
}

float* Storage::open(const Slot& slot, float* spare, const cfr::Loops& loops) const {
  if (!compressed_) return floats_.data() + slot.start;
  loops.unpack(words_.data() + slot.start, slot.size, units_.data()[slot.unit],
               offset_of(slot.table), spare);
  return spare;
}

void Storage::close(const Slot& slot, const float* numbers, const cfr::Loops& loops) const {
  if (compressed_)
    units_.data()[slot.unit] =
        loops.pack(numbers, slot.size, offset_of(slot.table), words_.data() + slot.start);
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
  if (2 * std::size_t{index} + 1 >= starts_.size())
    throw std::invalid_argument("that board is not stored");
  const Board& board = game_.boards[index];
  const std::array orders = {in_saved_order(board.players[0]), in_saved_order(board.players[1])};
  for (const Tree::Place place : game_.tree.places) {
    const Node& node = game_.tree.streets[place.street].nodes[place.node];
    if (place.street != board.street || !node.is_decision()) continue;
    const cfr::Shape shape = game_.shape(board, node);
    for (const Table table : {Table::kRegrets, Table::kAverage}) {
      const Slot found = slot(table, index, node);
      const auto visit_all = [&](auto* numbers) {
        for (int action = 0; action < shape.actions; ++action) {
          for (std::uint16_t hand : orders[node.player()])
            visit(numbers[shape.place(hand, action)]);
        }
      };
      if (compressed_) visit(units_.data()[found.unit]), visit_all(words_.data() + found.start);
      if (!compressed_) visit_all(floats_.data() + found.start);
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
    if (saved.size() < sizeof number) throw std::invalid_argument("a board has too few numbers");
    std::memcpy(&number, saved.data(), sizeof number);
    saved = saved.subspan(sizeof number);
    sound &= std::abs(static_cast<float>(number)) < 1e33F;
  });
  if (!saved.empty()) throw std::invalid_argument("a board has too many numbers");
  if (!sound) throw std::invalid_argument("a board has a number that is out of range");
}

}  // namespace pokereval::postflop
