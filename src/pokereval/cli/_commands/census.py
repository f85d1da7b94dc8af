"""`pokereval census`."""

from typing import Annotated

import typer

import pokereval as pe
from pokereval.cli._options import common as options
from pokereval.cli._options.common import RankingOptions, with_ranking_options
from pokereval.cli._terminal.output import console, new_table, progress_bar, write_json


@with_ranking_options
def census(
    cards: Annotated[int, typer.Argument(help="Cards in a hand, from 1 to 7.")] = 7,
    *,
    ranking: RankingOptions,
    kernel: options.Kernel = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Count the hands in each category by ranking every one.

    Example: pokereval census 5 --wild 2
    """
    rules = ranking.applied_to("high")
    if kernel is not None:
        pe.set_kernel(kernel)
    with progress_bar("Ranking") as progress:
        counts = pe.census(cards, rules, threads=threads, progress=progress)
    total = sum(counts.values())
    if as_json:
        by_name = {category.name: count for category, count in counts.items()}
        write_json({"cards": cards, "total": total, "counts": by_name})
        return
    table = new_table("Category", ">Hands", ">Chance")
    for category, count in counts.items():
        if count:
            table.add_row(str(category), f"{count:,}", f"{count / total:.6%}")
    table.add_row("Total", f"{total:,}", "", style="bold")
    console().print(table)
