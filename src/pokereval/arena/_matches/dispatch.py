"""Plays a match's tasks, here or on an executor, and hands their orbits on in order.

A task is a range of orbits.
"""

import pickle
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from typing import Any

from pokereval._checks.errors import PokerError
from pokereval._executors import SentinelFile, dispatching
from pokereval.arena._matches.orbits import MatchSettings, Orbit, play_orbits

_IN_FLIGHT, _IN_FLIGHT_WITH_RECORDS = 256, 32
_BYTES_IN_FLIGHT, _FEWEST_IN_FLIGHT = 200_000_000, 8
_SECONDS_TO_HAND_IN = 1.5
_WHY_WORKERS_DIE = (
    "a bot may have crashed its process, or the main script cannot be imported, or starts its "
    'match outside `if __name__ == "__main__":`'
)


def play_in_order(
    settings: MatchSettings,
    tasks: Iterable[range],
    executor: Executor | None,
    keep: Callable[[int, list[Orbit]], None],
    report: Callable[[], object],
) -> None:
    """`keep` is given the number of an orbit, and those from there on. `report` follows each task.

    If play stops early, `keep` is offered all that is finished, which may have repeats and gaps.
    """
    if executor is None:
        for task in tasks:
            played: list[Orbit] = []
            try:
                played.extend(play_orbits(settings, task))
                keep(task.start, played)
            except BaseException:
                keep(task.start, played)
                raise
            report()
        return
    most = _IN_FLIGHT_WITH_RECORDS if settings.keeps_records else _IN_FLIGHT
    bots = _pickled_bots(executor, settings)
    if bots:  # each task carries them
        most = min(most, max(_BYTES_IN_FLIGHT // len(bots), _FEWEST_IN_FLIGHT))
    work = partial(_run_task, settings if bots is None else settings._replace(bots=()), bots)
    dispatcher = None
    try:
        with dispatching(executor, work, _WHY_WORKERS_DIE) as dispatcher:
            for task, played in dispatcher.results(tasks, most, in_order=True):
                keep(task.start, played)
                report()
    except BaseException:
        for task, end in dispatcher.unclaimed(_SECONDS_TO_HAND_IN) if dispatcher else ():
            keep(task.start, end if isinstance(end, list) else vars(end).pop("played", []))
        raise


def _pickled_bots(executor: Executor, settings: MatchSettings) -> bytes | None:
    """The bots as bytes, for the executors that are known to pickle them.

    Left to the executor, a bot that a worker cannot import kills the worker, and no cause is given.
    """
    dumps: Callable[[Any], bytes]
    dask = sys.modules.get("distributed.cfexecutor")
    if isinstance(executor, ProcessPoolExecutor):
        dumps = pickle.dumps
    elif dask and isinstance(executor, dask.ClientExecutor):
        from distributed.protocol.pickle import dumps
    else:
        return None
    for place, bot in enumerate(settings.bots):
        try:
            dumps(bot)
        except Exception as error:
            raise PokerError(
                f"bot {place} ({settings.names[place]}) cannot be pickled for the workers: {error}"
            ) from error
    return dumps(settings.bots)  # together, so that what they share stays shared


def _run_task(
    settings: MatchSettings, bots: bytes | None, orbits: range, sentinel: SentinelFile | None
) -> list[Orbit]:
    """What a worker runs."""
    check = sentinel.watch() if sentinel else None
    if check:
        check()
    if settings.is_over_by(orbits.start):
        return []
    if bots is not None:
        try:
            settings = settings._replace(bots=pickle.loads(bots))
        except (Exception, SystemExit) as error:
            raise PokerError(
                f"a worker cannot load the bots ({', '.join(settings.names)}): "
                f"{type(error).__name__}: {error}\nKeep each in a module that workers can import."
            ) from error
    played: list[Orbit] = []
    try:
        played.extend(play_orbits(settings, orbits, check))
    except KeyboardInterrupt:
        plain = KeyboardInterrupt()  # the solver's own kind would pickle without the orbits
        vars(plain)["played"] = played
        raise plain from None
    except BaseException as stop:
        vars(stop)["played"] = played
        raise
    return played
