"""The standard games, each a list of streets, and the names by which users ask for them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, SupportsFloat, TypedDict, Unpack

from pokereval._cards.cards import Cards
from pokereval._checks.arguments import flag, one_of, whole_number
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import Ranking, ranking_of_game
from pokereval.games._game import Rules
from pokereval.games._rules.rules import Street, chips, chips_by_seat
from pokereval.games._rules.wilds import FollowTheQueen, LowHoleWild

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
    hi_lo: bool
    deck: Cards | None
    burns: bool
    rake: SupportsFloat | str
    rake_cap: int | None
    runs: int
    dead_money: int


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
    """Texas hold'em.

    `blinds` are the small and the big blind. `limit` is "no", "pot" or "fixed". The options are:

    - `min_bet`: the minimum bet. The default is the big blind.
    - `bets`: the small and the big bet in fixed limit. The default is `min_bet` and twice that.
    - `cap`: the most bets in a round. The default is 4 in fixed limit, and otherwise None.
    - `straddles`: further live blinds, seat by seat after the big blind.
    - `ante_from`: who pays the ante: "all", "big-blind" or "button".
    - `ranking`: a `Ranking` or its name, for jokers, wild cards or several decks.
    - `hi_lo`: whether the best eight-or-better low takes half of each pot.
    - `deck`: the cards to play with, if not all of the ranking's.
    - `burns`: whether a card is burnt before each street but the first.
    - `rake`, `rake_cap`: the house's part of a pot, such as "5%", and its most chips from a hand.
    - `runs`: how many times the rest of the board is dealt once no more betting is possible.
    - `dead_money`: chips that start in the pot, and come from no seat.

    >>> from pokereval import games
    >>> rules = games.holdem(blinds=(1, 2), limit="fixed", rake="5%")
    >>> print(rules, [street.bet for street in rules.streets])
    fixed-limit Texas hold'em [2, 2, 4, 4]
    """
    streets = (Street("pre-flop", _SMALL, down=2), *_FLOP_TO_RIVER)
    return _game("Texas hold'em", streets, limit, options, blinds=blinds, ante=ante)


def omaha(
    blinds: Iterable[int] = (5, 10),
    ante: int = 0,
    limit: str = "pot",
    *,
    cards: int = 4,
    **options: Unpack[BlindOptions],
) -> Rules:
    """Omaha. Each player is dealt `cards` cards, from four to six, and plays exactly two.

    Its options are those of `holdem`.

    >>> from pokereval import games
    >>> print(games.omaha(cards=5, hi_lo=True))
    pot-limit 5-card Omaha hi-lo
    """
    streets = (Street("pre-flop", _SMALL, down=whole_number("cards", cards, 4, 6)), *_FLOP_TO_RIVER)
    return _game("Omaha", streets, limit, options, blinds=blinds, ante=ante, use=2)


def short_deck(
    blinds: Iterable[int] = (5, 10),
    ante: int = 0,
    limit: str = "no",
    **options: Unpack[BlindOptions],
) -> Rules:
    """Hold'em with sixes and up. Its options are those of `holdem`."""
    streets = (Street("pre-flop", _SMALL, down=2), *_FLOP_TO_RIVER)
    return _game(
        "short-deck hold'em", streets, limit, options, "short-deck", blinds=blinds, ante=ante
    )


def pineapple(
    blinds: Iterable[int] = (5, 10),
    ante: int = 0,
    limit: str = "no",
    *,
    crazy: bool = False,
    **options: Unpack[BlindOptions],
) -> Rules:
    """Hold'em with three cards, and a discard before the flop, or if `crazy` before the turn.

    Its options are those of `holdem`.
    """
    name, before = ("crazy pineapple", 2) if flag("crazy", crazy) else ("pineapple", 1)
    streets = [Street("pre-flop", _SMALL, down=3), *_FLOP_TO_RIVER]
    streets[before] = replace(streets[before], discard=1)
    return _game(name, streets, limit, options, blinds=blinds, ante=ante)


def deuce_to_seven(
    blinds: Iterable[int] = (5, 10),
    ante: int = 0,
    limit: str | None = None,
    *,
    draws: int = 1,
    **options: Unpack[BlindOptions],
) -> Rules:
    """Deuce-to-seven lowball, with one to three `draws`. Its options are those of `holdem`.

    By default it is no limit with one draw, and fixed limit with two or three.
    """
    streets = _draw_streets(5, whole_number("draws", draws, 1, 3))
    name = f"deuce-to-seven {('single', 'double', 'triple')[draws - 1]} draw"
    limit = ("no" if draws == 1 else "fixed") if limit is None else limit
    return _game(name, streets, limit, options, "deuce-to-seven", blinds=blinds, ante=ante)


