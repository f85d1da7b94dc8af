"""A solved spot."""

import io
import os
import pathlib
from typing import BinaryIO

from pokereval._cards.cards import format_cards
from pokereval._checks.arguments import flag
from pokereval._checks.errors import PokerError
from pokereval._files import writing
from pokereval._pickling import Recipe, recipe
from pokereval.solver._solution.files import (
    State,
    Summary,
    exploitability_of,
    fingerprint,
    read_solution,
    read_state,
    write_solution,
)
from pokereval.solver._solution.node import Node, read_node
from pokereval.solver._solution.strategies import Strategies
from pokereval.solver._spots.spot import Spot, tree_of
from pokereval.solver._tree.paths import Path, follow


class Solution:
    """What `solve` returns: a strategy for every decision. Give it to `solve` again to go on."""

    def __init__(self, strategies: Strategies, summary: Summary | None = None) -> None:
        self._strategies = strategies
        self._found: dict[tuple[int, bool], float] = {}  # by player, and whether a best response
        self._found_after = strategies.changes
        self._stopped = summary.stopped if summary else "interrupted"
        if summary:
            for player in (0, 1):
                self._found[player, False] = summary.values[player]
                self._found[player, True] = summary.best_responses[player]

    @property
    def spot(self) -> Spot:
        """What was solved."""
        return self._strategies.spot

    @property
    def iterations(self) -> int:
        """How many iterations have been run, over all calls of `solve`."""
        return self._strategies.native.iterations

    @property
    def stopped(self) -> str:
        """What ended it: "exploitability", "iterations", "seconds", "stalled" or "interrupted"."""
        return self._stopped

    @property
    def exploitability(self) -> float:
        """What a player could gain by a best response, as a share of the starting pot.

        It is the mean over the two players, and 0 at an equilibrium.
        """
        with self._strategies.guard:
            values = [self._value(0, False), self._value(1, False)] if self.spot.rake else None
            return exploitability_of(values, [self._value(0, True), self._value(1, True)])

    @property
    def ev(self) -> tuple[float, float]:
        """What `oop` and `ip` each win on average, less what they put in from here, in chips.

        The two sum to the pot, less rake.
        """
        with self._strategies.guard:
            first = self._value(0, False)
            second = self._value(1, False) if self.spot.rake else 1 - first
        return first * self.spot.pot, second * self.spot.pot

    def node(self, path: Path = "") -> Node:
        """The decision after these actions and cards, such as "check, bet 66, call, 5c".

        "" is the first decision. Where there is one size, "bet" or "raise" is enough.

        >>> from pokereval import solver
        >>> spot = solver.Spot("AA,22", "KK", "3c 4d 8h 9s Jd", pot=100, stack=100, bets="pot")
        >>> node = solver.solve(spot, 0.0001).node("bet")
        >>> node.actions, node.frequencies.round(1)
        (('fold', 'call'), array([0.5, 0.5]))
        """
        route = follow(path, tree_of(self.spot), self.spot.board, self.spot.ranking)
        if not self._strategies.rivers and len(self.spot.board + route.end.dealt) == 5:
            raise PokerError("this solution was saved without its rivers")
        return read_node(self._strategies, route)

    def save(
        self, path: str | os.PathLike[str], rivers: bool = True, *, overwrite: bool = False
    ) -> None:
        """Write a file for `load`. If that fails, any old file stays as it was.

        With `rivers=False` the file is far smaller. The earlier streets read the same from it, but
        it cannot be solved further.

        It replaces an earlier state of this solution, unless that has rivers which would be lost.
        Any other file is replaced only with `overwrite=True`.
        """
        rivers, file = flag("rivers", rivers), pathlib.Path(path)
        if not rivers and len(self.spot.board) == 5:
            raise PokerError("a spot on the river cannot be saved without it")
        rivers &= self._strategies.rivers

        def is_earlier(old: pathlib.Path) -> bool:
            return (saved := read_state(old)) is not None and state_of(self, rivers).follows(saved)

        with writing(file, flag("overwrite", overwrite) or is_earlier) as stream:
            self._write(stream, rivers)

    def __reduce__(self) -> Recipe:
        self._write(stream := io.BytesIO(), self._strategies.rivers)
        return recipe("solver.Solution._restore", saved=stream.getvalue())

    @staticmethod
    def _restore(saved: bytes) -> "Solution":
        return Solution(*read_solution(io.BytesIO(saved), "this pickle"))

    def _write(self, stream: BinaryIO, rivers: bool) -> None:
        with self._strategies.guard:
            values, best = (
                [self._value(player, each) for player in (0, 1)] for each in (False, True)
            )
            write_solution(stream, self._strategies, Summary(self.stopped, values, best), rivers)

    def __repr__(self) -> str:
        return (
            f"<Solution on {format_cards(self.spot.board)}: exploitable by "
            f"{self.exploitability:.2%} of the pot after {self.iterations:,} iterations>"
        )

    def _value(self, player: int, best_response: bool) -> float:
        if self._found_after != self._strategies.changes:
            self._found, self._found_after = {}, self._strategies.changes
        if (player, best_response) not in self._found:
            self._found[player, best_response] = self._strategies.value(player, best_response)
        return self._found[player, best_response]


def load(path: str | os.PathLike[str]) -> Solution:
    """Read what `Solution.save` wrote. The file holds only numbers and text, and runs no code."""
    with pathlib.Path(path).open("rb") as stream:
        return Solution(*read_solution(stream, os.fspath(path)))


def strategies_of(solution: Solution) -> Strategies:
    return solution._strategies  # noqa: SLF001


def state_of(solution: Solution, rivers: bool) -> State:
    kept = strategies_of(solution)
    game, storage = fingerprint(kept.spot, kept.locks), (kept.compress, kept.symmetry)
    return State(game, rivers, storage, solution.iterations, solution.exploitability)


def write_to(stream: BinaryIO, solution: Solution, rivers: bool) -> None:
    solution._write(stream, rivers)  # noqa: SLF001


def record_stop(solution: Solution, reason: str) -> None:
    solution._stopped = reason  # noqa: SLF001
