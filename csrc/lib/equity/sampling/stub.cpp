#include "equity/sampling/stub.hpp"

#include <bit>

#include "kernels/widest.hpp"

namespace pokereval::equity {
namespace {

// A number for each deal of the block. Signed, since x86 compares only such bytes in one step.
using Numbers = Column<std::int8_t>;

// So many rows stay in registers through all of their steps.
constexpr std::size_t kRunRows = 128;
using Run = std::array<std::int8_t, kRunRows>;
static_assert(kBlock % kRunRows == 0);

// Does `step(value, row)` to each value.
template <typename Step>
void update(Run& values, const Step& step) {
  for (std::size_t row = 0; row < kRunRows; ++row)
    values[row] = static_cast<std::int8_t>(step(values[row], row));
}

// Earlier codes are kept less one, so that both ways need only ask whether a number is greater.

// Turns cards into codes: the ids close up over the gaps, and then over each earlier card.
void encode(const Card* cards, std::size_t first, std::span<const Stub::Gap> gaps,
            std::span<const Numbers> earlier_codes, Numbers& codes) {
  Run run;
  update(run, [&](auto, auto row) { return cards[first + row]; });
  for (const Stub::Gap gap : gaps)
    update(run, [=](auto id, auto) { return id - (id > gap.place ? gap.size : 0); });
  for (const Numbers& earlier : earlier_codes)
    update(run, [&](auto code, auto row) { return code - (code > earlier[first + row] ? 1 : 0); });
  for (std::size_t row = 0; row < kRunRows; ++row)
    codes[first + row] = static_cast<std::int8_t>(run[row] - 1);
}

// Turns codes into cards, by undoing the same steps from the last.
void decode(Numbers& codes, std::size_t first, std::span<const Stub::Gap> gaps,
            std::span<const Numbers> earlier_codes, Card* cards) {
  Run run;
  update(run, [&](auto, auto row) { return codes[first + row]--; });
  for (std::size_t back = earlier_codes.size(); back-- > 0;) {
    const Numbers& earlier = earlier_codes[back];
    update(run, [&](auto code, auto row) { return code + (code > earlier[first + row] ? 1 : 0); });
  }
  for (std::size_t back = gaps.size(); back-- > 0;) {
    const Stub::Gap gap = gaps[back];
    update(run, [=](auto place, auto) { return place + (place < gap.place ? 0 : gap.size); });
  }
  for (std::size_t row = 0; row < kRunRows; ++row) cards[first + row] = static_cast<Card>(run[row]);
}

}  // namespace

Stub::Stub(const Spot& spot) : open_columns_(spot.open_places()), unseen_(spot.cards_left) {
  for (int card = 0; (spot.unseen >> card) != 0; ++card) {
    if ((spot.unseen & bit(card)) != 0) continue;
    const auto place = static_cast<std::int8_t>(std::popcount(spot.unseen & (bit(card) - 1)));
    if (gaps_.empty() || gaps_.back().place != place) gaps_.push_back({place, 0});
    ++gaps_.back().size;
  }
  const int hole = spot.game.hole_size();
  for (int place = 0; place < spot.board_start(); ++place) {
    if (spot.players[place / hole].range) range_columns_.push_back(place);
  }
}

void Stub::deal(Random& random, Block& block) const {
  if (open_columns_.empty()) return;
  const std::size_t count = (block.size + kRunRows - 1) / kRunRows * kRunRows;
  with_widest_vectors([&] {
    alignas(kLanes) std::array<Numbers, kCardIds> codes;  // of each card dealt so far
    int dealt = 0;
    for (int place : range_columns_) {
      for (std::size_t first = 0; first < count; first += kRunRows)
        encode(block.cards[place].data(), first, gaps_, std::span(codes).first(dealt),
               codes[dealt]);
      ++dealt;
    }
    for (int place : open_columns_) {
      // The stored order of Omaha hands was sampled with these draws, so they cannot change.
      const std::span<std::int8_t> drawn(codes[dealt].data(), block.padded_size());
      fill_below(random, static_cast<std::uint16_t>(unseen_ - dealt), drawn);
      std::fill(codes[dealt].data() + drawn.size(), codes[dealt].data() + count, 0);
      for (std::size_t first = 0; first < count; first += kRunRows)
        decode(codes[dealt], first, gaps_, std::span(codes).first(dealt),
               block.cards[place].data());
      ++dealt;
    }
  });
}

}  // namespace pokereval::equity
