"""The games that ACPC and the engine can both play, and where their rules differ."""

from dataclasses import fields, replace
from fractions import Fraction
from typing import NamedTuple

from pokereval._checks.errors import PokerError
from pokereval.games import Rules, State, View, holdem
from pokereval.games._betting.betting import HouseOptions
from pokereval.games._rules.rules import check_rules

MOST_SEATS = 10
MOST_ACTIONS = 64  # in a round
ENDLESS_STACK = 2**31 - 1  # what a dealer gives each seat if its game names no stacks
USUAL_STACK = 20_000
USUAL_BLINDS = {"no": (50, 100), "fixed": (5, 10)}

# In ACPC a short all-in reopens the betting, and lowers the next raise's least size.
HOUSE = HouseOptions(any_raise_after_all_in=True)


class Game(NamedTuple):
    """ACPC's positions are the engine's seats. Every hand starts with the same stacks."""

    rules: Rules
    stacks: tuple[int, ...]


def usual_game(limit: str, seats: int) -> Game:
    """Hold'em at the competition's stakes."""
    stack = USUAL_STACK if limit == "no" else ENDLESS_STACK
    return Game(holdem(USUAL_BLINDS[limit], limit=limit), (stack,) * seats)


def check_game(rules: Rules, stacks: tuple[int, ...]) -> None:
    """Refuse a game that a program at the other end could not follow."""
    check_rules(rules)
    if lack := _what_acpc_lacks(rules):
        raise PokerError(f"the ACPC protocol cannot express this {rules}: it has {lack}")
    if not 2 <= len(stacks) <= MOST_SEATS:
        raise PokerError(f"the ACPC protocol seats 2 to {MOST_SEATS} players, not {len(stacks)}")
    for stack in stacks:
        # A dealer would ask for decisions that the engine skips, were a blind all-in.
        if not rules.big_blind < stack <= ENDLESS_STACK:
            raise PokerError(
                f"with the ACPC protocol a stack must be above the big blind of "
                f"{rules.big_blind:,} and at most {ENDLESS_STACK:,}, not {stack:,}"
            )
    # In fixed limit a dealer lets a player who cannot even call "raise", which lowers the bet.
    most = (rules.cap or MOST_ACTIONS) * sum(each.bet for each in rules.streets) + rules.big_blind
    if rules.limit == "fixed" and min(stacks) < most and stacks != (stacks[0],) * 2:
        raise PokerError(
            "ACPC has no sound rule for an all-in in fixed limit, except between two equal "
            f"stacks: each needs at least {most:,}, not {min(stacks):,}"
        )


def exact_payoffs(end: State | View) -> list[Fraction]:
    """ACPC divides a pot into equal fractions, where the engine gives someone the odd chip."""
    payoffs = [*map(Fraction, end.payoffs)]
    for pot in end.pots:
        for seat, chips in pot.won:
            payoffs[seat] += Fraction(pot.amount, len(pot.won)) - chips
    return payoffs


def _what_acpc_lacks(rules: Rules) -> str | None:
    usual = holdem()
    deals = [
        [replace(each, name="", bet=1, pair_bet=0) for each in game.streets]
        for game in (rules, usual)
    ]
    if deals[0] != deals[1] or rules.use is not None:
        return "only the cards and streets of Texas hold'em"
    if rules.limit == "pot":
        return "no pot limit"
    if rules.ranking != usual.ranking:
        return "only the usual ranking, with one deck and no wild cards"
    for field in fields(rules):
        is_free = field.name in ("name", "streets", "limit", "blinds", "cap", "burns")
        if not is_free and getattr(rules, field.name) != getattr(usual, field.name):
            return f"no {field.name}"
    if len(rules.blinds) != 2 or not rules.blinds[1]:
        return "just a small blind and a big one"
    if any(each.pair_bet for each in rules.streets):
        return "no pair_bet"
    if rules.limit == "no" and any(each.bet != rules.big_blind for each in rules.streets):
        return "no minimum bet but the big blind"
    return None
