"""Plays some orbits of a match. They depend on nothing else, so any worker can play them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pokereval._cards.seeds import derived_seed
from pokereval.arena._matches.result import BotError
from pokereval.games import Bot, Rules, State, View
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


class Orbit(NamedTuple):
    """The hands in which each bot has each seat once."""

    won: list[int]  # by bot
    records: list[Record]


def play_orbits(
    settings: MatchSettings, orbits: range, check: Callable[[], None] | None = None
) -> Iterator[Orbit]:
    """`check` is called before each decision, and may raise to stop the play."""
    count = len(settings.bots)
    for orbit in orbits:
        won, records, unreported = [0] * count, [], []
        for turn in range(count):
            hand = orbit * count + turn
            seating = [(seat + turn) % count for seat in range(count)]
            deal = orbit * count if settings.duplicate else hand
            state = _play_hand(settings, seating, hand, deal, check)
            for bot, payoff in zip(seating, state.payoffs, strict=True):
                won[bot] += payoff
            if settings.keeps_records:
                players = [settings.names[bot] for bot in seating]
                records.append(record(state, hand=hand, players=players))
            if settings.after_hand:
                unreported.append((state, seating, hand, deal))
                # A report would give away cards that are about to be dealt again.
                if not settings.duplicate or turn == count - 1:
                    while unreported:
                        _report_hand(settings, *unreported.pop(0))
        yield Orbit(won, records)


def _play_hand(
    settings: MatchSettings,
    seating: list[int],
    hand: int,
    deal: int,
    check: Callable[[], None] | None,
) -> State:
    state = settings.rules.deal([settings.stack] * len(seating), _deal_seed(settings, deal))
    while (seat := state.actor) is not None:
        if check:
            check()
        bot = seating[seat]
        try:
            state.apply(settings.bots[bot](state.view(seat)))
        except (Exception, SystemExit) as error:
            raise _bot_error(settings, state, bot, seat, hand, deal, error) from error
    return state


def _report_hand(
    settings: MatchSettings, state: State, seating: list[int], hand: int, deal: int
) -> None:
    for seat, bot in enumerate(seating):
        if (listener := settings.after_hand[bot]) is not None:
            try:
                listener(state.view(seat))
            except (Exception, SystemExit) as error:
                raise _bot_error(settings, state, bot, seat, hand, deal, error) from error


def _deal_seed(settings: MatchSettings, deal: int) -> int:
    return derived_seed(settings.seed, f"deal {deal}")


def _bot_error(
    settings: MatchSettings,
    state: State,
    bot: int,
    seat: int,
    hand: int,
    deal: int,
    error: BaseException,
) -> BotError:
    seed, when = _deal_seed(settings, deal), "after" if state.done else "in"
    message = (
        f"bot {bot} ({settings.names[bot]}) failed {when} hand {hand}, in seat {seat}: "
        f"{type(error).__name__}: {error}\nThe match's seed is {settings.seed}, and "
        f"rules.deal({list(state.starting_stacks)}, seed={seed}) deals this hand:\n{state.log}"
    )
    return BotError(message, bot, hand, seed)
