#include "equity/sampling/range_dealer.hpp"

#include "equity/calculate.hpp"
#include "equity/range_deals.hpp"
#include "equity/sampling/range_sampler.hpp"

namespace pokereval::equity {
namespace {

Spot spot_of(std::span<const std::span<const double>> ranges) {
  static const Game kHoldem;
  Question question;
  for (const std::span<const double> weights : ranges) {
    if (weights.empty()) throw std::invalid_argument("a range has 1326 weights");
    question.players.push_back({.weights = weights});
  }
  // A spot needs two players, and one with random cards changes nobody's chances.
  if (ranges.size() == 1) question.players.emplace_back();
  Spot spot(kHoldem, question);
  if (has_no_deal(spot)) throw Refusal(kNoDeal);
  return spot;
}

}  // namespace

struct RangeDealer::Prepared {
  explicit Prepared(std::span<const std::span<const double>> ranges)
      : cards(2 * ranges.size()), spot(spot_of(ranges)), sampler(spot) {}

  std::size_t cards;
  Spot spot;
  RangeSampler sampler;  // points into the spot
};

RangeDealer::RangeDealer(std::span<const std::span<const double>> ranges)
    : prepared_(std::make_shared<const Prepared>(ranges)) {}

std::vector<Card> RangeDealer::deal(std::uint64_t seed) const {
  Random random(seed, 0);
  // Some systems give a thread little stack.
  const auto block = std::make_unique<Block>(prepared_->spot);
  prepared_->sampler.deal(random, *block, 1);
  std::vector<Card> cards(prepared_->cards);
  for (std::size_t place = 0; place < cards.size(); ++place) cards[place] = block->cards[place][0];
  return cards;
}

}  // namespace pokereval::equity
