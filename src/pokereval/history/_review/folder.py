"""What a review keeps for its next run: the games that it solved, and the hands that it graded."""

import json
import zlib
from collections.abc import Callable
from pathlib import Path

from pokereval import solver
from pokereval._checks.errors import PokerError
from pokereval.history._review.decisions import Grade
from pokereval.history._review.tables import UsualGame
from pokereval.solver._solution.header import fingerprint
from pokereval.solver._solution.solution import load_if_kept
from pokereval.solver._spots.heads_up import Method

GRADES = "graded-hands.log"


class Folder:
    """With no path it keeps nothing. Whatever is damaged is worked out again."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._grades: dict[str, dict[int, Grade]] = {}
        if path:
            if path.exists() and not path.is_dir():
                raise PokerError(f"{path} is a file, and a review keeps its work in a folder")
            path.mkdir(parents=True, exist_ok=True)
            with (path / GRADES).open("a+b") as stream:  # which fails now, and not after the work
                stream.seek(0)
                for line in stream:
                    checksum, _, text = line.strip().partition(b" ")
                    if text and checksum == _checksum(text):
                        key, grades = json.loads(text)
                        self._grades[key] = {number: Grade(*each) for number, each in grades}

    def grades(self, key: str) -> dict[int, Grade] | None:
        return self._grades.get(key)

    def keep(self, key: str, grades: dict[int, Grade]) -> None:
        """A line is added in one write, so two reviews may share a folder."""
        if self._path:
            text = json.dumps([key, list(grades.items())]).encode()
            with (self._path / GRADES).open("ab", buffering=0) as stream:
                stream.write(b"\n%s %s" % (_checksum(text), text))

    def blueprint(
        self, game: UsualGame, progress: Callable[[int, float], object] | None
    ) -> solver.Solution:
        """Ctrl-C keeps a part-solved one, and the next run goes on from it."""
        spot, solution, path = game.preflop(), None, None
        if self._path:
            name = f"{game.seats}-seats-{game.depth}bb-{fingerprint(spot, [], Method())}.solution"
            path = self._path / name
            solution = load_if_kept(path, spot)
        if solution and solution.stopped != "interrupted":
            return solution
        try:
            solution = solver.solve(solution or spot, seed=1, progress=progress)
        except solver.Interrupted as stop:
            if path:
                stop.solution.save(path, overwrite=True)
            raise KeyboardInterrupt from None
        if path:
            solution.save(path, overwrite=True)
        return solution


def _checksum(text: bytes) -> bytes:
    return b"%08x" % zlib.crc32(text)
