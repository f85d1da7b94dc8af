"""A solved spot, or a solved game before the flop."""

import io
import os
import pathlib
from contextlib import suppress
from functools import partial
from math import nan
from typing import Any

from pokereval._cards.cards import Cards, format_cards
from pokereval._checks.arguments import Progress, flag, progress_callback
from pokereval._checks.errors import PokerError
from pokereval._files import writing
from pokereval._pickling import Recipe, recipe
from pokereval.games import State, View
from pokereval.solver._reports.holding import Row
from pokereval.solver._solution.files import AnyWork, read_solution, state_of, write_solution
from pokereval.solver._solution.header import Contents, read_contents, read_state
from pokereval.solver._solution.node import Node
from pokereval.solver._solution.postflop import nodes as postflop
from pokereval.solver._solution.postflop.strategies import Strategies
from pokereval.solver._solution.preflop import nodes as preflop
from pokereval.solver._solution.preflop.blueprint import Blueprint
from pokereval.solver._solution.rows import rows_by_card
from pokereval.solver._solution.work import TooLargeError
from pokereval.solver._spots.arguments import read_board
from pokereval.solver._spots.either import AnyGame
from pokereval.solver._spots.routes import route_in
from pokereval.solver._spots.spot import Spot
from pokereval.solver._tree.paths import Path, Route

NO_FIGURE = (
    "a game with betting after the flop is solved in buckets, so it has no honest exploitability: "
    "movement tells how much its strategy still moves"
)


