"""The class of one hand, or of each row of an array."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import CARDS, JOKER, NO_CARD, Card, Cards
from pokereval._cards.matrices import (
    card_rows,
    cards_of_row,
    read_row,
    rows_for_each,
    with_stand_ins,
)
from pokereval._checks.arguments import Progress, progress_callback, thread_count
from pokereval._checks.arrays import empty_results
from pokereval._checks.errors import PokerError, counted
from pokereval._classes.names import Draw, Made
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranking.ranking import as_ranking, check_in_deck

_MADE = tuple(Made)
_DRAWS = tuple(map(Draw, range(2 ** len(Draw))))


@dataclass(frozen=True, slots=True)
class HandClass:
    """What `classify` returns. `str` puts it in words."""

    __module__ = "pokereval"

    made: Made
    """What the hand has now."""
    draws: Draw
    """What it draws to. There are no draws on the river."""
    outs: tuple[Card, ...]
    """The unseen cards that complete a flush or straight draw, from the lowest."""

    def __str__(self) -> str:
        words = f"{self.made}, {str(self.draws).lower()}" if self.draws else str(self.made)
        return f"{words} ({len(self.outs)} outs)" if self.outs else words

    def __reduce__(self) -> Recipe:
        return field_recipe("HandClass", self)


@dataclass(frozen=True, repr=False, eq=False)
class HandClasses:
    """What `classify_many` returns: uint8 arrays with a number for each row."""

    __module__ = "pokereval"

    made: NDArray[np.uint8]
    """The value of a `Made`. For a row of `COMBOS` that the board blocks, it is 255."""
    draws: NDArray[np.uint8]
    """The sum of the `Draw` flags."""
    outs: NDArray[np.uint8]
    """How many unseen cards complete a flush or straight draw."""

    def __repr__(self) -> str:
        glimpse = np.array2string(
            self.made, 200, threshold=6, separator=", ", formatter={"int": lambda n: _MADE[n].name}
        )
        return f"<HandClasses of {counted(len(self.made), 'hand')}: {glimpse}>"

    def __reduce__(self) -> Recipe:
        return field_recipe("HandClasses", self)


def classify(hand: Cards, board: Cards) -> HandClass:
    """Name what two hole cards have made on a board of three to five, and their draws and outs.

    >>> import pokereval as pe
    >>> print(pe.classify("Ah Kh", "Kd 7h 2h"))
    Top pair, nut flush draw (9 outs)
    """
    # The core reads the usual spellings itself, and leaves the rest, and all errors, to us.
    found = _core.classify(hand, board)
    if found is None:
        hand, board = read_row(hand), read_row(board)
        _check(hand, board)
        return classify(hand, board)
    made, draws, outs = found
    return HandClass(_MADE[made], _DRAWS[draws], tuple([CARDS[card] for card in outs]))


def classify_many(
    hands: NDArray[Any] | Iterable[Cards],
    boards: NDArray[Any] | Iterable[Cards] | Cards,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> HandClasses:
    """Classify each row's hand on that row's board, as `classify` does.

    `hands` is an integer array [N, 2], or a list of hands. `boards` is one board for all rows, or
    has a row for each hand, padded with `NO_CARD` so that streets can mix. Each board has at least
    a flop. `threads` and `progress` are as in `evaluate_many`.

    >>> import pokereval as pe
    >>> pe.classify_many(["AhKh", "7c7d"], ["Kd 7h 2h", "As Kd Qc 7h 3s"])
    <HandClasses of 2 hands: [TOP_PAIR, SET]>
    """
    threads, progress = thread_count(threads), progress_callback(progress)
    held = card_rows("hands", hands, 2)
    if held.shape[1] != 2:
        raise PokerError(f"a hand to classify has 2 cards, and hands has rows of {held.shape[1]}")
    shown = rows_for_each("boards", boards, len(held))
    if shown.shape[1] > 5:
        raise PokerError(f"a board has 3, 4 or 5 cards, and boards has rows of {shown.shape[1]}")
    held, blocked = with_stand_ins(held, shown, lambda: range(JOKER))
    found = empty_results(3, len(held), np.uint8)
    refused = _core.classify_many(held, shown, found, threads, progress)
    if refused == len(held):
        found[:, blocked] = [[NO_CARD], [0], [0]]
        return HandClasses(*found)
    try:
        _check(cards_of_row(held, refused), cards_of_row(shown, refused))
    except PokerError as error:
        raise PokerError(f"row {refused}: {error}") from None
    raise PokerError(f"row {refused} changed while it was being read")


def check_board(board: list[Card]) -> None:
    if not 3 <= len(board) <= 5:
        raise PokerError(f"a board has 3, 4 or 5 cards, not {len(board)}")
    _check_one_deck(board)


def _check(hand: list[Card], board: list[Card]) -> None:
    if len(hand) != 2:
        raise PokerError(f"a hand to classify has 2 cards, not {len(hand)}")
    check_board(board)
    _check_one_deck(hand + board)


def _check_one_deck(cards: list[Card]) -> None:
    if max(cards) >= JOKER:
        raise PokerError("hand classes are for the plain high ranking, which has no joker")
    check_in_deck(cards, as_ranking("high"))
