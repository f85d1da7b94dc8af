"""Deals a match's hands to the outside programs among its bots."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from typing import Any

from pokereval._checks.errors import PokerError, quoted
from pokereval._signals import endings_as_interrupts
from pokereval.arena._acpc.connection import VERSION, Connection
from pokereval.arena._acpc.program import Program
from pokereval.games import CALL, Action, Bot, State, View, raise_to
from pokereval.games._rules.actions import clamped_raise
from pokereval.history._formats.acpc.game import check_game
from pokereval.history._formats.acpc.notation import (
    as_acpc_allows,
    not_legal,
    read_action,
    write_betting,
    write_cards,
)

Watcher = Callable[[int, View], object]

_VERSION_2 = re.compile(r"VERSION:2\.[0-9]+\.[0-9]+")
_SECONDS_TO_LEAVE = 2.0


@contextmanager
def programs_seated(
    trial: State, bots: tuple[Bot, ...], executor: Executor | None
) -> Iterator[tuple[tuple[Bot, ...], tuple[Watcher | None, ...]]]:
    """The bots to play with, and their watchers. With no program, nothing changes."""
    if not any(isinstance(bot, Program) for bot in bots):
        yield bots, ()
        return
    check_game(trial.rules, trial.starting_stacks)
    if executor is not None:
        raise PokerError(
            "an outside program cannot play with an executor (--jobs or --scheduler), whose "
            "workers play hands out of order: give each worker a whole match instead"
        )
    with endings_as_interrupts(), ExitStack() as running:
        seated = [_Player(bot) if isinstance(bot, Program) else bot for bot in bots]
        for player in seated:
            if isinstance(player, _Player):
                running.callback(player.leave)
        yield (
            tuple(_ByAcpcRules(bot) for bot in seated),
            tuple(bot.watch if isinstance(bot, _Player) else None for bot in seated),
        )


class _ByAcpcRules:
    """A program could not follow a hand in which anyone broke ACPC's rules."""

    def __init__(self, bot: Any) -> None:
        self._bot = bot

    def __call__(self, view: View) -> Action:
        return as_acpc_allows(self._bot(view), view)

    def strategy(self, view: View) -> tuple[list[Action], Any]:
        """It is asked only if the bot itself has one."""
        moves, shares = self._bot.strategy(view)
        return [as_acpc_allows(move, view) for move in moves], shares


class _Player:
    """A program in a match. It starts with the first hand, so that any fault is a `BotError`."""

    def __init__(self, program: Program) -> None:
        from pokereval.arena._acpc.process import Process  # psutil is slow to import

        self._program, self._process = program, Process(program)
        self._state, self._is_between_hands = "", False

    def watch(self, number: int, view: View) -> None:
        self._is_between_hands = False
        connection = self._process.connection or self._greet()
        self._state = f"MATCHSTATE:{view.seat}:{number}:{write_betting(view)}:{write_cards(view)}"
        try:
            connection.send(self._state, self._program.timeout)
        except ConnectionError:
            raise PokerError(self._process.fate()) from None
        self._is_between_hands = view.done

    def __call__(self, view: View) -> Action:
        line = self._receive(self._program.timeout)
        state, _, text = line.rpartition(":")
        if state != self._state:
            raise PokerError(
                f"the program sent {quoted(line)}, but must send {self._state} "
                "and then a colon and its action"
            )
        action, legal = read_action(text.rstrip(), view), view.legal
        if action.kind != "raise" or action.amount in legal.raises:
            return action
        if not self._program.repair:
            raise PokerError(
                f"{not_legal(text, view)}. Give the program the match's game, or have its raises "
                "put right with --repair (repair=True in Python)"
            )
        return raise_to(clamped_raise(legal, action.amount)) if legal.raises else CALL

    def leave(self) -> None:
        self._process.end(_SECONDS_TO_LEAVE if self._is_between_hands else 0)

    def _greet(self) -> Connection:
        connection = self._process.connect()
        line = self._receive(self._program.connect_timeout)
        if not _VERSION_2.fullmatch(line.rstrip()):
            raise PokerError(f"the program must start with {VERSION}, not {quoted(line)}")
        return connection

    def _receive(self, seconds: float) -> str:
        assert self._process.connection is not None
        try:
            line = self._process.connection.receive(seconds)
        except ConnectionError:
            line = None
        if line is None:
            raise PokerError(self._process.fate())
        return line
