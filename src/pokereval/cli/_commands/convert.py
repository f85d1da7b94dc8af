"""`pokereval convert`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import pokereval as pe
from pokereval._files import check_writable
from pokereval.cli._options import common as options
from pokereval.cli._options.histories import HELP, open_histories
from pokereval.cli._terminal.output import printable, write_json, write_note

if TYPE_CHECKING:
    from pokereval.history import Record


def convert(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help=HELP)],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The .phhs file to write."),
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Write PokerStars, GGPoker and ACPC hands as PHH, and report each hand that is left out.

    Example: pokereval convert HandHistory --output hands.phhs
    """
    from pokereval.history._record import check_convertible
    from pokereval.history._sources import files_at

    if output is None:
        raise pe.PokerError("say where to write the hands, as in --output hands.phhs")
    check_writable(output, True)
    read = (file for path in paths for file in files_at(path) if file.exists())
    if output.exists() and any(map(output.samefile, read)):
        raise pe.PokerError(f"{output} would be both read and replaced: write somewhere else")
    left_out: list[str] = []
    written = 0

    def leave_out(error: pe.PokerError) -> None:
        left_out.append(str(error))
        write_note(f"left out: {printable(str(error))}")

    def records() -> Iterator[Record]:
        nonlocal written
        with open_histories(paths, leave_out, "Converting") as (reader, _):
            for record in reader:
                try:
                    check_convertible(record)
                except pe.PokerError as error:
                    leave_out(error)
                else:
                    written += 1
                    yield record
        if not written:
            raise pe.PokerError("there is no hand to write, so no file was made")

    pe.history.write(output, records(), overwrite=force)
    if as_json:
        write_json({"written": written, "left_out": left_out})
    else:
        print(printable(f"Hands written to {output}: {written:,}. Left out: {len(left_out):,}."))
    raise typer.Exit(1 if left_out else 0)
