// tablegen defines these. They are constant data, so a page is read from disk only when used.
#pragma once

#include "pokereval/detail/rank_hash.hpp"
#include "pokereval/detail/tables.hpp"

namespace pokereval::detail {

extern const RankHash kRankHash;
extern const Tables kHigh;
extern const Tables kHighWheelSecond;

}  // namespace pokereval::detail