def badugi(
    blinds: Iterable[int] = (5, 10),
    ante: int = 0,
    limit: str = "fixed",
    **options: Unpack[BlindOptions],
) -> Rules:
    """Four cards and three draws. Its options are those of `holdem`."""
    return _game("badugi", _draw_streets(4, 3), limit, options, "badugi", blinds=blinds, ante=ante)


def five_card_draw(
    blinds: Iterable[int] | None = None,
    ante: int = 0,
    limit: str = "no",
    **options: Unpack[BlindOptions],
) -> Rules:
    """Five-card draw, with the options of `holdem`. Without an ante the blinds default to 5/10."""
    if blinds is None:
        blinds = () if ante and options.get("ante_from", "all") == "all" else (5, 10)
    return _game("five-card draw", _draw_streets(5, 1), limit, options, blinds=blinds, ante=ante)


def five_card_stud(
    ante: int = 1,
    min_bet: int | None = None,
    limit: str = "pot",
    *,
    bring_in: int = 0,
    bets: Iterable[int] | None = None,
    **options: Unpack[Options],
) -> Rules:
    """Five-card stud, with a minimum bet of 1 by default.

    Its arguments and options mean what they do in `seven_card_stud`.
    """
    if bets is None and min_bet is None:
        min_bet = 1
    stakes = {"min_bet": min_bet, "bets": bets}
    return _game(
        "five-card stud", _FIVE_CARD_STUD, limit, options | stakes, ante=ante, bring_in=bring_in
    )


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
    """Seven-card stud.

    `bring_in` is the forced opening bet of the lowest up card, or 0 for none. `bets` are the small
    and the big bet in fixed limit, 5 and 10 by default. `min_bet` is the minimum bet in other
    limits. `open_pair=True` allows the big bet on fourth street when a pair shows. The options are
    those of `holdem`, apart from `straddles` and `runs`.

    >>> from pokereval import games
    >>> state = games.seven_card_stud(bring_in=2).deal([100, 100], hands=["As Ad 3c", "2c 7d Kh"])
    >>> print(state.actor, state.legal)
    0 bring in for 2 or raise to 5
    """
    return _seven_cards("seven-card stud", ante, bring_in, bets, limit, min_bet, open_pair, options)


def follow_the_queen(
    ante: int = 1,
    bring_in: int = 0,
    bets: Iterable[int] | None = None,
    limit: str = "fixed",
    *,
    min_bet: int | None = None,
    open_pair: bool = False,
    **options: Unpack[Options],
) -> Rules:
    """Seven-card stud with queens wild, and the rank of the up card after the latest up queen.

    Its arguments are those of `seven_card_stud`.
    """
    rules = _seven_cards(
        "follow the queen", ante, bring_in, bets, limit, min_bet, open_pair, options
    )
    return replace(rules, wilds=FollowTheQueen())


def low_hole_wild(
    ante: int = 1,
    bring_in: int = 0,
    bets: Iterable[int] | None = None,
    limit: str = "fixed",
    *,
    min_bet: int | None = None,
    open_pair: bool = False,
    **options: Unpack[Options],
) -> Rules:
    """Seven-card stud in which the rank of a player's lowest down card is wild for that player.

    Its arguments are those of `seven_card_stud`.
    """
    rules = _seven_cards("low hole wild", ante, bring_in, bets, limit, min_bet, open_pair, options)
    return replace(rules, wilds=LowHoleWild())


def razz(
    ante: int = 1,
    bring_in: int = 2,
    bets: Iterable[int] | None = None,
    limit: str = "fixed",
    *,
    min_bet: int | None = None,
    **options: Unpack[Options],
) -> Rules:
    """Seven-card stud for the ace-to-five low, where the highest card brings in.

    Its arguments and options mean what they do in `seven_card_stud`.
    """
    return _seven_cards("razz", ante, bring_in, bets, limit, min_bet, False, options, "ace-to-five")


