// One deal of real cards, and every combo that a seat could hold instead of its own.
#pragma once

#include "pokereval/random.hpp"
#include "solver/preflop/game.hpp"

namespace pokereval::preflop {

// The combos that the rest of the hand cannot tell apart, on one street after the flop.
struct Groups {
  static constexpr std::size_t kMost = 992;  // the combos that two hands and a board leave

  std::size_t size = 0;
  std::array<std::uint8_t, kMost> buckets;
  std::array<std::int32_t, kMost> levels;
  std::array<std::uint16_t, kMost> next;  // the group on the next street
  std::array<float, kMost> combos;
};

// The hands that the seats may have at some node.
struct Ranges {
  std::vector<Card> board;
  std::vector<ByCombo<float>> reaches;  // by seat
};

// Throws std::invalid_argument unless they have every seat, and the board of that node.
void check_ranges(const Game& game, std::uint32_t node, const Ranges& ranges);

class Deal {
 public:
  // A level stands for a strength, and keeps its order against the hand of each seat.
  static constexpr std::size_t kLevels = 2 * solver::kMostSeats + 1;

  // Where a starting hand goes on the flop.
  struct Link {
    std::uint16_t hand, group;
    float combos;
  };

  Deal(const Game& game, const Buckets* buckets) : game_(game), buckets_(buckets) {}

  // Deals every seat in. Its own cards are then only dead, so one deal serves all seats.
  void to_all(Random& random);

  // The deals of `from_ranges` will be for `seat`, which gets no cards.
  void set_ranges(const Ranges& ranges, int seat, Random& random);
  void from_ranges(Random& random);

  // The same for all of one seat's lines, so that they differ only by that seat's own choices.
  float fraction(const Node& node) const {
    std::uint64_t word = (luck_ + node.turn * 16 + node.actor) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 32) * 0x94D049BB133111EB;
    return static_cast<float>(word >> 40) * 0x1p-24F;
  }

  BySeat<Strength> levels{};
  BySeat<std::array<std::uint8_t, kStreets>> lanes{};  // [seat][street]
  std::array<ByHand<float>, kLevels> at_least{};       // the combos with this level or more

  // Only with buckets.
  std::array<Groups, kStreets - 1> groups;
  std::span<const Link> links;
  void add_by_combo(std::size_t street, std::span<const float> by_group,
                    std::span<double> sums) const;

 private:
  void draw_hand(int seat, Random& random);
  void rank(CardSet dead);
  void rank_combos(CardSet left);
  bool rank_hands(CardSet left);
  void find_levels(std::size_t count);
  void group(CardSet left);

  const Game& game_;
  const Buckets* buckets_;
  std::vector<Card> deck_;
  std::array<Card, 5> board_{};
  BySeat<std::uint16_t> hands_{};
  SeatSet dealt_in_ = 0;
  std::uint64_t luck_ = 0;

  std::size_t known_cards_ = 0;
  CardSet taken_ = 0;
  BySeat<ByCombo<double>> running_sums_{};

  River river_;
  BySeat<std::int16_t> held_{};  // the strengths of those who are dealt in
  std::size_t count_ = 0;
  std::array<std::uint16_t, Groups::kMost> combos_{}, flop_groups_{};
  std::array<Link, Groups::kMost> links_{};
  std::array<std::int16_t, Groups::kMost> strengths_{}, combo_levels_{};
};

}  // namespace pokereval::preflop
