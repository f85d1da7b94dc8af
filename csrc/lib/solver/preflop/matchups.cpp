// Every starting hand against every other. Renaming suits keeps a combo's starting hand, so one
// board stands for all that differ from it by suits. Each is swept once, from its weakest combo up.
#include "solver/preflop/matchups.hpp"

#include "cards/suit_symmetry.hpp"
#include "ranking/strength_sort.hpp"
#include "runtime/require.hpp"

namespace pokereval::preflop {
namespace {

constexpr std::size_t kBoardSize = 5, kLiveCombos = 47 * 46 / 2;

// On one board no count passes 12 * 12.
using Counts = ByHand<std::uint8_t>;

// The combos that a board leaves, as words of (strength << 16 | combo), the weakest first.
std::span<const std::uint32_t> ranked_on(const Ranking& ranking, std::span<const Card> board,
                                         std::span<std::uint32_t> words) {
  std::array<std::uint32_t, kLiveCombos> spare;
  const CardSet taken = set_of(board) | (bit(ranking.lowest_card()) - 1);
  const Hand shared = ranking.hand(board);
  std::size_t count = 0;
  for (std::uint32_t combo = 0; combo < kCombos; ++combo) {
    const auto [low, high] = kComboCards[combo];
    if ((taken & (bit(low) | bit(high))) != 0) continue;
    const std::uint32_t strength =
        ranking.strength_unchecked(shared + ranking.hand(low) + ranking.hand(high));
    words[count++] = strength << 16 | combo;
  }
  sort_by_strength(words.first(count), spare);
  return words.first(count);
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

void require_starting_hands(const Ranking& ranking) {
  const RankingOptions& options = ranking.options();
  require(
      options.decks == 1 && options.jokers == 0 && options.wild == 15 * as_clubs(options.wild, 0),
      "starting hands need one deck, in which suits are alike");
}

std::vector<std::uint32_t> count_wins(const Ranking& ranking, const Job& job) {
  constexpr std::size_t kTaskBoards = 256;
  require_starting_hands(ranking);
  const SuitClasses boards = suit_classes(kBoardSize);
  const std::size_t count = boards.copies.size();
  std::vector<std::uint32_t> total(kStartingHands * kStartingHands);
  std::vector<std::vector<std::uint32_t>> by_worker(std::max(job.threads, 1));
  run_tasks(job, (count + kTaskBoards - 1) / kTaskBoards, [&](std::size_t task, int worker) {
    by_worker[worker].resize(total.size());
    for (std::size_t i = task * kTaskBoards; i < std::min(count, (task + 1) * kTaskBoards); ++i) {
      const auto board = std::span(boards.cards).subspan(i * kBoardSize, kBoardSize);
      if (std::ranges::min(board) < ranking.lowest_card()) continue;
      std::array<std::uint32_t, kLiveCombos> words;
      add_board(ranked_on(ranking, board, words), boards.copies[i], by_worker[worker]);
    }
  });
  for (const std::vector<std::uint32_t>& wins : by_worker) {
    for (std::size_t i = 0; i < wins.size(); ++i) total[i] += wins[i];
  }
  return total;
}

}  // namespace pokereval::preflop
