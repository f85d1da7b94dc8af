// The table of methods, and the choice among them. Every cost is worked out from the spot alone, so
// the choice is the same on any machine.
#include "equity/methods.hpp"

#include <cstdio>

#include "equity/exact/exact.hpp"
#include "equity/ranges/deals.hpp"
#include "equity/sampling/sampler.hpp"

namespace pokereval::equity {
namespace {

// An exact method is chosen over sampling if it is quick, and keeps the GIL if it is instant.
constexpr double kQuickSeconds = 0.8, kInstantSeconds = 0.001;

bool any_spot(const Spot&) { return true; }

bool is_holdem(const Spot& spot, int seats) {
  return spot.seats() == seats && spot.game.is_tuned() && spot.game.hole_size() == 2;
}

bool is_hand_v_range_after_the_flop(const Spot& spot) {
  if (!is_holdem(spot, 2) || spot.board_to_come() > 2 || spot.by_combo || spot.watched >= 0)
    return false;
  const std::size_t first = spot.players[0].known.size(), second = spot.players[1].known.size();
  return first + second == 2 && first != 1;
}

bool is_heads_up_with_cards_unknown(const Spot& spot) {
  return is_holdem(spot, 2) && spot.players[0].known.size() + spot.players[1].known.size() < 4;
}

bool suits_the_sweep(const Spot& spot) {
  return is_heads_up_with_cards_unknown(spot) && spot.lightest_weight() >= kLightestInASweep;
}

bool suits_matchups(const Spot& spot) {
  return is_heads_up_with_cards_unknown(spot) && separable(spot.game.high()) && spot.watched < 0;
}

bool suits_the_three_way_sweep(const Spot& spot) {
  return is_holdem(spot, 3) && spot.lightest_weight() >= kLightestThreeWay;
}

bool has_several_decks(const Spot& spot) { return spot.copies.has_value(); }
bool has_omaha_ranges(const Spot& spot) { return spot.has_omaha_ranges(); }
bool has_only_combos(const Spot& spot) { return !spot.copies && !spot.has_omaha_ranges(); }

// With longer ones, the graph would pass its limit within its first few nodes.
bool has_short_omaha_ranges(const Spot& spot) {
  return spot.has_omaha_ranges() && spot.ranges().back()->size() <= 20'000;
}

struct MethodRow {
  std::string_view name;
  bool (*applies)(const Spot&);

  // Finding a method's cost takes time too. So it is skipped if an earlier one takes no more than
  // this many seconds: in all if it is exact, and otherwise for each range in a deal.
  double skip_within;

