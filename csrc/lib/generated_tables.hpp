// tablegen defines these. They are constant data, so a page is read from disk only when used.
#pragma once

#include "pokereval/detail/rank_hash.hpp"
#include "pokereval/detail/tables.hpp"

namespace pokereval::detail {

extern const RankHash kRankHash;
extern const Tables kHigh;
extern const Tables kHighWheelSecond;
extern const Tables kShortDeck;
extern const Tables kAceToFive;
extern const Tables kEightOrBetter;
extern const Tables kDeuceToSeven;
extern const Tables kBadugi;

}  // namespace pokereval::detail
