// Each player's share of the pot, over the cards that are yet to come.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "pokereval/combos.hpp"
#include "pokereval/job.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval::equity {

inline constexpr int kMaxPlayers = 10;

// How a game lays out its cards at a showdown. The default is hold'em.
struct Layout {
  int hole = 2;
  int board = 5;
  int use = 0;         // how many must come from the hand, or 0 for any five
  bool hi_lo = false;  // the best eight-or-better takes half of the pot
};

// All that does not change from one question to the next. Make it once: threads may share it.
class POKEREVAL_API Game {
 public:
  // Throws std::invalid_argument for a game that has no equity.
  explicit Game(const Ranking& ranking = Ranking(), Layout layout = {});

  // The same, but dealt from `cards`, which are some of the ranking's.
  Game(const Ranking& ranking, Layout layout, std::span<const Card> cards);

  const Ranking& high() const { return high_; }
  const Ranking& low() const { return low_; }  // the same as `high`, unless the game is hi-lo
  bool hi_lo() const { return layout_.hi_lo; }
  int hole_size() const { return layout_.hole; }
  int board_size() const { return layout_.board; }
  int use() const { return layout_.use; }

  // Bit n is set if the deck has card n.
  std::uint64_t deck() const { return deck_; }

  // Every card that the game deals from, with each copy.
  std::span<const Card> cards() const { return cards_; }

  // Whether the fastest methods apply: one deck, laid out as in hold'em, Omaha, stud or draw.
  bool is_tuned() const { return is_tuned_; }

 private:
  Ranking high_, low_;
  Layout layout_;
  std::vector<Card> cards_;
  std::uint64_t deck_ = 0;
  bool is_tuned_;
};

// A range of hands of four to six cards. It has `members` if its hands weigh the same, and
// otherwise `hands` and `weights`.
struct OmahaRange {
  // A bit for each hand, lowest first, at the sum of C(card, place + 1) over its sorted cards.
  std::span<const std::uint8_t> members = {};
  std::span<const std::uint64_t> hands = {};  // bit n is card n; no hand comes twice
  std::span<const double> weights = {};       // from 0 to 1
};

// What a player holds: `cards` and then random ones, or else a range.
struct Player {
  std::vector<Card> cards = {};
  std::span<const double> weights = {};  // kCombos of them from 0 to 1, by combo_index
  std::optional<OmahaRange> omaha = {};
};

// Each joker needs its own id. In a draw a player's `cards` are those kept, and discards are dead.
struct Question {
  std::vector<Player> players = {};
  std::vector<Card> board = {};
  std::vector<Card> dead = {};
};

enum class Method : std::uint8_t {
  kAuto,  // exact where that is quick, which depends on the question and not on the machine
  kExact,
  kSample
};

// Sampling stops at whichever of `samples` and `error` comes first. With neither, it takes about
// half a second.
struct Options {
  Method method = Method::kAuto;
  std::uint64_t samples = 0;
  double error = 0;
  std::uint64_t seed = 0;
  bool by_combo = true;    // leaving that out can be much quicker
  int categories_of = -1;  // a player whose final categories are wanted
};

struct Result {
  struct Share {
    double equity;
    double win, tie;  // how often the player takes all of the pot, and part of it
    double standard_error;
    double low = 0;  // the part of `equity` that the low hand wins, in hi-lo
  };
  std::vector<Share> players;
  std::uint64_t samples = 0;  // 0 if the result is exact

  // [player][combo_index]: equity, or NaN where the combo was never held. It is empty unless hands
  // are two cards, and some are not known.
  std::vector<double> by_combo;

  // The chance that the player of `categories_of` ends with each Category, in the high hand.
  std::array<double, 16> by_category{};
};

// A sound question that has no honest answer, or none in reasonable time. `what()` says why.
class POKEREVAL_API Refusal : public std::domain_error {
 public:
  using std::domain_error::domain_error;
  // Not inline, so that only the library defines the type. libc++ does not catch it by a copy.
  ~Refusal() override;
};

// Chooses a method and runs it. Throws Refusal, or std::invalid_argument for an unsound question.
POKEREVAL_API Result calculate(const Game& game, const Question& question,
                               const Options& options = {}, const Job& job = {});

}  // namespace pokereval::equity
