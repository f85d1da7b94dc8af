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
from pokereval.solver._solution.iterating import STOPS
from pokereval.solver._solution.strategies import MOST_ITERATIONS, Game, Strategies
from pokereval.solver._spots.arguments import read_method
from pokereval.solver._spots.heads_up import Method, frequencies_of
from pokereval.solver._spots.locks import Lock, as_given, read_locks
from pokereval.solver._spots.spot import Spot, fields_of, game_of, method_for, restore_spot, tree_of
from pokereval.solver._tree.sizes import as_stored

_FORMAT, _VERSION = "pokereval-solution", 2
_HEADER, _TREE = "solution.json", "tree.json"
_OPTIONAL_KEYS = ("others", "payouts", "rules", "after", "add_lines")
_LONGEST_HEADER = 10**7
_LARGEST_VALUE = 1e9  # in pots: above the deepest stack, won from every combo
_DAMAGE = (ValueError, LookupError, TypeError, EOFError, RuntimeError, OSError)


Header = dict[str, Any]


class Contents(NamedTuple):
    """What a file keeps, besides the strategy before the river."""

    rivers: bool = True
    regrets: bool = True

    def has_all_of(self, other: "Contents") -> bool:
        return self.rivers >= other.rivers and self.regrets >= other.regrets


class State(NamedTuple):
    """How far a game has been solved, and how much of that is kept."""

    game: str  # its fingerprint
    contents: Contents
    method: Method
    iterations: int
    exploitability: float  # before any rounding

    def holds_all_of(self, other: "State") -> bool:
        return self.game == other.game and self.contents.has_all_of(other.contents)

    def is_as_good_as(self, other: "State") -> bool:
        return self.holds_all_of(other) and self.exploitability <= other.exploitability

    def follows(self, other: "State") -> bool:
        """Solving is deterministic, so it passed through `other`, even if it is now worse."""
        is_later = self.method == other.method and self.iterations >= other.iterations
        return self.is_as_good_as(other) or (is_later and self.holds_all_of(other))


def read_contents(rivers: bool, strategy_only: bool) -> Contents:
    return Contents(flag("rivers", rivers), not flag("strategy_only", strategy_only))


def contents_for(spot: Spot, method: Method, wanted: Contents) -> Contents:
    if not wanted.rivers and len(spot.board) == 5:
        raise PokerError("a spot on the river cannot be saved without it")
    return wanted._replace(rivers=wanted.rivers and not method.sample_rivers)


def state_of(strategies: Strategies, wanted: Contents) -> State:
    """That of the file which would be written."""
    game = strategies.game
    rivers, regrets = contents_for(game.spot, game.method, wanted)
    return State(
        fingerprint(game.spot, game.locks, game.method),
        Contents(rivers and strategies.is_whole, regrets and not strategies.rounded),
        game.method,
        strategies.native.iterations,
        strategies.exploitability() if strategies.unrounded is None else strategies.unrounded,
    )


def write_solution(
    stream: BinaryIO, strategies: Strategies, wanted: Contents, seconds: float | None = None
) -> None:
    with strategies.guard, zipfile.ZipFile(stream, "w") as archive:
        state = state_of(strategies, wanted)
        strategies = strategies if state.contents.regrets else strategies.as_rounded()
        game, header = strategies.game, _header_of(strategies, state)

        def add(name: str, content: bytes) -> None:
            # A bare ZipInfo has a fixed date, so the same solution gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content)

        add(_HEADER, json.dumps(header, indent=1).encode())
        add(_TREE, json.dumps(tree_of(game.spot).write(), separators=(",", ":")).encode())
        for number, lock in enumerate(game.locks):
            add(f"locks/{number}", lock.strategy.astype("<f4").tobytes())
        streets, stand_in = _kept_streets(game, state.contents.rivers)
        for board in range(strategies.count_boards(streets)):
            add(f"boards/{board}", strategies.native.save_board(board))
        if stand_in:
            add(stand_in, strategies.as_shown().deal_values(streets).tobytes())
        if seconds is not None:
            add("seconds", repr(seconds).encode())


def _header_of(strategies: Strategies, state: State) -> Header:
    game = strategies.game
    return {
        "format": _FORMAT,
        "version": _VERSION,
        "spot": _spot_fields(game.spot),
        "locks": [lock.route.text for lock in game.locks],
        **game.method._asdict(),
        **state.contents._asdict(),
        "iterations": state.iterations,
        "stopped": strategies.stopped,
        "least_sum": strategies.native.least_sum,
        "values": [strategies.value(player) for player in (0, 1)],
        "best_responses": [strategies.value(player, True) for player in (0, 1)],
        "solved_to": state.exploitability,
        **summary_of(strategies),
    }


