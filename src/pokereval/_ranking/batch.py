"""Many hands at once: in NumPy arrays, or all that a deck can deal."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import Card, Cards, parse_cards
from pokereval._checks.arguments import (
    Progress,
    progress_callback,
    seed_or_random,
    thread_count,
    whole_number,
    wrong_type,
)
from pokereval._checks.arrays import integer_array, plain_array
from pokereval._checks.errors import PokerError
from pokereval._evaluator import evaluate
from pokereval._ranking.ranking import Ranking, as_ranking, capsule_of, check_in_deck
from pokereval._ranking.selection import MOST_CARDS, check_sizes, read_use
from pokereval._ranking.strengths import Category, categories_by_strength

_MOST_ROWS = 2**40


def evaluate_many(
    hands: NDArray[Any] | Iterable[Cards],
    ranking: Ranking | str = "high",
    *,
    board: Cards = (),
    use: int | None = None,
    out: NDArray[np.uint16] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.uint16]:
    """Return the strength of each hand, checking every card.

    `hands` is an integer array [N, k], fastest as packed uint8, or a list of hands. `board` is
    shared by them all. `out` is written only if every hand is sound.

    >>> strengths = evaluate_many(random_hands(1000, 7, seed=1))
    """
    ranking = as_ranking(ranking)
    shared, use = parse_cards(board), read_use(use, ranking)
    check_in_deck(shared, ranking)
    threads, progress = thread_count(threads), progress_callback(progress)
    if isinstance(hands, str | bytes | Mapping) or not isinstance(hands, Iterable):
        raise wrong_type("hands", "an array or a list of hands", hands)

    if out is not None:
        _check_out(out)
    if hasattr(hands, "__array__") or isinstance(hands, memoryview):
        hands = plain_array("hands", hands)
    if isinstance(hands, np.ndarray) and (hands.dtype.kind not in "OUT" or not hands.ndim):
        strengths = _rank_array(
            integer_array("hands", hands), ranking, shared, use, threads, progress
        )
    else:
        strengths = _rank_each(hands, ranking, shared, use)
        if progress:
            progress(1, 1)

    if out is None:
        return strengths
    if out.shape != strengths.shape:
        raise PokerError(f"out must have the shape [{len(strengths)}], not {list(out.shape)}")
    out[:] = strengths
    return out


def random_hands(
    count: int, cards: int = 7, ranking: Ranking | str = "high", seed: int | None = None
) -> NDArray[np.uint8]:
    """Return uint8[count, cards], each row dealt from a full deck."""
    ranking = as_ranking(ranking)
    count = whole_number("the number of hands", count, 0, _MOST_ROWS)
    cards = whole_number("the number of cards", cards, 1, len(ranking.deck))
    capsule = capsule_of(ranking)
    try:
        return _core.random_hands(capsule, count, cards, seed_or_random(seed), thread_count(None))
    except MemoryError:
        raise PokerError(f"{count:,} hands of {cards} cards do not fit in memory") from None


def census(
    cards: int,
    ranking: Ranking | str = "high",
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> dict[Category, int]:
    """Count the hands of this many cards in each category, best first, by ranking every one.

    >>> census(5)[Category.FULL_HOUSE]
    3744
    """
    ranking = as_ranking(ranking)
    counts = _core.census(
        capsule_of(ranking),
        whole_number("the number of cards", cards, 1, MOST_CARDS),
        thread_count(threads),
        progress_callback(progress),
    )
    categories = categories_by_strength(ranking.kind, ranking.wheel)
    totals = dict.fromkeys(map(Category, dict.fromkeys(categories[:0:-1])), 0)
    for code, count in zip(categories, counts, strict=True):
        if count:
            totals[Category(code)] = totals.get(Category(code), 0) + count
    return totals


def _rank_array(
    hands: NDArray[Any],
    ranking: Ranking,
    board: list[Card],
    use: int | None,
    threads: int,
    progress: Progress | None,
) -> NDArray[np.uint16]:
    if hands.shape == (0,):
        return np.empty(0, np.uint16)
    if hands.ndim != 2:
        raise PokerError(f"hands must have the shape [hands, cards], not {list(hands.shape)}")
    check_sizes(hands.shape[1], len(board), use)
    capsule = capsule_of(ranking)
    try:
        strengths, refused = _core.evaluate_many(capsule, hands, board, use or 0, threads, progress)
    except MemoryError:
        raise PokerError(f"the strengths of {len(hands):,} hands do not fit in memory") from None
    if refused < len(hands):
        _rank_each([hands[refused].tolist()], ranking, board, use, first_row=refused)
        raise PokerError(f"row {refused} changed while it was being ranked")
    return strengths


def _rank_each(
    hands: Iterable[Any], ranking: Ranking, board: list[Card], use: int | None, first_row: int = 0
) -> NDArray[np.uint16]:
    strengths = []
    for row, hand in enumerate(hands, first_row):
        try:
            strengths.append(evaluate(hand, ranking, board=board, use=use))
        except (PokerError, TypeError) as error:
            raise type(error)(f"row {row}: {error}") from None
    return np.array(strengths, np.uint16)


def _check_out(out: object) -> None:
    if not isinstance(out, np.ndarray):
        raise wrong_type("out", "a NumPy array", out)
    if out.dtype != np.uint16:
        raise TypeError(f"out must hold uint16, not {out.dtype}")
    if not out.flags.writeable:
        raise PokerError("out is read-only")
