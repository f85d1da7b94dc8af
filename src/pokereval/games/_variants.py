"""The standard games, each a list of streets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from pokereval._arguments import flag, one_of
from pokereval._errors import PokerError
from pokereval._ranking import Ranking
from pokereval.games._rules import Rules, Street, chips, chips_by_seat

# In these lists a street's bet is 1 for the small bet and 2 for the big one.
_SMALL, _BIG = 1, 2

_FLOP_TO_RIVER = (
    Street("flop", _SMALL, board=3),
    Street("turn", _BIG, board=1),
    Street("river", _BIG, board=1),
)
_FIVE_CARD_STUD = (
    Street("second street", _SMALL, down=1, up=1),
    Street("third street", _SMALL, up=1),
    Street("fourth street", _BIG, up=1),
    Street("fifth street", _BIG, up=1),
)
_SEVEN_CARD_STUD = (
    Street("third street", _SMALL, down=2, up=1),
    Street("fourth street", _SMALL, up=1),
    Street("fifth street", _BIG, up=1),
    Street("sixth street", _BIG, up=1),
    Street("seventh street", _BIG, down=1, shared_if_short=True),
)


class Options(TypedDict, total=False):
    """What every game takes."""

    ranking: Ranking | str
    cap: int | None
    ante_from: str


class BlindOptions(Options, total=False):
    min_bet: int | None
    bets: Iterable[int] | None
    straddles: Iterable[int]


def holdem(
    blinds: Iterable[int] = (5, 10),
    ante: int = 0,
    limit: str = "no",
    **options: Unpack[BlindOptions],
) -> Rules:
    """Texas hold'em. Options: ranking, min_bet, bets, cap, straddles and ante_from."""
    streets = (Street("pre-flop", _SMALL, down=2), *_FLOP_TO_RIVER)
    return _game("Texas hold'em", streets, limit, blinds=blinds, ante=ante, **options)


def five_card_draw(
    blinds: Iterable[int] | None = None,
    ante: int = 0,
    limit: str = "no",
    **options: Unpack[BlindOptions],
) -> Rules:
    """Five-card draw, with the options of `holdem`. Without an ante the blinds default to 5/10."""
    if blinds is None:
        blinds = () if ante and options.get("ante_from", "all") == "all" else (5, 10)
    streets = (Street("before the draw", _SMALL, down=5), Street("draw", _BIG, draw=True))
    return _game("five-card draw", streets, limit, blinds=blinds, ante=ante, **options)


def five_card_stud(
    ante: int = 1,
    min_bet: int | None = None,
    limit: str = "pot",
    *,
    bring_in: int = 0,
    bets: Iterable[int] | None = None,
    **options: Unpack[Options],
) -> Rules:
    """Five-card stud. The minimum bet defaults to the ante. Options: ranking, cap and ante_from."""
    stakes: dict[str, Any] = {"ante": ante, "bring_in": bring_in, "min_bet": min_bet, "bets": bets}
    return _game("five-card stud", _FIVE_CARD_STUD, limit, **stakes, **options)


def seven_card_stud(
    ante: int = 1,
    bring_in: int = 0,
    bets: Iterable[int] | None = None,
    limit: str = "fixed",
    *,
    min_bet: int | None = None,
    open_pair: bool = False,
    **options: Unpack[Options],
) -> Rules:
    """Seven-card stud, with bets of 5/10 by default. Options: ranking, cap and ante_from.

    `open_pair=True` allows the big bet on fourth street when a pair shows.
    """
    if bets is None and min_bet is None:
        bets = (5, 10)
    stakes: dict[str, Any] = {"ante": ante, "bring_in": bring_in, "min_bet": min_bet, "bets": bets}
    rules = _game("seven-card stud", _SEVEN_CARD_STUD, limit, **stakes, **options)
    if not flag("open_pair", open_pair):
        return rules
    if rules.limit != "fixed":
        raise PokerError("open_pair needs fixed limit")
    third, fourth, fifth, *rest = rules.streets
    return replace(rules, streets=(third, replace(fourth, pair_bet=fifth.bet), fifth, *rest))


def _game(
    name: str,
    streets: Sequence[Street],
    limit: str,
    *,
    ante: int,
    blinds: Iterable[int] = (),
    min_bet: int | None = None,
    bets: Iterable[int] | None = None,
    **rest: Any,
) -> Rules:
    fixed = one_of("limit", limit, ("no", "pot", "fixed")) == "fixed"
    blinds = chips_by_seat("blinds", blinds)
    if min_bet is not None:
        min_bet = chips("min_bet", min_bet, 1)
    if bets is None:
        small = min_bet or max(blinds, default=0) or chips("ante", ante)
        if not small:
            raise PokerError(f"{name} needs blinds, an ante or a min_bet to set the stakes")
        bets = (small, 2 * small)
    sizes = chips_by_seat("bets", bets, 1)
    if len(sizes) != 2 or sizes[0] > sizes[1]:
        raise PokerError(f"bets must be a small bet and then a big one, not {list(sizes)}")
    if fixed and min_bet not in (None, sizes[0]):
        raise PokerError(f"min_bet of {min_bet} contradicts the small bet of {sizes[0]}")

    sized = [
        replace(each, bet=sizes[each.bet - 1] if fixed else min_bet or sizes[0]) for each in streets
    ]
    rest.setdefault("cap", 4 if fixed else None)
    return Rules(name, tuple(sized), limit=limit, blinds=blinds, ante=ante, **rest)
