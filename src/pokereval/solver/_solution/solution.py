"""A solved spot."""

import io
import os
import pathlib

from pokereval._cards.cards import format_cards
from pokereval._checks.arguments import flag
from pokereval._files import writing
from pokereval._pickling import Recipe, recipe
from pokereval.games import State, View
from pokereval.solver._solution.files import (
    Contents,
    read_contents,
    read_solution,
    read_state,
    state_of,
    write_solution,
)
from pokereval.solver._solution.node import Node, read_node
from pokereval.solver._solution.strategies import Strategies
from pokereval.solver._spots.spot import Spot, route_to
from pokereval.solver._tree.paths import Path


class Solution:
    """What `solve` returns: a strategy for every decision. Give it to `solve` again to go on."""

    _strategies: Strategies

    def __init__(self) -> None:
        raise TypeError("a Solution comes from solver.solve or solver.load")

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
        return self._strategies.stopped

    @property
    def exact(self) -> bool:
        """False if it was solved with `sample_rivers`. Its figures are then estimates."""
        return self.sample_rivers is None

    @property
    def sample_rivers(self) -> int | None:
        """How many rivers followed each turn as it was solved, or None for all."""
        return self._strategies.game.method.sample_rivers

    @property
    def exploitability(self) -> float:
        """What a player could gain by a best response, as a share of the starting pot.

        It is the mean over the two players, and 0 at an equilibrium. With payouts, the pot counts
        as its share of all the chips, times the prize pool.

        Unless the solution is `exact`, this is of the game with the sampled rivers. It tells how
        far solving has come, and leaves out what the sampling loses.
        """
        return self._strategies.exploitability()

    @property
    def ev(self) -> tuple[float, float]:
        """What `oop` and `ip` each win on average, less what they put in from here, in chips.

        The two sum to the pot, less rake. With payouts, each is the player's worth in prizes.
        """
        return self._strategies.ev()

    def node(self, path: Path | View | State = "") -> Node:
        """The decision after these actions and cards, such as "check, bet 66, call, 5c".

        "" is the first decision. Where there is one size, "bet" or "raise" is enough, and
        "bet 33%" names a size. For a `games.View`, it is the decision that the hand has come to.

        A decision that the solution lacks, or has hardly trained, is solved now and remembered.

        >>> from pokereval import solver
        >>> spot = solver.Spot("AA,22", "KK", "3c 4d 8h 9s Jd", pot=100, stack=100, bets="pot")
        >>> node = solver.solve(spot, 0.0001).node("bet")
        >>> node.actions, node.frequencies.round(1)
        (('fold', 'call'), array([0.5, 0.5]))
        """
        return read_node(self._strategies, route_to(self.spot, path))

    def save(
        self,
        path: str | os.PathLike[str],
        rivers: bool = True,
        *,
        strategy_only: bool = False,
        overwrite: bool = False,
    ) -> None:
        """Write a file for `load`. If that fails, any old file stays as it was.

        Two options make the file far smaller, but it then cannot be solved further:

        - `rivers=False` leaves out the river, which is solved again on arrival.
        - `strategy_only=True` keeps the strategy alone, in a byte a number.

        It replaces an earlier state of this solution, unless that holds something which would be
        lost. Any other file is replaced only with `overwrite=True`.
        """
        contents, file = read_contents(rivers, strategy_only), pathlib.Path(path)
        with self._strategies.guard:  # or another thread's solving would outdate the state
            state = state_of(self._strategies, contents)

            def is_earlier(old: pathlib.Path) -> bool:
                return (saved := read_state(old)) is not None and state.follows(saved)

            with writing(file, flag("overwrite", overwrite) or is_earlier) as stream:
                write_solution(stream, self._strategies, contents)

    def __reduce__(self) -> Recipe:
        write_solution(stream := io.BytesIO(), self._strategies, Contents())
        return recipe("solver.Solution._restore", saved=stream.getvalue())

    @staticmethod
    def _restore(saved: bytes) -> "Solution":
        return solution_of(read_solution(io.BytesIO(saved), "this pickle"))

    def __repr__(self) -> str:
        sampled = "" if self.exact else f": not exact, and with sample_rivers={self.sample_rivers}"
        return (
            f"<Solution on {format_cards(self.spot.board)}{sampled or ':'} exploitable by "
            f"{self.exploitability:.2%} of the pot after {self.iterations:,} iterations>"
        )


def load(path: str | os.PathLike[str]) -> Solution:
    """Read what `Solution.save` wrote. The file holds only numbers and text, and runs no code."""
    with pathlib.Path(path).open("rb") as stream:
        return solution_of(read_solution(stream, os.fspath(path)))


def strategies_of(solution: Solution) -> Strategies:
    return solution._strategies  # noqa: SLF001


def solution_of(strategies: Strategies) -> Solution:
    solution = Solution.__new__(Solution)
    vars(solution)["_strategies"] = strategies
    return solution
