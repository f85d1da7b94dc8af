"""Reads the arrays of a question with many rows, and says what is wrong with a row."""

from collections.abc import Collection, Iterable, Mapping, Sized
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import NO_CARD, Card, Cards, parse_cards
from pokereval._cards.matrices import (
    card_rows,
    cards_of_row,
    is_one_card,
    items_of_row,
    read_places,
    rows_for_each,
    with_stand_ins,
)
from pokereval._checks.arguments import whole_number
from pokereval._checks.arrays import plain_array
from pokereval._checks.errors import PokerError, counted
from pokereval._equity.layouts import Layout, native_game
from pokereval._equity.players import MOST_PLAYERS, check_seats, read_player
from pokereval._ranges.combos import COMBOS
from pokereval._ranges.holdem.range import Range, range_if_weights
from pokereval._ranges.omaha.range import OmahaRange
from pokereval._ranking.ranking import Ranking
from pokereval.games._rules.rules import chosen_without


class Rows(NamedTuple):
    hands: NDArray[Any]
    boards: NDArray[Any]
    known: NDArray[Any]  # the opponents' hands side by side, or no columns
    versus: Range | None
    opponents: int
    dead: list[Card]
    layout: Layout
    ranking: Ranking
    blocked: NDArray[np.bool_] | slice  # the rows whose results are NaN

    def game_without_dead(self) -> _core.Game:
        """Cards that are dead in every row are as good as absent from the deck."""
        if not self.dead:
            return native_game(self.layout, self.ranking)
        deck = _live_cards(self.dead, self.layout, self.ranking)
        return native_game(replace(self.layout, deck=tuple(deck)), self.ranking)

    def for_the_core(self) -> tuple[Any, ...]:
        weights = np.empty(0) if self.versus is None else self.versus.weights
        return self.hands, self.boards, self.known, weights, self.opponents

    def check(self, refused: int, from_the_flop: bool = False) -> None:
        """Say why the core refused this row, if it is one."""
        if refused >= len(self.hands):
            return
        try:
            hand, board, known = (cards_of_row(each, refused) for each in self[:3])
            self.layout.check_dealt(self.dead + hand + board + known, self.ranking)
            if len(board) in (1, 2) or (from_the_flop and not board):
                sizes = "3, 4 or 5" if from_the_flop else "0, 3, 4 or 5"
                raise PokerError(f"a board has {sizes} cards, not {len(board)}")
            if from_the_flop and len(hand) < 2:
                raise PokerError(f"a hand has 2 cards, not {len(hand)}")
        except PokerError as error:
            raise PokerError(f"row {refused}: {error}") from None
        raise PokerError(f"row {refused} changed while it was being read")


def read_rows(
    hands: Any,
    boards: Any,
    versus: Any,
    opponents: int,
    dead: Cards,
    layout: Layout,
    ranking: Ranking,
    threads: int,
) -> Rows:
    opponents = whole_number("opponents", opponents, 1, MOST_PLAYERS - 1)
    gone = parse_cards(dead)
    layout.check_dealt(gone, ranking)
    held = card_rows("hands", hands, layout.hole)
    if not layout.board and 0 < held.shape[1] < layout.hole:  # stud's early streets, or a draw
        to_come = (0, layout.hole - held.shape[1])
        wide_enough = held.astype(np.int16) if held.dtype == np.int8 else held
        held = np.pad(wide_enough, ((0, 0), to_come), constant_values=NO_CARD)
    if held.shape[1] != layout.hole:
        raise PokerError(
            f"a hand of {layout.name} has {counted(layout.hole, 'card')}, and hands has rows of "
            f"{held.shape[1]}: is the game right? NO_CARD stands for a card that is still to come"
        )
    shared = rows_for_each("boards", () if boards is None else boards, len(held))
    if shared.shape[1] > layout.board:
        raise PokerError(
            f"{layout.name} has {counted(layout.board, 'board card')}, not {shared.shape[1]}"
        )
    weights, known = _read_versus(versus, len(held), gone, layout, ranking, threads)
    if known.shape[1]:
        seats, extra = divmod(known.shape[1], layout.hole)
        if extra or opponents not in (1, seats):
            raise PokerError(
                f"versus needs {counted(layout.hole, 'card')} for each opponent, and has rows of "
                f"{known.shape[1]} with opponents={opponents}"
            )
        opponents = whole_number("the number of hands in versus", seats, 1, MOST_PLAYERS - 1)
    check_seats(opponents + 1, len(gone), layout, ranking)
    blocked: NDArray[np.bool_] | slice = slice(0)
    if not known.shape[1]:
        held, blocked = with_stand_ins(held, shared, lambda: _live_cards(gone, layout, ranking))
    return Rows(held, shared, known, weights, opponents, gone, layout, ranking, blocked)


