"""`pokereval icm`."""

import math
import sys
from typing import Annotated

import typer

import pokereval as pe
from pokereval._checks.errors import counted
from pokereval._files import read_text
from pokereval.cli._options import common as options
from pokereval.cli._readers.amounts import LONGEST_TEXT, read_amounts
from pokereval.cli._terminal.output import (
    console,
    new_table,
    progress_bar,
    write_json,
    write_note,
)


def icm(
    stacks: Annotated[
        list[str], typer.Argument(metavar="STACKS", help="Each player's chips, or - for stdin.")
    ],
    payouts: Annotated[
        str, typer.Option("--payouts", metavar="PRIZES", help="The prizes, from first place down.")
    ],
    samples: Annotated[
        int | None, typer.Option(metavar="N", help="Sample this many finishing orders.")
    ] = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Value tournament stacks in prize money: exactly, or by sampling in a large field.

    Example: pokereval icm 12,500 8k 4000 --payouts 50 30 20
    """
    from pokereval.solver._tournament.icm import icm_if_quick

    typed = read_text(sys.stdin.buffer, LONGEST_TEXT) if stacks == ["-"] else " ".join(stacks)
    chips, _ = read_amounts("stacks", typed)
    prizes, unit = read_amounts("payouts", payouts)
    if len(chips) < 2:
        raise pe.PokerError("give at least two stacks, with spaces between them")

    exact = icm_if_quick(chips, prizes, threads, None) if samples is None else None
    if exact is None:
        with progress_bar("Sampling") as progress:
            found = pe.solver.sample_icm(
                chips, prizes, samples, seed, threads=threads, progress=progress
            )
        values, errors, samples = found.values.tolist(), found.stderr.tolist(), found.samples
    else:
        values, errors, samples = exact.tolist(), [0.0] * len(chips), 0

    if any(prizes[len(chips) :]):
        write_note(f"note: {len(chips)} players can win only the first {len(chips)} prizes")
    if as_json:
        given = {"stacks": chips, "payouts": prizes, "exact": not samples, "samples": samples}
        write_json({**given, "values": values, "stderr": errors})
        return
    _show(chips, values, errors if samples else None, unit)
    paid = prizes[: len(chips)]
    how = f"Sampled from {samples:,} finishing orders" if samples else "Exact"
    print(f"{how}, for {counted(len(paid), 'prize')} worth {sum(paid):,.12g}{unit}.")


def _show(chips: list[float], values: list[float], errors: list[float] | None, unit: str) -> None:
    total, pool = sum(chips), sum(values) or 1
    # Cents at least, and four digits of the mean value.
    digits = max(2, 3 - math.floor(math.log10(pool / len(values))))
    table = new_table(
        ">Player", ">Stack", ">Of chips", ">Of prizes", ">Value", *([">Error"] if errors else [])
    )
    for player, (stack, value) in enumerate(zip(chips, values, strict=True)):
        shares = f"{stack / total:.2%}", f"{value / pool:.2%}"
        error = [f"± {errors[player]:,.{digits + 1}f}"] if errors else []
        table.add_row(str(player), f"{stack:,.15g}", *shares, f"{value:,.{digits}f}{unit}", *error)
    console().print(table)
