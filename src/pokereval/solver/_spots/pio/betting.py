"""The bets that PioViewer makes of a file's settings, and those that its commands list."""

from fractions import Fraction
from typing import Any

from pokereval._checks.errors import PokerError, errors_of, quoted
from pokereval.games import CALL, FOLD, raise_to
from pokereval.games._betting.betting import pot_raise
from pokereval.solver._spots.pio.settings import Settings, read_number
from pokereval.solver._tree.building import Moves, Tree
from pokereval.solver._tree.editing import MOST_LINES, edits_to
from pokereval.solver._tree.lines import Line, Turn
from pokereval.solver._tree.paths import Path
from pokereval.solver._tree.sizes import (
    PLAYERS,
    STREETS,
    Size,
    read_size,
    read_sizing,
)

_ALL_IN = read_size("bets", "all-in")
_CONFIGS = {
    (street, seat): f"{name.title()}Config{'IP' * seat}"
    for street, name in enumerate(STREETS, 1)
    for seat in (0, 1)
}

# These restate the settings, or are about solving and not about the game.
_HARMLESS_COMMANDS = (
    *("set_range", "set_board", "set_pot", "set_eff_stack", "set_rake", "set_isomorphism"),
    *("clear_lines", "build_tree", "set_accuracy", "go", "wait_for_solver", "dump_tree"),
)


class PioSizing:
    """A `Sizing` by Pio's rules, which go by the whole hand's stack and by the pot."""

    all_in_threshold: float = 1

    def __init__(self, settings: Settings, root: Line, max_raises: int | None) -> None:
        self._settings, self._root = settings, root
        self._stack = min(root.starting_stacks)
        self._threshold = (settings.number("AllinThreshold") or 100) / Fraction(100)
        if self._threshold <= Fraction(1, 100):
            raise settings.refuse("AllinThreshold", ": it is a percentage, such as 67")
        self._largest_all_in = settings.number("AddAllinOnlyIfLessThanThisTimesThePot")
        self._least_bet = settings.number("MinimumBetsize") or 0
        merging = settings.number("MergeSimilarBetsThreshold") or 0
        self._similar = 1 + merging / Fraction(100) * settings.is_on("MergeSimilarBets")
        caps = settings.lines("CapPerStreet") or [settings.text("Cap") or "0"] * 3
        self._caps = [read_number("a cap", cap) * settings.is_on("CapEnabled") for cap in caps]
        if len(caps) != len(STREETS):
            raise settings.refuse("CapPerStreet", ": it needs a number for each street")
        self._adds_all_in, self._has_no_3_bet = (
            {place for place, config in _CONFIGS.items() if settings.is_on(f"{config}.{key}")}
            for key in ("AddAllin", "Dont3bet")
        )
        self._plain = read_sizing(STREETS, **self._sizes(is_plain=True), max_raises=max_raises)

    def arguments(self, wanted: Tree) -> dict[str, Any]:
        """For `Spot`: the sizes that come nearest, and the lines in which those still differ."""
        sizes, threshold = self._sizes(is_plain=False), min(float(self._threshold), 1)
        sizes |= {"max_raises": self._plain.max_raises, "all_in_threshold": threshold}
        added, removed = edits_to(wanted, read_sizing(STREETS, **sizes))
        return sizes | {"add_lines": added, "remove_lines": removed}

    def forced_lines(self) -> list[str]:
        """The lines to remove, so that one player must open the first street."""
        must_bet = [self._settings.is_on(key) for key in ("ForceOOPBet", "ForceIPBet")]
        if all(must_bet):
            raise PokerError("ForceOOPBet and ForceIPBet cannot both be on")
        oop_may_bet = bool(self._plain.bets[self._root.street][0])
        return ["check"] * must_bet[0] + ["check, check", *["bet"] * oop_may_bet] * must_bet[1]

    def moves(self, line: Line, turn: Turn) -> Moves:
        place, amounts = (line.street, turn.seat), self._amounts(line.street, turn)
        if not amounts or (turn.bets_made == 2 and place in self._has_no_3_bet):
            return turn.moves(())
        all_in, paid = _ALL_IN.fit(turn), self._stack - turn.all_in
        kept = {all_in if paid + each > self._threshold * self._stack else each for each in amounts}
        percentage = Fraction(100 * (turn.all_in - turn.call_to), turn.pot)
        if place in self._adds_all_in and (
            self._largest_all_in is None or percentage < self._largest_all_in
        ):
            kept.add(all_in)
        amounts = self._merged(kept, turn)
        if amounts[0] < min(self._least_bet, all_in):
            raise self._settings.refuse("MinimumBetsize", f", as the tree bets {amounts[0]}")
        cap = self._caps[line.street - 1]
        if cap and turn.bets_made + 1 >= cap + (amounts == [all_in]):  # any reading allows that
            advice = (
                f", as the {STREETS[line.street - 1]} meets it: turn it off, and give max_raises"
            )
            raise self._settings.refuse("CapEnabled", advice)
        return turn.moves(amounts)

    def check_script(self, listed: Tree) -> None:
        """Refuse lines that the sizes no longer give, since someone has edited those.

        Pio may round a chip the other way, and its other rules only drop bets or make them all-in.
        """
        may_drop = self._similar > 1 or bool(self._settings.text("RemovedLines"))
        for point, moves in zip(listed.points, listed.moves, strict=True):
            if (turn := point.turn) is None or turn.bets_made > 1:
                continue
            bets = [move.amount for move in moves if 0 < move.amount < turn.all_in]
            sized = self._amounts(point.street, turn)
            unmatched = [bet for bet in bets if all(abs(bet - each) > 1 for each in sized)]
            if bets and not may_drop:
                below = self._threshold * self._stack - (self._stack - turn.all_in) - 1
                kept = (each for each in sized if each < below and each < turn.all_in - 1)
                unmatched += [each for each in kept if all(abs(bet - each) > 1 for bet in bets)]
            if unmatched:
                raise PokerError(
                    f"its add_line commands and its sizes differ over a bet of {unmatched[0]} on "
                    f"the {STREETS[point.street - 1]}: delete the commands, to go by the sizes"
                )

    def _amounts(self, street: int, turn: Turn) -> list[int]:
        """To Pio, 2x is the least raise, so a multiple is of what there is to call."""

        def in_chips(size: Size) -> Size:
            chips = pot_raise(turn.call_to - turn.call, turn.call, size.number)
            return size._replace(unit="c", number=Fraction(chips)) if size.unit == "x" else size

        return sorted({in_chips(size).fit(turn) for size in self._plain.sizes(street, turn)})

    def _merged(self, amounts: set[int], turn: Turn) -> list[int]:
        """From the largest down, a size drops those that are too like it."""
        kept: list[int] = []
        base = turn.pot - turn.call_to
        for amount in sorted(amounts, reverse=True):
            if not kept or base + kept[0] >= self._similar * (base + amount):
                kept.insert(0, amount)
        return kept

    def _sizes(self, is_plain: bool) -> dict[str, Any]:
        """Unless they are plain, they have every all-in that is added, and no 3-bet that is not."""

        def read(key: str, name: str, place: tuple[int, int]) -> list[str]:
            sizes = self._settings.sizes(f"{_CONFIGS[place]}.{key}", name)
            if is_plain or not sizes:
                return sizes
            if name == "reraises" and place in self._has_no_3_bet:
                return []
            return sizes + ["all-in"] * (place in self._adds_all_in and "all-in" not in sizes)

        streets = list(enumerate(STREETS, 1))
        found: dict[str, Any] = {
            name: {
                text: {each: read(key, name, (street, seat)) for seat, each in enumerate(PLAYERS)}
                for street, text in streets
            }
            for name, key in (
                ("bets", "BetSize"),
                ("raises", "RaiseSize"),
                ("reraises", "RaiseSize"),
            )
        }
        found["leads"] = {
            text: read("DonkBetSize", "leads", (street, 0)) for street, text in streets
        }
        return found | {"reraises": None} if found["reraises"] == found["raises"] else found


