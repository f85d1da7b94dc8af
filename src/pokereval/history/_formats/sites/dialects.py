"""What sets each site's text apart. To read another site, add a class and list it."""

import re
from collections.abc import Iterable
from datetime import datetime
from math import gcd

from pokereval.history._formats.sites.notation import ALL_IN, AMOUNT, SUM, Phrases, phrases


class Dialect:
    """The layout that the sites share is PokerStars'. These are the points on which they differ."""

    name: str
    opening: re.Pattern[str]  # of a hand's first line, up to its number
    phrases: Phrases = ()  # its own, of those that follow a name and a colon
    # A remark on a seat in the summary, with what the player `paid` or `got` outside the pot.
    side_payment: re.Pattern[str] | None = None
    bare_unit = "chips"  # what amounts with no symbol count, outside a tournament
    may_count_uncalled = False  # whether the total pot may hold a bet that nobody called
    sums_up_every_seat = True  # so that a summary without one is cut off
    hides_names = False  # so that two players' copies of a hand name its seats differently

    def limit(self, hand_id: str, stated: str) -> str:
        return stated

    def odd_chip(self, time: datetime, collected: Iterable[int], big_blind: int) -> int:
        """The smallest part that a cash pot is divided into, in cents."""
        return 1


class GGPoker(Dialect):
    name = "GGPoker"
    opening = re.compile(r"(?:GG)?Poker Hand #")
    phrases = phrases(
        ("bet and muck", f"Bet & Muck {SUM}{ALL_IN}"),
        ("notice", r"(?i:Chooses to EV Cashout)|gets? an all-in insurance \(.*\)"),
        ("cash-out risk", rf"(?i:Pays Cashout Risk) \({SUM}\)"),
        ("cash-out payment", rf"(?i:Receives Cashout) \({SUM}\)"),
        ("premium", rf"pays? (?:the )?premium (?:of|for) all-in insurance \({SUM}\)"),
        (
            "compensation",
            r"(?:gets?|receives?) (?:the |a )?(?:compensation|payout) (?:of|for|from) "
            rf"all-in insurance \({SUM}\)",
        ),
    )
    side_payment = re.compile(
        rf"(?:, )?(?:bought time bank cards? \((?P<paid>{AMOUNT})\)"
        rf"|received \((?P<got>{AMOUNT})\) from time bank cards?),? ?"
    )
    may_count_uncalled = hides_names = True

    def limit(self, hand_id: str, stated: str) -> str:
        return "no" if hand_id.startswith("AF") else stated  # All-in or Fold, whatever the game


class PokerStars(Dialect):
    """Converters put other sites' hands under this name, for trackers to read."""

    name = "PokerStars"
    opening = re.compile(r"PokerStars ")
    phrases, side_payment = GGPoker.phrases, GGPoker.side_payment
    bare_unit = "play money"
    sums_up_every_seat = False

    def limit(self, hand_id: str, stated: str) -> str:
        return GG_POKER.limit(hand_id, stated)

    def odd_chip(self, time: datetime, collected: Iterable[int], big_blind: int) -> int:
        """In its early years it split a pot into chips of 5 cents or more, by the stakes."""
        if time.year > 2010:
            return 1
        common = gcd(*collected)
        sizes = (size for size in (100, 50, 25, 5) if not common % size and 2 * size <= big_blind)
        return next(sizes, 1)


GG_POKER = GGPoker()
DIALECTS = (PokerStars(), GG_POKER)


def dialect_of(first_line: str) -> Dialect | None:
    for dialect in DIALECTS:
        if dialect.opening.match(first_line):
            return dialect
    return None
