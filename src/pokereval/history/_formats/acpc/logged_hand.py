"""Turns one STATE line of a dealer's log into a `Hand`."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from pokereval._checks.errors import PokerError, quoted
from pokereval.games import State
from pokereval.games._betting.pots import winnings
from pokereval.history._formats.acpc.game import ENDLESS_STACK, HOUSE, Game, exact_payoffs
from pokereval.history._formats.acpc.gamedef import game_in_text
from pokereval.history._formats.acpc.notation import LONGEST_LINE, play_out
from pokereval.history._hand import Details, Hand, HandWithText, Result, actions_of
from pokereval.history._money import UNKNOWN_STACK, WHOLE_CHIP, Amount

_PAYOFF = r"-?[0-9]{1,12}(?:\.[0-9]{1,6})?"
_STATE = re.compile(rf"STATE:([0-9]+):([^:]*):([^:]*):({_PAYOFF}(?:\|{_PAYOFF})+):(.*)")
_MILLION = 10**6  # a log rounds to six decimals


class StateLine(NamedTuple):
    """Payoffs and names are by position."""

    number: str
    betting: str
    cards: str
    payoffs: tuple[Fraction, ...]
    names: tuple[str, ...]


def split_line(line: str) -> StateLine:
    if len(line) > LONGEST_LINE:
        raise PokerError(f"a line may have at most {LONGEST_LINE:,} characters")
    if not (found := _STATE.fullmatch(line)):
        raise PokerError(f"{quoted(line)} is not STATE:number:betting:cards:payoffs:names")
    number, betting, cards, amounts, players = found.groups()
    payoffs = tuple(map(Fraction, amounts.split("|")))
    names = tuple(name.strip() for name in players.split("|"))
    if not len(payoffs) == len(names) == cards.count("|") + 1:
        raise PokerError("the cards, payoffs and names are not for the same number of players")
    return StateLine(number, betting, cards, payoffs, names)


def hand_of(game: Game, line: StateLine, source: str) -> Hand:
    """The text names no seats, so it takes the engine to tell who acts."""
    state = play_out(game, line.betting, line.cards)
    if not state.done:
        raise PokerError(f"the betting {quoted(line.betting)} stops before the end of the hand")
    return Hand(
        rules=game.rules,
        players=line.names,
        starting_stacks=tuple(UNKNOWN_STACK if n == ENDLESS_STACK else n for n in game.stacks),
        actions=actions_of(state.history),
        finishing_stacks=None,
        chip=WHOLE_CHIP,
        source=source,
        result=_result(state, line.payoffs),
        details=Details(hand_id=line.number),
        house=HOUSE,
    )


def is_logged_hand(text: str) -> bool:
    """A record keeps its game's GAMEDEF and then its line, which together define it."""
    return text.startswith("GAMEDEF")


def read_hand(text: str, source: str) -> HandWithText:
    gamedef, _, line = text.rpartition("\n")
    return HandWithText(hand_of(game_in_text(gamedef), split_line(line), source), text)


def _result(state: State, stated: tuple[Fraction, ...]) -> Result:
    exact, won = exact_payoffs(state), winnings(state.pots, len(stated))
    collected = [
        round((payoff + award - ours) * _MILLION)
        for payoff, award, ours in zip(stated, won, state.payoffs, strict=True)
    ]
    if any(abs(ours - theirs) * _MILLION > 1 for ours, theirs in zip(exact, stated, strict=True)):
        contradiction = f"the play pays {_listed(exact)}, but the log has {_listed(stated)}"
        return Result(tuple(map(_amount, collected)), 0, contradiction=contradiction)
    # Thirds of a pot, once rounded, do not add up to it.
    collected[won.index(max(won))] += sum(won) * _MILLION - sum(collected)
    return Result(tuple(map(_amount, collected)), 0)


def _amount(millionths: int) -> Amount:
    if millionths % _MILLION:
        return Decimal(f"{millionths}e-6").normalize()
    return millionths // _MILLION


def _listed(payoffs: list[Fraction] | tuple[Fraction, ...]) -> str:
    return "|".join(str(_amount(round(each * _MILLION))) for each in payoffs)
