#include "derive.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "pokereval/detail/rank_hash.hpp"
#include "pokereval/detail/tables.hpp"

namespace pokereval::tablegen {
namespace {

using namespace detail;

std::uint32_t slot_of(Ranks symbols) {
  std::ranges::sort(symbols);
  const int size = static_cast<int>(symbols.size());
  std::uint32_t slot = first_slot(size);
  for (int place = 0; place < size; ++place) slot += slot_term(place, symbols[place]);
  return slot;
}

// Every sorted hand of up to seven symbols, in the order of their slots. So a hand comes after
// all smaller hands, and after those with a rank in place of one of its wilds.
std::vector<Ranks> all_hands() {
  std::vector<Ranks> hands(kSlots);
  for (std::uint32_t slot = 0; slot < first_slot(kMaxHandSize); ++slot) {
    const Ranks& hand = hands[slot];
    for (int symbol = hand.empty() ? 0 : hand.back(); symbol < kSymbols; ++symbol) {
      Ranks longer = hand;
      longer.push_back(symbol);
      hands.at(slot_of(longer)) = longer;
    }
  }
  return hands;
}

Shape shape_of(const Verdict& verdict) {
  auto bits = static_cast<std::uint32_t>(verdict.category);
  for (std::size_t place = 0; place < 5; ++place) {
    bits = bits << 4 | (place < verdict.ranks.size() ? verdict.ranks[place] + 1 : 0);
  }
  return {bits};
}

// Numbers every hand that any number of decks can make, from 1 for the worst.
class Scale {
 public:
  Scale(const Statement& statement, const std::vector<Ranks>& hands) : statement_(statement) {
    std::map<std::vector<int>, Shape> by_merit;
    for (const Ranks& hand : hands) {
      if (hand.empty() || hand.size() > 5 || hand.back() == kWildSymbol) continue;
      for (bool suited : {false, hand.size() == 5}) {
        const Verdict verdict = statement.judge(hand, suited);
        if (hand[0] >= statement.lowest_rank && !verdict.merit.empty()) {
          by_merit[verdict.merit] = shape_of(verdict);
        }
      }
    }
    for (const auto& [merit, shape] : by_merit) {
      strengths_[merit] = static_cast<std::uint32_t>(shapes_.size());
      shapes_.push_back(shape.bits);
    }
  }

  std::uint32_t strength(const Ranks& ranks, bool suited) const {
    if (std::ranges::min(ranks) < statement_.lowest_rank) return 0;
    return strengths_.at(statement_.judge(ranks, suited).merit);
  }
  const Table& shapes() const { return shapes_; }

 private:
  const Statement& statement_;
  std::map<std::vector<int>, std::uint32_t> strengths_ = {{{}, 0}};
  Table shapes_ = {shape_of({Category::kNoLow, {}, {}}).bits};
};

Table derive_by_ranks(const Scale& scale, const std::vector<Ranks>& hands) {
  Table table(kSlots);
  for (std::uint32_t slot = 1; slot < kSlots; ++slot) {
    const Ranks& hand = hands[slot];
    std::uint32_t& best = table[slot];
    if (hand.back() == kWildSymbol) {
      Ranks tried = hand;
      for (tried.back() = 0; tried.back() < kRanks; ++tried.back()) {
        best = std::max(best, table[slot_of(tried)]);
      }
    } else if (hand.size() > 5) {
      for (int left_out = 0; left_out < std::ssize(hand); ++left_out) {
        Ranks kept = hand;
        kept.erase(kept.begin() + left_out);
        best = std::max(best, table[slot_of(kept)]);
      }
    } else {
      best = scale.strength(hand, false);
    }
  }
  return table;
}

// [wilds][set of ranks]: the best `value` of `fewest` to five of them. Wilds add missing ranks.
Table derive_by_rank_set(std::size_t fewest,
                         const std::function<std::uint32_t(const Ranks&)>& value) {
  Table table(std::size_t{kMostUsefulWilds + 1} * kRankSets);
  for (int set = 0; set < kRankSets; ++set) {
    Ranks ranks;
    for (int rank = 0; rank < kRanks; ++rank) {
      if ((set >> rank & 1) != 0) ranks.push_back(rank);
    }
    if (ranks.size() >= fewest && ranks.size() <= 5) table[set] = value(ranks);
    for (int rank : ranks) table[set] = std::max(table[set], table[set ^ 1 << rank]);
  }
  for (std::size_t entry = kRankSets; entry < table.size(); ++entry) {
    for (int rank = 0; rank < kRanks; ++rank) {
      table[entry] = std::max(table[entry], table[(entry - kRankSets) | std::size_t{1} << rank]);
    }
  }
  return table;
}

}  // namespace

HashTables derive_hash() {
  HashTables hash{Table(1 << 13), Table(1 << 13), Table(1 << 16)};
  const std::vector<Ranks> hands = all_hands();
  std::vector<std::uint64_t> keys;
  for (const Ranks& hand : hands) {
    const int size = static_cast<int>(hand.size());
    std::uint64_t key = 0;
    std::uint32_t low = 0, middle = 0, high = first_slot(size);
    for (int place = 0; place < size; ++place) {
      const int symbol = hand[place];
      key += symbol_key(symbol);
      auto& part = symbol < kFirstMiddleSymbol ? low : symbol < kFirstHighSymbol ? middle : high;
      part += slot_term(place, symbol);
    }
    hash.low.at(key & 0xFFFF) = low;
    hash.middle.at(key >> 16 & 0xFFFF) = middle;
    hash.high.at(key >> 32) = high;
    keys.push_back(key);
  }
  for (std::uint32_t slot = 0; slot < kSlots; ++slot) {
    const std::uint64_t key = keys[slot];
    if (hash.low[key & 0xFFFF] + hash.middle[key >> 16 & 0xFFFF] + hash.high[key >> 32] != slot) {
      throw std::logic_error("two hands share a field of the key");
    }
  }
  return hash;
}

RankingTables derive_tables(const Statement& statement) {
  const std::vector<Ranks> hands = all_hands();
  const Scale scale(statement, hands);
  RankingTables tables;
  tables.shapes = scale.shapes();
  tables.by_ranks = derive_by_ranks(scale, hands);
  tables.flushes = derive_by_rank_set(statement.fewest_in_set,
                                      [&](const Ranks& set) { return scale.strength(set, true); });
  tables.straights = derive_by_rank_set(5, [&](const Ranks& five) {
    const bool straight = statement.judge(five, false).category == Category::kStraight;
    return straight ? scale.strength(five, false) : 0;
  });
  for (std::uint32_t slot = first_slot(5); hands[slot].back() != kWildSymbol; ++slot) {
    tables.suited_five.push_back(scale.strength(hands[slot], true));
  }
  return tables;
}

}  // namespace pokereval::tablegen
