"""What the viewer was given: one solution, or a folder of them. It opens nothing else."""

import os
import threading
from pathlib import Path

from pokereval._checks.arguments import Progress
from pokereval._checks.errors import PokerError, quoted
from pokereval.solver._reports.holding import Row
from pokereval.solver._solution.node import Node
from pokereval.solver._solution.solution import Solution, load, node_at
from pokereval.solver._solving.folder import figures_in
from pokereval.solver._solving.summary import SUMMARY, is_own_summary, read_summary
from pokereval.solver._spots.routes import route_in
from pokereval.solver._spots.spot import Spot
from pokereval.solver._tree.paths import Route

_MOST_REMEMBERED = 300  # nodes
_LIKELY = 0.005  # a rarer decision may need solving


class Opened:
    """A solution, with the nodes that have been read. Any thread may call it."""

    def __init__(self, name: str, solution: Solution) -> None:
        self.name, self.solution = name, solution
        self.measured: set[tuple[str, ...]] = set()  # the paths and seats whose values are known
        self._recent: dict[str, Node] = {}
        self._first_street = self._read_first_street() if isinstance(solution.spot, Spot) else {}

    def node(self, route: Route, progress: Progress) -> Node:
        node = self._first_street.get(route.text) or self._recent.get(route.text)
        if node is None:
            if len(self._recent) >= _MOST_REMEMBERED:
                self._recent, self.measured = {}, set()
            node = self._recent[route.text] = node_at(self.solution, route, progress)
        return node

    def _read_first_street(self) -> dict[str, Node]:
        """The values of each take a walk of most of the tree, which a click should not wait for."""
        nodes = [self.solution.node()]
        for node in nodes:
            for action, share in zip(node.actions, node.frequencies, strict=True):
                if node.chance * share > _LIKELY:
                    route = route_in(self.solution.spot, [node.path, action], any_node=True)
                    nodes.append(node_at(self.solution, route))
        return {node.path: node for node in nodes}


class Study:
    def __init__(self, path: Path, solution: Solution | None = None) -> None:
        """`path` is a folder, unless its `solution` is given."""
        self.name, self.folder = path.resolve().name, None if solution else path.resolve()
        self._opened = Opened(self.name, solution) if solution else None
        self._guard = threading.Lock()
        if self.folder and not self.rows():
            raise PokerError(f"{path} holds no solved spots")

    def open(self, name: str) -> Opened:
        """One is kept at a time, as it may fill the memory."""
        with self._guard:
            if self.folder and not (self._opened and self._opened.name == name):
                if name not in (files := self._files()):
                    raise PokerError(f"{self.name} has no file {quoted(name)}")
                self._opened = None
                self._opened = Opened(name, load(files[name]))
            assert self._opened
            return self._opened

    def rows(self) -> list[Row]:
        """Those of the folder's table, and one from the header of each solution that it lacks."""
        files = self._files()
        is_listed = SUMMARY in files and is_own_summary(files[SUMMARY])
        listed = read_summary(files[SUMMARY]) if is_listed else []
        rows = {row["file"]: row for row in listed if row["file"] in files}
        means = [row for row in listed if not row["file"]] * (len(rows) == len(listed) - 1)
        for name, path in sorted(files.items()):
            if name not in rows and (found := figures_in(path)):
                values = {"ev_oop": found.ev[0], "ev_ip": found.ev[1], **found.frequencies}
                rows[name], means = {"board": found.board, "file": name, **values}, []
        return [*rows.values(), *means]

    def _files(self) -> dict[str, Path]:
        """A link may lead out of the folder, and a hidden file may be a draft."""
        assert self.folder
        with os.scandir(self.folder) as entries:
            return {
                each.name: Path(each)
                for each in entries
                if each.is_file(follow_symlinks=False) and not each.name.startswith(".")
            }
