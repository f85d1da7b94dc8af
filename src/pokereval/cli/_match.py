"""`pokereval match`."""

import math
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.text import Text

import pokereval as pe
from pokereval._arguments import whole_number
from pokereval.cli import _options as options
from pokereval.cli import _table_rules as stakes
from pokereval.cli._bot_source import BUILT_IN, load_bot
from pokereval.cli._output import console, new_table, printable, progress_bar, write_json
from pokereval.cli._plots import check_can_plot, plot_winnings


def match(
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT...", help=f"{', '.join(BUILT_IN)} or FILE.py:NAME.")
    ],
    hands: Annotated[int, typer.Option(metavar="N", help="Hands to play.")] = 10_000,
    game: Annotated[
        str, typer.Option("--game", "-g", metavar="NAME", help=stakes.GAME_HELP)
    ] = "holdem",
    stack: stakes.Stack = 1000,
    limit: stakes.Limit = None,
    blinds: stakes.Blinds = None,
    ante: stakes.Ante = None,
    duplicate: Annotated[bool, typer.Option(help="Play each deal from every seat.")] = True,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Processes to use.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler.")
    ] = None,
    history: Annotated[str | None, typer.Option(metavar="FILE", help="A .phhs to write.")] = None,
    seed: options.Seed = None,
    ranking: options.RankingName = None,
    jokers: options.Jokers = None,
    wild: options.Wild = None,
    bug: options.Bug = False,
    decks: options.Decks = None,
    wheel: options.Wheel = None,
    plot: options.Plot = None,
    as_json: options.Json = False,
) -> None:
    """Play bots against each other, and report big blinds per 100 hands.

    Example: pokereval match my_bot.py:bot equity --hands 100000 --jobs 4
    """
    check_can_plot(plot)
    rules = stakes.table_rules(
        game,
        limit,
        blinds,
        ante,
        lambda usual: options.chosen_ranking(ranking or usual, jokers, wild, bug, decks, wheel),
    )
    players = list(map(load_bot, bots))
    with _executor(jobs, scheduler) as executor, progress_bar("Playing") as progress:
        result = pe.arena.match(
            rules,
            players,
            hands,
            stack,
            seed,
            duplicate,
            executor,
            history=history,
            progress=progress,
        )

    rows = list(zip(result.names, result.net, result.bb_per_100, result.stderr, strict=True))
    if as_json:
        results = [
            {
                "name": name,
                "net": net,
                "bb_per_100": rate,
                "stderr": error if math.isfinite(error) else None,
            }
            for name, net, rate, error in rows
        ]
        write_json(
            {"game": str(rules), "hands": result.hands, "seed": result.seed, "bots": results}
        )
    else:
        table = new_table("Bot", ">Net", ">bb/100", ">Standard error")
        for name, net, rate, error in rows:
            table.add_row(Text(printable(name)), f"{net:+,}", f"{rate:+,.1f}", f"{error:,.1f}")
        console().print(table, f"\n{result.hands:,} hands of {rules}, with seed {result.seed}.")
    if plot:
        plot_winnings(plot, result)


@contextmanager
def _executor(jobs: int | None, scheduler: str | None) -> Iterator[Executor | None]:
    if scheduler is not None:
        if jobs is not None:
            raise pe.PokerError("give --jobs or --scheduler, not both")
        try:
            from distributed import Client
        except ImportError:
            raise pe.PokerError("--scheduler needs Dask: pip install distributed") from None
        try:
            client = Client(scheduler, timeout=10)
        except (OSError, ValueError) as error:
            raise pe.PokerError(f"cannot reach a scheduler at {scheduler}: {error}") from None
        with client:
            yield client.get_executor()
    elif jobs is not None and whole_number("--jobs", jobs, 1, 1024) > 1:
        from concurrent.futures import ProcessPoolExecutor

        # Only this process should answer Ctrl-C, or each worker prints a traceback.
        with ProcessPoolExecutor(
            jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
        ) as pool:
            try:
                yield pool
            except BrokenExecutor:
                raise pe.PokerError("a worker died: a bot may have crashed its process") from None
    else:
        yield None
