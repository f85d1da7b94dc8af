"""The one list of games that users can name, in a call or on the command line."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from pokereval._checks.arguments import one_of
from pokereval.games._rules import variants
from pokereval.games._rules.rules import Rules


class NamedGame(NamedTuple):
    """`make()` gives the rules at the usual stakes, and takes its variant's options."""

    name: str
    make: Callable[..., Rules]
    aliases: tuple[str, ...] = ()


GAMES = (
    NamedGame("holdem", variants.holdem),
    NamedGame("short-deck", variants.short_deck),
    NamedGame("pineapple", variants.pineapple),
    NamedGame("crazy-pineapple", partial(variants.pineapple, crazy=True)),
    NamedGame("omaha", variants.omaha),
    NamedGame("omaha5", partial(variants.omaha, cards=5)),
    NamedGame("omaha6", partial(variants.omaha, cards=6)),
    NamedGame("omaha-hi-lo", partial(variants.omaha, hi_lo=True)),
    NamedGame("omaha5-hi-lo", partial(variants.omaha, cards=5, hi_lo=True)),
    NamedGame("omaha6-hi-lo", partial(variants.omaha, cards=6, hi_lo=True)),
    NamedGame("stud", partial(variants.seven_card_stud, bring_in=2)),
    NamedGame("stud-hi-lo", partial(variants.seven_card_stud, bring_in=2, hi_lo=True)),
    NamedGame("razz", variants.razz),
    NamedGame("follow-the-queen", partial(variants.follow_the_queen, bring_in=2)),
    NamedGame("low-hole-wild", partial(variants.low_hole_wild, bring_in=2)),
    NamedGame("five-card-stud", variants.five_card_stud, aliases=("five-card",)),
    NamedGame("draw", variants.five_card_draw),
    NamedGame("single-draw", variants.deuce_to_seven),
    NamedGame("triple-draw", partial(variants.deuce_to_seven, draws=3)),
    NamedGame("badugi", variants.badugi),
    NamedGame("kuhn", variants.kuhn),
    NamedGame("leduc", variants.leduc),
)

CATALOGUE = {name: game for game in GAMES for name in (game.name, *game.aliases)}


def game_named(name: str) -> NamedGame:
    """The game with this name or alias.

    >>> game_named("Omaha hi-lo").make(limit="fixed").hi_lo
    True
    """
    return CATALOGUE[read_game_name(name, CATALOGUE)]


def read_game_name(typed: str, names: Collection[str]) -> str:
    """Which of `names` was typed, in any case, and with spaces or the apostrophe of hold'em."""
    return one_of("game", typed.replace("'", "") if isinstance(typed, str) else typed, names)
