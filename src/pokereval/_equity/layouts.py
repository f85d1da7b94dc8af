"""How each named game lays out its cards at a showdown."""

from dataclasses import dataclass
from functools import lru_cache

from pokereval import _core
from pokereval._checks.arguments import one_of
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import Ranking, capsule_of, check_can_split

METHODS = ("auto", "exact", "sample")  # in the order of the core's Method


@dataclass(frozen=True)
class Layout:
    name: str
    hole: int
    board: int = 0
    use: int | None = None
    ranking: str = "high"
    hi_lo: bool = False


LAYOUTS = {
    layout.name: layout
    for layout in (
        Layout("holdem", hole=2, board=5),
        Layout("short-deck", hole=2, board=5, ranking="short-deck"),
        Layout("omaha", hole=4, board=5, use=2),
        Layout("omaha5", hole=5, board=5, use=2),
        Layout("omaha6", hole=6, board=5, use=2),
        Layout("omaha-hi-lo", hole=4, board=5, use=2, hi_lo=True),
        Layout("stud", hole=7),
        Layout("stud-hi-lo", hole=7, hi_lo=True),
        Layout("razz", hole=7, ranking="ace-to-five"),
        Layout("five-card", hole=5),
    )
}


def layout_of(game: str) -> Layout:
    return LAYOUTS[
        one_of("game", game.replace("'", "") if isinstance(game, str) else game, LAYOUTS)
    ]


@lru_cache(maxsize=256)
def native_game(layout: Layout, ranking: Ranking) -> _core.Game:
    if ranking.decks > 1:
        raise PokerError("equity needs a ranking with one deck")
    if layout.use and ranking.kind == "badugi":
        raise PokerError(f"{layout.name} cannot be ranked as badugi")
    capsule = capsule_of(ranking)
    if layout.hi_lo:
        check_can_split(ranking)
    return _core.Game(capsule, layout.hole, layout.board, layout.use or 0, layout.hi_lo)
