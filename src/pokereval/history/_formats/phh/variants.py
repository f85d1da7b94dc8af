"""The eleven PHH variants, and the rules that a record's stakes make of them."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pokereval._checks.errors import PokerError
from pokereval.games import Rules
from pokereval.games._catalogue import game_named

# Each code is a game of the catalogue, with these options.
_GAMES: dict[str, tuple[str, dict[str, object]]] = {
    "FT": ("holdem", {"limit": "fixed"}),
    "NT": ("holdem", {}),
    "NS": ("short-deck", {}),
    "PO": ("omaha", {}),
    "FO/8": ("omaha-hi-lo", {"limit": "fixed"}),
    # A record cannot say whether its house allows the double bet, or caps the raises.
    "F7S": ("stud", {"open_pair": True}),
    "F7S/8": ("stud-hi-lo", {"open_pair": True}),
    "FR": ("razz", {}),
    "N2L1D": ("single-draw", {}),
    "F2L3D": ("triple-draw", {}),
    "FB": ("badugi", {}),
}
VARIANTS = {code: game_named(name)(cap=None, **options) for code, (name, options) in _GAMES.items()}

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
    """The variant at these stakes."""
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


def variant_of(rules: Rules) -> str:
    """The code of the variant that these rules play. A refusal says what PHH lacks."""
    structure = _structure(rules)
    small, big = rules.streets[0].bet, rules.streets[-1].bet
    for code, usual in VARIANTS.items():
        if _STRUCTURES[code] == structure and all(
            street.bet == (small if model.bet == usual.streets[0].bet else big)
            and street.pair_bet in (0, big if model.pair_bet else 0)
            for street, model in zip(rules.streets, usual.streets, strict=True)
        ):
            return code
    raise PokerError(f"PHH cannot express this {rules}: {_what_phh_lacks(rules)}")


def _what_phh_lacks(rules: Rules) -> str:
    alike = (each for each in VARIANTS.values() if each.name == rules.name)
    usual = next(
        (each for each in alike if (each.limit, each.hi_lo) == (rules.limit, rules.hi_lo)), None
    )
    if usual is None:
        return f"it has only {', '.join(map(str, VARIANTS.values()))}"
    if usual.hole_cards != rules.hole_cards:
        return f"it deals each player {usual.hole_cards} cards, not {rules.hole_cards}"
    if usual.ranking != rules.ranking or rules.wilds:
        return "it has only the game's usual ranking, with one deck and no wild cards"
    if rules.deck is not None or not rules.burns:
        return "it has no deck of chosen cards, and no game without burns"
    if usual.bring_in and not rules.bring_in:
        return "its stud games need a bring-in, and this hand states none"
    return "it has only the game's usual streets, bet sizes and showdown"


def _structure(rules: Rules) -> tuple[object, ...]:
    """What tells one variant from another, whatever the stakes."""
    deals = [(each.down, each.up, each.board, each.draw, each.discard) for each in rules.streets]
    cards = rules.ranking, rules.wilds, rules.deck, rules.burns
    return rules.limit, cards, rules.use, rules.hi_lo, bool(rules.bring_in), deals


_STRUCTURES = {code: _structure(usual) for code, usual in VARIANTS.items()}
