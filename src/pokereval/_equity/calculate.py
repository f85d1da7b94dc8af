"""Checks a question of equity, and puts it to the core."""

from collections.abc import Iterable
from typing import Any

from pokereval._cards.cards import Card, Cards, parse_cards
from pokereval._checks.arguments import (
    Progress,
    one_of,
    progress_callback,
    real_number,
    seed_or_random,
    thread_count,
    whole_number,
)
from pokereval._checks.errors import PokerError
from pokereval._equity.layouts import METHODS, Layout, layout_of, native_game
from pokereval._equity.players import Player, holds_two_naturals, number_jokers, read_players
from pokereval._equity.result import ByCombo, EquityResult
from pokereval._ranges.combos import INDEX_OF
from pokereval._ranges.holdem import Range
from pokereval._ranking.ranking import Ranking, ranking_of_game

_MOST_SAMPLES = 10**13


def equity(
    players: Iterable[Cards | Range],
    board: Cards = (),
    dead: Cards = (),
    game: str = "holdem",
    ranking: Ranking | str | None = None,
    *,
    method: str = "auto",
    samples: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> EquityResult:
    """Return each player's share of the pot. A player is a hand, part of one, a range or "random".

    `method` is "exact", "sample", or "auto", which is exact where that is quick. Sampling stops at
    `samples` deals or at a standard error of `stderr`, whichever comes first.

    >>> equity(["AhKh", "QQ+,AKs"], board="2c 7d 9h")
    <EquityResult 25.75%, 74.25% exactly>
    """
    layout = layout_of(game)
    ranking = ranking_of_game(layout.name, layout.ranking, ranking)
    method = one_of("method", method, METHODS)
    if method == "exact" and (samples is not None or stderr is not None):
        raise PokerError("samples and stderr do not apply to an exact result")
    samples = 0 if samples is None else whole_number("samples", samples, 1, _MOST_SAMPLES)
    error = 0 if stderr is None else real_number("stderr", stderr, 1e-6, 1)
    seed = seed_or_random(seed)
    threads, progress = thread_count(threads), progress_callback(progress)
    shared, gone = parse_cards(board), parse_cards(dead)
    held = read_players(players, shared + gone, layout, ranking, threads)
    native, question = native_game(layout, ranking), _question(held, shared, gone, layout, ranking)
    seats, sampled, by_combo = native.equity(
        *question, METHODS.index(method), samples, error, seed, threads, progress
    )
    equities, win, tie, errors = zip(*seats, strict=True)
    combos: list[ByCombo] = [None] * len(held)
    for seat, player in enumerate(held):
        if layout.hole == 2 and holds_two_naturals(player, held, shared + gone, ranking.jokers):
            if isinstance(player, list) and len(player) == 2:
                combos[seat] = INDEX_OF[min(player), max(player)]
            elif by_combo is not None:
                combos[seat] = by_combo[seat]
    return EquityResult(equities, win, tie, errors, sampled, tuple(combos))


def _question(
    players: list[Player], board: list[Card], dead: list[Card], layout: Layout, ranking: Ranking
) -> tuple[list[Any], list[int], list[int]]:
    """The players, board and dead cards, as the core takes them."""
    if len(board) > layout.board:
        raise PokerError(f"{layout.name} has {layout.board} board cards, not {len(board)}")
    needed, deck = len(players) * layout.hole + layout.board, len(ranking.deck) - len(dead)
    if needed > deck:
        raise PokerError(f"{len(players)} players need {needed} cards, and the deck has {deck}")

    known = [[] if isinstance(player, Range) else player for player in players]
    *hands, shared, gone = number_jokers([*known, board, dead])
    held = [
        each.weights if isinstance(each, Range) else hands[seat]
        for seat, each in enumerate(players)
    ]
    return held, shared, gone
