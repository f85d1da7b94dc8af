"""Reads what each player holds, and checks that the cards can be dealt."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

import numpy as np

from pokereval._cards.cards import CARDS, JOKER, Card, Cards, parse_cards, words_of
from pokereval._checks.arguments import short_list
from pokereval._checks.errors import PokerError, quoted
from pokereval._equity.hand_order import range_under
from pokereval._equity.layouts import Layout
from pokereval._ranges.combos import COMBOS
from pokereval._ranges.holdem import Range
from pokereval._ranking.ranking import Ranking, check_in_deck, lowest_card

Player = Range | list[Card]  # cards may be fewer than a hand, and the rest are random

_MOST_PLAYERS = 10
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
    for number, each in enumerate(short_list("players", given, _MOST_PLAYERS)):
        try:
            players.append(player := _read_player(each, layout, ranking, threads))
            if isinstance(player, list):
                seen += player
                check_in_deck(seen, ranking)
        except (PokerError, TypeError) as error:
            raise type(error)(f"player {number}: {error}") from None
    if len(players) < 2:
        raise PokerError(f"equity needs at least two players, not {len(players)}")

    for number, player in enumerate(players):
        if isinstance(player, Range):
            gone = np.arange(len(CARDS)) < lowest_card(ranking)
            gone[seen] = True
            if not player.weights[~gone[COMBOS].any(axis=1)].any():
                raise PokerError(f"player {number} can hold no combo of {quoted(str(player))}")
    return players


def number_jokers(groups: list[list[Card]]) -> list[list[int]]:
    """The core tells the two jokers apart, so each is given its own id."""
    ids = iter((JOKER, JOKER + 1))
    return [[card if card < JOKER else next(ids) for card in cards] for cards in groups]


def holds_two_naturals(player: Player, players: list[Player], out: list[Card], jokers: int) -> bool:
    if isinstance(player, Range):
        return True
    seen = chain(out, *(each for each in players if isinstance(each, list)))
    could_draw_one = len(player) < 2 and sum(card >= JOKER for card in seen) < jokers
    return not could_draw_one and all(card < JOKER for card in player)


def _read_player(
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
