"""A tree of two seats, and two ranges, as the exact solver takes them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import CARDS, JOKER, Card
from pokereval._ranges.combos import COMBOS
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking, capsule_of, lowest_card
from pokereval.solver._tree.building import Tree
from pokereval.solver._tree.lines import Kind, Point
from pokereval.solver._tree.paths import Position
from pokereval.solver._tree.payoffs import Payoffs

# Card removal subtracts in 32-bit floats, so it loses what is left below this part of a range.
LEAST_LEFT = 1e-4

_LOW, _HIGH = COMBOS.T.astype(np.intp, order="C")  # far quicker to index by than pairs
_CORE_KINDS = {Kind.DEAL: 2, Kind.FOLD: 3, Kind.SHOWDOWN: 4}  # a decision's is its seat
_FIRST_WINS, _TIE, _SECOND_WINS = (1, 0), (0, 0), (0, 1)


class Scale(NamedTuple):
    """The core counts in starting pots, from what a player has who loses that pot and no more."""

    pot: float  # in chips or prizes
    zeros: tuple[float, float]
    at_stake: float = 1  # the part of the prize pool that is not yet sure for every player

    def value(self, player: int, pots: float) -> float:
        return self.zeros[player] + pots * self.pot


class HeadsUpTree:
    def __init__(self, tree: Tree, payoffs: Payoffs) -> None:
        self.nodes, self.scale = tree, _scale(tree, payoffs)
        kinds = [each.turn.seat if each.turn else _CORE_KINDS[each.kind] for each in tree.points]
        children = np.diff(tree.first_child, append=len(kinds))
        self.links = np.column_stack([kinds, tree.first_child, children]).astype(np.uint32)

        # Many lines end with the same chips.
        endings: dict[Point, int] = {}
        rows = [endings.setdefault(each, len(endings)) for each in tree.points if each.pots]
        orders = (_FIRST_WINS, _TIE, _SECOND_WINS)
        paid = payoffs.of(tree.root, [(each, order) for each in endings for order in orders])
        by_order = ((paid - self.scale.zeros) / self.scale.pot).reshape(-1, 3, 2)
        # Then one player's value gives the other's, which saves a walk of the game.
        self.shares_the_pot = bool((abs(by_order.sum(axis=2) - 1) < 1e-9).all())

        tie = by_order[:, 1]
        win, lose = by_order[:, [0, 2], [0, 1]], by_order[:, [2, 0], [0, 1]]
        per_tie = tie - (win + lose) / 2
        per_tie[abs(per_tie) < 1e-9] = 0  # the core is quicker without it
        self.payoffs = np.zeros((len(kinds), 2, 3), np.float32)
        self.payoffs[children == 0] = np.stack([lose, (win - lose) / 2, per_tie], axis=2)[rows]


class Method(NamedTuple):
    """The arguments of `solve` that decide what is stored."""

    compress: bool = False
    symmetry: bool = True
    sample_rivers: int | None = None

    @property
    def bits(self) -> int:
        return 16 if self.compress else 32


class Arrival(NamedTuple):
    """How a player comes to a part of a spot. Rows are by combo, or empty."""

    reach: NDArray[np.float32] = np.zeros(0, np.float32)
    # What each combo could get instead, against each of the opponent's hands. Those that would get
    # more here come too, with up to `most_added` of reach.
    elsewhere: NDArray[np.float32] = reach
    most_added: float = 0


class Start(NamedTuple):
    position: Position = Position(0, ())
    arrivals: tuple[Arrival, ...] = (Arrival(), Arrival())


class HeadsUpGame(NamedTuple):
    tree: HeadsUpTree
    ranges: tuple[Range, Range]
    board: tuple[Card, ...]
    ranking: Ranking

    def weights(self, board: Iterable[int]) -> NDArray[np.float64]:
        """[player, combo], without the combos that these cards block."""
        return np.array([live_weights(each, board, self.ranking) for each in self.ranges])

    def scaled_weights(self, dealt: Sequence[Card] = ()) -> NDArray[np.float64]:
        """As the core takes them, with 1 for each player's heaviest on the spot's own board."""
        weights = self.weights(self.board)
        heaviest = weights.max(axis=1, keepdims=True)
        scaled: NDArray[np.float64] = (
            self.weights([*self.board, *dealt]) if dealt else weights
        ) / heaviest
        return scaled

    def native(
        self,
        method: Method,
        locks: Sequence[tuple[int, Sequence[int], NDArray[np.float32]]] = (),
        start: Start | None = None,
    ) -> _core.PostflopGame:
        (root, dealt), arrivals = start or Start()
        (oop, ip), tree = self.scaled_weights(dealt), self.tree
        return _core.PostflopGame(
            *(capsule_of(self.ranking), self.board + dealt, oop, ip, tree.links, tree.payoffs),
            *(root, locks, arrivals, method.symmetry, method.sample_rivers or 0),
        )


def _scale(tree: Tree, payoffs: Payoffs) -> Scale:
    pot, stacks = tree.points[0].pot, tree.points[0].stacks
    if not payoffs.payouts:
        return Scale(pot, (0, 0))
    worth, at_stake = payoffs.worth_of_pot(pot, stacks)
    first, second = payoffs.worth(np.add(stacks, [[0, pot], [pot, 0]]), stacks).diagonal().tolist()
    return Scale(worth, (first, second), at_stake)


def live_weights(hands: Range, board: Iterable[int], ranking: Ranking) -> NDArray[np.float64]:
    """A range, less the combos that the deck lacks or the board blocks."""
    gone = np.arange(len(CARDS)) < lowest_card(ranking)
    gone[list(board)] = True
    return np.where(gone[_LOW] | gone[_HIGH], 0, hands.weights)


def reach_met(reach: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each combo, the reach that it does not block."""
    by_card = np.bincount(COMBOS.ravel(), reach.repeat(2), JOKER)
    met: NDArray[np.float64] = reach.sum() - (by_card[_LOW] + by_card[_HIGH]) + reach
    return np.where(met > 1e-12 * reach.sum(), met, 0)


def match_ups(reaches: NDArray[np.float64]) -> float:
    """The weighted count of the pairs of hands that can be dealt from two players' reaches."""
    return float((reaches[0] * reach_met(reaches[1])).sum())


def within_reach(reach: NDArray[np.float64]) -> NDArray[np.float64]:
    """`reach_met`, but NaN for the combos that leave too little for their values to be known."""
    met = reach_met(reach)
    return np.where(met > max(LEAST_LEFT * reach.sum(), 1e-30), met, np.nan)


def weights_against(reaches: Sequence[NDArray[np.float64]], seat: int) -> NDArray[np.float64]:
    """A seat's reach, allowing for its card removal against each other seat."""
    weights = own = reaches[seat]
    for other in (*reaches[:seat], *reaches[seat + 1 :]):
        weights = weights * reach_met(other)
    return weights if weights.any() else own


def frequencies_of(
    strategy: NDArray[np.floating[Any]], reaches: Sequence[NDArray[np.float64]], seat: int
) -> NDArray[np.float64]:
    weights = weights_against(reaches, seat)
    found: NDArray[np.float64] = np.nan_to_num(strategy) @ weights / (weights.sum() or 1)
    return found
