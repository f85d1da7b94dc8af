"""Plays some orbits of a match. They depend on nothing else, so any worker can play them."""

import time
from collections.abc import Callable, Iterator, Sequence
from math import inf
from operator import add
from typing import Any, NamedTuple

from pokereval import _core
from pokereval._ranking.deck import derived_seed
from pokereval.arena._luck.hands import HandLuck, StrategyError, luck_of
from pokereval.arena._luck.observer import KINDS, equity_game
from pokereval.arena._matches.result import BotError
from pokereval.games import Bot, Rules, State, View
from pokereval.games._rules.actions import new_tuple
from pokereval.history import Record, record

HandListener = Callable[[View], object]


class MatchSettings(NamedTuple):
    """All that a worker needs to play any hand of a match."""

    rules: Rules
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    stack: int
    seed: int
    duplicate: bool
    keeps_records: bool
    after_hand: tuple[HandListener | None, ...]  # by bot, or empty
    # Likewise. Each is given the hand's number and a view, before each decision and at the end.
    watchers: tuple[Callable[[int, View], object] | None, ...] = ()
    by_strategy: tuple[bool, ...] = ()  # by bot, or empty if luck is not measured
    deadline: float = inf  # by the wall clock, which other machines share

    def is_over_by(self, orbit: int) -> bool:
        """An orbit that has begun is finished, or else long hands would be left out more often."""
        return orbit > 0 and time.time() >= self.deadline


class Orbit(NamedTuple):
    """The hands in which each bot has each seat once."""

    won: list[int]  # by bot
    records: list[Record]
    luck: list[Sequence[float]]  # by bot, as in `HandLuck`
    drift: list[tuple[int, Any]]  # for each hand, that of each bot whose strategy is known


class _Hand(NamedTuple):
    number: int
    seed: int
    seating: list[int]  # the bot in each seat
    state: State


def play_orbits(
    settings: MatchSettings, orbits: range, check: Callable[[], None] | None = None
) -> Iterator[Orbit]:
    """`check` is called before each decision, and may raise to stop the play."""
    count, game = len(settings.bots), equity_game(settings.rules) if settings.by_strategy else None
    no_luck = (0.0,) * KINDS * (1 + any(settings.by_strategy))
    for orbit in orbits:
        if settings.is_over_by(orbit):
            return
        won, records, unreported, first = [0] * count, [], [], orbit * count
        luck: list[Sequence[float]] = [no_luck] * count
        drift = []
        for turn in range(count):
            seating = [(seat + turn) % count for seat in range(count)]
            deal = first if settings.duplicate else first + turn
            seed = derived_seed(settings.seed, f"deal {deal}")
            state = settings.rules.deal([settings.stack] * count, seed)
            hand = new_tuple(_Hand, (first + turn, seed, seating, state))
            _play_hand(settings, hand, check)
            for bot, payoff in zip(seating, state.payoffs, strict=True):
                won[bot] += payoff
            if game:
                found = _measure_luck(settings, hand, game)
                for bot, kinds in zip(seating, found.luck, strict=True):
                    luck[bot] = [*map(add, luck[bot], kinds)]
                drift += [(seating[seat], each) for seat, each in found.drift.items()]
            if settings.keeps_records:
                players = [settings.names[bot] for bot in seating]
                records.append(record(state, hand=hand.number, players=players))
            if settings.after_hand:
                unreported.append(hand)
                # A report would give away cards that are about to be dealt again.
                if not settings.duplicate or turn == count - 1:
                    while unreported:
                        _report_hand(settings, unreported.pop(0))
        yield Orbit(won, records, luck, drift)


def _play_hand(settings: MatchSettings, hand: _Hand, check: Callable[[], None] | None) -> None:
    state, seating = hand.state, hand.seating
    while (seat := state.actor) is not None:
        if check:
            check()
        if settings.watchers:
            _show_hand(settings, hand)
        try:
            state.apply(settings.bots[seating[seat]](state.view(seat)))
        except (Exception, SystemExit) as error:
            raise _bot_error(settings, hand, seat, error) from error
    if settings.watchers:
        _show_hand(settings, hand)


def _measure_luck(settings: MatchSettings, hand: _Hand, game: _core.Game) -> HandLuck:
    bots: Sequence[Any] = settings.bots
    known = settings.by_strategy
    strategies = {seat: bots[bot].strategy for seat, bot in enumerate(hand.seating) if known[bot]}
    try:
        return luck_of(game, hand.state, derived_seed(hand.seed, "luck"), strategies)
    except StrategyError as failure:
        error = failure.__cause__ or failure
        raise _bot_error(settings, hand, failure.args[0], error) from error


def _show_hand(settings: MatchSettings, hand: _Hand) -> None:
    for seat, bot in enumerate(hand.seating):
        if (watcher := settings.watchers[bot]) is not None:
            try:
                watcher(hand.number, hand.state.view(seat))
            except Exception as error:
                raise _bot_error(settings, hand, seat, error) from error


def _report_hand(settings: MatchSettings, hand: _Hand) -> None:
    for seat, bot in enumerate(hand.seating):
        if (listener := settings.after_hand[bot]) is not None:
            try:
                listener(hand.state.view(seat))
            except (Exception, SystemExit) as error:
                raise _bot_error(settings, hand, seat, error) from error


def _bot_error(settings: MatchSettings, hand: _Hand, seat: int, error: BaseException) -> BotError:
    number, seed, seating, state = hand
    bot, when = seating[seat], "after" if state.done else "in"
    message = (
        f"bot {bot} ({settings.names[bot]}) failed {when} hand {number}, in seat {seat}: "
        f"{type(error).__name__}: {error}\nThe match's seed is {settings.seed}, and "
        f"rules.deal({list(state.starting_stacks)}, seed={seed}) deals this hand:\n{state.log}"
    )
    return BotError(message, bot, number, seed)
