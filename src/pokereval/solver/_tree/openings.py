"""The moves of a tree that starts from the blinds: raises by level, limps and cold calls."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from pokereval._checks.arguments import flag, one_of, short_list
from pokereval._checks.errors import PokerError, errors_of
from pokereval._checks.read_only import read_only
from pokereval.games import CALL, FOLD, Rules, raise_to
from pokereval.games._rules.positions import positions_of
from pokereval.solver._tree.building import Moves
from pokereval.solver._tree.lines import Line, Turn
from pokereval.solver._tree.sizes import PLAYERS, Size, Sizing, read_list

MOST_SEATS = 9

USUAL_RAISES = ("2.5bb", read_only({"ip": "3x", "oop": "4x"}), "2.3x", "all-in")

_MOST_LEVELS = 20

# By position, or else by "oop" and "ip".
Level = dict[str, tuple[Size, ...]]


class Openings(NamedTuple):
    positions: tuple[str, ...]  # by seat
    levels: tuple[Level, ...]  # the open, the 3-bet and so on. The last repeats
    limps: tuple[str, ...]
    cold_calls: bool
    max_to_flop: int
    later: Sizing | None  # or the hand is checked down
    all_in_threshold: float = 1

    @property
    def only_all_in(self) -> bool:
        """Then a seat that covers an all-in goes all-in too, as in push or fold."""
        lists = [sizes for level in self.levels for sizes in level.values()]
        return all(size.unit == "all-in" for sizes in lists for size in sizes)

    def moves(self, line: Line, turn: Turn) -> Moves:
        betting, seat = line.betting, turn.seat
        if line.street:
            if self.later is None:
                return ()
            is_last = all(other <= seat or not betting.stacks[other] for other in betting.live)
            return self.later.moves(line, turn._replace(seat=is_last))

        log = list(betting.entries_from(0))
        level = sum(kind in ("bet", "raise") for kind, _, _ in log)
        have_paid = {who for kind, who, _ in log if kind in ("bet", "raise", "call")}
        # A blind that was all-in from the start adds no line to the tree.
        rivals = [each for each in betting.live if each != seat]
        all_in = sum(not betting.stacks[each] and each in have_paid for each in rivals)
        matched = sum(
            betting.stacks[each] > 0 and betting.bets[each] == betting.price for each in rivals
        )

        raises = []
        if turn.least is not None and all_in < self.max_to_flop:
            sizes = self._sizes(self.levels, level, line, seat)
            if level and sizes:
                # An open's size that repeats would make an endless war of least raises.
                kept = [size for size in sizes if size.unit != "c" or size.number > turn.call_to]
                sizes = tuple(kept) or self._sizes(_usual_levels(), level, line, seat)
            raises = [raise_to(amount) for amount in sorted({size.fit(turn) for size in sizes})]
        if not turn.call:
            return (CALL, *raises)
        if level and self.only_all_in and line.rules.limit == "no":
            is_wanted = False
        elif level:
            is_wanted = level == 1 or self.cold_calls or seat in have_paid
        else:
            is_wanted = self.positions[seat] in self.limps
        # Where a seat cannot raise, a call is its only way to play aces.
        may_call = (is_wanted or not raises) and all_in + matched < self.max_to_flop
        return (FOLD, *[CALL] * may_call, *raises)

    def _sizes(
        self, levels: Sequence[Level], level: int, line: Line, seat: int
    ) -> tuple[Size, ...]:
        level = min(level, len(levels) - 1)
        sizes, position = levels[level], self.positions[seat]
        # Seats act in order after the flop. Before any raise, the rival is the last of the blinds.
        rival = line.aggressor
        if rival is None:
            rival = ((line.forced.first or 0) - 1) % len(self.positions)
        side = PLAYERS[seat > rival if seat != rival else seat == max(line.betting.live)]
        if position not in sizes and side not in sizes:
            raise PokerError(
                f"raises[{level}] has no sizes for {position!r} or {side!r}: "
                'give some, or "" for none'
            )
        return sizes[position if position in sizes else side]


def table_positions(rules: Rules, seats: int) -> tuple[str, ...]:
    names = positions_of(rules, seats, None)
    return ("BB", "SB") if names == ("BB", "BTN") else names


def read_position(what: str, given: Any, positions: Sequence[str], more: Sequence[str] = ()) -> str:
    names = {name.lower(): name for name in (*positions, *more)}
    if len(positions) == 2 and isinstance(given, str) and given.strip().lower() == "btn":
        return positions[1]
    return names[one_of(what, given, tuple(names))]


def read_limps(given: Any, positions: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    elif not isinstance(given, Iterable):
        return positions if flag("limps", given) else ()
    # The default names the small blind, which a game of antes lacks.
    listed = short_list("limps", given, 100, ordered=False)
    names = {
        read_position("position in limps", each, positions)
        for each in listed
        if each != "SB" or each in positions
    }
    return tuple(each for each in positions if each in names)


def read_levels(given: Any, positions: Sequence[str], big_blind: int) -> tuple[Level, ...]:
    is_listed = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    listed = short_list("raises", given, _MOST_LEVELS) if is_listed else [given]
    if not listed:
        raise PokerError('raises must have the size of an open, such as "2.5bb"')
    levels = []
    for number, item in enumerate(listed):
        with errors_of(f"raises{f'[{number}]' * is_listed}"):
            levels.append(_read_level(item, positions, big_blind))
    return tuple(levels)


@cache
def _usual_levels() -> tuple[Level, ...]:
    return read_levels(USUAL_RAISES, (), 1)


def _read_level(given: Any, positions: Sequence[str], big_blind: int) -> Level:
    if not isinstance(given, Mapping):
        return dict.fromkeys(PLAYERS, read_list("raises", given, big_blind))
    level = {
        read_position("position", key, positions, PLAYERS): read_list("raises", sizes, big_blind)
        for key, sizes in given.items()
    }
    if len(level) < len(given):
        raise PokerError("a position is given twice")
    return level


def write_levels(levels: Iterable[Level]) -> tuple[str | dict[str, str], ...]:
    """The shortest form that reads back the same."""
    texts = [
        {key: ", ".join(size.text for size in level[key]) for key in sorted(level)}
        for level in levels
    ]
    return tuple(
        each["ip"] if each == dict.fromkeys(PLAYERS, each.get("ip")) else each for each in texts
    )
