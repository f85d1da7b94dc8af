"""Turns the engine's hands into records, and writes records to files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pokereval._checks.arguments import flag, wrong_type
from pokereval._checks.errors import PokerError
from pokereval.games import State, View
from pokereval.games._betting.pots import winnings
from pokereval.history._formats.phh.writer import fields_of, write_file
from pokereval.history._hand import Hand, Result, actions_of
from pokereval.history._money import WHOLE_CHIP
from pokereval.history._record import Record, fields_to_write

Writable = State | View | Record


def record(hand: State | View, /, **fields: Any) -> Record:
    """Make a `Record` of a hand that the engine played: a whole `State`, or one seat's `View`.

    `fields` adds PHH's optional fields, such as `players=`, `hand=` or `currency=`, and your own,
    whose names should start with an underscore.

    >>> from pokereval import games, history
    >>> state = games.holdem().deal([1000, 1000], seed=7)
    >>> state.apply(games.FOLD)
    >>> record = history.record(state.view(1), players=["Bot", "Me"], _note="too tight")
    >>> record.players, record.actions
    (('Bot', 'Me'), ('d dh p1 ????', 'd dh p2 As3h', 'p2 f'))
    """
    if not isinstance(hand, State | View):
        raise wrong_type("a hand", "a State or a View", hand)
    made = fields_of(_hand_of(hand))
    if clash := made.keys() & fields.keys():
        raise PokerError(f"the field {min(clash)} comes from the hand, and cannot be given")
    return Record(made | fields)


def write(
    path: str | os.PathLike[str], hands: Writable | Iterable[Writable], *, overwrite: bool = False
) -> None:
    """Write one hand to a .phh file, or any number to a .phhs. A failure changes no file.

    Each hand is a `Record`, a `State`, or a `View`, which is written as that seat saw the hand.
    A hand that PHH cannot express is refused. So is a file that is already there, unless
    `overwrite=True`, which replaces it.

    >>> import pathlib, tempfile
    >>> from pokereval import games, history
    >>> state = games.holdem().deal([1000, 1000], seed=7)
    >>> state.apply(games.FOLD)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "mine.phh")
    ...     history.write(path, state)
    ...     print(path.read_text().splitlines()[0])
    variant = "NT"
    """
    listed = [hands] if isinstance(hands, Writable) else hands
    records = (each if isinstance(each, Record) else record(each) for each in listed)
    write_file(Path(path), map(fields_to_write, records), flag("overwrite", overwrite))


def _hand_of(played: State | View) -> Hand:
    return Hand(
        rules=played.rules,
        players=("",) * len(played.stacks),
        starting_stacks=played.starting_stacks,
        actions=actions_of(played.history),
        finishing_stacks=played.stacks if played.done else None,
        chip=WHOLE_CHIP,
        source="the engine",
        result=_raked_result(played) if played.rules.rake and played.done else None,
    )


def _raked_result(played: State | View) -> Result:
    """PHH has no rate of rake, so a raked hand states what was collected."""
    return Result(tuple(winnings(played.pots, len(played.stacks))), played.rake)
