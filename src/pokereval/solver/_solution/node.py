"""One node of a solution."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from math import nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Card, Cards, format_cards, parse_cards
from pokereval._checks.arguments import one_of, whole_number, wrong_type
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval._ranges.combos import combo_index
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking
from pokereval.games import CALL, FOLD, Action, State, View, raise_to
from pokereval.solver._reports.chart import SHOWN, Chart
from pokereval.solver._reports.drawing import draw
from pokereval.solver._reports.holding import Holding, Row, equities_against
from pokereval.solver._solution.captions import chart_at, rarity_of, street_of
from pokereval.solver._solution.estimates import Estimate, pack, unpack
from pokereval.solver._spots.classes import classes_on
from pokereval.solver._spots.either import AnyGame, live_seats, nodes_of, positions_in
from pokereval.solver._spots.heads_up import frequencies_of, weights_against
from pokereval.solver._spots.preflop import Preflop
from pokereval.solver._spots.routes import route_in
from pokereval.solver._spots.spot import Spot
from pokereval.solver._spots.subgames import subgame
from pokereval.solver._tree.lines import Turn
from pokereval.solver._tree.openings import read_position
from pokereval.solver._tree.paths import Path, Route, read_steps
from pokereval.solver._tree.sizes import PLAYERS
from pokereval.solver._tree.translation import nearest, resized


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Node:
    """One decision, as `Solution.node` returns it. Arrays over combos are in the order of `COMBOS`.

    `child` and `parent` also lead to nodes with no `player` and no `actions`, where a card is due
    or the hand is over. Where a method takes a player, give 0 or "oop", or 1 or "ip". In a
    `Preflop` game, give a seat or its position.

    If the path has an action that a player never takes, then `values`, `frequencies`, `equity`,
    `ev` and `subgame` assume that the player took it with every hand. At a rare node that was
    solved on arrival, they also count the hands that would be most tempted to come.
    """

    __slots__ = ("__dict__", "__weakref__", "_estimate", "_read")

    path: str
    """How this node is reached, with each step spelt in full."""
    player: int | None
    """Who acts: 0 is out of position, and 1 in position. In a `Preflop` game it is a seat."""
    actions: tuple[str, ...]
    """Such as ("fold", "call", "raise 265"). An amount is the player's whole bet on this street."""
    board: tuple[Card, ...]
    """The spot's board, and the cards of the path."""
    pot: int
    """All the chips in the middle, with this street's bets."""
    paid: tuple[int, ...]
    """What each player has put in since the start of the spot, or of the hand."""
    chance: float
    """How often a hand comes here, given the board."""
    strategy: NDArray[np.float32]
    """[action, combo]: how often each combo takes each action. NaN where it is not held."""
    solved_on_arrival: bool
    """Whether the solution lacked this node or had hardly trained it, and so solved it anew."""
    _spot: AnyGame | None  # which an early pickle lacks
    _ranking: Ranking
    _estimate: Callable[[int], Estimate]
    _read: Callable[[Route], Node] | None  # which a pickle lacks
    # Each is [player, combo].
    _ranges: NDArray[np.float64]
    _reaches: NDArray[np.float64]
    _supposed: NDArray[np.float64]  # the reaches, without the actions that are never taken

    def __init__(self) -> None:
        raise TypeError("a Node comes from Solution.node")

    @property
    def position(self) -> str | None:
        """The name of the `player`, such as "CO". In a `Spot` it is "OOP" or "IP"."""
        return None if self.player is None else positions_in(self._spot)[self.player]

    @property
    def values(self) -> NDArray[np.float32]:
        """[action, combo]: chips won, less all that the player has `paid`.

        With payouts, it is the player's worth in prizes. NaN where the combo is not held, or blocks
        all that the opponents can have here. A sampled game measures them when first asked.
        """
        return _read_only(self._estimate(self.player or 0).values)

    @property
    def stderr(self) -> NDArray[np.float32]:
        """The standard error of each of `values`: 0 if they are exact, NaN with sampled rivers."""
        return _read_only(self._estimate(self.player or 0).stderr)

    @property
    def moves(self) -> tuple[Action, ...]:
        """A `games.Action` for each of `actions`."""
        passive = {"fold": FOLD, "check": CALL, "call": CALL}
        return tuple(passive.get(name) or raise_to(int(name.split()[1])) for name in self.actions)

    @property
    def call(self) -> int:
        """The chips that a call would add, whether or not the tree has one."""
        return self._faced.call

    def moves_in(self, view: View | State) -> tuple[Action, ...]:
        """Each of `moves` as a legal action in a hand whose pot and stacks may differ.

        A raise is the same part of the real pot, and is a call where none is legal. An all-in stays
        one, unless that would more than double it. A fold is a check where that is free.
        """
        turn, hand = self._faced, _at_a_decision(view)
        return tuple(resized(move, turn, hand) for move in self.moves)

    def nearest(self, move: Action, view: View | State) -> Action | None:
        """Which of `moves` stands for a move that is about to be made in that hand, if any does.

        A bet goes by its part of the real pot, to the size that the pseudo-harmonic mapping
        favours. A limp that the tree lacks counts as its least raise.
        """
        if not isinstance(move, Action):
            raise wrong_type("move", "a games.Action", move)
        return nearest(move, self._faced, self.moves, _at_a_decision(view))

    @property
    def parent(self) -> Node | None:
        """The node one step before, or None at the root."""
        return self._node_at(self.path.rpartition(", ")[0]) if self.path else None

    def child(self, step: Path) -> Node:
        """The node after an action's name, a `games.Action` or a card, or after several."""
        return self._node_at([self.path, *read_steps(step)])

    @property
    def frequencies(self) -> NDArray[np.float64]:
        """How often each action is taken over the whole range, allowing for card removal."""
        if self.player is None:
            return np.zeros(0)
        return frequencies_of(self.strategy, list(self._supposed), self.player)

    def hand(self, cards: Cards) -> dict[str, float]:
        """How often two cards, such as "Ah Kh", take each action."""
        player, pair = self._actor(), parse_cards(cards)
        combo = combo_index(pair)
        if not self._ranges[player, combo]:
            cause = "the board blocks it" if set(pair) & set(self.board) else "its range lacks it"
            raise PokerError(f"{self._as_typed(player)} never holds {format_cards(pair)}: {cause}")
        return dict(zip(self.actions, self.strategy[:, combo].tolist(), strict=True))

    def act(self, view: View) -> Action:
        """A move for the view's cards, drawn with `view.rng`. The hand must be at this decision."""
        if not isinstance(view, View):
            raise wrong_type("view", "a games.View", view)
        if (path := route_in(self._known_spot(), view).text) != self.path:
            raise PokerError(f"the hand is at {path!r}, and this node at {self.path!r}")
        if view.seat != view.actor:
            raise PokerError(
                f"this is the view of seat {view.seat}, and seat {view.actor} is to act"
            )
        return view.rng.choices(self.moves, list(self.hand(view.cards).values()))[0]

    def range(self, player: int | str) -> Range:
        """The player's `reach`, as a `Range`."""
        return Range.from_weights(self._reaches[self._seat(player)])

    def ev(self, player: int | str) -> float:
        """The value of the player's whole range here, counted as `values` are.

        NaN if the two reaches block each other.
        """
        return self._estimate(self._seat(player)).ev

    def ev_by_combo(self, player: int | str) -> NDArray[np.float32]:
        """Each combo's value as it is played from here, counted as `values` are."""
        return _read_only(self._estimate(self._seat(player)).by_combo)

    def eqr(self, player: int | str) -> float:
        """Equity realisation: what the range wins from here on, over its equity's share of the pot.

        That is `ev` with what it has `paid` added back, over its mean `equity` times `pot`.
        """
        if self._spot and self._spot.payouts:
            raise PokerError(
                "realisation is a share of a pot in chips, and these values are prizes"
            )
        self.equity(player)  # which refuses more than two players
        return self._holding_of(self._seat(player)).figures()["eqr"]

    def by_class(self, player: int | str | None = None) -> list[Row]:
        """A row for each made hand in a player's range, from the best, and then for each draw.

        The player is by default the one who acts. A row has `kind` ("made" or "draw"), `class`,
        `combos`, `share` of the range, `equity`, `ev` and `eqr`, and for the player who acts the
        frequency of each action. A hand has one made class, but may have several draws.

        >>> from pokereval import solver
        >>> spot = solver.Spot("AA,65s", "KK", "3c 4d 8h 9s Jd", pot=100, stack=100, bets="pot")
        >>> for row in solver.solve(spot, 0.0001).node().by_class():
        ...     print(row["class"], row["combos"], row["equity"], round(row["bet 100"], 2))
        overpair 6.0 1.0 1.0
        nothing 4.0 0.0 0.75
        """
        classes = classes_on(self.board, self._ranking)
        return self._holding_of(self._seat_or_actor(player)).by_class(classes)

    def ev_stderr(self, player: int | str) -> float:
        """The standard error of `ev`."""
        return self._estimate(self._seat(player)).ev_stderr

    def subgame(self, **changes: Any) -> Spot:
        """A `Spot` that starts at this decision, with each player's `range`.

        `changes` are arguments of `Spot`, such as `bets="25%,50%"`. Its values count from here.
        """
        spot, both = self._known_spot(), zip(self._reaches, self._supposed, strict=True)
        reaches = [reach if reach.any() else other for reach, other in both]
        route = route_in(spot, self.path, any_node=not self.board and "board" in changes)
        return subgame(spot, route, reaches, changes)

    def reach(self, player: int | str) -> NDArray[np.float32]:
        """Each combo's weight in the player's range, times how often the player brings it here."""
        reach: NDArray[np.float32] = self._reaches[self._seat(player)].astype(np.float32)
        return reach

    def equity(self, player: int | str) -> NDArray[np.float32]:
        """Each combo's share of the pot against the opponent's reach, if there were no more bets.

        NaN where the combo is not held, or blocks all that the opponent can have here. There must
        be two players left.
        """
        seat, live = self._seat(player), self._live()
        if len(live) != 2 or seat not in live:
            left = ", ".join(positions_in(self._spot)[each] for each in live)
            raise PokerError(
                f"equity is for one of two players, and this node has {left}: "
                "give their ranges to pokereval.equity"
            )
        return self._holding_of(seat).equities().astype(np.float32)

    def grid(self, show: str = "strategy", player: int | str | None = None) -> str:
        """The 13 by 13 grid as text, with each starting hand's main action.

        `show` may also be "value", "equity" or "reach". The player is by default the one who acts.
        """
        return chart_of(self, show, player).text()

    def svg(self, show: str = "strategy", player: int | str | None = None) -> str:
        """The same grid as a picture. A notebook shows the strategy's unasked."""
        return draw(chart_of(self, show, player)).svg()

    def _repr_html_(self) -> str | None:
        return self.svg() if self.actions else None

    @cached_property
    def _holdings(self) -> dict[int, Holding]:
        return {}

    def _holding_of(self, seat: int) -> Holding:
        if seat not in self._holdings:
            live, actions = self._live(), slice(None if seat == self.player else 0)
            # These must not hold the node, or it would be freed only by the cycle collector.
            estimate, held = self._estimate, self._ranges[seat] > 0
            rivals = [self._supposed[each] for each in live if each != seat]
            self._holdings[seat] = Holding(
                positions_in(self._spot)[seat],
                self._ranking,
                held,
                self._reaches[seat],
                weights_against(list(self._supposed), seat),
                self.actions[actions],
                self.strategy[actions],
                cache(partial(equities_against, rivals, held, self.board, self._ranking)),
                lambda: estimate(seat).by_combo,
                self.paid[seat],
                nan if self._spot and self._spot.payouts else self.pot,
            )
        return self._holdings[seat]

    def _seat_or_actor(self, player: int | str | None) -> int:
        return self._actor() if player is None else self._seat(player)

    def _actor(self) -> int:
        if self.player is None:
            raise PokerError(f"nobody has a decision after {self.path!r}")
        return self.player

    @cached_property
    def _faced(self) -> Turn:
        self._actor()
        spot = self._known_spot()
        return nodes_of(spot).turn(route_in(spot, self.path).end.node)

    def _as_typed(self, seat: int) -> str:
        return (self._spot.positions if isinstance(self._spot, Preflop) else PLAYERS)[seat]

    def _seat(self, player: int | str) -> int:
        names = positions_in(self._spot)
        if not isinstance(player, str):
            return whole_number("player", player, 0, len(names) - 1)
        if isinstance(self._spot, Preflop):
            return names.index(read_position("player", player, names))
        return PLAYERS.index(one_of("player", player, PLAYERS))

    def _live(self) -> list[int]:
        if not isinstance(self._spot, Preflop):
            return [0, 1]
        return live_seats(self._spot, route_in(self._spot, self.path, any_node=True).choices)

    def _known_spot(self) -> AnyGame:
        if self._spot is None:
            raise PokerError("this node was pickled without its spot: read it from its solution")
        return self._spot

    def _node_at(self, path: Path) -> Node:
        if self._read is None:
            raise PokerError("a pickle has only its own node: read the others from the solution")
        return self._read(route_in(self._known_spot(), path, any_node=True))

    def __repr__(self) -> str:
        place = f"Node {self.path!r} {street_of(self)}"
        place += f", {rare}" if (rare := rarity_of(self)) else ""
        if self.player is None:
            return f"<{place}: nobody to act>"
        mix = zip(self.actions, self.frequencies, strict=True)
        shares = ", ".join(f"{action} {part:.1%}" for action, part in mix)
        return f"<{place}: {self._as_typed(self.player)} to act, {shares}>"

    def __reduce__(self) -> Recipe:
        # The call that made it would need the whole solution, which may have moved on since.
        estimates = list(map(self._estimate, range(len(self.paid))))
        return recipe("solver.Node._restore", **pack(vars(self), estimates))

    @staticmethod
    def _restore(**stored: Any) -> Node:
        fields, estimates = unpack(**stored)
        return new_node(estimates.__getitem__, None, **fields)


