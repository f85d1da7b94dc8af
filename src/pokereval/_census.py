"""Counting every hand that a deck can deal."""

from pokereval import _core
from pokereval._arguments import Progress, progress_callback, thread_count, whole_number
from pokereval._ranking import Ranking, as_ranking
from pokereval._selection import MOST_CARDS
from pokereval._strengths import Category, categories_by_strength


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
        ranking._evaluator.capsule,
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
