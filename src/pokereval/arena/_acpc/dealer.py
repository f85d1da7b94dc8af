"""Deals a match's hands to the outside programs among its bots."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from pokereval.games import Bot, State, View

Watchers = tuple[Callable[[int, View], object] | None, ...]


@contextmanager
def programs_seated(
    trial: State, bots: tuple[Bot, ...], executor: Executor | None
) -> Iterator[tuple[tuple[Bot, ...], Watchers]]:
    """The bots to play with, and their watchers. With no program, nothing changes."""
    yield bots, ()