def _at_a_decision(view: View | State) -> View | State:
    if not isinstance(view, View | State):
        raise wrong_type("view", "a games.View", view)
    if view.actor is None or view.legal.draw:
        raise PokerError("nobody has a bet to decide on in this hand")
    return view


def chart_of(node: Node, show: str = "strategy", player: int | str | None = None) -> Chart:
    show, seat = one_of("show", show, SHOWN), node._seat_or_actor(player)  # noqa: SLF001
    if show == "equity":
        node.equity(seat)  # which refuses more than two players
    return chart_at(node, node._spot, node._holding_of(seat), show)  # noqa: SLF001


def turn_at(node: Node) -> Turn:
    return node._faced  # noqa: SLF001


def holdings_of(node: Node) -> dict[str, Holding]:
    """Those of the players who have not folded before the flop, by position."""
    return {each.position: each for each in map(node._holding_of, node._live())}  # noqa: SLF001


def new_node(
    estimate: Callable[[int], Estimate], read: Callable[[Route], Node] | None, **fields: Any
) -> Node:
    """`estimate` gives a seat's values, and `read` the solution's other nodes."""
    node = Node.__new__(Node)
    vars(node).update(fields, strategy=_read_only(fields["strategy"]))
    object.__setattr__(node, "_estimate", estimate)
    object.__setattr__(node, "_read", read)
    return node


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
