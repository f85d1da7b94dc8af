// Adding up who wins.
#pragma once

#include <bit>
#include <cmath>
#include <functional>

#include "equity/spot.hpp"
#include "pokereval/job.hpp"
#include "ranking/tables.hpp"

namespace pokereval::equity {

// A bit for each seat that wins or ties. `low` is 0 where the high hand takes all.
struct Winners {
  unsigned high = 0;
  unsigned low = 0;

  double share(int seat) const {
    const double of_high = part(high, seat);
    return low == 0 ? of_high : (of_high + part(low, seat)) / 2;
  }
  double share_by_low(int seat) const { return part(low, seat) / 2; }

 private:
  static constexpr auto kEqualParts = [] {
    std::array<double, 1U << kMaxPlayers> parts{};
    for (unsigned seats = 1; seats < parts.size(); ++seats)
      parts[seats] = 1.0 / std::popcount(seats);
    return parts;
  }();
  static double part(unsigned seats, int seat) {
    return kEqualParts[seats & (0 - (seats >> seat & 1))];
  }
};

// Boards won and lost against one opponent.
struct WinLoss {
  std::int32_t won = 0, lost = 0;
};

using ByCategory = decltype(Result::by_category);

// Rounding must not take a chance outside 0 to 1.
inline double part_of(double some, double all) {
  return all > 0 ? std::clamp(some / all, 0.0, 1.0) : NAN;
}

// Sums over deals, each with a weight w. A seat takes the share x of the pot.
struct Totals {
  struct Seat {
    double share = 0;    // w x
    double wins = 0;     // w, where x is 1
    double ties = 0;     // w, where x is between 0 and 1
    double squares = 0;  // w x x
    double low = 0;      // w times the part of x that the low hand wins

    // Adds exact results against one opponent, and returns their share.
    double add_heads_up(double won, double tied) {
      const double gained = won + tied / 2;
      wins += won;
      ties += tied;
      share += gained;
      return gained;
    }
  };
  struct ComboSums {
    double share = 0;
    double wins = 0;  // in exact results only
    double weight = 0;

    void add(const ComboSums& other) {
      share += other.share;
      wins += other.wins;
      weight += other.weight;
    }
  };

  double weight = 0;
  std::uint64_t samples = 0;
  std::array<Seat, kMaxPlayers> seats{};
  std::vector<ComboSums> by_combo;  // [seat][combo_index], if the spot wants it
  ByCategory by_category{};         // of the spot's watched seat

  void add_combo(int seat, std::array<Card, 2> cards, const ComboSums& more) {
    if (!by_combo.empty())
      by_combo[seat * kCombosWithJokers + combo_index(cards[0], cards[1])].add(more);
  }

  // Where each deal stood for its twins, a combo's sums belong equally to its own twins.
  void spread_over_twins(const SuitSymmetry& symmetry);

  void add_deals(Winners winners, double their_weight);
  void add(const Totals& other);
  double standard_error(int seat) const;
};

Totals empty_totals(const Spot& spot);

struct Block;

// Adds up the deals of one task, for the methods that find the winners of each.
class Tally {
 public:
  // So many samples may be added in blocks.
  static constexpr std::uint64_t kMostSamples = 1 << 20;

  explicit Tally(int seats) : seats_(seats), waiting_(std::size_t{1} << seats) {}

  // This one also keeps sums by combo, if the spot wants them.
  explicit Tally(const Spot& spot);

  // Most deals have no low, and cost one addition here until they are drained.
  void add(Winners winners, double weight) {
    if (winners.low != 0) return recent_.add_deals(winners, weight);
    waiting_[winners.high] += weight;
  }

  // Adds all since the last call to the sums of these hands' combos.
  void credit_hands(const Deal& deal);

  // Both at once for a single deal, which is quicker.
  void add(const Deal& deal, Winners winners, double weight) {
    add(winners, weight);
    if (!credited_.by_combo.empty()) credit_one_deal(deal, winners, weight);
  }

  // Samples, which each weigh 1.
  void add(const Block& block);

  ByCategory& by_category() { return recent_.by_category; }

  // The totals since the last call. A tally by combo, or of samples, can be drained only once.
  Totals drain();

 private:
  Totals take_recent();
  void credit_one_deal(const Deal& deal, Winners winners, double weight);
  void credit_block(const Block& block);
  void credit_counts();

  int seats_;
  std::vector<double> waiting_;  // [high winners]
  Totals recent_, credited_;

  // Samples are counted in whole numbers, unless there is a low or there are copies of a card.
  bool counts_samples_ = false;
  unsigned open_seats_ = 0;              // those whose combo is wanted, and is not known
  std::vector<std::uint32_t> samples_;   // [winners][turn]
  std::vector<std::uint32_t> by_combo_;  // [open seat][how many share the pot with it][combo_index]
};

// Runs tasks `first` to `end` of `expected`, and adds up their totals in order, so that rounding
// does not depend on the threads. Memory does not grow with the number of tasks.
void add_tasks(Totals& sum, const Job& job, std::size_t first, std::size_t end,
               std::size_t expected, const std::function<Totals(std::size_t task)>& work);

}  // namespace pokereval::equity
