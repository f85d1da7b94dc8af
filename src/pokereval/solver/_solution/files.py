"""The file that a solution is saved in. docs/solver/files.md gives the format."""

import hashlib
import json
import zipfile
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from pokereval._cards.cards import format_cards
from pokereval._checks.arguments import flag, one_of, real_number, whole_number
from pokereval._checks.errors import PokerError, cause_of
from pokereval._ranges.combos import COMBOS
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking
from pokereval.games import Rules, Street
from pokereval.solver._solution.strategies import MOST_ITERATIONS, Strategies
from pokereval.solver._spots.locks import Lock, as_given, read_locks
from pokereval.solver._spots.spot import Spot, fields_of, restore_spot, tree_of
from pokereval.solver._tree.sizes import as_stored

STOPS = ("exploitability", "iterations", "seconds", "stalled", "interrupted")

_FORMAT, _VERSION = "pokereval-solution", 2
_HEADER, _TREE, _RIVER_VALUES, _SECONDS = "solution.json", "tree.json", "river-values", "seconds"
_OPTIONAL_KEYS = ("others", "payouts", "rules", "after", "add_lines")
_LONGEST_HEADER = 10**7
_LARGEST_VALUE = 1e9  # in pots: above the deepest stack, won from every combo
_DAMAGE = (ValueError, LookupError, TypeError, EOFError, RuntimeError, OSError)


class State(NamedTuple):
    """How far a game has been solved, and how much of that is kept."""

    game: str  # its fingerprint
    rivers: bool
    storage: tuple[bool, bool]  # compress and symmetry
    iterations: int
    exploitability: float

    def holds_all_of(self, other: "State") -> bool:
        return self.game == other.game and self.rivers >= other.rivers

    def is_as_good_as(self, other: "State") -> bool:
        return self.holds_all_of(other) and self.exploitability <= other.exploitability

    def follows(self, other: "State") -> bool:
        """Solving is deterministic, so it passed through `other`, even if it is now worse."""
        is_later = self.storage == other.storage and self.iterations >= other.iterations
        return self.is_as_good_as(other) or (is_later and self.holds_all_of(other))


def state_of(strategies: Strategies, rivers: bool) -> State:
    game = fingerprint(strategies.spot, strategies.locks)
    storage = strategies.compress, strategies.symmetry
    return State(game, rivers, storage, strategies.native.iterations, strategies.exploitability())


def write_solution(stream: BinaryIO, strategies: Strategies, rivers: bool) -> None:
    with strategies.guard, zipfile.ZipFile(stream, "w") as archive:
        header = {
            "format": _FORMAT,
            "version": _VERSION,
            "spot": _spot_fields(strategies.spot),
            "locks": [lock.route.text for lock in strategies.locks],
            "compress": strategies.compress,
            "symmetry": strategies.symmetry,
            "rivers": rivers,
            "iterations": strategies.native.iterations,
            "stopped": strategies.stopped,
            "values": [strategies.value(player) for player in (0, 1)],
            "best_responses": [strategies.value(player, True) for player in (0, 1)],
            "exploitability": strategies.exploitability(),
        }

        def add(name: str, content: bytes) -> None:
            # A bare ZipInfo has a fixed date, so the same solution gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content)

        add(_HEADER, json.dumps(header, indent=1).encode())
        add(_TREE, json.dumps(tree_of(strategies.spot).write(), separators=(",", ":")).encode())
        for number, lock in enumerate(strategies.locks):
            add(f"locks/{number}", lock.strategy.astype("<f4").tobytes())
        for board in range(_stored_boards(strategies, rivers)):
            add(f"boards/{board}", strategies.native.save_board(board))
        if not rivers:
            add(_RIVER_VALUES, strategies.native.save_river_values(strategies.threads).tobytes())


def read_solution(stream: BinaryIO, name: str) -> Strategies:
    try:
        with zipfile.ZipFile(stream) as archive:
            return _read(archive, _read_header(archive))
    except PokerError as error:
        raise type(error)(f"{name}: {error}") from None
    except zipfile.BadZipFile as error:
        cause = cause_of(error)
        raise PokerError(f"{name} is cut off, damaged or not a saved solution: {cause}") from None
    except _DAMAGE as error:
        raise PokerError(f"{name} is damaged: {error}") from None


def read_state(path: Path) -> State | None:
    """What a file's header says, or None if it has none that this release can read."""
    try:
        with zipfile.ZipFile(path) as archive:
            header = _read_header(archive)
            locks = {name: archive.read(f"locks/{n}") for n, name in enumerate(header["locks"])}
        return State(
            _digest(header["spot"], locks),
            bool(header["rivers"]),
            (header["compress"], header["symmetry"]),
            int(header["iterations"]),
            float(header["exploitability"]),
        )
    except (zipfile.BadZipFile, *_DAMAGE):
        return None


