"""Reads what each player holds, and checks that the cards can be dealt."""

import re
from collections.abc import Iterable
from contextlib import suppress

from pokereval._cards.cards import Card, Cards, parse_cards, words_of
from pokereval._checks.arguments import short_list
from pokereval._checks.errors import PokerError, quoted
from pokereval._equity.hand_order import range_under
from pokereval._equity.layouts import Layout
from pokereval._ranges.combos import PAIRS
from pokereval._ranges.holdem import Range
from pokereval._ranking.ranking import Ranking, check_in_deck, lowest_card

Player = Range | list[Card]  # cards may be fewer than a hand, and the rest are random

MOST_PLAYERS = 10
_COMBO_BITS = [1 << low | 1 << high for low, high in PAIRS]
_ANY_TWO = re.compile(r"any\s*two(\s*cards)?")


def read_players(
    given: Iterable[Cards | Range],
    out_of_play: list[Card],
    layout: Layout,
    ranking: Ranking,
    threads: int | None = None,
) -> list[Player]:
    if isinstance(given, Range):
        raise TypeError("players must be a list, not one Range")
    check_in_deck(out_of_play, ranking)
    players: list[Player] = []
    seen = list(out_of_play)
    for number, each in enumerate(short_list("players", given, MOST_PLAYERS)):
        try:
            players.append(player := read_player(each, layout, ranking, threads))
            if isinstance(player, list):
                seen += player
                check_in_deck(seen, ranking)
        except (PokerError, TypeError) as error:
            raise type(error)(f"player {number}: {error}") from None
    if len(players) < 2:
        raise PokerError(f"equity needs at least two players, not {len(players)}")

    gone = sum(1 << card for card in {*seen, *range(lowest_card(ranking))})
    for number, player in enumerate(players):
        if isinstance(player, Range) and not _has_a_combo(player, gone):
            raise PokerError(f"player {number} can hold no combo of {quoted(str(player))}")
    return players


def _has_a_combo(player: Range, gone: int) -> bool:
    return any(not gone & _COMBO_BITS[index] for index in player.weights.nonzero()[0].flat)


def check_seats(seats: int, dead: int, layout: Layout, ranking: Ranking) -> None:
    needed, deck = seats * layout.hole + layout.board, len(ranking.deck) - dead
    if needed > deck:
        raise PokerError(f"{seats} players need {needed} cards, and the deck has {deck}")


def read_player(
    given: Cards | Range, layout: Layout, ranking: Ranking, threads: int | None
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
            return range_under(ranking, given, threads=threads)
    if isinstance(given, Range):
        if not takes_ranges:
            raise PokerError(f"a range is of two-card hands, and {layout.name} has {layout.hole}")
        return given
    cards = parse_cards(given)
    if len(cards) > layout.hole:
        raise PokerError(f"a hand of {layout.name} has {layout.hole} cards, not {len(cards)}")
    return cards
