"""An outside program, as a value. `dealer` runs it."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from pokereval._checks.arguments import flag, real_number, short_list, wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._pickling import Recipe, field_recipe, short_repr
from pokereval.arena._acpc.connection import MOST_SECONDS, read_host
from pokereval.games import Action, View

_MOST_WORDS = 1000
_LONGEST_NAME = 60


@dataclass(frozen=True, repr=False)
class Program:
    """An outside program that speaks the ACPC protocol, to give to `match` among the bots.

    The match runs `command` with a host and a port added, deals to it there, and ends it.
    `command` is a list of words, a path, or text that is split as a shell would. No shell runs it.

    - `name`: what results call it. The default comes from the command.
    - `cwd`: the folder to run it in.
    - `host`: the IPv4 address, or its name, on which the match listens for it.
    - `connect_timeout`, `timeout`: the seconds that it has to connect, and for each answer.
    - `repair`: whether an illegal raise becomes the nearest legal one, or else a call, as at
      ACPC's own dealer. Otherwise it ends the match.

    >>> from pokereval import arena
    >>> arena.Program("./player --level 3", timeout=5)
    Program(('./player', '--level', '3'), timeout=5.0)
    """

    command: str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
    _: KW_ONLY
    name: str | None = None
    cwd: str | os.PathLike[str] | None = None
    host: str = "127.0.0.1"
    connect_timeout: float = 60.0
    timeout: float = 60.0
    repair: bool = False

    def __post_init__(self) -> None:
        if self.name is not None and not isinstance(self.name, str):
            raise wrong_type("name", "a str", self.name)
        vars(self).update(
            command=words_of(self),
            cwd=None if self.cwd is None else _text("cwd", self.cwd),
            host=read_host(self.host),
            connect_timeout=real_number(
                "connect_timeout", self.connect_timeout, 1e-3, MOST_SECONDS
            ),
            timeout=real_number("timeout", self.timeout, 1e-3, MOST_SECONDS),
            repair=flag("repair", self.repair),
        )

    @property
    def __name__(self) -> str:
        return self.name or " ".join(Path(word).name for word in words_of(self))[:_LONGEST_NAME]

    def __call__(self, view: View) -> Action:
        """Refuse, since a program must be told of every change in a hand, and not only asked."""
        raise PokerError(f"{quoted(self.__name__)} is an outside program: only a match can seat it")

    __repr__ = short_repr

    def __reduce__(self) -> Recipe:
        return field_recipe("arena.Program", self)


def words_of(program: Program) -> tuple[str, ...]:
    command = program.command
    if isinstance(command, str):
        command = _split(command)
    elif isinstance(command, os.PathLike):
        command = [Path(command).absolute()]  # or Path("./bot") would be looked for on the PATH
    words = tuple(_text("a word", each) for each in short_list("command", command, _MOST_WORDS))
    if not words or not words[0]:
        raise PokerError("the program's command is empty")
    return words


def _split(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""  # a backslash is part of a path
    try:
        return list(words)
    except ValueError as error:
        raise PokerError(f"the command {quoted(command)} cannot be split: {error}") from None


def _text(name: str, given: object) -> str:
    if not isinstance(given, str | os.PathLike):
        raise wrong_type(name, "a str or a path", given)
    if "\0" in (text := os.fsdecode(given)):
        raise PokerError(f"{quoted(text)} holds a null character")
    return text
