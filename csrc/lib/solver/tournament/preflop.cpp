// Every starting hand against every other. Renaming suits keeps a combo's starting hand, so one
// board stands for all that differ from it by suits. Each is swept once, from its weakest combo up.
#include "solver/tournament/preflop.hpp"

#include "cards/suit_symmetry.hpp"
#include "pokereval/ranking.hpp"
#include "ranking/strength_sort.hpp"

namespace pokereval::tournament {
namespace {

constexpr std::size_t kBoardSize = 5, kLiveCombos = 47 * 46 / 2;

// A count for each starting hand, padded to whole vectors. On one board none passes 12 * 12.
using Counts = std::array<std::uint8_t, 176>;

// Each combo's cell of the grid, where aces come first and suited hands lie above the pairs.
constexpr auto kCellOf = [] {
  std::array<std::uint8_t, kCombos> cells{};
  for (int combo = 0; combo < kCombos; ++combo) {
    const auto [low, high] = kComboCards[combo];
    const int near = kAce - rank_of(high), far = kAce - rank_of(low);
    const bool suited = suit_of(low) == suit_of(high);
    cells[combo] = static_cast<std::uint8_t>(suited ? kRanks * near + far : kRanks * far + near);
  }
  return cells;
}();

// The combos that a board leaves, as words of (strength << 16 | combo), the weakest first.
std::array<std::uint32_t, kLiveCombos> ranked_on(const Ranking& ranking,
                                                 std::span<const Card> board) {
  std::array<std::uint32_t, kLiveCombos> words, spare;
  const CardSet taken = set_of(board);
  const Hand shared = ranking.hand(board);
  std::size_t count = 0;
  for (std::uint32_t combo = 0; combo < kCombos; ++combo) {
    const auto [low, high] = kComboCards[combo];
    if ((taken & (bit(low) | bit(high))) != 0) continue;
    const std::uint32_t strength =
        ranking.strength_unchecked(shared + ranking.hand(low) + ranking.hand(high));
    words[count++] = strength << 16 | combo;
  }
  sort_by_strength(words, spare);
  return words;
}

void add_board(std::span<const std::uint32_t> ranked, std::uint16_t copies,
               std::span<std::uint32_t> total) {
  Counts weaker{};
  std::array<Counts, kNaturalCards> weaker_with{};
  std::array<Counts, kStartingHands> wins{};
  for (std::size_t first = 0, end = 0; first < ranked.size(); first = end) {
    for (; end < ranked.size() && ranked[end] >> 16 == ranked[first] >> 16; ++end) {
      const auto combo = static_cast<std::uint16_t>(ranked[end]);
      const auto [low, high] = kComboCards[combo];
      Counts& own = wins[kCellOf[combo]];
      for (std::size_t cell = 0; cell < own.size(); ++cell)
        own[cell] += weaker[cell] - weaker_with[low][cell] - weaker_with[high][cell];
    }
    for (std::uint32_t word : ranked.subspan(first, end - first)) {
      const auto combo = static_cast<std::uint16_t>(word);
      ++weaker[kCellOf[combo]];
      for (Card card : kComboCards[combo]) ++weaker_with[card][kCellOf[combo]];
    }
  }
  for (std::size_t one = 0; one < kStartingHands; ++one) {
    for (std::size_t other = 0; other < kStartingHands; ++other)
      total[one * kStartingHands + other] += static_cast<std::uint16_t>(copies * wins[one][other]);
  }
}

}  // namespace

std::vector<std::uint32_t> count_preflop_wins(const Job& job) {
  constexpr std::size_t kTaskBoards = 256;
  const Ranking ranking;
  const SuitClasses boards = suit_classes(kBoardSize);
  const std::size_t count = boards.copies.size();
  std::vector<std::uint32_t> total(kStartingHands * kStartingHands);
  std::vector<std::vector<std::uint32_t>> by_worker(std::max(job.threads, 1));
  run_tasks(job, (count + kTaskBoards - 1) / kTaskBoards, [&](std::size_t task, int worker) {
    by_worker[worker].resize(total.size());
    for (std::size_t i = task * kTaskBoards; i < std::min(count, (task + 1) * kTaskBoards); ++i) {
      const auto board = std::span(boards.cards).subspan(i * kBoardSize, kBoardSize);
      add_board(ranked_on(ranking, board), boards.copies[i], by_worker[worker]);
    }
  });
  for (const std::vector<std::uint32_t>& wins : by_worker) {
    for (std::size_t i = 0; i < wins.size(); ++i) total[i] += wins[i];
  }
  return total;
}

}  // namespace pokereval::tournament
