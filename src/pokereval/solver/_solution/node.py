"""One node of a solved spot."""

from __future__ import annotations

from dataclasses import dataclass
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Card, Cards, format_cards, parse_cards
from pokereval._checks.arguments import one_of, whole_number, wrong_type
from pokereval._checks.errors import PokerError
from pokereval._equity.calculate import equity
from pokereval._pickling import Recipe, recipe
from pokereval._ranges.combos import COMBOS, combo_index
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking, lowest_card
from pokereval.games import CALL, FOLD, Action, View, raise_to
from pokereval.solver._solution.arrival import arrive
from pokereval.solver._solution.strategies import Strategies
from pokereval.solver._spots.heads_up import (
    LEAST_LEFT,
    frequencies_of,
    match_ups,
    reach_met,
)
from pokereval.solver._spots.spot import Spot, game_of, route_to, subgame
from pokereval.solver._tree.paths import Path, Route, read_steps
from pokereval.solver._tree.sizes import PLAYERS
from pokereval.solver._viewer.chart import Chart, read_actions, read_cells
from pokereval.solver._viewer.drawing import draw

Table = list[list[float]]

_RARE = 1e-3


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Node:
    """One decision, as `Solution.node` returns it. Arrays over combos are in the order of `COMBOS`.

    `child` and `parent` also lead to nodes with no `player` and no `actions`, where a card is due
    or the hand is over. Where a method takes a player, give 0 or "oop", or 1 or "ip".

    If the path has an action that a player never takes, then `values`, `frequencies`, `equity`,
    `ev` and `subgame` assume that the player took it with every hand. At a rare node that was
    solved on arrival, they also count the hands that would be most tempted to come.
    """

    __slots__ = ("__dict__", "__weakref__", "_strategies")  # the last is left out of a pickle

    path: str
    """How this node is reached, with each step spelt in full."""
    player: int | None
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

    With payouts, it is the player's worth in prizes. NaN where the combo is not held, or blocks all
    that the opponent can have here.
    """
    solved_on_arrival: bool
    """Whether the solution lacked this node or had hardly trained it, and so solved it anew."""
    _spot: Spot | None  # which an early pickle lacks
    _ranking: Ranking
    _evs: tuple[float, float]
    # Each is [player, combo].
    _ranges: NDArray[np.float64]
    _reaches: NDArray[np.float64]
    _supposed: NDArray[np.float64]  # the reaches, without the actions that are never taken

    def __init__(self) -> None:
        raise TypeError("a Node comes from Solution.node")

    @property
    def moves(self) -> tuple[Action, ...]:
        """A `games.Action` for each of `actions`."""
        passive = {"fold": FOLD, "check": CALL, "call": CALL}
        return tuple(passive.get(name) or raise_to(int(name.split()[1])) for name in self.actions)

    @property
    def parent(self) -> Node | None:
        """The node one step before, or None at the root."""
        return self._node_at(self.path.rpartition(", ")[0]) if self.path else None

    def child(self, step: Path) -> Node:
        """The node after an action's name, a `games.Action` or a card, or after several."""
        return self._node_at([self.path, *read_steps(step)])

    @property
    def chance(self) -> float:
        """How often a hand comes here, given the board."""
        return match_ups(self._reaches) / (match_ups(self._ranges) or 1)

    @property
    def frequencies(self) -> NDArray[np.float64]:
        """How often each action is taken over the whole range, allowing for card removal."""
        if self.player is None:
            return np.zeros(0)
        own, other = self._supposed[self.player], self._supposed[1 - self.player]
        return frequencies_of(self.strategy, own, other)

    def hand(self, cards: Cards) -> dict[str, float]:
        """How often two cards, such as "Ah Kh", take each action."""
        player, pair = self._actor(), parse_cards(cards)
        combo = combo_index(pair)
        if not self._ranges[player, combo]:
            cause = "the board blocks it" if set(pair) & set(self.board) else "its range lacks it"
            raise PokerError(f"{PLAYERS[player]} never holds {format_cards(pair)}: {cause}")
        return dict(zip(self.actions, self.strategy[:, combo].tolist(), strict=True))

    def act(self, view: View) -> Action:
        """A move for the view's cards, drawn with `view.rng`. The hand must be at this decision."""
        if not isinstance(view, View):
            raise wrong_type("view", "a games.View", view)
        if (path := route_to(self._known_spot(), view).text) != self.path:
            raise PokerError(f"the hand is at {path!r}, and this node at {self.path!r}")
        if view.seat != view.actor:
            raise PokerError(
                f"this is the view of seat {view.seat}, and seat {view.actor} is to act"
            )
        return view.rng.choices(self.moves, list(self.hand(view.cards).values()))[0]

    def range(self, player: int | str) -> Range:
        """The player's `reach`, as a `Range`."""
        return Range.from_weights(self._reaches[_seat(player)])

    def ev(self, player: int | str) -> float:
        """The value of the player's whole range here, counted as `values` are.

        NaN if the two reaches block each other.
        """
        return self._evs[_seat(player)]

    def subgame(self, **changes: Any) -> Spot:
        """A `Spot` that starts at this decision, with each player's `range`.

        `changes` are arguments of `Spot`, such as `bets="25%,50%"`. Its values count from here.
        """
        spot, both = self._known_spot(), zip(self._reaches, self._supposed, strict=True)
        ranges = [Range.from_weights(reach if reach.any() else other) for reach, other in both]
        return subgame(spot, route_to(spot, self.path), ranges, changes)

    def reach(self, player: int | str) -> NDArray[np.float32]:
        """Each combo's weight in the player's range, times how often the player brings it here."""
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

    def _repr_html_(self) -> str | None:
        return draw(self._chart()).svg() if self.actions else None

    def _actor(self) -> int:
        if self.player is None:
            raise PokerError(f"nobody has a decision after {self.path!r}")
        return self.player

    def _known_spot(self) -> Spot:
        if self._spot is None:
            raise PokerError("this node was pickled without its spot: read it from its solution")
        return self._spot

    def _node_at(self, path: Path) -> Node:
        strategies: Strategies | None = getattr(self, "_strategies", None)
        if strategies is None:
            raise PokerError("a pickle has only its own node: read the others from the solution")
        return read_node(strategies, route_to(strategies.spot, path, any_node=True))

    def _chart(self) -> Chart:
        reach = self._reaches[player := self._actor()]
        line = ", ".join(filter(None, [self._spot.after if self._spot else "", self.path]))
        place = f"After {line}" if line else "The first decision"
        rarity = f" It is {rare}." if (rare := self._rarity()) else ""
        return Chart(
            f"{PLAYERS[player].upper()} to act on {format_cards(self.board)}",
            f"{place}. Pot {self.pot:,}, with {reach.sum():,.4g} combos here.{rarity}",
            read_actions(self.actions, self.frequencies),
            read_cells(self.strategy, reach, self.board, lowest_card(self._ranking)),
        )

    def _rarity(self) -> str:
        if (chance := self.chance) >= _RARE:
            return ""
        if chance < 1e-12:
            return "all but never reached" if chance else "never reached"
        return f"reached once in {float(f'{1 / chance:.2g}'):,.0f} hands"

    def __repr__(self) -> str:
        place = f"Node {self.path!r} on {format_cards(self.board)}"
        place += f", {rare}" if (rare := self._rarity()) else ""
        if self.player is None:
            return f"<{place}: nobody to act>"
        mix = zip(self.actions, self.frequencies, strict=True)
        shares = ", ".join(f"{action} {part:.1%}" for action, part in mix)
        return f"<{place}: {PLAYERS[self.player]} to act, {shares}>"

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
            spot=self._spot,
            evs=self._evs,
            solved_on_arrival=self.solved_on_arrival,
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
        spot: Spot | None = None,
        evs: tuple[float, float] = (nan, nan),
        solved_on_arrival: bool = False,
        **facts: Any,
    ) -> Node:
        """Each table has a column for each of `combos`, which are those that a player holds."""

        def over_all_combos(table: Table, absent: np.floating[Any]) -> NDArray[Any]:
            array = np.full((len(table), len(COMBOS)), absent)
            array[:, combos] = np.reshape(table, (-1, len(combos)))
            return _read_only(array)

        return _node(
            **facts,
            solved_on_arrival=solved_on_arrival,
            _spot=spot,
            _evs=evs,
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
    spot, game = strategies.spot, game_of(strategies.spot)
    tree, scale, board = game.tree.nodes, game.tree.scale, spot.board + route.end.dealt
    point, ranges = tree.points[route.end.node], game.weights(board)
    player = point.turn.seat if point.turn else 0
    strategy, values = np.ones((2, 0, len(COMBOS)), np.float32)
    with strategies.guard:
        place, taken = arrive(strategies, route)
        if point.turn:
            strategy, by_action = place.strategy(), place.sums(player, place.children)
            sums = {player: by_action * strategy}
            in_pots = place.means(player, by_action)
            values = (scale.zeros[player] + in_pots * scale.pot).astype(np.float32)
        else:
            sums = {player: place.sums(player, [route.end])}
        if not game.tree.shares_the_pot:
            sums[1 - player] = place.sums(1 - player, [route.end])

    weights, centre = place.valued * place.weights, place.strategies.native.centre
    pairs, all_pairs = match_ups(weights), weights.sum(axis=1).prod()
    pairs = pairs if pairs > max(LEAST_LEFT * all_pairs, 1e-30) else nan
    pots = {seat: centre + float(np.nansum(sums[seat] * weights[seat])) / pairs for seat in sums}
    pots.setdefault(1 - player, 1 - pots[player])

    actions = tree.actions(route.end.node)
    node = _node(
        path=route.text,
        player=player if actions else None,
        actions=actions,
        board=board,
        pot=point.pot,
        paid=tuple(map(int.__sub__, tree.points[0].stacks, point.stacks)),
        strategy=_read_only(strategy),
        values=_read_only(values),
        solved_on_arrival=place.strategies.game.start is not None,
        _spot=spot,
        _ranking=spot.ranking,
        _evs=(scale.value(0, pots[0]), scale.value(1, pots[1])),
        _ranges=ranges,
        _reaches=ranges * taken,
        _supposed=ranges * place.supposed,
    )
    object.__setattr__(node, "_strategies", strategies)
    return node


def _node(**fields: object) -> Node:
    node = Node.__new__(Node)
    vars(node).update(fields)
    return node


def _seat(player: int | str) -> int:
    if isinstance(player, str):
        return PLAYERS.index(one_of("player", player, PLAYERS))
    return whole_number("player", player, 0, 1)


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
