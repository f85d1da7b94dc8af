"""One decision of a solved spot."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Card, format_cards
from pokereval._checks.arguments import one_of, whole_number
from pokereval._equity.calculate import equity
from pokereval._pickling import Recipe, recipe
from pokereval._ranges.combos import COMBOS
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking, lowest_card
from pokereval.solver._solution.strategies import Strategies
from pokereval.solver._spots.spot import (
    LEAST_LEFT,
    live_weights,
    reach_met,
    scaled_weights,
    tree_of,
)
from pokereval.solver._tree.paths import Route
from pokereval.solver._tree.sizes import PLAYERS
from pokereval.solver._viewer.chart import Chart, read_actions, read_cells
from pokereval.solver._viewer.drawing import draw

Table = list[list[float]]


@dataclass(frozen=True, repr=False, eq=False)
class Node:
    """One decision, as `Solution.node` returns it. Arrays over combos are in the order of `COMBOS`.

    If the path has an action that a player never takes, then `values`, `frequencies` and `equity`
    assume that the player took it with every hand.
    """

    path: str
    """How this decision is reached, with each step spelt in full."""
    player: int
    """Who acts: 0 is out of position, and 1 in position."""
    actions: tuple[str, ...]
    """Such as ("fold", "call", "raise 265"). An amount is the player's whole bet on this street."""
    board: tuple[Card, ...]
    """The spot's board, and the cards of the path."""
    pot: int
    """All the chips in the middle, with this street's bets."""
    paid: tuple[int, int]
    """What each player has put in since the start of the spot."""
    strategy: NDArray[np.float32]
    """[action, combo]: how often each combo takes each action. NaN where it is not held."""
    values: NDArray[np.float32]
    """[action, combo]: chips won, less all that the player paid since the start of the spot.

    NaN where the combo is not held, or blocks all that the opponent can have here.
    """
    _ranking: Ranking
    # Each is [player, combo].
    _ranges: NDArray[np.float64]
    _reaches: NDArray[np.float64]
    _supposed: NDArray[np.float64]  # the reaches, without the actions that are never taken

    @property
    def frequencies(self) -> NDArray[np.float64]:
        """How often each action is taken over the whole range, allowing for card removal."""
        own, other = self._supposed[self.player], self._supposed[1 - self.player]
        weights = own * reach_met(other)
        weights = weights if weights.any() else own
        found: NDArray[np.float64] = np.nan_to_num(self.strategy) @ weights / (weights.sum() or 1)
        return found

    def reach(self, player: int | str) -> NDArray[np.float32]:
        """Each combo's weight in the player's range, times how often the player brings it here.

        `player` is 0 or "oop", or 1 or "ip".
        """
        reach: NDArray[np.float32] = self._reaches[_seat(player)].astype(np.float32)
        return reach

    def equity(self, player: int | str) -> NDArray[np.float32]:
        """Each combo's share of the pot against the opponent's reach, if there were no more bets.

        NaN where the combo is not held, or blocks all that the opponent can have here.
        """
        seat = _seat(player)
        held, other = self._ranges[seat] > 0, self._supposed[1 - seat]
        if not (held @ reach_met(other)):
            return np.full(len(held), np.nan, np.float32)
        ranges = [Range.from_weights(held), Range.from_weights(other / other.max())]
        found = equity(ranges, self.board, ranking=self._ranking, method="exact")
        return found.by_combo(0).astype(np.float32)

    def grid(self) -> str:
        """The strategy as text: the 13 by 13 grid, with each starting hand's main action."""
        return self._chart().text()

    def _repr_html_(self) -> str:
        return draw(self._chart()).svg()

    def _chart(self) -> Chart:
        reach = self._reaches[self.player]
        place = f"After {self.path}" if self.path else "The first decision"
        return Chart(
            f"{PLAYERS[self.player].upper()} to act on {format_cards(self.board)}",
            f"{place}. Pot {self.pot:,}, with {reach.sum():,.4g} combos here.",
            read_actions(self.actions, self.frequencies),
            read_cells(self.strategy, reach, self.board, lowest_card(self._ranking)),
        )

    def __repr__(self) -> str:
        mix = zip(self.actions, self.frequencies, strict=True)
        return (
            f"<Node {self.path!r} on {format_cards(self.board)}: {PLAYERS[self.player]} to act, "
            f"{', '.join(f'{action} {part:.1%}' for action, part in mix)}>"
        )

    def __reduce__(self) -> Recipe:
        # The call that made it would need the whole solution, which may have moved on since.
        held = np.flatnonzero(self._ranges.any(axis=0))
        return recipe(
            "solver.Node._restore",
            path=self.path,
            player=self.player,
            actions=self.actions,
            board=self.board,
            pot=self.pot,
            paid=self.paid,
            ranking=self._ranking,
            combos=held.tolist(),
            strategy=self.strategy[:, held].tolist(),
            values=self.values[:, held].tolist(),
            weights=self._ranges[:, held].tolist(),
            reaches=self._reaches[:, held].tolist(),
            supposed_reaches=self._supposed[:, held].tolist(),
        )

    @classmethod
    def _restore(
        cls,
        *,
        ranking: Ranking,
        combos: list[int],
        strategy: Table,
        values: Table,
        weights: Table,
        reaches: Table,
        supposed_reaches: Table,
        **facts: Any,
    ) -> Node:
        """Each table has a column for each of `combos`, which are those that a player holds."""

        def over_all_combos(table: Table, absent: np.floating[Any]) -> NDArray[Any]:
            array = np.full((len(table), len(COMBOS)), absent)
            array[:, combos] = table
            return _read_only(array)

        return cls(
            **facts,
            strategy=over_all_combos(strategy, np.float32("nan")),
            values=over_all_combos(values, np.float32("nan")),
            _ranking=ranking,
            _ranges=over_all_combos(weights, np.float64(0)),
            _reaches=over_all_combos(reaches, np.float64(0)),
            _supposed=over_all_combos(supposed_reaches, np.float64(0)),
        )


