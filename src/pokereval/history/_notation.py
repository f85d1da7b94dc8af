"""PHH's notation for actions and cards."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from pokereval._cards.cards import CARDS, JOKER
from pokereval._checks.errors import PokerError, quoted
from pokereval.games._engine.card_source import Held
from pokereval.history._amounts import Amount

_CARDS = {"??": None} | {str(card).lower(): card for card in CARDS[:JOKER]}
_SEAT = re.compile("p[1-9][0-9]{0,2}")
_AMOUNT = re.compile(r"([0-9]{1,30})(\.[0-9]{0,30})?(e[-+]?[0-9]{1,2})?|\.[0-9]{1,30}")
_BOARD = -1
_LONGEST_KEPT = 40


class Line(NamedTuple):
    """One action. `verb` is PHH's own, or "" for commentary. The board is seat -1."""

    verb: str
    seat: int = _BOARD
    cards: Held | None = ()  # None shows the cards that were dealt
    amount: Amount = 0


def read_line(action: str) -> Line:
    return (_read_words if len(action) <= _LONGEST_KEPT else _read_words.__wrapped__)(action)


# Most lines recur from hand to hand.
@lru_cache(maxsize=1 << 15)
def _read_words(action: str) -> Line:
    match action.partition("#")[0].lower().split():
        case []:
            return Line("")
        case ["d", "db", cards]:
            return Line("db", _BOARD, _read_cards(cards))
        case ["d", "dh", player, cards]:
            return Line("dh", _read_seat(player), _read_cards(cards))
        case [player, "f" | "cc" | "pb" | "sd" | "sm" as verb]:
            return Line(verb, _read_seat(player))
        case [player, "sm", "-"]:
            return Line("sm", _read_seat(player), None)
        case [player, "sd" | "sm" as verb, cards]:
            return Line(verb, _read_seat(player), _read_cards(cards))
        case [player, "cbr", amount] if _AMOUNT.fullmatch(amount):
            return Line(
                "cbr", _read_seat(player), (), int(amount) if amount.isdigit() else Decimal(amount)
            )
    raise PokerError("this is not a PHH action")


def write_cards(cards: Held) -> str:
    return "".join("??" if card is None else str(card) for card in cards)


def _read_seat(word: str) -> int:
    if not _SEAT.fullmatch(word):
        raise PokerError(f"{quoted(word)} is not a player such as p1")
    return int(word[1:]) - 1


def _read_cards(word: str) -> Held:
    plain = word.replace("10", "t")
    try:
        return tuple([_CARDS[plain[at : at + 2]] for at in range(0, len(plain), 2)])
    except KeyError as error:
        raise PokerError(f"{quoted(error.args[0])} is not a card") from None
