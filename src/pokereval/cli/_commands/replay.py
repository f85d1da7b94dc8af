"""`pokereval replay`."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer
from rich.text import Text

import pokereval as pe
from pokereval._checks.errors import quoted
from pokereval.cli._options import common as options
from pokereval.cli._options.histories import Paths, Readers, open_histories
from pokereval.cli._terminal.output import console, new_table, printable, write_json, write_note
from pokereval.cli._terminal.table_screen import explain_showdown, show_events
from pokereval.games import State
from pokereval.games._engine.events import BETTING
from pokereval.games._rules.positions import positions_of

if TYPE_CHECKING:
    from pokereval.history import Record

_Account = tuple[str, str]  # a player and a unit, since dollars and chips cannot be added together
_NOT_CHIPS = ("deal", "board", "draw", "reshuffle", "run")


class _Outcome(NamedTuple):
    identity: bytes | None
    is_done: bool
    mismatch: str | None
    nets: list[tuple[_Account, int | Decimal]]


@dataclass
class _ReplaySummary:
    hands: int = 0
    duplicates: int = 0
    unfinished: int = 0
    net: dict[_Account, int | Decimal] = field(default_factory=dict)
    played: Counter[_Account] = field(default_factory=Counter)
    mismatches: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def add(self, outcome: _Outcome) -> None:
        self.hands += 1
        self.unfinished += not outcome.is_done
        if outcome.mismatch:
            self.mismatches.append(outcome.mismatch)
        for account, net in outcome.nets:
            self.net[account] = self.net.get(account, 0) + net
            self.played[account] += 1


def replay(
    paths: Paths,
    show: Annotated[
        str | None,
        options.option("HAND", "Show one hand street by street: its own number, or N for the Nth."),
    ] = None,
    jobs: Readers = None,
    as_json: options.Json = False,
) -> None:
    """Replay hand histories, and report each player's result and any mismatch.

    Example: pokereval replay hands.phhs --show 3
    """
    from pokereval.history._identity import SeenHands
    from pokereval.history._reading import map_records

    if show is not None:
        _show(_find(paths, show.strip()), as_json)
        return
    summary, seen = _ReplaySummary(), SeenHands()

    def report(error: pe.PokerError) -> None:
        summary.errors.append(str(error))

    with open_histories(paths, report, "Replaying", jobs) as (reader, executor):
        for outcome in map_records(_outcome_of, reader, executor):
            if isinstance(outcome, pe.PokerError):
                report(outcome)
            elif seen.add(outcome.identity):
                summary.add(outcome)
            else:
                summary.duplicates += 1
    if not summary.hands and not summary.errors:
        raise pe.PokerError(f"found no hands in {', '.join(paths)}")
    _write(summary, as_json)
    raise typer.Exit(2 if summary.errors else 1 if summary.mismatches else 0)


def _outcome_of(record: Record) -> _Outcome | pe.PokerError:
    from pokereval.history._identity import identity_of

    try:
        replayed = record.replay()
    except pe.PokerError as error:
        return error
    if replayed.mismatch or not replayed.done:
        return _Outcome(
            None, replayed.done, replayed.mismatch and f"{record.source}: {replayed.mismatch}", []
        )
    nets = [
        ((name, record.unit), net) for name, net in zip(record.players, replayed.net, strict=True)
    ]
    return _Outcome(identity_of(record, replayed), True, None, nets)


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


def _find(paths: list[str], wanted: str) -> Record:
    """The first hand with this number of its own, or in this place. Malformed hands count too."""
    own, place, seen = wanted.removeprefix("#"), None, 0
    if wanted.isascii() and wanted.isdigit() and len(wanted) < 40:
        place = int(wanted)

    def count_malformed(error: pe.PokerError) -> None:
        nonlocal seen
        seen += 1
        if seen == place or any(f", hand {own}{end}" in str(error) for end in (",", ":", " (")):
            raise error

    for path in paths:
        for record in pe.history.read(path, on_error=count_malformed):
            seen += 1
            numbers = record.hand_id or "", record.source.rpartition(", hand ")[2]
            if own and own in numbers:
                return record
            if seen == place:
                if len(numbers[0]) <= len(own) and numbers[0].isdigit():
                    write_note(
                        f"note: this is hand {numbers[0]}, in place {own}. "
                        f"For hand {own}, write --show '#{own}'"
                    )
                return record
    raise pe.PokerError(
        f"there is no hand {quoted(wanted if place is None else place)}, "
        f"by its own number or by its place: the last is {seen:,}"
    )


def _show(record: Record, as_json: bool) -> None:
    replayed, names = record.replay(), record.players
    state, chip = replayed.state, replayed.chip
    opener = next((each.seat for each in state.history if each.kind in BETTING), None)
    positions = positions_of(state.rules, len(names), opener)
    pots = {state.rules.streets[street].name: pot * chip for street, pot in _pots(state).items()}
    if as_json:
        write_json(
            {
                "players": names,
                "positions": positions,
                "starting_stacks": [str(stack) for stack in record.starting_stacks],
                "chip": str(chip),
                "log": state.log.splitlines(),
                "pots": {street: str(pot) for street, pot in pots.items()},
                "stacks": [str(stack) for stack in replayed.stacks],
                "rake": str(replayed.rake),
                "net": [str(net) for net in replayed.net],
                "mismatch": replayed.mismatch,
            }
        )
        return
    print(printable(f"{record.source}: {state.rules}"))
    table = new_table("Player", "Position", ">Stack")
    for name, position, stack in zip(names, positions, record.starting_stacks, strict=True):
        table.add_row(
            Text(printable(name)), position, "unknown" if stack == Decimal("inf") else f"{stack:,}"
        )
    console().print("", table, "")
    for event in state.history:
        if event.kind == "street":
            street = state.rules.streets[event.amount].name
            print(f"-- {street} -- pot {pots[street]:,}")
        else:
            amount: Any = event.amount * (1 if event.kind in _NOT_CHIPS else chip)
            show_events([event._replace(amount=amount)], state.rules, names)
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


def _pots(state: State) -> dict[int, int]:
    """As each street begins, with any blinds."""
    pots, pot, bets = {}, 0, Counter[int | None]()
    for kind, seat, amount, _ in state.history:
        if kind == "street":
            pots[amount], bets = pot, Counter() if amount else bets
        elif kind in ("ante", "dead-money", "return"):
            pot += -amount if kind == "return" else amount
        elif kind == "blind" or kind in BETTING:
            added = amount - bets[seat] if kind in ("bet", "raise") else amount
            pot, bets[seat] = pot + added, bets[seat] + added
    return pots
