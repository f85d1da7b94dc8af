"""How a game, given by name or by its rules, lays out its cards at a showdown."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from pokereval import _core
from pokereval._cards.cards import Card
from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import (
    Ranking,
    as_ranking,
    capsule_of,
    check_can_split,
    check_in_deck,
    ranking_of_game,
)
from pokereval.games import Rules
from pokereval.games._catalogue import CATALOGUE, read_game_name
from pokereval.games._rules.rules import chosen_without, read_deck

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
    deck: tuple[Card, ...] | None = None  # if the game has chosen cards
    may_share: bool = False  # stud's last card is a shared one when the deck runs out
    draws: int = 0
    burns: int = 0  # in a draw game, where they bring a reshuffle nearer

    def cards(self, ranking: Ranking) -> tuple[Card, ...]:
        return ranking.deck if self.deck is None else self.deck

    def check_dealt(self, cards: Iterable[Card], ranking: Ranking) -> None:
        """Refuse, naming the first card at fault, unless the game can deal all of these at once."""
        if self.deck is None:
            check_in_deck(cards, ranking)
        else:
            chosen_without(cards, self.deck, self.name)


def _layout(name: str, rules: Rules) -> Layout:
    return Layout(
        name,
        rules.hole_cards - rules.discards,
        rules.board_cards,
        rules.use,
        rules.ranking.kind,
        rules.hi_lo,
        rules.deck,
        may_share=rules.streets[-1].shared_if_short,
        draws=rules.draws,
        burns=len(rules.streets) - 1 if rules.draws and rules.burns else 0,
    )


@cache
def _named(name: str) -> Rules:
    return CATALOGUE[name]()


def rules_of(game: Rules | str) -> tuple[str, Rules]:
    """What to call the game in a message, and its rules."""
    if isinstance(game, Rules):
        return game.name, game
    if not isinstance(game, str):
        raise wrong_type("game", "a games.Rules or the name of a game", game)
    name = read_game_name(game, CATALOGUE)
    return name, _named(name)


def final_layout(game: Rules | str) -> Layout:
    """The layout once all discards are made. It does not tell which cards are wild."""
    return _layout(*rules_of(game))


def layout_of(game: Rules | str) -> Layout:
    """Every game comes through here, by name or not, on its way to equity.

    So this is the place to refuse one whose winner a layout and a ranking cannot tell.
    """
    name, rules = rules_of(game)
    if rules.wilds is not None:
        raise PokerError(
            f"equity cannot be worked out for {name}: "
            "which cards are wild depends on the order in which they are dealt"
        )
    if rules.discards:
        raise PokerError(
            f"equity cannot be worked out for {name}: "
            "the outcome depends on which cards the players choose to discard"
        )
    return _layout(name, rules)


def chosen_ranking(game: Rules | str, ranking: Ranking | str | None) -> Ranking:
    """The ranking given, if the game can take it, or else the game's own."""
    name, rules = rules_of(game)
    if isinstance(game, Rules):
        if ranking is not None and as_ranking(ranking) != game.ranking:
            raise PokerError(
                f"these rules of {game.name} are ranked by {game.ranking!r}: leave out ranking=, "
                "or give it to the rules"
            )
        return game.ranking
    chosen = ranking_of_game(name, rules.ranking.kind, ranking)
    if rules.deck is not None:
        read_deck(rules.deck, chosen)  # which refuses jokers or decks that these cards lack
    return chosen


@lru_cache(maxsize=256)
def native_game(layout: Layout, ranking: Ranking) -> _core.Game:
    if layout.use and ranking.kind == "badugi":
        raise PokerError(f"{layout.name} cannot be ranked as badugi")
    capsule, cards = capsule_of(ranking), bytes(layout.cards(ranking))
    if layout.hi_lo:
        check_can_split(ranking)
    return _core.Game(capsule, layout.hole, layout.board, layout.use or 0, layout.hi_lo, cards)


def read_game(
    game: Rules | str, ranking: Ranking | str | None
) -> tuple[Layout, Ranking, _core.Game]:
    layout, ranking = layout_of(game), chosen_ranking(game, ranking)
    return layout, ranking, native_game(layout, ranking)
