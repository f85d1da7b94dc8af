"""`pokereval replay`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

import pokereval as pe
from pokereval._checks.arguments import whole_number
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
    hands: int = 0
    unfinished: int = 0
    net: dict[str, int | Decimal] = field(default_factory=dict)
    played: Counter[str] = field(default_factory=Counter)
    mismatches: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def add(self, record: Record) -> None:
        try:
            replayed = record.replay()
        except pe.PokerError as error:
            self.errors.append(str(error))
            return
        self.hands += 1
        if record.finishing_stacks not in (None, replayed.stacks):
            ours, theirs = (
                ", ".join(map(str, each or ()))
                for each in (replayed.stacks, record.finishing_stacks)
            )
            self.mismatches.append(f"{record.source}: ends on {ours}, but records {theirs}")
        self.unfinished += not replayed.done
        for name, payoff in zip(record.players, replayed.payoffs, strict=True):
            if replayed.done:
                self.net[name] = self.net.get(name, 0) + payoff
                self.played[name] += 1


def replay(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help=".phh, .phhs or a folder.")],
    show: Annotated[
        int | None, typer.Option(metavar="N", help="Show the Nth hand street by street.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Replay hand histories, and report each player's result and any mismatch.

    Example: pokereval replay hands.phhs --show 3
    """
    if show is not None:
        _show(_nth_record(paths, whole_number("--show", show, 1, 10**12)), as_json)
        return
    summary = _ReplaySummary()
    with progress_bar("Replaying") as progress:
        for path in paths:
            for record in pe.history.read(
                path, on_error=lambda error: summary.errors.append(str(error)), progress=progress
            ):
                summary.add(record)
    if not summary.hands and not summary.errors:
        raise pe.PokerError(f"found no hands in {', '.join(paths)}")
    _write(summary, as_json)
    raise typer.Exit(2 if summary.errors else 1 if summary.mismatches else 0)


def _write(summary: _ReplaySummary, as_json: bool) -> None:
    ranked = sorted(summary.net.items(), key=lambda pair: -pair[1])
    for error in summary.errors:
        write_note(f"error: {printable(error)}")
    if as_json:
        players = [
            {
                "name": name,
                "hands": summary.played[name],
                "net": net if isinstance(net, int) else float(net),
            }
            for name, net in ranked
        ]
        counts = {"hands": summary.hands, "unfinished": summary.unfinished}
        write_json(
            {
                **counts,
                "players": players,
                "mismatches": summary.mismatches,
                "errors": summary.errors,
            }
        )
        return
    table = new_table("Player", ">Hands", ">Net")
    for name, net in ranked:
        table.add_row(Text(printable(name)), f"{summary.played[name]:,}", f"{net:+,}")
    console().print(table, "")
    for mismatch in summary.mismatches:
        print(f"Mismatch: {printable(mismatch)}")
    print(
        f"Hands replayed: {summary.hands:,}. Unfinished: {summary.unfinished:,}. "
        f"Mismatches: {len(summary.mismatches):,}. Errors: {len(summary.errors):,}."
    )


def _nth_record(paths: list[str], wanted: int) -> Record:
    """Malformed hands count too, so that the number is the one in the file."""
    seen = 0
    for path in paths:
        records: Iterator[Record] = pe.history.read(path)
        while True:
            try:
                record = next(records)
            except StopIteration:
                break
            except pe.PokerError:
                if (seen := seen + 1) == wanted:
                    raise
            else:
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
            }
        )
        return
    print(printable(f"{record.source}: {state.rules}"))
    chip: Any = replayed.chip  # a Decimal prints as well as an int does
    not_chips = ("street", "deal", "board", "draw", "reshuffle")
    events = (
        each if each.kind in not_chips else each._replace(amount=each.amount * chip)
        for each in state.history
    )
    show_events(events, state.rules, names)
    explain_showdown(state, names)
    for name, stack, payoff in zip(names, replayed.stacks, replayed.payoffs, strict=True):
        print(
            printable(f"{name} {'ends' if replayed.done else 'stops'} on {stack:,} ({payoff:+,})")
        )