def kuhn(ante: int = 1, bet: int = 1, limit: str = "fixed", **options: Unpack[Options]) -> Rules:
    """Kuhn poker: a jack, a queen and a king, one card each, and at most one bet, of `bet` chips.

    Its options are those of `holdem`, apart from `min_bet`, `bets`, `straddles` and `runs`.

    >>> from pokereval import games
    >>> print(games.kuhn().deal([10, 10]).legal)
    fold, check or raise to 1
    """
    bet = chips("bet", bet, 1)
    usual = {"deck": "Js Qs Ks", "burns": False, "cap": 1, "bets": (bet, bet)}
    return _game("Kuhn poker", [Street("deal", _SMALL, down=1)], limit, usual | options, ante=ante)


def leduc(
    ante: int = 1, bets: Iterable[int] = (2, 4), limit: str = "fixed", **options: Unpack[Options]
) -> Rules:
    """Leduc hold'em: two each of three ranks, one card each and one shared, and two bets a round.

    `bets` are the size of a bet before the shared card, and after it. Its options are those of
    `kuhn`, and `runs`.
    """
    streets = (Street("pre-flop", _SMALL, down=1), Street("flop", _BIG, board=1))
    usual = {"deck": "Jh Js Qh Qs Kh Ks", "burns": False, "cap": 2, "bets": bets}
    return _game("Leduc hold'em", streets, limit, usual | options, ante=ante)


# Each gives the rules at the usual stakes, and takes its variant's options.
CATALOGUE: dict[str, Callable[..., Rules]] = {
    "holdem": holdem,
    "short-deck": short_deck,
    "pineapple": pineapple,
    "crazy-pineapple": partial(pineapple, crazy=True),
    "omaha": omaha,
    "omaha5": partial(omaha, cards=5),
    "omaha6": partial(omaha, cards=6),
    "omaha-hi-lo": partial(omaha, hi_lo=True),
    "omaha5-hi-lo": partial(omaha, cards=5, hi_lo=True),
    "omaha6-hi-lo": partial(omaha, cards=6, hi_lo=True),
    "stud": partial(seven_card_stud, bring_in=2),
    "stud-hi-lo": partial(seven_card_stud, bring_in=2, hi_lo=True),
    "razz": razz,
    "follow-the-queen": partial(follow_the_queen, bring_in=2),
    "low-hole-wild": partial(low_hole_wild, bring_in=2),
    "five-card-stud": five_card_stud,
    "draw": five_card_draw,
    "single-draw": deuce_to_seven,
    "triple-draw": partial(deuce_to_seven, draws=3),
    "badugi": badugi,
    "kuhn": kuhn,
    "leduc": leduc,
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


def _seven_cards(
    name: str,
    ante: int,
    bring_in: int,
    bets: Iterable[int] | None,
    limit: str,
    min_bet: int | None,
    open_pair: bool,
    options: Options,
    kind: str = "high",
) -> Rules:
    if bets is None and min_bet is None:
        bets = (5, 10)
    all_options = options | {"min_bet": min_bet, "bets": bets}
    rules = _game(name, _SEVEN_CARD_STUD, limit, all_options, kind, ante=ante, bring_in=bring_in)
    if not flag("open_pair", open_pair):
        return rules
    if rules.limit != "fixed":
        raise PokerError("open_pair needs fixed limit")
    third, fourth, fifth, *rest = rules.streets
    return replace(rules, streets=(third, replace(fourth, pair_bet=fifth.bet), fifth, *rest))


def _draw_streets(cards: int, draws: int) -> list[Street]:
    names = ["draw"] if draws == 1 else ["first draw", "second draw", "third draw"][:draws]
    return [
        Street("before the draw", _SMALL, down=cards),
        *(
            Street(name, _BIG if number > draws // 2 else _SMALL, draw=True)
            for number, name in enumerate(names, 1)
        ),
    ]


def _game(
    name: str,
    streets: Sequence[Street],
    limit: str,
    options: Mapping[str, Any],
    kind: str = "high",
    *,
    ante: int,
    blinds: Iterable[int] = (),
    bring_in: int = 0,
    use: int | None = None,
) -> Rules:
    if unknown := options.keys() - BlindOptions.__optional_keys__:
        raise TypeError(f"{name} has no option {min(unknown)!r}")
    rest = dict(options)
    min_bet, bets = rest.pop("min_bet", None), rest.pop("bets", None)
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
    rest["ranking"] = ranking_of_game(name, kind, rest.get("ranking"))
    name += " hi-lo" if rest.get("hi_lo") else ""
    rest.setdefault("cap", 4 if fixed else None)
    return Rules(
        name,
        tuple(sized),
        limit=limit,
        use=use,
        blinds=blinds,
        ante=ante,
        bring_in=bring_in,
        **rest,
    )