def summary_of(strategies: Strategies) -> Header:
    """The figures that a header has for those who read no more."""
    game = game_of(strategies.spot)
    tree, weights = game.tree.nodes, game.weights(game.board)
    seat, strategy = tree.turn(0).seat, strategies.strategy(strategies.game.root)
    shares = frequencies_of(strategy, weights[seat], weights[1 - seat]).tolist()
    return {
        "exploitability": strategies.exploitability(),
        "ev": strategies.ev(),
        "frequencies": dict(zip(tree.actions(0), shares, strict=True)),
    }


def _kept_streets(game: Game, rivers: bool) -> tuple[int, str | None]:
    """How many streets a file has, and the member that stands in for the others."""
    if game.method.sample_rivers:
        return game.shown_streets, "turn-values"
    return (game.streets, None) if rivers else (game.streets - 1, "river-values")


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


def read_heading(file: Path | BinaryIO) -> tuple[State, Header] | None:
    """What a file's header says, or None if it has none that this release can read."""
    try:
        with zipfile.ZipFile(file) as archive:
            header = _read_header(archive)
            locks = {name: archive.read(f"locks/{n}") for n, name in enumerate(header["locks"])}
            is_timed = "seconds" in archive.namelist()
            header["seconds"] = float(archive.read("seconds")) if is_timed else 0
        method = _method_in(header)
        return State(
            _digest(header["spot"], locks, method),
            _contents_in(header),
            method,
            int(header["iterations"]),
            float(header["solved_to"]),
        ), header
    except (zipfile.BadZipFile, *_DAMAGE):
        return None


def _method_in(header: Header) -> Method:
    return read_method(header["compress"], header["symmetry"], header["sample_rivers"])


def _contents_in(header: Header) -> Contents:
    return Contents(flag("rivers", header["rivers"]), flag("regrets", header["regrets"]))


def read_state(path: Path) -> State | None:
    heading = read_heading(path)
    return heading[0] if heading else None


def fingerprint(spot: Spot, locks: list[Lock], method: Method) -> str:
    """The same for the same game, on any machine, and before and after saving."""
    stored = {lock.route.text: lock.strategy.astype("<f4").tobytes() for lock in locks}
    return _digest(_spot_fields(spot), stored, method)


def _digest(spot: dict[str, Any], locks: dict[str, bytes], method: Method) -> str:
    digest = hashlib.sha256(json.dumps(spot, sort_keys=True).encode())
    for path in sorted(locks):
        digest.update(json.dumps(path).encode() + locks[path])
    if method.sample_rivers:  # which makes it another game
        digest.update(b"%d rivers" % method.sample_rivers)
    return digest.hexdigest()[:16]


def _read_header(archive: zipfile.ZipFile) -> Header:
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
        header["solved_to"] = max(sum(header["best_responses"]) - total, 0.0) / 2
        least_sum = 1e-6 * whole_number("iterations", header["iterations"], 0, MOST_ITERATIONS) ** 3
        header |= {"sample_rivers": None, "regrets": True, "least_sum": least_sum}
    return header


def _read(archive: zipfile.ZipFile, header: Header) -> Strategies:
    # Format 1 has the tree that its sizes give, which the tests hold to what it was.
    tree = list(json.loads(archive.read(_TREE))) if header["version"] > 1 else None
    spot = _read_spot(header["spot"], tree)
    locks = {}
    for number, path in enumerate(header["locks"]):
        strategy = np.frombuffer(archive.read(f"locks/{number}"), "<f4").reshape(-1, len(COMBOS))
        locks[path] = as_given(strategy)
    method = method_for(spot, _method_in(header))
    rivers, regrets = contents_for(spot, method, _contents_in(header))
    game = Game(spot, read_locks(locks, spot), method)
    streets, stand_in = _kept_streets(game, rivers)
    strategies = Strategies(game, streets=streets, rounded=not regrets)
    strategies.unwritten, native = 0, strategies.native
    native.iterations = whole_number("iterations", header["iterations"], 0, MOST_ITERATIONS)
    native.least_sum = real_number("least_sum", header["least_sum"], 0, 1e30)
    for board in range(strategies.count_boards(streets)):
        native.load_board(board, archive.read(f"boards/{board}"))
    if stand_in:
        deal_values = np.frombuffer(archive.read(stand_in), "<f4")
        if (abs(deal_values) > _LARGEST_VALUE).any():
            raise ValueError("the values of its deals are out of range")
        native.load_deal_values(deal_values)
    if not regrets:
        strategies.unrounded = real_number("solved_to", header["solved_to"], 0, _LARGEST_VALUE)
    for key, player in product(("values", "best_responses"), (0, 1)):
        value = real_number(key, header[key][player], -_LARGEST_VALUE, _LARGEST_VALUE)
        strategies.values[player, key == "best_responses"] = value
    strategies.stopped = one_of("stopped", header["stopped"], STOPS)
    return strategies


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
