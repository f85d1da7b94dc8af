"""Chooses how to work out equity, and runs that."""

from collections.abc import Iterable
from math import inf
from operator import itemgetter

from pokereval import _core
from pokereval._arguments import (
    Progress,
    one_of,
    progress_callback,
    real_number,
    seed_or_random,
    thread_count,
    whole_number,
)
from pokereval._cards import Card, Cards, parse_cards
from pokereval._combos import INDEX_OF
from pokereval._equity._players import Player, holds_two_naturals, number_jokers, read_players
from pokereval._equity._result import ByCombo, EquityResult
from pokereval._errors import PokerError
from pokereval._layouts import Layout, layout_of
from pokereval._ranges import Range
from pokereval._ranking import Ranking, ranking_of_game

# These are compared with estimates from the spot alone, so the choice is the same on any machine.
_QUICK_SECONDS = 0.8
_LONGEST_SECONDS = 600
_SAMPLING_SECONDS = 0.5

_FEWEST_BY_DEFAULT = 1000
_MOST_SAMPLES = 10**13
_LEAST_WEIGHT = 1e-290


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
    method = one_of("method", method, ("auto", "exact", "sample"))
    if method == "exact" and (samples is not None or stderr is not None):
        raise PokerError("samples and stderr do not apply to an exact result")
    samples = None if samples is None else whole_number("samples", samples, 1, _MOST_SAMPLES)
    error = 0 if stderr is None else real_number("stderr", stderr, 1e-6, 1)
    seed = None if seed is None else seed_or_random(seed)
    threads, progress = thread_count(threads), progress_callback(progress)
    shared, gone = parse_cards(board), parse_cards(dead)
    held = read_players(players, shared + gone, layout, ranking, threads)
    spot = _spot(held, shared, gone, layout, ranking)

    seconds, exactly = inf, spot.enumerate
    if method != "sample":
        seconds, exactly = min(
            (spot.enumeration_seconds(), spot.enumerate),
            (spot.sweep_seconds(), spot.sweep),
            (spot.matchup_seconds(), spot.matchups),
            key=itemgetter(0),
        )
    if method == "exact" and seconds > _LONGEST_SECONDS:
        raise PokerError(
            f"an exact answer needs about {spot.count_deals():.2g} deals and {seconds / 3600:.2g} "
            "hours: use the method 'sample', or give more cards"
        )
    if method == "exact" or (method == "auto" and seconds <= _QUICK_SECONDS):
        totals = exactly(threads, progress)
    else:
        if samples is None and not error:
            samples = min(int(float(f"{_SAMPLING_SECONDS / spot.sample_seconds():.1g}")), 10**7)
            samples = max(samples, _FEWEST_BY_DEFAULT)
        totals = spot.sample(
            seed_or_random(seed), samples or _MOST_SAMPLES, error, threads, progress
        )

    weight, sampled, seats, by_combo = totals
    if not weight > _LEAST_WEIGHT:
        raise PokerError("these ranges have no deal, or only with weights too small to multiply")
    shares, wins, ties, errors = zip(*seats, strict=True)
    equities, win, tie = (
        tuple([min(max(part / weight, 0.0), 1.0) for part in parts])
        for parts in (shares, wins, ties)
    )
    combos: list[ByCombo] = [None] * len(held)
    for seat, player in enumerate(held):
        if layout.hole == 2 and holds_two_naturals(player, held, shared + gone, ranking.jokers):
            if isinstance(player, list) and len(player) == 2:
                combos[seat] = INDEX_OF[min(player), max(player)]
            elif by_combo is not None:
                combos[seat] = by_combo[seat]
    return EquityResult(
        equities, win, tie, errors if sampled else (0.0,) * len(held), sampled, tuple(combos)
    )


def _spot(
    players: list[Player], board: list[Card], dead: list[Card], layout: Layout, ranking: Ranking
) -> _core.Spot:
    if ranking.decks > 1:
        raise PokerError("equity needs a ranking with one deck")
    if layout.use and ranking.kind == "badugi":
        raise PokerError(f"{layout.name} cannot be ranked as badugi")
    if len(board) > layout.board:
        raise PokerError(f"{layout.name} has {layout.board} board cards, not {len(board)}")
    needed, deck = len(players) * layout.hole + layout.board, len(ranking._deck) - len(dead)
    if needed > deck:
        raise PokerError(f"{len(players)} players need {needed} cards, and the deck has {deck}")

    known = [[] if isinstance(player, Range) else player for player in players]
    *hands, shared, gone = number_jokers([*known, board, dead])
    spot = _core.Spot(
        ranking._evaluator.capsule,
        ranking._low_half._evaluator.capsule if layout.hi_lo else None,
        layout.hole,
        layout.board,
        layout.use or 0,
        [
            each.weights if isinstance(each, Range) else hands[seat]
            for seat, each in enumerate(players)
        ],
        shared,
        gone,
    )
    if spot.has_no_deal():
        raise PokerError("there is no deal: these ranges cannot all be held at once")
    return spot
