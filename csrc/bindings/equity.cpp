#include <cmath>
#include <optional>

#include "bindings.hpp"
#include "equity/methods.hpp"

namespace pokereval::bindings {
namespace {

using namespace equity;

constexpr int kCombos = 1326;

// Calls `visit(index, low card, high card)` in the order of pokereval.COMBOS.
template <typename Visit>
void each_combo(const Visit& visit) {
  int index = 0;
  for (Card low = 0; low < kNaturalCards; ++low) {
    for (Card high = low + 1; high < kNaturalCards; ++high) visit(index++, low, high);
  }
}

Player read_player(py::handle given) {
  if (!py::isinstance<py::array>(given)) return {given.cast<std::vector<Card>>(), {}};
  const auto weights = given.cast<Array<double>>();
  if (weights.size() != kCombos) throw py::value_error("a range has 1326 weights");
  Player player;
  each_combo([&](int index, Card low, Card high) {
    const double weight = weights.data()[index];
    if (weight > 0 && weight <= 1)
      player.range.push_back({bit(low) | bit(high), weight, {low, high}});
  });
  return player;
}

Spot make_spot(const py::capsule& high, const std::optional<py::capsule>& low, int hole_size,
               int board_size, int use, const py::list& players, std::vector<Card> board,
               std::vector<Card> dead) {
  Spot spot{&ranking_in(high),
            low ? &ranking_in(*low) : nullptr,
            hole_size,
            board_size,
            use,
            {},
            std::move(board),
            std::move(dead)};
  for (py::handle player : players) spot.players.push_back(read_player(player));
  spot.prepare();
  return spot;
}

// (weight, samples, [(share, wins, ties, standard error) a seat], equity by [seat, combo] or None)
py::tuple report(const Spot& spot, const Totals& totals) {
  py::list seats;
  for (int seat = 0; seat < spot.seats(); ++seat) {
    const Totals::Seat& sums = totals.seats[seat];
    seats.append(py::make_tuple(sums.share, sums.wins, sums.ties, totals.standard_error(seat)));
  }
  if (totals.by_combo.empty())
    return py::make_tuple(totals.weight, totals.samples, seats, py::none());
  Array<double> by_combo({spot.seats(), kCombos});
  double* out = by_combo.mutable_data();
  for (int seat = 0; seat < spot.seats(); ++seat) {
    each_combo([&](int, Card low, Card high) {
      const auto [share, weight] = totals.by_combo[seat * kPairs + pair_index(low, high)];
      *out++ = weight > 0 ? std::clamp(share / weight, 0.0, 1.0) : NAN;
    });
  }
  return py::make_tuple(totals.weight, totals.samples, seats, by_combo);
}

template <Totals (*kMethod)(const Spot&, const Job&)>
py::tuple exactly(const Spot& spot, int threads, py::handle progress) {
  return report(spot, without_gil([&] { return kMethod(spot, python_job(threads, progress)); }));
}

py::tuple by_sampling(const Spot& spot, std::uint64_t seed, std::uint64_t samples, double error,
                      int threads, py::handle progress) {
  return report(spot, without_gil([&] {
                  return sample(spot, seed, samples, error, python_job(threads, progress));
                }));
}

}  // namespace

void bind_equity(py::module_& module) {
  // The one refusal that only the core can find.
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const std::domain_error& error) {
      py::set_error(py::module_::import("pokereval").attr("PokerError"), error.what());
    }
  });
  py::class_<Spot>(module, "Spot")
      .def(py::init(&make_spot), py::keep_alive<1, 2>(), py::keep_alive<1, 3>())
      .def("has_no_deal", has_no_deal)
      .def("count_deals", count_deals)
      .def("enumeration_seconds", enumeration_seconds)
      .def("sweep_seconds", sweep_seconds)
      .def("matchup_seconds", matchup_seconds)
      .def("sample_seconds", sample_seconds)
      .def("enumerate", exactly<enumerate>)
      .def("sweep", exactly<sweep>)
      .def("matchups", exactly<matchups>)
      .def("sample", by_sampling);
}

}  // namespace pokereval::bindings
