"""`pokereval replay` and `convert`, and the reading of paths that `stats` shares."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

import pokereval as pe
from pokereval._checks.arguments import Progress, whole_number
from pokereval._files import check_writable
from pokereval.cli._options import common as options
from pokereval.cli._terminal.output import (
    console,
    new_table,
    printable,
    progress_bar,
    write_json,
    write_note,
)
from pokereval.cli._terminal.table_screen import explain_showdown, show_events

if TYPE_CHECKING:
    from pokereval.history import Record


@dataclass
class _ReplaySummary:
    is_new: Callable[[str], bool]  # of a hand's identity
    hands: int = 0
    duplicates: int = 0
    unfinished: int = 0
    # By player and unit, since dollars, euros and chips cannot be added together.
    net: dict[tuple[str, str], int | Decimal] = field(default_factory=dict)
    played: Counter[tuple[str, str]] = field(default_factory=Counter)
    mismatches: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def add(self, record: Record) -> None:
        from pokereval.history._statistics.tally import identity_of

        try:
            replayed = record.replay()
        except pe.PokerError as error:
            self.errors.append(str(error))
            return
        counts = replayed.done and not replayed.mismatch
        identity = identity_of(record, replayed, replayed.state.history) if counts else None
        if identity and not self.is_new(identity):
            self.duplicates += 1
            return
        self.hands += 1
        if replayed.mismatch:
            self.mismatches.append(f"{record.source}: {replayed.mismatch}")
        self.unfinished += not replayed.done
        if counts:
            for name, net in zip(record.players, replayed.net, strict=True):
                account = name, record.unit
                self.net[account] = self.net.get(account, 0) + net
                self.played[account] += 1


def replay(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help=options.HISTORIES)],
    show: Annotated[
        int | None, typer.Option(metavar="N", help="Show the Nth hand street by street.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Replay hand histories, and report each player's result and any mismatch.

    Example: pokereval replay hands.phhs --show 3
    """
    from pokereval.history._statistics.tally import SeenHands

    if show is not None:
        _show(_nth_record(paths, whole_number("--show", show, 1, 10**12)), as_json)
        return
    summary = _ReplaySummary(SeenHands().add)
    with progress_bar("Replaying") as progress:
        for record in read_histories(paths, lambda why: summary.errors.append(str(why)), progress):
            summary.add(record)
    if not summary.hands and not summary.errors:
        raise pe.PokerError(f"found no hands in {', '.join(paths)}")
    _write(summary, as_json)
    raise typer.Exit(2 if summary.errors else 1 if summary.mismatches else 0)


def _write(summary: _ReplaySummary, as_json: bool) -> None:
    ranked = sorted(summary.net.items(), key=lambda pair: (pair[0][1], -pair[1]))
    for error in summary.errors:
        write_note(f"error: {printable(error)}")
    if as_json:
        players = [
            {
                "name": name,
                **({} if unit == "chips" else {"unit": unit}),
                "hands": summary.played[name, unit],
                "net": net if isinstance(net, int) else float(net),
            }
            for (name, unit), net in ranked
        ]
        counts = {"hands": summary.hands, "unfinished": summary.unfinished}
        counts |= {"duplicates": summary.duplicates} if summary.duplicates else {}
        faults = {"mismatches": summary.mismatches, "errors": summary.errors}
        write_json({**counts, "players": players, **faults})
        return
    has_units = any(unit != "chips" for _, unit in summary.net)
    table = new_table("Player", ">Hands", ">Net", *["Unit"] * has_units)
    for (name, unit), net in ranked:
        cells = name, f"{summary.played[name, unit]:,}", f"{net:+,}", *[unit] * has_units
        table.add_row(*(Text(printable(cell)) for cell in cells))
    console().print(table, "")
    for mismatch in summary.mismatches:
        print(f"Mismatch: {printable(mismatch)}")
    print(
        f"Hands replayed: {summary.hands:,}. Unfinished: {summary.unfinished:,}. "
        f"Mismatches: {len(summary.mismatches):,}. Errors: {len(summary.errors):,}."
        + f" Duplicates: {summary.duplicates:,}."
        * bool(summary.duplicates)
    )


def _nth_record(paths: list[str], wanted: int) -> Record:
    """Malformed hands count too, so that the number is the one in the file."""
    seen = 0

    def count_malformed(error: pe.PokerError) -> None:
        nonlocal seen
        if (seen := seen + 1) == wanted:
            raise error

    for path in paths:
        for record in pe.history.read(path, on_error=count_malformed):
            if (seen := seen + 1) == wanted:
                return record
    raise pe.PokerError(f"there is no hand {wanted:,}: the last is {seen:,}")


def _show(record: Record, as_json: bool) -> None:
    replayed, names = record.replay(), record.players
    state = replayed.state
    if as_json:
        stacks = [str(stack) for stack in replayed.stacks]
        write_json(
            {
                "players": names,
                "chip": str(replayed.chip),
                "log": state.log.splitlines(),
                "stacks": stacks,
                "rake": str(replayed.rake),
                "net": [str(net) for net in replayed.net],
                "mismatch": replayed.mismatch,
            }
        )
        return
    print(printable(f"{record.source}: {state.rules}"))
    chip: Any = replayed.chip  # a Decimal prints as well as an int does
    not_chips = ("street", "deal", "board", "draw", "reshuffle", "run")
    events = (
        each if each.kind in not_chips else each._replace(amount=each.amount * chip)
        for each in state.history
    )
    show_events(events, state.rules, names)
    explain_showdown(state, names)
    if replayed.rake:
        print(f"The house takes {replayed.rake:,}")
    verb = "ends" if replayed.done else "stops"
    for seat, name in enumerate(names):
        payoff, net = replayed.payoffs[seat], replayed.net[seat]
        beside = "" if net == payoff else f", or {net:+,} with deals outside the pot"
        print(printable(f"{name} {verb} on {replayed.stacks[seat]:,} ({payoff:+,}{beside})"))
    if replayed.mismatch:
        print(f"Mismatch: {printable(replayed.mismatch)}")


def convert(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help=options.HISTORIES)],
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
    from pokereval.history._reading import files_at
    from pokereval.history._record import check_convertible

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
        with progress_bar("Converting") as progress:
            for record in read_histories(paths, leave_out, progress):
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


def read_histories(
    paths: Sequence[str | os.PathLike[str]],
    on_error: Callable[[pe.PokerError], object],
    progress: Progress | None,
) -> Iterator[Record]:
    """A path that is not there is refused before any is read."""
    readers = []
    for path in paths:
        try:
            readers.append(pe.history.read(path, on_error=on_error, progress=progress))
        except pe.PokerError as error:
            if len(paths) == 1:
                raise
            on_error(error)  # a shell's *.txt names tournament summaries and empty files too
    return chain(*readers)
