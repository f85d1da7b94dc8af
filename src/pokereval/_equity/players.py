"""Reads what each player holds, and checks that the cards can be dealt."""

import re
from collections.abc import Iterable
from contextlib import suppress

from pokereval._cards.cards import CARDS, Card, Cards, parse_cards, words_of
from pokereval._checks.arguments import short_list
from pokereval._checks.errors import PokerError, counted, quoted
from pokereval._equity.hand_order import range_in
from pokereval._equity.layouts import Layout
from pokereval._equity.omaha_players import check_omaha_range, is_omaha, read_omaha_text
from pokereval._ranges.combos import PAIRS
from pokereval._ranges.holdem.range import Range, range_if_weights
from pokereval._ranges.omaha.range import OmahaRange
from pokereval._ranking.ranking import Ranking, lowest_card

Player = Range | OmahaRange | list[Card]  # cards may be fewer than a hand: the rest are random

MOST_PLAYERS = 10
_COMBO_BITS = [1 << low | 1 << high for low, high in PAIRS]
_ANY_TWO = re.compile(r"any\s*two(\s*cards)?")


def read_players(
    given: Iterable[Cards | Range | OmahaRange],
    out_of_play: list[Card],
    layout: Layout,
    ranking: Ranking,
    threads: int | None = None,
) -> list[Player]:
    if isinstance(given, Range | OmahaRange):
        raise TypeError(f"players must be a list, not one {type(given).__name__}")
    layout.check_dealt(out_of_play, ranking)
    players: list[Player] = []
    seen = list(out_of_play)
    for number, each in enumerate(short_list("players", given, MOST_PLAYERS)):
        try:
            players.append(player := read_player(each, layout, ranking, threads))
            if isinstance(player, list):
                seen += player
                layout.check_dealt(seen, ranking)
        except (PokerError, TypeError) as error:
            raise type(error)(f"player {number}: {error}") from None
    if len(players) < 2:
        raise PokerError(f"equity needs at least two players, not {len(players)}")

    if ranking.decks > 1:
        return players  # the core counts the copies that are left for each range
    absent = range(lowest_card(ranking)) if layout.deck is None else {*CARDS} - {*layout.deck}
    gone = sum(1 << card for card in {*seen, *absent})
    for number, player in enumerate(players):
        if isinstance(player, Range) and not _has_a_combo(player, gone):
            raise PokerError(f"player {number} can hold no combo of {quoted(str(player))}")
    return players


def _has_a_combo(player: Range, gone: int) -> bool:
    return any(not gone & _COMBO_BITS[index] for index in player.weights.nonzero()[0].flat)


def spare_cards(seats: int, dead: int, layout: Layout, ranking: Ranking) -> int:
    return len(layout.cards(ranking)) - dead - seats * layout.hole - layout.board


def check_seats(
    seats: int, dead: int, layout: Layout, ranking: Ranking, will_draw: bool = True
) -> None:
    needed, spare = seats * layout.hole + layout.board, spare_cards(seats, dead, layout, ranking)
    if layout.draws and will_draw and spare < layout.burns:
        raise PokerError(
            f"the stub runs out in this draw: {seats} hands, {dead} dead cards and {layout.burns} "
            f"burnt need {needed + dead + layout.burns} of {len(layout.cards(ranking))} cards. "
            "What is reshuffled then depends on whose discards they are, which equity is not told"
        )
    if spare < 0:
        raise PokerError(f"{seats} players need {needed} cards, and the deck has {needed + spare}")


def read_player(
    given: Cards | Range | OmahaRange, layout: Layout, ranking: Ranking, threads: int | None
) -> Player:
    takes_ranges = layout.hole == 2
    if isinstance(given, str):
        word = given.strip().lower()
        if word in ("random", "any") or (takes_ranges and _ANY_TWO.fullmatch(word)):
            return []
        if not word.isalnum() and not words_of(word[:1000]):
            raise PokerError("this is empty: for any hand, write random")
        if takes_ranges and word == "jk":
            raise PokerError(f"{quoted(given)} is ambiguous: write joker, or KJ for king-jack")
        if takes_ranges:
            with suppress(PokerError):
                if len(cards := parse_cards(given)) <= 2:
                    return cards
            return range_in(layout, ranking, given, threads)
        if is_omaha(layout):
            given = read_omaha_text(given, layout, ranking)
    given = range_if_weights(given)
    if isinstance(given, OmahaRange):
        return check_omaha_range(given, layout, ranking)
    if isinstance(given, Range):
        if not takes_ranges:
            other = ": use an OmahaRange" if is_omaha(layout) else ""
            raise PokerError(
                f"a range is of two-card hands, and {layout.name} has {layout.hole}{other}"
            )
        return range_in(layout, ranking, given, threads)
    cards = parse_cards(given)
    if len(cards) > layout.hole:
        raise PokerError(
            f"a hand of {layout.name} has {counted(layout.hole, 'card')}, not {len(cards)}"
        )
    return cards
