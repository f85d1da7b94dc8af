#include "equity/card_dealer.hpp"

#include <bit>

namespace pokereval::equity {
namespace {

// Signed, since x86 compares only such bytes in one step.
using Codes = Column<std::int8_t>;

// Does `step(value, row)` to each value. Whole vectors at a time spare the loop its tail.
template <typename Step>
void update(Codes& values, std::size_t count, const Step& step) {
  for (std::size_t first = 0; first < count; first += kLanes) {
    std::array<std::int8_t, kLanes> next;
    for (std::size_t i = 0; i < kLanes; ++i)
      next[i] = static_cast<std::int8_t>(step(values[first + i], first + i));
    std::ranges::copy(next, &values[first]);
  }
}

}  // namespace

CardDealer::CardDealer(const Spot& spot) : unseen_(std::popcount(spot.unseen)) {
  for (int card = 0; (spot.unseen >> card) != 0; ++card) {
    if ((spot.unseen & bit(card)) != 0) continue;
    const auto place = static_cast<std::int8_t>(std::popcount(spot.unseen & (bit(card) - 1)));
    if (gaps_.empty() || gaps_.back().place != place) gaps_.push_back({place, 0});
    ++gaps_.back().size;
  }
  const auto add_last = [](std::vector<int>& columns, int end, int count) {
    for (int column = end - count; column < end; ++column) columns.push_back(column);
  };
  for (int seat = 0; seat < spot.seats(); ++seat) {
    const Player& player = spot.players[seat];
    add_last(range_columns_, (seat + 1) * spot.hole_size, player.range.empty() ? 0 : 2);
    add_last(open_columns_, (seat + 1) * spot.hole_size, spot.missing(player));
  }
  add_last(open_columns_, spot.deal_size(), spot.board_to_come());
}

void CardDealer::deal(Random& random, Block& block) const {
  if (open_columns_.empty()) return;
  const std::size_t count = block.padded_size();
  alignas(kLanes) std::array<Codes, kCardIds> codes;
  alignas(kLanes) Codes card;
  int turn = 0;

  for (int column : range_columns_) {
    std::memcpy(card.data(), block.cards[column].data(), count);
    for (const Gap gap : gaps_)
      update(card, count, [=](auto id, auto) { return id - (id > gap.place ? gap.size : 0); });
    for (const Codes& earlier : std::span(codes).first(turn))
      update(card, count,
             [&](auto code, auto row) { return code - (code > earlier[row] ? 1 : 0); });
    std::memcpy(codes[turn++].data(), card.data(), count);
  }
  for (int column : open_columns_) {
    fill_below(random, static_cast<std::uint16_t>(unseen_ - turn), std::span(card).first(count));
    std::memcpy(codes[turn].data(), card.data(), count);
    for (int back = turn++; back-- > 0;) {
      const Codes& earlier = codes[back];
      update(card, count,
             [&](auto code, auto row) { return code + (code < earlier[row] ? 0 : 1); });
    }
    for (std::size_t back = gaps_.size(); back-- > 0;) {
      const Gap gap = gaps_[back];
      update(card, count,
             [=](auto place, auto) { return place + (place < gap.place ? 0 : gap.size); });
    }
    std::memcpy(block.cards[column].data(), card.data(), count);
  }
}

}  // namespace pokereval::equity