def chart_of(node: Node) -> Chart:
    return node._chart()  # noqa: SLF001


def read_node(strategies: Strategies, route: Route) -> Node:
    spot, tree = strategies.spot, tree_of(strategies.spot)
    point, board = tree.points[route.end.node], spot.board + route.end.dealt
    player, other = int(point.kind), 1 - point.kind
    ranges = np.array([live_weights(spot, seat, board) for seat in (0, 1)])
    taken, supposed = np.ones_like(ranges), np.ones_like(ranges)
    with strategies.guard:
        for position, action in route.choices:
            seat = tree.points[position.node].kind
            part = np.nan_to_num(strategies.strategy(position)[action])
            taken[seat] *= part
            if (narrowed := supposed[seat] * part * (ranges[seat] > 0)).any():
                supposed[seat] = narrowed / narrowed.max()
        strategy = strategies.strategy(route.end)
        # What stands in for a missing river was found for the reach as it really is.
        reach = (supposed if strategies.rivers else taken)[other]
        sums = strategies.action_values(route.end, reach)
    opponent = reach * scaled_weights(spot, other) * (ranges[other] > 0)
    met = reach_met(opponent)
    met[met <= max(LEAST_LEFT * opponent.sum(), 1e-30)] = np.nan
    paid = (point.before + point.bets[0], point.before + point.bets[1])
    return Node(
        route.text,
        player,
        tree.actions[route.end.node],
        board,
        spot.pot + sum(paid),
        paid,
        _read_only(strategy),
        _read_only((sums * (spot.pot / met)).astype(np.float32)),
        spot.ranking,
        ranges,
        ranges * taken,
        ranges * supposed,
    )


def _seat(player: int | str) -> int:
    if isinstance(player, str):
        return PLAYERS.index(one_of("player", player, PLAYERS))
    return whole_number("player", player, 0, 1)


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
