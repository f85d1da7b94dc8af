"""Checks a question of equity, and puts it to the core."""

from collections.abc import Iterable
from functools import lru_cache

from pokereval._cards.cards import JOKER, Card, Cards, parse_cards
from pokereval._checks.arguments import (
    MOST_THREADS,
    Progress,
    one_of,
    progress_callback,
    real_number,
    seed_or_random,
    thread_count,
    whole_number,
)
from pokereval._checks.errors import PokerError
from pokereval._equity.layouts import METHODS, MOST_SAMPLES, Layout, read_game
from pokereval._equity.players import Player, check_seats, read_players
from pokereval._equity.question import Question
from pokereval._equity.result import EquityResult, result_of
from pokereval._ranges.holdem import Range
from pokereval._ranking.ranking import Ranking

_game = lru_cache(maxsize=256, typed=True)(read_game)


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
    try:
        layout, ranking, native = _game(game, ranking)
    except TypeError:
        layout, ranking, native = read_game(game, ranking)  # it says what the type should be
    # For a small question the checks below would be most of the time, so the core tries it first.
    is_plain = samples is None and stderr is None and seed is None and progress is None
    sound_threads = threads is None or (type(threads) is int and 1 <= threads <= MOST_THREADS)
    if is_plain and sound_threads and method in ("auto", "exact"):
        found = native.instantly(players, board, dead)
        if found is not None:
            return result_of(*found[:4], 0, None, (layout, ranking, *found[4:]))

    method = one_of("method", method, METHODS)
    if method == "exact" and (samples is not None or stderr is not None):
        raise PokerError("samples and stderr do not apply to an exact result")
    samples = 0 if samples is None else whole_number("samples", samples, 1, MOST_SAMPLES)
    error = 0 if stderr is None else real_number("stderr", stderr, 1e-6, 1)
    seed = seed_or_random(seed)
    threads, progress = thread_count(threads), progress_callback(progress)
    shared, gone = parse_cards(board), parse_cards(dead)
    held = read_players(players, shared + gone, layout, ranking, threads)
    question = _question(held, shared, gone, layout, ranking, seed)
    with_combos = method == "sample" or not question.is_quicker_without_combos()
    *shares, by_combo, _ = question.ask(
        method, samples, threads, error=error, by_combo=with_combos, progress=progress
    )
    return result_of(*shares, question.by_combo(by_combo) if with_combos else None, question)


def _question(
    players: list[Player],
    board: list[Card],
    dead: list[Card],
    layout: Layout,
    ranking: Ranking,
    seed: int,
) -> Question:
    if len(board) > layout.board:
        raise PokerError(f"{layout.name} has {layout.board} board cards, not {len(board)}")
    check_seats(len(players), len(dead), layout, ranking)
    jokers = iter((JOKER, JOKER + 1))

    def numbered(cards: list[Card]) -> bytes:
        return bytes([card if card < JOKER else next(jokers) for card in cards])

    held = [each if isinstance(each, Range) else numbered(each) for each in players]
    return Question(layout, ranking, held, numbered(board), numbered(dead), seed)
