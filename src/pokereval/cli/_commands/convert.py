"""`pokereval convert`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import pokereval as pe
from pokereval._files import check_writable
from pokereval.cli._options import common as options
from pokereval.cli._readers.histories import read_histories
from pokereval.cli._terminal.output import printable, progress_bar, write_json, write_note

if TYPE_CHECKING:
    from pokereval.history import Record


@dataclass
class _Conversion:
    written: int = 0
    left_out: list[str] = field(default_factory=list)

    def records(self, paths: list[Path]) -> Iterator[Record]:
        from pokereval.history._record import check_convertible

        with progress_bar("Converting") as progress:
            for record in read_histories(paths, self._report, progress):
                try:
                    check_convertible(record)
                except pe.PokerError as error:
                    self._report(error)
                else:
                    self.written += 1
                    yield record
        if not self.written:
            raise pe.PokerError("there is no hand to write, so no file was made")

    def _report(self, error: pe.PokerError) -> None:
        self.left_out.append(str(error))
        write_note(f"left out: {printable(str(error))}")


def convert(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help=options.HISTORIES)],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The .phhs file to write."),
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Write PokerStars and GGPoker hands as PHH, and report each hand that is left out.

    Example: pokereval convert HandHistory --output hands.phhs
    """
    if output is None:
        raise pe.PokerError("say where to write the hands, as in --output hands.phhs")
    check_writable(output, True)
    if output.exists() and any(map(partial(_holds, output), paths)):
        raise pe.PokerError(f"{output} would be both read and replaced: write somewhere else")
    conversion = _Conversion()
    pe.history.write(output, conversion.records(paths), overwrite=force)
    if as_json:
        write_json({"written": conversion.written, "left_out": conversion.left_out})
    else:
        counts = f"{conversion.written:,}. Left out: {len(conversion.left_out):,}"
        print(printable(f"Hands written to {output}: {counts}."))
    raise typer.Exit(1 if conversion.left_out else 0)


def _holds(file: Path, path: Path) -> bool:
    """Whether reading `path` reads the file, by whatever links."""
    from pokereval.history._sources import files_at

    return any(each.exists() and each.samefile(file) for each in files_at(path))
