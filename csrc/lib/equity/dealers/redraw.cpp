// Draws a combo for every range, hundreds of deals at a time, and keeps the deals with no clash.
// Redrawing only the player who clashes would be biased.
#include <utility>

#include "equity/dealers/dealer.hpp"

namespace pokereval::equity {
namespace {

constexpr std::size_t kTries = kBlock / 2;

// Draws a range's combos by their weights.
class AliasTable {
 public:
  AliasTable(std::span<const Combo> range, std::span<const double> weights) {
    const std::vector<Alias> aliases = make_aliases(weights);
    weighted_ = !aliases.empty();
    const auto cards = [&](std::uint32_t i) {
      return static_cast<std::uint16_t>(range[i].cards[0] | range[i].cards[1] << 8);
    };
    slots_.reserve(range.size());
    for (std::uint32_t i = 0; i < range.size(); ++i) {
      const Alias alias = weighted_ ? aliases[i] : Alias{0, i};
      slots_.push_back({alias.keep, {cards(i), cards(alias.other)}});
    }
  }

  // Fills `out`, whose size is a multiple of kLanes, with combos: a card in each byte.
  void draw(Random& random, std::span<std::uint16_t> out) const {
    fill_below(random, static_cast<std::uint16_t>(slots_.size()), out);
    if (!weighted_) {
      POKEREVAL_UNROLL
      for (std::size_t i = 0; i < out.size(); ++i) out[i] = slots_[out[i]].picks[0];
      return;
    }
    Column<std::uint32_t> coins;
    fill_at_random(random, std::span(coins).first(out.size()));
    for (std::size_t i = 0; i < out.size(); ++i) {
      const Slot& slot = slots_[out[i]];
      out[i] = slot.picks[coins[i] >= slot.keep ? 1 : 0];
    }
  }

 private:
  struct Slot {
    std::uint32_t keep;  // the chance of the first pick, out of 2^32
    std::array<std::uint16_t, 2> picks;
  };
  std::vector<Slot> slots_;
  bool weighted_ = false;
};

class RedrawDealer final : public Dealer {
 public:
  explicit RedrawDealer(const Spot& spot) {
    const std::vector<const LiveRange*> ranges = spot.ranges();
    for (std::size_t seat : spot.range_seats) {
      const LiveRange& range = *ranges[seats_.size()];
      seats_.push_back({2 * seat, AliasTable(spot.players[seat].combos, range.weights())});
    }
    seconds_ = 3e-9 * static_cast<double>(seats_.size());
    if (seats_.size() < 2) return;
    // Where weights are uneven the contested dealer is slow too, so this one is kept for longer.
    const double fit = measure_fit(spot);
    const bool will_do = fit >= 0.01 || (fit >= 0.002 && spot.lightest_weight() < 0.2);
    seconds_ = will_do ? seconds_ / fit : kNever;
  }

  double seconds() const override { return seconds_; }

  void deal(Random& random, Block& block, std::size_t wanted) const override {
    block.size = seats_.empty() ? wanted : 0;
    while (block.size < wanted && block.size + kTries <= kBlock) try_together(random, block);
    // Dropping a few costs less than ranking part of a vector.
    block.size = block.size >= wanted ? wanted : block.size / kLanes * kLanes;
  }

 private:
  struct Seat {
    std::size_t column;
    AliasTable table;
  };

  double measure_fit(const Spot& spot) const {
    constexpr int kTrials = 8;
    Random random(0, 0);
    const auto block = std::make_unique<Block>(spot);
    std::size_t fits = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      try_together(random, *block);
      fits += std::exchange(block->size, 0);
    }
    return static_cast<double>(fits) / (kTrials * kTries);
  }

  void try_together(Random& random, Block& block) const;

  std::vector<Seat> seats_;
  double seconds_;
};

// Adds the tries that fit to the block, with no branch to mispredict.
void RedrawDealer::try_together(Random& random, Block& block) const {
  std::array<std::array<std::uint16_t, kTries>, kMaxPlayers> combos;
  std::array<std::array<Card, kTries>, std::size_t{2} * kMaxPlayers> cards;
  std::array<std::uint8_t, kTries> fits;
  fits.fill(1);
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    seats_[seat].table.draw(random, combos[seat]);
    auto &one = cards[2 * seat], &other = cards[2 * seat + 1];
    for (std::size_t i = 0; i < kTries; ++i) {
      one[i] = static_cast<Card>(combos[seat][i]);
      other[i] = static_cast<Card>(combos[seat][i] >> 8);
    }
    for (const auto& earlier : std::span(cards).first(2 * seat)) {
      for (std::size_t i = 0; i < kTries; ++i)
        fits[i] &=
            static_cast<int>(one[i] != earlier[i]) & static_cast<int>(other[i] != earlier[i]);
    }
  }

  std::array<std::uint8_t, kTries> kept;
  static_assert(kTries <= 256);
  std::size_t count = 0;
  POKEREVAL_UNROLL
  for (std::size_t i = 0; i < kTries; ++i) {
    kept[count] = static_cast<std::uint8_t>(i);
    count += fits[i];
  }
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    std::array<std::uint16_t, kTries> chosen;
    POKEREVAL_UNROLL
    for (std::size_t i = 0; i < count; ++i) chosen[i] = combos[seat][kept[i]];
    Card* one = &block.cards[seats_[seat].column][block.size];
    Card* other = &block.cards[seats_[seat].column + 1][block.size];
    for (std::size_t i = 0; i < count; ++i) {
      one[i] = static_cast<Card>(chosen[i]);
      other[i] = static_cast<Card>(chosen[i] >> 8);
    }
  }
  block.size += count;
}

}  // namespace

AnyDealer redraw_dealer(const Spot& spot) { return std::make_unique<RedrawDealer>(spot); }

}  // namespace pokereval::equity
