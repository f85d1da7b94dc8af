#include "equity/sampling/stub.hpp"

#include <bit>

namespace pokereval::equity {
namespace {

// A number for each deal of the block. Signed, since x86 compares only such bytes in one step.
using Numbers = Column<std::int8_t>;

// Does `step(value, row)` to each value. Whole vectors at a time spare the loop its tail.
template <typename Step>
void update(Numbers& values, std::size_t count, const Step& step) {
  for (std::size_t first = 0; first < count; first += kLanes) {
    std::array<std::int8_t, kLanes> next;
    for (std::size_t i = 0; i < kLanes; ++i)
      next[i] = static_cast<std::int8_t>(step(values[first + i], first + i));
    std::ranges::copy(next, &values[first]);
  }
}

// Turns cards into codes: the ids close up over the gaps, and then over each earlier card.
void encode(Numbers& cards, std::size_t count, std::span<const Stub::Gap> gaps,
            std::span<const Numbers> earlier_codes) {
  for (const Stub::Gap gap : gaps)
    update(cards, count, [=](auto id, auto) { return id - (id > gap.place ? gap.size : 0); });
  for (const Numbers& earlier : earlier_codes)
    update(cards, count, [&](auto code, auto row) { return code - (code > earlier[row] ? 1 : 0); });
}

// Turns codes into cards, by undoing the same steps from the last.
void decode(Numbers& codes, std::size_t count, std::span<const Stub::Gap> gaps,
            std::span<const Numbers> earlier_codes) {
  for (std::size_t back = earlier_codes.size(); back-- > 0;) {
    const Numbers& earlier = earlier_codes[back];
    update(codes, count, [&](auto code, auto row) { return code + (code < earlier[row] ? 0 : 1); });
  }
  for (std::size_t back = gaps.size(); back-- > 0;) {
    const Stub::Gap gap = gaps[back];
    update(codes, count,
           [=](auto place, auto) { return place + (place < gap.place ? 0 : gap.size); });
  }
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
  const std::size_t count = block.padded_size();
  alignas(kLanes) std::array<Numbers, kCardIds> codes;  // of each card dealt so far
  alignas(kLanes) Numbers column;
  int dealt = 0;

  for (int place : range_columns_) {
    std::memcpy(column.data(), block.cards[place].data(), count);
    encode(column, count, gaps_, std::span(codes).first(dealt));
    std::memcpy(codes[dealt++].data(), column.data(), count);
  }
  for (int place : open_columns_) {
    fill_below(random, static_cast<std::uint16_t>(unseen_ - dealt), std::span(column).first(count));
    std::memcpy(codes[dealt].data(), column.data(), count);
    decode(column, count, gaps_, std::span(codes).first(dealt++));
    std::memcpy(block.cards[place].data(), column.data(), count);
  }
}

}  // namespace pokereval::equity