def _read_versus(
    versus: Any, rows: int, dead: list[Card], layout: Layout, ranking: Ranking, threads: int
) -> tuple[Range | None, NDArray[Any]]:
    nobody = np.empty((rows, 0), np.uint8)
    if not isinstance(versus := range_if_weights(versus), str | Range | OmahaRange):
        known = _known_hands(versus, rows, layout.hole)
        if rows and not known.shape[1]:
            raise PokerError('versus has no cards: for any hand, write "random"')
        return None, known
    try:
        player = read_player(versus, layout, ranking, threads)
    except PokerError as error:
        raise PokerError(f"versus: {error}") from None
    if isinstance(player, OmahaRange):
        raise PokerError("versus cannot be an Omaha range: call equity for each row instead")
    if isinstance(player, Range):
        can_be_dealt = np.isin(COMBOS, _live_cards(dead, layout, ranking)).all(axis=1)
        if not player.weights[can_be_dealt].any():
            raise PokerError("versus has no combo that this deck can deal")
        return player, nobody
    if not player:
        return None, nobody
    layout.check_dealt(dead + player, ranking)
    if layout.hole == len(player) == 2 and None not in (card.rank for card in player):
        # As a range, it gives NaN for the rows that hold one of its cards.
        return Range("".join(map(str, player))), nobody
    padded = [*player, *[NO_CARD] * (layout.hole - len(player))]
    return None, np.broadcast_to(np.array(padded, np.uint8), (rows, layout.hole))


def _known_hands(versus: Any, rows: int, hole: int) -> NDArray[Any]:
    """The opponents' hands side by side, each in its own `hole` columns."""
    if getattr(versus, "ndim", 0) == 3:
        versus = plain_array("versus", versus)
        _, seats, cards = versus.shape
        if cards != hole:
            raise PokerError(f"versus needs {counted(hole, 'card')} for each opponent, not {cards}")
        versus = versus.reshape(len(versus), seats * hole)
    if _is_a_card_for_each_row(versus, rows):
        raise PokerError(
            "versus may be cards that all rows share, or one card for each row: "
            "join them into one text, or put each in a list of its own"
        )
    widths = set()

    def read_row(row: Any) -> list[int]:
        places = _side_by_side(row, hole)
        widths.add(len(places))
        if len(widths) > 1:
            raise PokerError("every row must have the same number of opponents")
        return places

    if getattr(versus, "ndim", 1) == 1 and isinstance(versus, Sized) and not len(versus):
        return rows_for_each("versus", versus, rows)  # nobody, rather than one unknown hand
    return rows_for_each("versus", versus, rows, read_row)


def _is_a_card_for_each_row(versus: Any, rows: int) -> bool:
    is_flat = isinstance(versus, Collection) and getattr(versus, "ndim", 1) == 1
    if not is_flat or rows < 2 or len(versus) != rows:
        return False
    return all(isinstance(item, str) and is_one_card(item) for item in versus)


def _side_by_side(row: Any, hole: int) -> list[int]:
    """A row is a list of hands, or a run of cards that is cut into hands."""
    is_list = isinstance(row, Iterable) and not isinstance(row, str | Mapping)
    items = items_of_row(row) if is_list else [row]
    if all(map(is_one_card, items)):
        items = [items]
    places: list[int] = []
    for item in items:
        hand = read_places(item)
        if len(hand) > hole and (len(items) > 1 or len(hand) % hole):
            raise PokerError(f"{len(hand)} cards do not make hands of {hole}: list each hand apart")
        places += [*hand, *[NO_CARD] * (hole - len(hand))]
    return places


def _live_cards(dead: list[Card], layout: Layout, ranking: Ranking) -> list[Card]:
    return chosen_without(dead, layout.cards(ranking), layout.name)
