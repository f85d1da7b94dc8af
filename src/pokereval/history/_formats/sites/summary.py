"""The summary that ends a hand. It states the rake, and repeats the board and the winnings."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pokereval._cards.cards import Card
from pokereval._checks.errors import PokerError
from pokereval.history._formats.sites.dialects import Dialect
from pokereval.history._formats.sites.header import Chair
from pokereval.history._formats.sites.notation import AMOUNT, LineError, Money, read_cards
from pokereval.history._formats.sites.statements import NOT_UNDERSTOOD, is_chat_or_notice

RUNS = ("FIRST", "SECOND", "THIRD")

_LINES_ABOVE_THE_SEATS = ("Total pot", "Board", "Hand was run", *RUNS)
_TOTAL = re.compile(rf"Total pot:? ({AMOUNT})((?: +(?:Main|Side) pot(?:-\d+)? {AMOUNT}\.?)*)")
_POT = re.compile(rf"pot(?:-\d+)? ({AMOUNT})")
_FEE = re.compile(rf"(Rake|Jackpot|Bingo|Fortune|Tax|(?:\w+ )?Fee):? ({AMOUNT})")
_BOARD = re.compile(rf"(?:(?:{'|'.join(RUNS)}) )?Board \[([^\[\]]*)\]")
_REMARK = re.compile(rf"Hand was run (?:twice|\w+ times)|{'|'.join(RUNS)}")
_OUTCOME = re.compile(
    r"(?: ?\([a-z ]+\))* ?(?:(?:showed|mucked|folded|won|lost|collected|cashed|is sitting)\b.*)?"
)
_CARDS = re.compile(r"(?:showed|mucked) \[([^\[\]]*)\]")
_SUMS = re.compile(rf"([A-Za-z ]*)\(({AMOUNT})\)")


class Outcome(NamedTuple):
    """How the hand ended for one player. None is an amount that is not stated."""

    cards: tuple[Card, ...]
    won: int | None
    outside: int | None  # from cash-outs and insurance
    sold_claim: bool  # cashed out, at PokerStars
    sits_out: bool
    side_payments: int  # which only the summary states


class Summary(NamedTuple):
    total: int
    pots: tuple[int, ...]  # the main pot and the side pots, if there are several
    rake: int | None  # with every other fee
    fees: int  # the part of that which is not called rake
    tax: int  # the part of that which may not have left the pot
    boards: list[tuple[int, tuple[Card, ...]]]  # the index of each line, and its cards
    outcomes: dict[str, tuple[int, Outcome]]  # likewise, by name

    def needs_seats(self, dialect: Dialect) -> bool:
        """Whether a missing seat means that it is cut off. With the rake, the sums are whole."""
        return dialect.sums_up_every_seat or self.rake is None


def summary_end(lines: Sequence[str], start: int) -> int:
    """Where the hand stops and other text begins: after its last seat, and a break."""
    end = len(lines)
    while not lines[end - 1]:
        end -= 1
    if lines[end - 1].startswith("Seat ") and "" not in lines[start:end]:
        return end
    seats = [index for index in range(start, end) if lines[index].startswith("Seat ")]
    if not seats:
        own = (at for at in range(start, end) if lines[at].startswith(_LINES_ABOVE_THE_SEATS))
        return max(own, default=end - 1) + 1
    for place, index in enumerate(seats):
        # Some editors put a blank line after every line, so one alone is no break.
        if place + 1 == len(seats) or seats[place + 1] > index + 2:
            breaks = (at for at in range(index + 1, end) if lines[at][:4] in ("", "****"))
            stop = next(breaks, end)
            if place + 1 == len(seats) or stop < seats[place + 1]:
                return stop
    return end


def read_summary(
    lines: Sequence[str],
    start: int,
    end: int,
    chairs: Mapping[str, Chair],
    money: Money,
    dialect: Dialect,
) -> Summary:
    """What these lines, which follow the summary's title, say."""
    names = {f"Seat {chair.number}": name for name, chair in chairs.items()}
    totals, boards, outcomes, index = None, [], {}, start
    try:
        for index in range(start, end):
            line = lines[index]
            label, _, words = line.partition(": ")
            name, words = names.get(label), words.lstrip()
            if name and words.startswith(name) and name not in outcomes:
                outcomes[name] = index, _read_outcome(words[len(name) :], money, dialect)
            elif line.startswith("Total pot") and not totals:
                totals = _read_totals(line, money)
            elif found := _BOARD.fullmatch(line):
                boards.append((index, read_cards(found[1])))
            elif line and not (_REMARK.fullmatch(line) or is_chat_or_notice(line)):
                raise PokerError(NOT_UNDERSTOOD)
    except PokerError as error:
        raise LineError(index, error) from None
    summary = Summary(*totals, boards, outcomes) if totals else None
    if summary is None or (not outcomes and summary.needs_seats(dialect)):
        raise LineError(end - 1, "the hand is cut off in its summary")
    return summary


@lru_cache(maxsize=1 << 10)
def _read_totals(line: str, money: Money) -> tuple[int, tuple[int, ...], int | None, int, int]:
    first, *rest = (part.strip() for part in line.split("|"))
    found, fees = _TOTAL.fullmatch(first), [fee for part in rest if (fee := _FEE.fullmatch(part))]
    if not found or len(fees) < len(rest):
        raise PokerError(NOT_UNDERSTOOD)
    parts = [(fee[1], money.chips(fee[2])) for fee in fees]
    return (
        money.chips(found[1]),
        tuple(map(money.chips, _POT.findall(found[2]))),
        sum(chips for _, chips in parts) if parts else None,
        sum(chips for name, chips in parts if name != "Rake"),
        sum(chips for name, chips in parts if name == "Tax"),
    )


@lru_cache(maxsize=1 << 10)
def _read_outcome(words: str, money: Money, dialect: Dialect) -> Outcome:
    side_payments = 0
    while found := dialect.side_payment and dialect.side_payment.search(words):
        side_payments += money.chips(found["got"]) if found["got"] else -money.chips(found["paid"])
        words = (words[: found.start()] + words[found.end() :]).rstrip()
    if not _OUTCOME.fullmatch(words) or words.count("[") > words.count("]"):
        raise PokerError(NOT_UNDERSTOOD)
    won = outside = None
    for label, amount in _SUMS.findall(words):
        if label.endswith(("won ", "collected ")):
            won = (won or 0) + money.chips(amount)
        else:
            is_paid_out = label.endswith(("Risk ", "Premium "))
            outside = (outside or 0) + money.chips(amount) * (-1 if is_paid_out else 1)
    cards = _CARDS.search(words)
    shown = read_cards(cards[1]) if cards else ()
    return Outcome(
        shown, won, outside, "cashed out" in words, "is sitting out" in words, side_payments
    )
