"""The file that a solution is saved in. docs/solver/files.md gives the format."""

import json
import zipfile
from typing import BinaryIO

import numpy as np

from pokereval._checks.arguments import one_of
from pokereval._checks.errors import PokerError, cause_of
from pokereval._ranges.combos import COMBOS
from pokereval.solver._solution.header import (
    DAMAGE,
    FORMAT,
    HEADER,
    TREE,
    VERSION,
    Contents,
    State,
    read_header,
)
from pokereval.solver._solution.iterating import STOPS
from pokereval.solver._solution.postflop import files as postflop
from pokereval.solver._solution.postflop.strategies import Strategies
from pokereval.solver._solution.preflop import files as preflop
from pokereval.solver._solution.preflop.blueprint import Blueprint
from pokereval.solver._spots.locks import as_given
from pokereval.solver._spots.spot import tree_of

AnyWork = Strategies | Blueprint


def state_of(work: AnyWork, wanted: Contents) -> State:
    """That of the file which would be written."""
    if isinstance(work, Blueprint):
        return preflop.state_of(work, wanted)
    return postflop.state_of(work, wanted)


def write_solution(
    stream: BinaryIO, work: AnyWork, wanted: Contents, seconds: float | None = None
) -> None:
    with work.guard, zipfile.ZipFile(stream, "w") as archive:
        state = state_of(work, wanted)
        tree: object
        if isinstance(work, Blueprint):
            (own, members), tree = preflop.members_of(work, state), work.game.tree.write()
        else:
            (own, members), tree = postflop.members_of(work, state), tree_of(work.spot).write()
        header = {
            "format": FORMAT,
            "version": VERSION,
            "locks": [lock.route.text for lock in work.locks],
            **state.contents._asdict(),
            "iterations": state.iterations,
            "stopped": work.stopped,
        }

        def add(name: str, content: bytes) -> None:
            # A bare ZipInfo has a fixed date, so the same solution gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content)

        add(HEADER, json.dumps(header | own, indent=1).encode())
        add(TREE, json.dumps(tree, separators=(",", ":")).encode())
        for number, lock in enumerate(work.locks):
            add(f"locks/{number}", lock.strategy.astype("<f4").tobytes())
        for name, content in members:
            add(name, content)
        if seconds is not None:
            add("seconds", repr(seconds).encode())


def read_solution(stream: BinaryIO, name: str) -> AnyWork:
    try:
        with zipfile.ZipFile(stream) as archive:
            return _read(archive)
    except PokerError as error:
        raise type(error)(f"{name}: {error}") from None
    except zipfile.BadZipFile as error:
        cause = cause_of(error)
        raise PokerError(f"{name} is cut off, damaged or not a saved solution: {cause}") from None
    except DAMAGE as error:
        raise PokerError(f"{name} is damaged: {error}") from None


def _read(archive: zipfile.ZipFile) -> AnyWork:
    header, locks = read_header(archive), {}
    for number, path in enumerate(header["locks"]):
        strategy = np.frombuffer(archive.read(f"locks/{number}"), "<f4").reshape(-1, len(COMBOS))
        locks[path] = as_given(strategy)
    read = preflop.read_members if "preflop" in header else postflop.read_members
    work: AnyWork = read(archive, header, locks)
    work.stopped = one_of("stopped", header["stopped"], STOPS)
    return work