  // An exact method has the first two. A sampled one has a dealer, which knows its own cost.
  double (*seconds)(const Spot&);
  Totals (*run)(const Spot&, double seconds, const Job&);
  AnyDealer (*dealer)(const Spot&);
};

// The choice among the dealers of combos decides which cards a seed deals from ranges. Users may
// have stored those seeds, so these dealers' order and limits cannot change.
// clang-format off
constexpr std::array<MethodRow, 11> kMethods = {{
  // name             applies                         skip  seconds              run              dealer
  {"one hand",        is_hand_v_range_after_the_flop, 0,    one_hand_seconds,    one_hand,        nullptr},
  {"enumeration",     any_spot,                       2e-5, enumeration_seconds, enumerate,       nullptr},
  {"sweep",           suits_the_sweep,                2e-5, sweep_seconds,       sweep,           nullptr},
  {"matchups",        suits_matchups,                 2e-5, matchup_seconds,     matchups,        nullptr},
  {"three-way sweep", suits_the_three_way_sweep,      2e-5, three_way_seconds,   three_way_sweep, nullptr},

  {"redrawing",       has_only_combos,                0,    nullptr,             nullptr,         redraw_dealer},
  {"graph",           has_only_combos,                3e-7, nullptr,             nullptr,         graph_dealer},
  {"contested cards", has_only_combos,                1,    nullptr,             nullptr,         contested_dealer},
  {"Omaha redrawing", has_omaha_ranges,               0,    nullptr,             nullptr,         omaha_dealer},
  {"Omaha graph",     has_short_omaha_ranges,         3e-6, nullptr,             nullptr,         graph_dealer},
  {"shoe",            has_several_decks,              0,    nullptr,             nullptr,         shoe_dealer},
}};
// clang-format on

struct Choice {
  const MethodRow* row = nullptr;
  double seconds = kNever;
  AnyDealer dealer = nullptr;
};

// The quickest of the exact methods, or of the sampled ones.
Choice quickest(const Spot& spot, Method kind) {
  const bool is_sampled = kind == Method::kSample;
  const double scale = is_sampled ? static_cast<double>(spot.range_seats.size()) : 1;
  Choice best;
  for (const MethodRow& row : kMethods) {
    if ((row.dealer != nullptr) != is_sampled || best.seconds <= row.skip_within * scale ||
        !row.applies(spot))
      continue;
    AnyDealer dealer = is_sampled ? row.dealer(spot) : nullptr;
    const double seconds = is_sampled ? dealer->seconds() : row.seconds(spot);
    if (seconds < best.seconds) best = {&row, seconds, std::move(dealer)};
  }
  return best;
}

Choice quickest_exact(Spot& spot) {
  spot.find_symmetry();
  return quickest(spot, Method::kExact);
}

Totals choose_and_run(Spot& spot, const Options& options, const Job& job) {
  if (options.method != Method::kSample) {
    const Choice exact = quickest_exact(spot);
    if (exact.seconds <= (options.method == Method::kExact ? kLongestSeconds : kQuickSeconds))
      return exact.row->run(spot, exact.seconds, job);
    if (options.method == Method::kExact) {
      throw Refusal("an exact answer needs about " + roughly(count_deals(spot)) + " deals and " +
                    roughly(exact.seconds / 3600) +
                    " hours: use the method 'sample', or give more cards or narrower ranges");
    }
  }
  return sample(spot, *choose_dealer(spot), options, job);
}

Result result_of(const Spot& spot, const Totals& totals) {
  if (!(totals.weight > kLeastWeight)) throw no_weight(spot);
  Result result{{}, totals.samples, {}};
  result.players.reserve(spot.seats());
  for (std::size_t i = 0; i < totals.by_category.size() && spot.watched >= 0; ++i)
    result.by_category[i] = part_of(totals.by_category[i], totals.weight);
  result.by_combo.reserve(totals.by_combo.empty() ? 0 : std::size_t{kCombos} * spot.seats());
  for (int seat = 0; seat < spot.seats(); ++seat) {
    const Totals::Seat& sums = totals.seats[seat];
    result.players.push_back({part_of(sums.share, totals.weight), part_of(sums.wins, totals.weight),
                              part_of(sums.ties, totals.weight), totals.standard_error(seat),
                              part_of(sums.low, totals.weight)});
    for (int combo = 0; combo < kCombos && !totals.by_combo.empty(); ++combo) {
      const auto [share, wins, weight] = totals.by_combo[seat * kCombosWithJokers + combo];
      result.by_combo.push_back(part_of(share, weight));
    }
  }
  return result;
}

}  // namespace

Refusal::~Refusal() = default;

Result calculate(const Game& game, const Question& question, const Options& options,
                 const Job& job) {
  Spot spot(game, question, options);
  if (spot.blocked >= 0) {
    throw Refusal("there is no deal: player " + std::to_string(spot.blocked) +
                  (spot.has_omaha_ranges() ? "'s range has no hand among the cards that are left"
                                           : " can hold no combo of that range"));
  }
  if (has_no_deal(spot, job)) throw Refusal(kNoDeal);
  return result_of(spot, choose_and_run(spot, options, job));
}

double exact_seconds(Spot spot) { return quickest_exact(spot).seconds; }

Totals totals_or_nothing(Spot spot, const Options& options, const Job& job) {
  if (has_no_deal(spot)) return empty_totals(spot);
  Totals totals = choose_and_run(spot, options, job);
  if (!(totals.weight > kLeastWeight)) throw no_weight(spot);
  return totals;
}

AnyDealer choose_dealer(const Spot& spot) {
  Choice choice = quickest(spot, Method::kSample);
  if (!choice.dealer) {
    throw Refusal(
        "these ranges fit together too seldom to be sampled fairly, if they fit at all: "
        "widen them, give some players known cards or a random hand, or use fewer players");
  }
  return std::move(choice.dealer);
}

std::optional<Result> if_instant(const Game& game, const Question& question) {
  if (!game.is_tuned()) return std::nullopt;
  Spot spot(game, question, {.by_combo = false});
  if (has_no_deal(spot)) return std::nullopt;
  const Choice exact = quickest_exact(spot);
  if (exact.seconds > kInstantSeconds) return std::nullopt;
  return result_of(spot, exact.row->run(spot, exact.seconds, {}));
}

std::vector<std::pair<std::string_view, Result>> by_every_exact_method(const Game& game,
                                                                       const Question& question,
                                                                       const Options& options,
                                                                       const Job& job) {
  Spot spot(game, question, options);
  spot.find_symmetry();
  std::vector<std::pair<std::string_view, Result>> results;
  for (const MethodRow& row : kMethods) {
    if (row.run != nullptr && row.applies(spot))
      results.emplace_back(row.name, result_of(spot, row.run(spot, row.seconds(spot), job)));
  }
  return results;
}

std::string roughly(double number) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.2g", number);
  return text.data();
}

}  // namespace pokereval::equity
