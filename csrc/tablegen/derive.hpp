// Derives the lookup tables from a ranking's statement.
#pragma once

#include <cstdint>
#include <vector>

#include "statement.hpp"

namespace pokereval::tablegen {

using Table = std::vector<std::uint32_t>;

// The parts of detail::RankHash.
struct HashTables {
  Table low, middle, high;
};

// The parts of detail::Tables.
struct RankingTables {
  Table by_ranks, flushes, straights, suited_five, shapes;
};

HashTables derive_hash();
RankingTables derive_tables(const Statement& statement);

}  // namespace pokereval::tablegen
