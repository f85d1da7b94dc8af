"""`pokereval bench`."""

import timeit
from collections import deque
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Annotated

import typer

import pokereval as pe
from pokereval._checks.arguments import thread_count, whole_number
from pokereval.cli._options import common as options
from pokereval.cli._terminal.output import console, new_table, write_json

_MOST_HANDS = 10**9
_SINGLE_CALLS = 20_000


def bench(
    hands: Annotated[int, typer.Option(metavar="N", help="Hands in each batch.")] = 1_000_000,
    kernel: options.Kernel = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Measure how many random seven-card hands a second this machine ranks.

    Example: pokereval bench --hands 10000000
    """
    hands = whole_number("--hands", hands, 1, _MOST_HANDS)
    if kernel is not None:
        pe.set_kernel(kernel)
    batches = [("high", 1), ("high", thread_count(threads)), ("joker", 1), ("deuces-wild", 1)]
    results = []
    for ranking, count in dict.fromkeys(batches):
        rows = pe.random_hands(hands, 7, ranking, seed=1)
        seconds = _median_seconds(partial(pe.evaluate_many, rows, ranking, threads=count))
        results.append(("evaluate_many", ranking, count, hands / seconds))
    singles = pe.random_hands(_SINGLE_CALLS, 7, seed=1).tolist()
    seconds = _median_seconds(lambda: deque(map(pe.evaluate, singles), maxlen=0))
    results.append(("evaluate", "high", 1, _SINGLE_CALLS / seconds))

    if as_json:
        keys = ("call", "ranking", "threads", "hands_per_second")
        measured = [dict(zip(keys, result, strict=True)) for result in results]
        write_json({"kernel": pe.kernel(), "hands": hands, "results": measured})
        return
    table = new_table("Call", "Ranking", ">Threads", ">Million hands per second")
    for call, ranking, count, rate in results:
        table.add_row(call, ranking, str(count), f"{rate / 1e6:,.1f}")
    console().print(table, f"\nBatches of {hands:,} checked hands on the {pe.kernel()} kernel.")


def _median_seconds(work: Callable[[], object]) -> float:
    return median(timeit.repeat(work, number=1, repeat=9))
