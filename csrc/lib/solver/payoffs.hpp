// What the seats have when a hand ends. The stacks and the pots, less any rake, come as data.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "pokereval/export.hpp"
#include "pokereval/shape.hpp"
#include "runtime/zeroed.hpp"

namespace pokereval::solver {

inline constexpr std::size_t kMostSeats = 9;

template <typename T>
using BySeat = std::array<T, kMostSeats>;

using SeatSet = std::uint32_t;  // a bit for each

struct GivenPayoffs {
  std::span<const double> stacks;             // [ending][seat], without the pots
  std::span<const std::uint32_t> pot_counts;  // [ending]
  std::span<const double> amounts;            // [pot]
  std::span<const SeatSet> contenders;        // [pot]: each is a part of the one before it
  bool whole_chips;                           // then odd chips go to the first winners
  std::vector<double> before;                 // [seat]: as the hand began
  std::vector<double> others, payouts;        // with payouts, a payoff is the worth by ICM
};

// Any thread may call it. Strengths are by seat, and only their order matters.
class POKEREVAL_API Payoffs {
 public:
  // Throws std::invalid_argument unless the sizes agree.
  explicit Payoffs(const GivenPayoffs& given);

  std::size_t seats() const { return before_.size(); }
  std::size_t endings() const { return first_pots_.size() - 1; }
  bool has_prizes() const { return !payouts_.empty(); }
  std::size_t bytes() const;

  // The seats that may win anything.
  SeatSet contenders(std::size_t ending) const {
    return pots_of(ending).empty() ? 0 : pots_of(ending)[0].contenders;
  }

  BySeat<double> settle(std::size_t ending, const BySeat<Strength>& strengths) const;

  // One seat's part of that. It remembers prizes, which are slow to find.
  double of(std::size_t ending, int seat, const BySeat<Strength>& strengths) const {
    return has_prizes() ? prize(ending, seat, strengths) : chips(ending, seat, strengths);
  }

 private:
  struct Pot {
    double amount;
    SeatSet contenders;

    SeatSet winners(const BySeat<Strength>& strengths) const {
      SeatSet best_seats = 0;
      Strength best = 0;
      for (SeatSet rest = contenders; rest != 0; rest &= rest - 1) {
        const int seat = std::countr_zero(rest);
        if (strengths[seat] > best) best = strengths[seat], best_seats = 0;
        if (strengths[seat] == best) best_seats |= SeatSet{1} << seat;
      }
      return best_seats;
    }
  };

  struct Remembered {
    std::atomic<std::uint64_t> key;  // 0 while it is empty
    BySeat<double> prizes;
  };

  std::span<const Pot> pots_of(std::size_t ending) const {
    return {pots_.data() + first_pots_[ending], pots_.data() + first_pots_[ending + 1]};
  }

  double chips(std::size_t ending, int seat, const BySeat<Strength>& strengths) const {
    double stack = stacks_[ending * seats() + seat];
    const SeatSet own = SeatSet{1} << seat;
    for (const Pot& pot : pots_of(ending)) {
      const SeatSet winners = pot.winners(strengths);
      if ((winners & own) != 0) stack += winners == own ? pot.amount : share(pot, winners, own);
    }
    return stack;
  }

  double share(const Pot& pot, SeatSet winners, SeatSet own) const;
  double prize(std::size_t ending, int seat, const BySeat<Strength>& strengths) const;

  std::vector<double> stacks_, before_, others_, payouts_;
  std::vector<std::uint32_t> first_pots_;
  std::vector<Pot> pots_;
  bool whole_chips_;
  std::size_t places_;
  Zeroed<Remembered> remembered_;
};

}  // namespace pokereval::solver
