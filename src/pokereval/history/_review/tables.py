"""Chooses the game before the flop that stands for a table, and seats the table's players in it."""

from collections.abc import Iterable, Sequence
from math import inf, log
from statistics import median_high
from typing import Any, NamedTuple

from pokereval import games
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import Ranking
from pokereval.games import Rules
from pokereval.games._rules.positions import big_blind_of
from pokereval.games._rules.rules import forced_bets_of
from pokereval.history._money import UNKNOWN_STACK_CHIPS
from pokereval.history._review.decisions import HandToGrade
from pokereval.solver import Preflop, Solution
from pokereval.solver._spots.live_hands import check_solvable

_SEATS = (2, 3, 6, 9)
_DEPTHS = (5, 7, 10, 15, 20, 30, 50, 100, 200)  # in big blinds
_ANTES = (0, 0.5, 1)  # in big blinds, from the whole table
_NEAR_DEPTH, _NEAR_ANTES = log(1.3), 0.3
_BIG_BLIND = 100

# By the greatest depth that has them.
_RAISES: dict[float, list[Any]] = {
    15: ["2bb, all-in", "all-in"],
    30: ["2.2bb, all-in", "3x, all-in", "all-in"],
    50: ["2.3bb", {"ip": "3x, all-in", "oop": "4x, all-in"}, "all-in"],
    inf: ["2.5bb", {"ip": "3x", "oop": "4x"}, "2.3x, all-in", "all-in"],
}


class UsualGame(NamedTuple):
    """One of the games that a review solves for itself."""

    seats: int
    depth: int
    antes: float

    def preflop(self) -> Preflop:
        ante = round(self.antes * _BIG_BLIND / self.seats)
        rules = games.holdem(blinds=(_BIG_BLIND // 2, _BIG_BLIND), ante=ante)
        raises = _RAISES[min(most for most in _RAISES if most >= self.depth)]
        # Nine seats would need 1.6 GB for flops of three.
        most = 3 if self.seats <= 6 else 2
        return Preflop(rules, [self.depth * _BIG_BLIND] * self.seats, raises, max_to_flop=most)

    def __str__(self) -> str:
        antes = f", with {self.antes:g} bb of antes" * bool(self.antes)
        return f"{self.seats} seats at {self.depth} bb{antes}"


Game = UsualGame | int  # or a place among the user's blueprints


def unfit(rules: Rules) -> str:
    """Why no solved game can stand for these rules, if none can."""
    try:
        check_solvable(rules)
    except PokerError:
        is_holdem = False
    else:
        is_holdem = rules.limit == "no" and rules.ranking == Ranking()
    if not is_holdem:
        return f"only no-limit hold'em is graded, and this is {rules}"
    if not any(rules.blinds):
        return "the hand has no blinds"
    has_straddle = forced_bets_of(rules, rules.max_players).price > big_blind_of(rules)
    return "the hand has a straddle" * has_straddle


def unfit_hand(hand: HandToGrade) -> str:
    if reason := unfit(hand.start.rules):
        return reason
    if max(hand.start.starting_stacks) >= UNKNOWN_STACK_CHIPS:
        return "the record does not give the stacks"
    return "" if "BB" in hand.positions else "the blinds are not in their usual seats"


def seats_in(count: int, positions: Sequence[str]) -> list[int | None]:
    """Each real seat's in a game of so many: the blinds, and the rest from the button back."""
    if count == 2:
        return [0, 1]
    from_the_end = range(count - len(positions), count)
    return [
        {"SB": 0, "BB": 1}.get(name, seat if seat > 1 else None)
        for name, seat in zip(positions, from_the_end, strict=True)
    ]


def nearest_game(
    hand: HandToGrade,
    seat: int,
    rivals: Iterable[int],
    are_in: bool,
    blueprints: Sequence[Solution],
) -> Game:
    """For a seat's depth against the deepest of rivals who `are_in`, or the middle one to act."""
    rules, positions, others = hand.start.rules, hand.positions, list(rivals)

    def depth_with(stacks: Sequence[int], big_blind: int) -> float:
        theirs = [stacks[each] for each in others]
        return min(stacks[seat], max(theirs) if are_in else median_high(theirs)) / big_blind

    depth = depth_with(hand.start.starting_stacks, hand.big_blind)
    antes = _antes(rules, len(positions))
    needed = min(len(positions) + (len(positions) > 2 and "SB" not in positions), _SEATS[-1])
    usual = UsualGame(
        min(each for each in _SEATS if each >= needed),
        min(_DEPTHS, key=lambda each: abs(log(each / depth))),
        min(_ANTES, key=lambda each: abs(each - antes)),
    )
    near: list[tuple[float, int]] = []
    for place, game in enumerate(each.spot for each in blueprints):
        assert isinstance(game, Preflop)
        count = len(game.stacks)
        if count < needed or (count == 2) != (needed == 2):
            continue
        stacks = [game.stacks[each or 0] for each in seats_in(count, positions)]
        deeper = abs(log(depth_with(stacks, game.rules.big_blind) / depth))
        richer = abs(_antes(game.rules, count) - antes)
        if deeper <= max(_NEAR_DEPTH, abs(log(usual.depth / depth))) and richer <= max(
            _NEAR_ANTES, abs(usual.antes - antes)
        ):
            near.append((deeper + richer + (count - needed) / 100, place))
    return min(near)[1] if near else usual


def describe(game: Game, blueprints: Sequence[Solution]) -> str:
    if isinstance(game, UsualGame):
        return str(game)
    spot = blueprints[game].spot
    assert isinstance(spot, Preflop)
    depths = sorted(
        {f"{each(spot.stacks) / spot.rules.big_blind:.3g}" for each in (min, max)}, key=float
    )
    return f"blueprint {game + 1}, of {len(spot.stacks)} seats at {' to '.join(depths)} bb"


def _antes(rules: Rules, seats: int) -> float:
    forced = forced_bets_of(rules, seats)
    return (sum(ante for _, ante in forced.antes) + forced.dead_money) / big_blind_of(rules)
