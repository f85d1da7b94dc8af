#include "solver/postflop/river_sample.hpp"

#include <algorithm>

namespace pokereval::postflop {

std::array<RiverSample::Tally, 8> RiverSample::tallies(Card turn, Card river) {
  // Suits that the flop does not tell apart are counted together.
  const auto kind = [&](Card card) -> int { return symmetry_.to_canonical(bit(card)).card(card); };
  const int suited = suit_of(turn) == suit_of(river) ? 1 : 0;
  const auto tally = [&](int weight, int what, int one, int other = 0, int flag = 0) {
    return Tally{&surplus_[{what, std::min(one, other), std::max(one, other), flag}], weight};
  };
  return {tally(10, 0, kind(river)),
          tally(2, 1, rank_of(river)),
          tally(10, 2, rank_of(turn), rank_of(river)),
          tally(2, 3, kind(turn) % kSuits, kind(river) % kSuits, suited),
          tally(10, 4, kind(turn), kind(river), suited),
          tally(10, 5, suit_of(river), 0, turn),
          tally(10, 6, rank_of(river), 0, turn),
          tally(5, 7, rank_of(river) / 4, 0, turn)};
}

std::vector<Card> RiverSample::after(Card turn, std::vector<Card> unseen) {
  // A river that comes counts as `all`, and each is due `count_` times.
  const auto all = std::ssize(unseen);
  std::array<std::array<Tally, 8>, kCardIds> by_river{};
  const auto add = [&](Card river, std::int64_t amount) {
    for (const Tally& tally : by_river[river])
      *tally.surplus += amount * symmetry_.copies(bit(turn));
  };
  for (const Card river : unseen)
    by_river[river] = tallies(turn, river), add(river, -static_cast<std::int64_t>(count_));
  std::vector<Card> chosen;
  while (chosen.size() < count_ && !unseen.empty()) {
    const auto next = std::ranges::min_element(unseen, {}, [&](Card river) {
      std::int64_t sum = 0;
      for (const Tally& tally : by_river[river]) sum += *tally.surplus * tally.weight;
      return sum;
    });
    add(*next, all);
    chosen.push_back(*next);
    unseen.erase(next);
  }
  return chosen;
}

}  // namespace pokereval::postflop
