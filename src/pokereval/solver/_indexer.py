"""A dense index of hands, up to suit isomorphism."""

import math
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import CARDS, JOKER, Cards, parse_cards
from pokereval._checks.arguments import short_list, whole_number
from pokereval._checks.arrays import integer_array
from pokereval._checks.errors import PokerError, errors_of
from pokereval._evaluator import read_plainly
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.ranking import as_ranking, check_in_deck

_MOST_ROUNDS = 16
_MOST_DEALS = 2**60


class Indexer:
    """Numbers hands from 0. Two share a number exactly when they differ only by renaming suits.

    `rounds` gives how many cards each round deals, such as [2, 3, 1, 1] for hold'em. The order of
    cards within a round does not matter. Rounds count from 0. The numbers never change.

    >>> from pokereval import solver
    >>> indexer = solver.Indexer([2, 3])
    >>> indexer.size(0), indexer.index("As Ks") == indexer.index("Kd Ad")
    (169, True)
    """

    def __init__(self, rounds: Iterable[int]) -> None:
        listed = short_list("rounds", rounds, _MOST_ROUNDS)
        self._rounds = [whole_number("a round's size", size, 1, JOKER) for size in listed]
        self._widths = list(accumulate(self._rounds))
        if not listed or self._widths[-1] > JOKER:
            raise PokerError("the rounds must deal from 1 to 52 cards in all")
        before = [0, *self._widths]
        deals = math.prod(math.comb(JOKER - before[i], size) for i, size in enumerate(self._rounds))
        if deals >= _MOST_DEALS:
            raise PokerError(f"these rounds have {deals:.2g} deals, and the limit is 2**60")
        self._native = [_core.Indexer(self._rounds[: i + 1]) for i in range(len(listed))]

    def size(self, round: int) -> int:
        """How many different hands there are by the end of this round."""
        return self._of_round(round).size()

    @overload
    def index(self, cards: NDArray[Any]) -> Any: ...
    @overload
    def index(self, cards: Cards) -> int: ...
    def index(self, cards: Any) -> Any:
        """The index of a hand, or indices of an array [..., cards]. Its width tells the round."""
        if (hand := read_plainly(cards, CARDS)) and len(hand) in self._widths:
            index = self._native[self._widths.index(len(hand))].index_one(bytes(hand))
            if index >= 0:
                return index
        is_nested = isinstance(cards, list | tuple) and cards and not np.isscalar(cards[0])
        if not is_nested and getattr(cards, "ndim", 1) < 2:
            return int(self._index_rows(np.array([parse_cards(cards)], np.uint8))[0])
        hands = integer_array("cards", cards)
        rows = hands.reshape(math.prod(hands.shape[:-1]), hands.shape[-1])
        return self._index_rows(rows).reshape(hands.shape[:-1])

    def unindex(self, round: int, indices: Any) -> NDArray[np.uint8]:
        """A hand for each index: uint8[..., cards], in the order of the rounds."""
        native = self._of_round(round)
        last = native.size() - 1
        if np.isscalar(indices):
            index = whole_number("the index", indices, 0, last)
            return native.unindex(np.array([index], np.int64)).ravel()
        array = integer_array("indices", indices)
        if (bad := np.flatnonzero((array < 0) | (array > last))).size:
            whole_number(f"the index at {bad[0]}", array.flat[bad[0]], 0, last)
        hands = native.unindex(array.astype(np.int64).ravel())
        return hands.reshape(*array.shape, hands.shape[1])

    def __repr__(self) -> str:
        return f"Indexer({self._rounds})"

    def __reduce__(self) -> Recipe:
        return recipe("solver.Indexer", rounds=tuple(self._rounds))

    def _of_round(self, round: int) -> _core.Indexer:
        return self._native[whole_number("round", round, 0, len(self._rounds) - 1)]

    def _index_rows(self, rows: NDArray[Any]) -> NDArray[np.int64]:
        if rows.shape[1] not in self._widths:
            raise PokerError(f"a hand must have one of {self._widths} cards, not {rows.shape[1]}")
        indices = self._native[self._widths.index(rows.shape[1])].index(rows)
        if (bad := np.flatnonzero(indices < 0)).size:
            with errors_of(f"row {bad[0]}"):
                check_in_deck(parse_cards(rows[bad[0]].tolist()), as_ranking("high"))
            raise PokerError(f"row {bad[0]} changed while it was being indexed")
        return indices
