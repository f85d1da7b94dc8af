"""`pokereval bench`."""

import timeit
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Annotated, NamedTuple

import typer

import pokereval as pe
from pokereval._checks.arguments import thread_count, whole_number
from pokereval.cli._options import common as options
from pokereval.cli._terminal.output import console, new_table, write_json

_MOST_HANDS = 10**9
_SINGLE_CALLS = 20_000
_MOST_ROWS = 1_000_000
# Each street's board, and as many rows as keep its equity to a fraction of a second.
_STREETS = {"flop": (3, 2_000), "turn": (4, 10_000), "river": (5, 50_000)}


class _Batch(NamedTuple):
    call: str
    ranking: str
    threads: int
    hands_per_second: float


class _Rows(NamedTuple):
    call: str
    input: str
    hands: int
    hands_per_second: float


def bench(
    hands: Annotated[int, typer.Option(metavar="N", help="Hands in each batch.")] = 1_000_000,
    kernel: options.Kernel = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Measure how many random hands a second this machine ranks, classifies and finds equity for.

    Example: pokereval bench --hands 10000000
    """
    hands = whole_number("--hands", hands, 1, _MOST_HANDS)
    if kernel is not None:
        pe.set_kernel(kernel)
    batches = list(_time_seven_cards(hands, thread_count(threads)))
    data_sets = list(_time_data_sets(min(hands, _MOST_ROWS)))

    if as_json:
        write_json(
            {
                "kernel": pe.kernel(),
                "hands": hands,
                "results": [each._asdict() for each in batches],
                "data_sets": [each._asdict() for each in data_sets],
            }
        )
        return
    table = new_table("Call", "Ranking", ">Threads", ">Million hands per second")
    for call, ranking, count, rate in batches:
        table.add_row(call, ranking, str(count), f"{rate / 1e6:,.1f}")
    console().print(table, "")
    table = new_table("Call, on one thread", "Input", ">Hands", ">Hands per second")
    for call, given, count, rate in data_sets:
        table.add_row(call, given, f"{count:,}", f"{float(f'{rate:.3g}'):,.0f}")
    console().print(table, f"\nBatches of {hands:,} checked hands on the {pe.kernel()} kernel.")


def _time_seven_cards(hands: int, threads: int) -> Iterator[_Batch]:
    batches = [("high", 1), ("high", threads), ("joker", 1), ("deuces-wild", 1)]
    for ranking, count in dict.fromkeys(batches):
        rows = pe.random_hands(hands, 7, ranking, seed=1)
        seconds = _median_seconds(partial(pe.evaluate_many, rows, ranking, threads=count))
        yield _Batch("evaluate_many", ranking, count, hands / seconds)
    singles = pe.random_hands(_SINGLE_CALLS, 7, seed=1).tolist()
    seconds = _median_seconds(lambda: deque(map(pe.evaluate, singles), maxlen=0))
    yield _Batch("evaluate", "high", 1, _SINGLE_CALLS / seconds)


def _time_data_sets(hands: int) -> Iterator[_Rows]:
    def timed(call: str, given: str, count: int, work: Callable[[], object]) -> _Rows:
        return _Rows(call, given, count, count / _median_seconds(work, runs=3))

    singles = list(pe.random_hands(_SINGLE_CALLS, 7, seed=1))
    yield timed("evaluate", "NumPy row", len(singles), lambda: deque(map(pe.evaluate, singles), 0))

    cards = pe.random_hands(hands, 9, seed=1)
    omaha, holdem, boards = cards[:, :4].copy(), cards[:, :2].copy(), cards[:, 4:].copy()
    rank = partial(pe.evaluate_many, omaha, boards=boards, use=2, threads=1)
    yield timed("evaluate_many", "Omaha, a board each", hands, rank)

    for street, (shown, most) in _STREETS.items():
        equity = partial(pe.equity_many, holdem[:most], boards[:most, :shown], threads=1)
        yield timed("equity_many", f"{street}, v random", min(hands, most), equity)

    boards[::3, 3:] = boards[1::3, 4:] = pe.NO_CARD
    classify = partial(pe.classify_many, holdem, boards, threads=1)
    yield timed("classify_many", "streets mixed", hands, classify)


def _median_seconds(work: Callable[[], object], runs: int = 9) -> float:
    return median(timeit.repeat(work, number=1, repeat=runs))
