"""The one list of games that users can name, in a call or on the command line."""

from collections.abc import Callable, Collection
from functools import partial

from pokereval._checks.arguments import one_of
from pokereval.games._rules import variants
from pokereval.games._rules.rules import Rules

# Each gives the rules at the usual stakes, and takes its variant's options.
CATALOGUE: dict[str, Callable[..., Rules]] = {
    "holdem": variants.holdem,
    "short-deck": variants.short_deck,
    "pineapple": variants.pineapple,
    "crazy-pineapple": partial(variants.pineapple, crazy=True),
    "omaha": variants.omaha,
    "omaha5": partial(variants.omaha, cards=5),
    "omaha6": partial(variants.omaha, cards=6),
    "omaha-hi-lo": partial(variants.omaha, hi_lo=True),
    "omaha5-hi-lo": partial(variants.omaha, cards=5, hi_lo=True),
    "omaha6-hi-lo": partial(variants.omaha, cards=6, hi_lo=True),
    "stud": partial(variants.seven_card_stud, bring_in=2),
    "stud-hi-lo": partial(variants.seven_card_stud, bring_in=2, hi_lo=True),
    "razz": variants.razz,
    "follow-the-queen": partial(variants.follow_the_queen, bring_in=2),
    "low-hole-wild": partial(variants.low_hole_wild, bring_in=2),
    "five-card-stud": variants.five_card_stud,
    "draw": variants.five_card_draw,
    "single-draw": variants.deuce_to_seven,
    "triple-draw": partial(variants.deuce_to_seven, draws=3),
    "badugi": variants.badugi,
    "kuhn": variants.kuhn,
    "leduc": variants.leduc,
}


def game_named(name: str) -> Callable[..., Rules]:
    """What makes the rules of the game with this name.

    >>> game_named("Omaha hi-lo")(limit="fixed").hi_lo
    True
    """
    return CATALOGUE[read_game_name(name, CATALOGUE)]


def read_game_name(typed: str, names: Collection[str]) -> str:
    """Which of `names` was typed, in any case, and with spaces or the apostrophe of hold'em."""
    return one_of("game", typed.replace("'", "") if isinstance(typed, str) else typed, names)