def listed_lines(commands: list[list[str]], root: Line) -> tuple[list[Path], list[Path]]:
    """Those of `add_line`, and of `remove_line`."""
    found: dict[str, list[Path]] = {"add_line": [], "remove_line": []}
    if len(commands) > MOST_LINES:
        raise PokerError(f"a tree file may have at most {MOST_LINES:,} commands")
    for name, *words in commands:
        if name in found:
            with errors_of(quoted(" ".join([name, *words]))):
                found[name].append(_moves_of(words, root))
        elif name not in _HARMLESS_COMMANDS:
            raise PokerError(f"the command {quoted(name)} cannot be honoured")
    return found["add_line"], found["remove_line"]


def _moves_of(totals: list[str], line: Line) -> Moves:
    """Each number is all that the player has then put in. Less than a call is a fold."""
    moves, stack = [], min(line.starting_stacks)
    for word in totals:
        total, (line, turn) = read_number("an amount", word), line.at_next_turn()
        if turn is None and total == stack:  # the streets after an all-in
            continue
        if turn is None:
            raise PokerError(f"the betting is over before {word}")
        amount = total - (stack - turn.all_in)
        if amount == turn.call_to or (turn.call and amount < turn.call_to):
            move = CALL if amount == turn.call_to else FOLD
        elif amount.denominator == 1 and int(amount) in line.betting.legal.raises:
            move = raise_to(int(amount))
        else:
            raise PokerError(f"the player cannot put in {word}")
        moves.append(move)
        line = line.after(move)
    return tuple(moves)
