#include "ranking/by_ranks.hpp"

#include <algorithm>
#include <vector>

#include "ranking/rank_multisets.hpp"
#include "runtime/built_once.hpp"

namespace pokereval {
namespace {

using namespace detail;

class ByRanks {
 public:
  ByRanks(const Tables& tables, bool bugs, int most_cards)
      : strengths_(kFirstSlots[most_cards + 1]) {
    std::copy_n(tables.by_ranks, kSlots, strengths_.begin());
    if (bugs) make_wilds_bugs(tables);
    for (int size = kMaxHandSize + 1; size <= most_cards; ++size) {
      std::array<std::uint8_t, kTop> top;
      each_multiset(top, 0, kSymbols, 0, [&](std::uint64_t) { fill(top, size); });
    }
  }

  const Strength* data() const { return strengths_.data(); }

 private:
  // A bug is an ace, or it fills a straight.
  void make_wilds_bugs(const Tables& tables) {
    std::array<std::uint8_t, kMaxHandSize> room;
    for (int bugs = 1; bugs <= kMaxJokers; ++bugs) {
      for (int size = 0; size + bugs <= kMaxHandSize; ++size) {
        const auto naturals = std::span(room).first(size);
        each_multiset(naturals, 0, kRanks, 0, [&](std::uint64_t key) {
          unsigned ranks = 0;
          for (int rank : naturals) ranks |= 1U << rank;
          strengths_[kRankHash.slot(key + bugs * symbol_key(kWildSymbol))] =
              std::max(tables.by_ranks[kRankHash.slot(key + bugs * symbol_key(kAce))],
                       tables.straights[bugs * kRankSets + ranks]);
        });
      }
    }
  }

  // One of any six cards does not play, so a hand is the best of those without one of its top six.
  static constexpr int kTop = 6;

  // The hands with these top six lie side by side, and so do those with any five of them.
  void fill(const std::array<std::uint8_t, kTop>& top, int size) {
    const int lower = size - kTop;
    const std::uint32_t hands = kSlotTerms[lower - 1][top[0] + 1];
    std::uint32_t slot = kFirstSlots[size], smaller = kFirstSlots[size - 1];
    for (int i = 0; i < kTop; ++i) slot += kSlotTerms[lower + i][top[i]];
    for (int i = 1; i < kTop; ++i) smaller += kSlotTerms[lower + i - 1][top[i]];
    std::array<const Strength*, kTop> without;
    for (int i = 0; i < kTop; ++i) {
      if (i > 0)
        smaller += kSlotTerms[lower + i - 1][top[i - 1]] - kSlotTerms[lower + i - 1][top[i]];
      without[i] = &strengths_[smaller];
    }
    Strength* __restrict best = &strengths_[slot];
    for (std::uint32_t hand = 0; hand < hands; ++hand) {
      Strength strength = 0;
      for (const Strength* others : without) strength = std::max(strength, others[hand]);
      best[hand] = strength;
    }
  }

  std::vector<Strength> strengths_;
};

}  // namespace

const Strength* strengths_by_ranks(const Ranking& ranking, std::size_t size) {
  const Tables& tables = RankingAccess::tables(ranking);
  const bool bugs = ranking.options().bug && ranking.options().wild == 0;
  const int most_cards = std::max(static_cast<int>(size), kMaxHandSize);
  if (most_cards == kMaxHandSize && !bugs) return tables.by_ranks;
  static BuiltOnce<ByRanks> built[kOrders][2][kMaxCards - kMaxHandSize + 1];
  return built[order_of(ranking)][bugs ? 1 : 0][most_cards - kMaxHandSize]
      .get(tables, bugs, most_cards)
      .data();
}

}  // namespace pokereval
