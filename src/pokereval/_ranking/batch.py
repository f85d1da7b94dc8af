"""Many hands at once: in NumPy arrays, or all that a deck can deal."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import Cards, parse_cards
from pokereval._cards.matrices import (
    LONGEST_ROW,
    MOST_FROM_ITERATOR,
    as_list_or_array,
    as_they_come,
    card_rows,
    each_row,
    is_one_row,
    read_row,
    rows_differ,
    with_stand_ins,
)
from pokereval._checks.arguments import (
    Progress,
    progress_callback,
    seed_or_random,
    thread_count,
    whole_number,
    wrong_type,
)
from pokereval._checks.arrays import integer_array, is_array, plain_array
from pokereval._checks.errors import PokerError
from pokereval._checks.resources import check_memory
from pokereval._evaluator import evaluate
from pokereval._ranking.ranking import (
    MOST_IN_TABLES,
    Ranking,
    as_ranking,
    capsule_of,
    check_in_deck,
    check_sizes,
    deck_without,
    read_use,
)
from pokereval._ranking.strengths import Category, categories_by_strength

_MOST_ROWS = 2**40
_LISTED_AT_ONCE = 1 << 15


def evaluate_many(
    hands: NDArray[Any] | Iterable[Cards],
    ranking: Ranking | str = "high",
    *,
    board: Cards | NDArray[Any] | Iterable[Cards] = (),
    boards: NDArray[Any] | Iterable[Cards] | Cards = (),
    use: int | None = None,
    out: NDArray[np.uint16] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.uint16]:
    """Return the strength of each hand, as `evaluate` would, checking every card.

    - `hands` is an integer array [N, cards], fastest as packed uint8, or a list of hands.
    - `boards` has a row for each hand, which `NO_CARD` may pad, as in `equity_many`.
    - `board` is one board for all hands, as in `evaluate`. Rows are read as `boards`.
    - `use=2` takes exactly two cards from each hand, as in Omaha.
    - `out` is an array to fill and return. It is written only if every hand is sound.
    - `threads` defaults to every usable core, and `progress(done, total)` is called now and then.

    >>> import pokereval as pe
    >>> flush, trips = pe.evaluate_many(["Ah Kh", "9s 9d"], board="2h 7h 9h")
    >>> bool(flush > trips)
    True
    >>> cards = pe.random_hands(1000, 9, seed=1)
    >>> pe.evaluate_many(cards[:, :4], boards=cards[:, 4:], use=2).shape
    (1000,)
    """
    ranking = as_ranking(ranking)
    use = read_use(use, ranking)
    threads, progress = thread_count(threads), progress_callback(progress)
    if out is not None:
        _check_out(out)
    if _is_left_out(boards):
        held, boards = _read_rows(hands, "board", board, ranking, use)
    elif _is_left_out(board):
        held, boards = _read_rows(hands, "boards", boards, ranking, use)
    else:
        raise PokerError("give board= for all hands or boards= for each, not both")
    if _holds_ids(held):
        held, blocked = with_stand_ins(held, boards, lambda: ranking.deck)
        strengths = _rank_array(held, ranking, boards, use, threads, progress)
        strengths[blocked] = 0
    elif hasattr(held, "__len__"):
        strengths = _rank_listed(held, ranking, boards, use, progress)
    else:  # it may be endless
        most = MOST_FROM_ITERATOR if out is None else out.size
        strengths = _rank_listed(islice(held, most + 1), ranking, boards, use, progress)
        if len(strengths) > most:
            raise PokerError(
                f"an iterator may have at most {most:,} hands: for more, give out="
                if out is None
                else f"out must have room for every hand, and has only {most:,}"
            )

    if out is None:
        return strengths
    if out.shape != strengths.shape:
        raise PokerError(f"out must have the shape [{len(strengths)}], not {list(out.shape)}")
    out[:] = strengths
    return out


def random_hands(
    count: int,
    cards: int = 7,
    ranking: Ranking | str = "high",
    seed: int | None = None,
    *,
    dead: Cards = (),
) -> NDArray[np.uint8]:
    """Return `count` hands as uint8[count, cards], each dealt afresh from the ranking's deck.

    No `dead` card is dealt. The same `seed` gives the same hands on every platform.

    >>> import pokereval as pe
    >>> pe.random_hands(1000, 7, seed=1).shape
    (1000, 7)
    """
    deck = deck_without(parse_cards(dead), as_ranking(ranking))
    count = whole_number("the number of hands", count, 0, _MOST_ROWS)
    cards = whole_number("the number of cards", cards, 1, len(deck))
    check_memory(count * cards, f"{count:,} hands of {cards} cards")
    try:
        return _core.random_hands(deck, count, cards, seed_or_random(seed), thread_count(None))
    except MemoryError:
        raise PokerError(f"{count:,} hands of {cards} cards do not fit in memory") from None


def census(
    cards: int,
    ranking: Ranking | str = "high",
    *,
    dead: Cards = (),
    threads: int | None = None,
    progress: Progress | None = None,
) -> dict[Category, int]:
    """Count the hands of this many cards in each category, best first, by ranking every one.

    `cards` is from 1 to 7. No hand holds a `dead` card. `threads` and `progress` are as in
    `evaluate_many`.

    >>> import pokereval as pe
    >>> pe.census(5)[pe.Category.FULL_HOUSE]
    3744
    """
    ranking = as_ranking(ranking)
    deck = deck_without(parse_cards(dead), ranking)
    counts = _core.census(
        capsule_of(ranking),
        deck,
        whole_number("the number of cards", cards, 1, min(MOST_IN_TABLES, len(deck))),
        thread_count(threads),
        progress_callback(progress),
    )
    categories = categories_by_strength(ranking.kind, ranking.wheel)
    totals = dict.fromkeys(map(Category, dict.fromkeys(categories[:0:-1])), 0)
    for code, count in zip(categories, counts, strict=True):
        if count:
            totals[Category(code)] = totals.get(Category(code), 0) + count
    return totals


def _read_rows(
    hands: Any, name: str, board: Any, ranking: Ranking, use: int | None
) -> tuple[Any, NDArray[Any]]:
    """The hands, and a row of the board for each. Hands of no known number get rows to spare."""
    hands = _read_hands(hands)
    if _is_left_out(board):
        return hands, _share_board(hands, (), use)
    is_counted = isinstance(hands, Sized)
    most = max(len(hands), LONGEST_ROW) if is_counted else MOST_FROM_ITERATOR
    board = as_list_or_array(name, board, most)
    if not is_one_row(board):
        rows = card_rows(name, board)
        if not is_counted:  # it may be endless, and one hand too many is enough
            hands = list(islice(as_they_come(hands), len(rows) + 1))
        if len(rows) != len(hands):
            given = f"{len(hands):,}" if is_counted or len(hands) < len(rows) else "more"
            raise rows_differ(name, len(rows), given)
        return hands, rows
    shared = read_row(board)
    check_in_deck(shared, ranking)
    return hands, _share_board(hands, shared, use)


def _is_left_out(board: object) -> bool:
    return isinstance(board, tuple) and not board


def _share_board(hands: Any, board: Sequence[int], use: int | None) -> NDArray[np.uint8]:
    count = _MOST_ROWS
    if _holds_ids(hands):
        count = len(hands)
        if hands.shape != (0, 0):
            check_sizes(hands.shape[1], len(board), use)
    return np.ndarray((count, len(board)), np.uint8, bytes(board), strides=(0, 1))


def _read_hands(hands: Any) -> Any:
    if is_array(hands):
        hands = plain_array("hands", hands)
    elif isinstance(hands, str | bytes | Mapping) or not isinstance(hands, Iterable):
        raise wrong_type("hands", "an array or a list of hands", hands)
    if not _holds_ids(hands):
        return hands
    array = integer_array("hands", hands)
    if array.shape == (0,):
        return array.reshape(0, 0)
    if array.ndim != 2:
        raise PokerError(f"hands must have the shape [hands, cards], not {list(array.shape)}")
    return array


def _holds_ids(hands: Any) -> bool:
    """Whether this is an array of numbers, and not of texts or other objects."""
    return isinstance(hands, np.ndarray) and (hands.dtype.kind not in "OUT" or not hands.ndim)


def _rank_array(
    hands: NDArray[Any],
    ranking: Ranking,
    boards: NDArray[Any],
    use: int | None,
    threads: int,
    progress: Progress | None,
) -> NDArray[np.uint16]:
    capsule = capsule_of(ranking)
    check_memory(2 * len(hands), "the strengths of so many hands")
    try:
        strengths, refused = _core.evaluate_many(
            capsule, hands, boards, use or 0, threads, progress
        )
    except MemoryError:
        raise PokerError(f"the strengths of {len(hands):,} hands do not fit in memory") from None
    if refused < len(hands):
        _rank_row(ranking, boards, use, refused, hands[refused].tolist())
        raise PokerError(f"row {refused} changed while it was being ranked")
    return strengths


def _rank_listed(
    hands: Iterable[Any],
    ranking: Ranking,
    boards: NDArray[Any],
    use: int | None,
    progress: Progress | None,
) -> NDArray[np.uint16]:
    capsule, rows = capsule_of(ranking), each_row(hands)
    rank_slowly = partial(_rank_row, ranking, boards, use)
    parts, done = [], 0
    while True:
        part = np.empty(_LISTED_AT_ONCE, np.uint16)
        count = _core.evaluate_listed(capsule, rows, boards, done, use or 0, rank_slowly, part)
        parts.append(part[:count])
        done += count
        if count < len(part):
            break
        if progress and isinstance(hands, Sized):
            progress(done, len(hands))
    if progress:
        progress(done or 1, done or 1)
    return np.concatenate(parts)


def _rank_row(ranking: Ranking, boards: NDArray[Any], use: int | None, row: int, hand: Any) -> int:
    try:
        return evaluate(hand, ranking, board=read_row(boards[row].tolist()), use=use)
    except (PokerError, TypeError) as error:
        raise type(error)(f"row {row}: {error}") from None


def _check_out(out: object) -> None:
    if not isinstance(out, np.ndarray):
        raise wrong_type("out", "a NumPy array", out)
    if out.dtype != np.uint16:
        raise TypeError(f"out must hold uint16, not {out.dtype}")
    if not out.flags.writeable:
        raise PokerError("out is read-only")
