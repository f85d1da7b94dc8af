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
from pokereval._checks.errors import PokerError, counted
from pokereval._equity.layouts import METHODS, MOST_SAMPLES, Layout, read_game
from pokereval._equity.players import Player, check_seats, read_players, spare_cards
from pokereval._equity.question import Question
from pokereval._equity.result import EquityResult, result_of
from pokereval._ranges.holdem.range import Range
from pokereval._ranges.omaha.range import OmahaRange
from pokereval._ranking.ranking import Ranking
from pokereval.games import Rules

_game = lru_cache(maxsize=256, typed=True)(read_game)


def equity(
    players: Iterable[Cards | Range | OmahaRange],
    board: Cards = (),
    dead: Cards = (),
    game: Rules | str = "holdem",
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

    - `board` is the shared cards so far, and `dead` is cards that nobody can be dealt.
    - `game` is a name or a `games.Rules`, and `ranking` adds wild cards or decks to it.
    - `method` is "exact", "sample", or "auto", which is exact where that is quick.
    - `samples` and `stderr` stop sampling at that many deals or at that standard error, whichever
      comes first. With "auto", a quick question is still answered exactly.
    - `seed` fixes the samples. `threads` and `progress` are as in `evaluate_many`.

    In a draw game, give the cards that each player keeps, and the discards as `dead`.

    >>> import pokereval as pe
    >>> pe.equity(["AhKh", "QQ+,AKs"], board="2c 7d 9h")
    <EquityResult 25.75%, 74.25% exactly>
    >>> pe.equity(["AsAhKsQh", "KK:xxyy"], board="2c 7d 9h", game="omaha").exact
    True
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
        if found is not None and not (layout.draws and _may_run_out(layout, ranking, *found[5:])):
            return result_of(*found[:5], 0, None, (layout, ranking, *found[5:]))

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


def _may_run_out(
    layout: Layout, ranking: Ranking, players: tuple[bytes, ...], _board: bytes, dead: bytes
) -> bool:
    """The core knows nothing of burnt cards."""
    return spare_cards(len(players), len(dead), layout, ranking) < layout.burns


def _question(
    players: list[Player],
    board: list[Card],
    dead: list[Card],
    layout: Layout,
    ranking: Ranking,
    seed: int,
) -> Question:
    if len(board) > layout.board:
        raise PokerError(
            f"{layout.name} has {counted(layout.board, 'board card')}, not {len(board)}"
        )
    to_come = any(not isinstance(each, list) or len(each) < layout.hole for each in players)
    check_seats(len(players), len(dead), layout, ranking, will_draw=to_come)
    jokers = iter((JOKER, JOKER + 1))

    def numbered(cards: list[Card]) -> bytes:
        return bytes([card if card < JOKER else next(jokers) for card in cards])

    held = [numbered(each) if isinstance(each, list) else each for each in players]
    return Question(layout, ranking, held, numbered(board), numbered(dead), seed)
