"""How the sites write amounts and cards, and the phrases that hold them."""

import re
from functools import lru_cache

from pokereval._cards.cards import CARDS, JOKER, Card
from pokereval._checks.errors import PokerError, quoted
from pokereval.history._money import Chip

# For use inside the pattern of a line. It finds where an amount is, and `Money` then reads it.
AMOUNT = r"(?:Rs\.\s?|[^\s\d()|/]{0,4}\s?)\d(?:[\d,.]{0,30}\d)?"
SUM = f"(?P<amount>{AMOUNT})"
ALL_IN = rf"(?P<all_in> and is all-in)?(?: and has reached the {AMOUNT} cap)?"

# Each verb, with a way to say it.
Phrases = tuple[tuple[str, re.Pattern[str]], ...]

# Commas go between thousands, or in India between lakhs. Before two last digits, one is a point.
_NUMBER = re.compile(
    r"([0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{2,3}){0,5},[0-9]{3})(?:\.([0-9]{1,2}))?"
    r"|([0-9]{1,18}|[0-9]{1,3}(?:\.[0-9]{3}){1,5}),([0-9]{1,2})"
)
_SYMBOL = re.compile(r"\D*")
_CARD = re.compile(r"10.|\S\S?")
_CARDS = {str(card).lower(): card for card in CARDS[:JOKER]}


class LineError(Exception):
    """What is wrong with the line at this index of a hand's text."""

    def __init__(self, index: int, cause: object) -> None:
        super().__init__(cause)
        self.index = index


class Money:
    """The currency and the smallest chip of a hand. `money_of` makes one."""

    def __init__(self, symbol: str, has_cents: bool) -> None:
        self.symbol, self.chip = symbol, Chip(2 * has_cents)
        self.chips = lru_cache(maxsize=1 << 12)(self._chips)
        self.worth, self.worths = self.chip.worth, self.chip.worths
        # Most amounts are as plain as this, and stacks are too varied to be remembered.
        self._plain = re.compile(
            rf"{re.escape(symbol)}([0-9]{{1,18}})(?:\.([0-9]{{2}}))?"
        ).fullmatch

    def _chips(self, text: str) -> int:
        """How many chips such as "$1,250.5" is."""
        if self.chip.decimals and (plain := self._plain(text)):
            return int(plain[1] + (plain[2] or "00"))
        symbol = symbol_of(text)
        if symbol not in (self.symbol, ""):
            raise PokerError(f"{quoted(text)} is not in the money of the players' stacks")
        number = _NUMBER.fullmatch(text.removeprefix(symbol).strip())
        if not number:
            raise PokerError(f"{quoted(text)} is not an amount")
        whole = int((number[1] or number[3]).replace(",", "").replace(".", ""))
        cents = int((number[2] or number[4] or "").ljust(2, "0"))
        if self.chip.decimals:
            return 100 * whole + cents
        if cents:
            raise PokerError(f"{quoted(text)} is not a whole number of chips")
        return whole


# Hands in one currency share a `Money`, and so its memory of amounts.
money_of = lru_cache(maxsize=8)(Money)


def phrases(*rows: tuple[str, str]) -> Phrases:
    return tuple((verb, re.compile(pattern)) for verb, pattern in rows)


def symbol_of(amount: str) -> str:
    """What stands before an amount's first digit."""
    return _SYMBOL.match(amount)[0].strip()  # type: ignore[index]


@lru_cache(maxsize=1 << 12)
def read_cards(text: str) -> tuple[Card, ...]:
    """The cards that stand between a pair of brackets."""
    try:
        return tuple([_CARDS[word.replace("10", "t")] for word in _CARD.findall(text.lower())])
    except KeyError:
        raise PokerError(f"{quoted(text)} is not a list of cards") from None
