"""How each named game lays out its cards at a showdown."""

from dataclasses import dataclass
from functools import lru_cache

from pokereval import _core
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import Ranking, capsule_of, check_can_split, ranking_of_game
from pokereval.games._rules.catalogue import CATALOGUE, read_game_name
from pokereval.games._rules.rules import Rules

METHODS = ("auto", "exact", "sample")  # in the order of the core's Method
MOST_SAMPLES = 10**13


@dataclass(frozen=True)
class Layout:
    """What a showdown needs of a game's rules. `ranking` names the usual one."""

    name: str
    hole: int
    board: int = 0
    use: int | None = None
    ranking: str = "high"
    hi_lo: bool = False


def _layout(name: str, rules: Rules) -> Layout:
    return Layout(
        name, rules.hole_cards, rules.board_cards, rules.use, rules.ranking.kind, rules.hi_lo
    )


# A draw game has no layout, as its cards at the showdown depend on what the players discard.
# Nor has a game with a chosen deck, as the core deals from the whole of a ranking's.
LAYOUTS = {
    name: _layout(name, rules)
    for name, game in CATALOGUE.items()
    if not (rules := game.make()).draws and rules.deck is None
}


def layout_of(game: str) -> Layout:
    return LAYOUTS[read_game_name(game, LAYOUTS)]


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


def read_game(game: str, ranking: Ranking | str | None) -> tuple[Layout, Ranking, _core.Game]:
    layout = layout_of(game)
    ranking = ranking_of_game(layout.name, layout.ranking, ranking)
    return layout, ranking, native_game(layout, ranking)
