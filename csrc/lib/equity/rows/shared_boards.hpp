// Heads-up hold'em rows that are slow one by one: those before the flop, or with wild cards. Rows
// whose boards differ only by suits share one count of every hand against the opponent.
#pragma once

#include "equity/exact/one_hand.hpp"
#include "equity/rows/row_reader.hpp"

namespace pokereval::equity {

class SharedBoards {
 public:
  SharedBoards(const Game& game, const Rows& rows, std::span<const Combo> opponents);

  void add(const Row& row);
  std::size_t size() const { return waiting_.size(); }

  // Calls `write` with the index and the sums of each row added since the last call.
  void finish(const std::function<void(std::size_t, HeadsUp)>& write, const Job& job);

 private:
  struct Waiting {
    CardSet board;
    std::uint16_t combo;
    std::size_t index;

    auto operator<=>(const Waiting&) const = default;
  };

  void finish_board(std::span<const Waiting> rows,
                    const std::function<void(std::size_t, HeadsUp)>& write, const Job& job) const;
  Spot spot_of(CardSet board, std::vector<Card> hand) const;

  const Game& game_;
  std::span<const double> weights_;
  std::span<const Combo> opponents_;
  SuitSymmetry symmetry_;
  std::vector<Waiting> waiting_;
};

}  // namespace pokereval::equity