def add_seconds(stream: BinaryIO, seconds: float) -> None:
    """Note in a written solution how long it took to solve."""
    with zipfile.ZipFile(stream, "a") as archive:
        archive.writestr(zipfile.ZipInfo(_SECONDS), repr(seconds))


def read_seconds(stream: BinaryIO) -> float:
    """What `add_seconds` noted in a file that loads, or 0."""
    try:
        with zipfile.ZipFile(stream) as archive:
            return float(archive.read(_SECONDS))
    except (zipfile.BadZipFile, *_DAMAGE):
        return 0


def fingerprint(spot: Spot, locks: list[Lock]) -> str:
    """The same for the same game, on any machine, and before and after saving."""
    stored = {lock.route.text: lock.strategy.astype("<f4").tobytes() for lock in locks}
    return _digest(_spot_fields(spot), stored)


def _digest(spot: dict[str, Any], locks: dict[str, bytes]) -> str:
    digest = hashlib.sha256(json.dumps(spot, sort_keys=True).encode())
    for path in sorted(locks):
        digest.update(json.dumps(path).encode() + locks[path])
    return digest.hexdigest()[:16]


def _read_header(archive: zipfile.ZipFile) -> dict[str, Any]:
    is_there = (
        _HEADER in archive.namelist() and archive.getinfo(_HEADER).file_size < _LONGEST_HEADER
    )
    header = json.loads(archive.read(_HEADER)) if is_there else None
    if not isinstance(header, dict) or header.get("format") != _FORMAT:
        raise PokerError("this is not a saved solution")
    if whole_number("the version", header["version"], 1, 10**9) > _VERSION:
        raise PokerError(
            f"this solution has format {header['version']}, which needs a newer pokereval"
        )
    # Nothing can then be larger than the file.
    if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
        raise PokerError("this archive has been packed again, and a solution's members are stored")
    if header["version"] == 1:
        total = sum(header["values"]) if header["spot"]["rake"] else 1
        header["exploitability"] = max((sum(header["best_responses"]) - total) / 2, 0.0)
    return header


def _read(archive: zipfile.ZipFile, header: dict[str, Any]) -> Strategies:
    # Format 1 has the tree that its sizes give, which the tests hold to what it was.
    tree = list(json.loads(archive.read(_TREE))) if header["version"] > 1 else None
    spot = _read_spot(header["spot"], tree)
    locks = {}
    for number, path in enumerate(header["locks"]):
        strategy = np.frombuffer(archive.read(f"locks/{number}"), "<f4").reshape(-1, len(COMBOS))
        locks[path] = as_given(strategy)
    options = {key: flag(key, header[key]) for key in ("compress", "symmetry", "rivers")}
    strategies = Strategies(spot, read_locks(locks, spot), **options)
    strategies.native.iterations = whole_number(
        "iterations", header["iterations"], 0, MOST_ITERATIONS
    )
    for board in range(_stored_boards(strategies, strategies.rivers)):
        strategies.native.load_board(board, archive.read(f"boards/{board}"))
    strategies.unwritten = 0
    if not strategies.rivers:
        river_values = np.frombuffer(archive.read(_RIVER_VALUES), "<f4")
        if (abs(river_values) > _LARGEST_VALUE).any():
            raise ValueError("the river's values are out of range")
        strategies.native.load_river_values(river_values)
    for key, player in product(("values", "best_responses"), (0, 1)):
        value = real_number(key, header[key][player], -_LARGEST_VALUE, _LARGEST_VALUE)
        strategies.values[player, key == "best_responses"] = value
    strategies.stopped = one_of("stopped", header["stopped"], STOPS)
    return strategies


def _stored_boards(strategies: Strategies, rivers: bool) -> int:
    return sum(strategies.game.count_boards()[: None if rivers else -1])


def _spot_fields(spot: Spot) -> dict[str, Any]:
    """A spot that format 1 could hold is written as it was there, and so keeps its fingerprint."""
    found = fields_of(spot) | {
        "oop": str(spot.oop),
        "ip": str(spot.ip),
        "board": format_cards(spot.board),
        "bets": as_stored(spot.bets),
        "raises": as_stored(spot.raises),
        "ranking": asdict(spot.ranking),
        "rules": spot.rules and asdict(spot.rules),
    }
    return {key: value for key, value in found.items() if value or key not in _OPTIONAL_KEYS}


def _read_spot(given: dict[str, Any], tree: Any) -> Spot:
    ranking = Ranking(**given["ranking"])
    values: dict[str, Any] = {
        "oop": Range(given["oop"]),
        "ip": Range(given["ip"]),
        "ranking": ranking,
    }
    if rules := given.get("rules"):
        streets = [Street(**each) for each in rules["streets"]]
        values["rules"] = Rules(**rules | {"streets": streets, "ranking": ranking})
    return restore_spot(**given | values, tree=tree)
