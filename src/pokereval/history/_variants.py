"""The eleven PHH variants, and the rules that a record's stakes make of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from pokereval import games
from pokereval.games import Rules

_STUD = partial(games.seven_card_stud, bring_in=2)

_MAKERS: dict[str, Callable[..., Rules]] = {
    "FT": partial(games.holdem, limit="fixed"),
    "NT": games.holdem,
    "NS": games.short_deck,
    "PO": games.omaha,
    "FO/8": partial(games.omaha, limit="fixed", hi_lo=True),
    # A record cannot say whether its house allows the double bet, or caps the raises.
    "F7S": partial(_STUD, open_pair=True),
    "F7S/8": partial(_STUD, open_pair=True, hi_lo=True),
    "FR": games.razz,
    "N2L1D": games.deuce_to_seven,
    "F2L3D": partial(games.deuce_to_seven, draws=3),
    "FB": games.badugi,
}
VARIANTS = {code: make(cap=None) for code, make in _MAKERS.items()}

# PHH has no field for it, and without it a full pot-limit raise would replay as illegal.
DEAD_BLIND = "_dead_small_blind"


class Stakes(NamedTuple):
    """In chips, and in the record's own order, which heads-up is the reverse of the seats'."""

    antes: tuple[int, ...]
    trims_antes: bool
    blinds: tuple[int, ...]  # a negative one is a live post
    bring_in: int
    small_bet: int
    big_bet: int
    dead_blind: int


def stake_fields(code: str) -> tuple[str, ...]:
    """The fields that set this variant's stakes, beside the antes."""
    usual = VARIANTS[code]
    bets = ("small_bet", "big_bet") if usual.limit == "fixed" else ("min_bet",)
    return ("bring_in" if usual.bring_in else "blinds_or_straddles", *bets)


@lru_cache(maxsize=256)
def rules_of(code: str, stakes: Stakes) -> Rules:
    usual = VARIANTS[code]
    small, big = stakes.small_bet, stakes.big_bet
    streets = tuple(
        replace(
            street,
            bet=small if street.bet == usual.streets[0].bet else big,
            pair_bet=big if street.pair_bet and big > small else 0,
        )
        for street in usual.streets
    )
    blinds: list[int] = []
    posts = []
    for amount in stakes.blinds:
        # One that is below an earlier blind cannot be a straddle, so it too is a post.
        is_blind = amount >= max(blinds, default=0)
        blinds.append(amount if is_blind else 0)
        posts.append(0 if is_blind else abs(amount))
    order = -1 if len(stakes.antes) == 2 else 1
    matched = stakes.trims_antes and len(set(stakes.antes)) == 1
    return replace(
        usual,
        streets=streets,
        blinds=tuple(blinds),
        posts=tuple(posts[::order]) if any(posts) else (),
        ante=stakes.antes[0] if matched or not any(stakes.antes) else stakes.antes[::order],
        bring_in=stakes.bring_in,
        dead_blind=stakes.dead_blind,
    )
