#include "equity/sampling/range_dealer.hpp"

#include "equity/methods.hpp"
#include "equity/ranges/deals.hpp"
#include "runtime/require.hpp"

namespace pokereval::equity {

RangeDealer::RangeDealer(std::span<const std::span<const double>> ranges) {
  static const Game kHoldem;
  Question question;
  for (const std::span<const double> weights : ranges) {
    require(!weights.empty(), "a range has 1326 weights");
    question.players.push_back({.weights = weights});
  }
  // A spot needs two players, and one with random cards changes nobody's chances.
  if (ranges.size() == 1) question.players.emplace_back();
  spot_ = std::make_shared<const Spot>(kHoldem, question);
  if (has_no_deal(*spot_)) throw Refusal(kNoDeal);
  dealer_ = choose_dealer(*spot_);
}

std::vector<Card> RangeDealer::deal(std::uint64_t seed) const {
  Random random(seed, 0);
  // Some systems give a thread little stack.
  const auto block = std::make_unique<Block>(*spot_);
  dealer_->deal(random, *block, 1);
  std::vector<Card> cards(2 * spot_->range_seats.size());
  for (std::size_t place = 0; place < cards.size(); ++place) cards[place] = block->cards[place][0];
  return cards;
}

}  // namespace pokereval::equity