class Solution:
    """What `solve` returns: a strategy for every decision. Give it to `solve` again to go on."""

    _work: AnyWork

    def __init__(self) -> None:
        raise TypeError("a Solution comes from solver.solve or solver.load")

    @property
    def spot(self) -> AnyGame:
        """What was solved: a `Spot`, or a `Preflop` game."""
        return self._work.spot

    @property
    def iterations(self) -> int:
        """How many iterations have been run, over all calls of `solve`."""
        return self._work.iterations

    @property
    def stopped(self) -> str:
        """What ended it.

        That is "exploitability", "settled", "iterations", "seconds", "stalled" or "interrupted".
        """
        return self._work.stopped

    @property
    def exact(self) -> bool:
        """False if deals or rivers were sampled. Its figures are then estimates."""
        if isinstance(self._work, Blueprint):
            return self._work.game.is_exact
        return self.sample_rivers is None

    @property
    def sample_rivers(self) -> int | None:
        """How many rivers followed each turn as it was solved, or None for all."""
        return None if isinstance(self._work, Blueprint) else self._work.game.method.sample_rivers

    @property
    def seed(self) -> int | None:
        """What dealt the cards of a sampled `Preflop` game. With `iterations`, it repeats this."""
        return self._work.seed if isinstance(self._work, Blueprint) and not self.exact else None

    @property
    def exploitability(self) -> float:
        """What a player could gain by a best response. It is 0 at an equilibrium.

        For a `Spot`, it is the mean over the two players, as a share of the starting pot. With
        sampled rivers, it is of the game with those, and leaves out what the sampling loses.

        For a `Preflop` game, it is the most that any seat could gain, as a share of the blinds and
        antes. A sampled game measures it when first asked, and a game with buckets has none.

        With payouts, those chips count as their share of all the chips, times the prize pool.
        """
        if isinstance(self._work, Blueprint):
            return self._gain(self._work)[0]
        return self._work.exploitability()

    @property
    def exploitability_error(self) -> float:
        """How far `exploitability` may be off, by bias and noise. NaN with sampled rivers."""
        if isinstance(self._work, Blueprint):
            return self._gain(self._work)[1]
        return 0.0 if self.exact else nan

    @property
    def movement(self) -> float:
        """How much the opening strategies of a sampled `Preflop` game still move.

        It is the share of hands that have changed between folding and playing since at most half
        as many iterations, as a mean over the openings.
        """
        if not isinstance(self._work, Blueprint) or self.exact:
            raise PokerError("movement is for a sampled game before the flop: see exploitability")
        return self._work.movement()

    @property
    def ev(self) -> tuple[float, ...]:
        """What each player wins on average, in chips, or with payouts their worth in prizes.

        For a `Spot`, it is what `oop` and `ip` win less what they put in from here, so the two sum
        to the pot, less rake. For a `Preflop` game, it is the change in each seat's stack.
        """
        return self._work.profile.ev()[0] if isinstance(self._work, Blueprint) else self._work.ev()

    @property
    def stderr(self) -> tuple[float, ...]:
        """The standard error of each of `ev`: 0 if it is exact, and NaN with sampled rivers."""
        if isinstance(self._work, Blueprint):
            return self._work.profile.ev()[1]
        return (0.0 if self.exact else nan,) * 2

    def node(self, path: Path | View | State = "", *, progress: Progress | None = None) -> Node:
        """The decision after these actions and cards, such as "check, bet 66, call, 5c".

        "" is the first decision. Where there is one size, "bet" or "raise" is enough, and
        "bet 33%" names a size. For a `games.View`, it is the decision that the hand has come to.

        A decision that the solution lacks, or has hardly trained, is solved now and remembered.
        In a `Spot`, `progress(done, expected)` then counts the iterations.

        >>> from pokereval import solver
        >>> spot = solver.Spot("AA,22", "KK", "3c 4d 8h 9s Jd", pot=100, stack=100, bets="pot")
        >>> node = solver.solve(spot, 0.0001).node("bet")
        >>> node.actions, node.frequencies.round(1)
        (('fold', 'call'), array([0.5, 0.5]))
        """
        return node_at(self, route_in(self.spot, path), progress_callback(progress))

    def runouts(self, path: Path, *, progress: Progress | None = None) -> list[Row]:
        """A row for each card that can come after these actions, from the highest.

        A row has the `card`, its `chance` given the players' ranges, the frequency of each action
        at the next decision, and each player's equity, value and realisation, as in `equity_oop`,
        `ev_oop` and `eqr_oop`. For a later decision, put "*" for the card and go on, as in
        "check, check, *, check". `progress(done, total)` counts cards.

        >>> from pokereval import solver
        >>> spot = solver.Spot("AA", "KK", "3c 4d 8h 9s", pot=100, stack=100, bets="pot")
        >>> rows = solver.solve(spot).runouts("check, check")
        >>> [row["card"] for row in rows if row["equity_ip"] > 0.5]
        ['Ks', 'Kh', 'Kd', 'Kc']
        """
        return rows_by_card(self.spot, path, partial(node_at, self), progress_callback(progress))

    def spot_after(self, line: Path, flop: Cards, **changes: Any) -> Spot:
        """The `Spot` that a line of a `Preflop` game leads to, for the two seats that are left.

        It has their ranges and stacks, the pot, the rules and any prizes. `changes` are other
        arguments of `Spot`, such as `bets="33%,75%"`.
        """
        if not isinstance(self._work, Blueprint):
            raise PokerError("spot_after is for a game before the flop: see Node.subgame")
        node = node_at(self, route_in(self.spot, line, any_node=True))
        board = read_board(flop, self.spot.ranking)
        if node.board or len(board) != 3:
            raise PokerError("give the line before the flop, and then the flop's three cards")
        return node.subgame(board=board, **changes)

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
        with self._work.guard:  # or another thread's solving would outdate the state
            state = state_of(self._work, contents)

            def is_earlier(old: pathlib.Path) -> bool:
                return (saved := read_state(old)) is not None and state.follows(saved)

            with writing(file, flag("overwrite", overwrite) or is_earlier) as stream:
                write_solution(stream, self._work, contents)

    def __reduce__(self) -> Recipe:
        write_solution(stream := io.BytesIO(), self._work, Contents())
        return recipe("solver.Solution._restore", saved=stream.getvalue())

    @staticmethod
    def _restore(saved: bytes) -> "Solution":
        return solution_of(read_solution(io.BytesIO(saved), "this pickle"))

    def __repr__(self) -> str:
        after = f"after {self.iterations:,} iterations"
        if isinstance(self._work, Blueprint):
            seats = len(self._work.spot.stacks)
            return f"<Solution for {seats} seats: {self._told(self._work)} {after}>"
        sampled = "" if self.exact else f": not exact, and with sample_rivers={self.sample_rivers}"
        return (
            f"<Solution on {format_cards(self._work.spot.board)}{sampled or ':'} exploitable by "
            f"{self.exploitability:.2%} of the pot {after}>"
        )

    def _told(self, blueprint: Blueprint) -> str:
        if self.exact:
            return f"exploitable by {self.exploitability:.4%} of the blinds"
        if "gain" not in blueprint.profile.figures:  # which would take a while
            return f"sampled, with openings that move by {self.movement:.1%}"
        gain, error = self._gain(blueprint)
        return f"sampled, and exploitable by {gain:.3%} ± {error:.3%} of the blinds"

    def _gain(self, blueprint: Blueprint) -> tuple[float, ...]:
        if blueprint.game.has_buckets:
            raise PokerError(NO_FIGURE)
        return blueprint.profile.gain()


def node_at(solution: Solution, route: Route, progress: Progress | None = None) -> Node:
    if isinstance(work := work_of(solution), Blueprint):
        return preflop.read_node(work.profile, route)
    return postflop.read_node(work, route, progress)


def load(path: str | os.PathLike[str]) -> Solution:
    """Read what `Solution.save` wrote. The file holds only numbers and text, and runs no code."""
    with pathlib.Path(path).open("rb") as stream:
        return solution_of(read_solution(stream, os.fspath(path)))


def load_if_kept(path: pathlib.Path, game: AnyGame) -> Solution | None:
    """From a cache, where what cannot be read is solved again. The file is marked as used."""
    try:
        solution = load(path)
    except TooLargeError:
        raise
    except (OSError, PokerError):
        return None
    with suppress(OSError):
        path.touch()
    return solution if solution.spot == game else None


def work_of(solution: Solution) -> AnyWork:
    return solution._work  # noqa: SLF001


def strategies_of(solution: Solution) -> Strategies:
    if not isinstance(work := work_of(solution), Strategies):
        raise PokerError("this is a solution of a game before the flop, and not of a spot")
    return work


def solution_of(work: AnyWork) -> Solution:
    solution = Solution.__new__(Solution)
    vars(solution)["_work"] = work
    return solution
