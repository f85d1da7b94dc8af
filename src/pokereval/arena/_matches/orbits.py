"""Plays some orbits of a match. They depend on nothing else, so any worker can play them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pokereval._cards.seeds import derived_seed
from pokereval._checks.errors import PokerError
from pokereval._pickling import recipe
from pokereval.games import Bot, Rules, State
from pokereval.history import Record, record


class BotError(PokerError):
    """A bot raised an exception or played illegally.

    `bot` is its place in the list, `hand` counts from 0, and `seed` deals that hand again.
    """

    def __init__(self, message: str, bot: int, hand: int, seed: int) -> None:
        super().__init__(message)
        self.bot, self.hand, self.seed = bot, hand, seed

    def __reduce__(self) -> tuple[Any, ...]:
        fields = {"message": str(self), "bot": self.bot, "hand": self.hand, "seed": self.seed}
        return recipe("arena.BotError", **fields)


class MatchSettings(NamedTuple):
    """All that a worker needs to play any hand of a match."""

    rules: Rules
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    stack: int
    seed: int
    duplicate: bool
    keeps_records: bool


class OrbitTotals(NamedTuple):
    """Sums over orbits, by bot. In an orbit each bot has each seat once."""

    orbits: int
    net: list[int]
    squares: list[int]
    records: list[Record]


def play_orbits(
    settings: MatchSettings, orbits: range, check: Callable[[], None] | None = None
) -> OrbitTotals:
    """`check` is called before each decision, and may raise to stop the play."""
    count = len(settings.bots)
    totals = OrbitTotals(len(orbits), [0] * count, [0] * count, [])
    for orbit in orbits:
        won = [0] * count
        for turn in range(count):
            hand = orbit * count + turn
            seating = [(seat + turn) % count for seat in range(count)]
            deal = orbit * count if settings.duplicate else hand
            state = _play_hand(settings, seating, hand, deal, check)
            for bot, payoff in zip(seating, state.payoffs, strict=True):
                won[bot] += payoff
            if settings.keeps_records:
                players = [settings.names[bot] for bot in seating]
                totals.records.append(record(state, hand=hand, players=players))
        for bot, chips in enumerate(won):
            totals.net[bot] += chips
            totals.squares[bot] += chips * chips
    return totals


def _play_hand(
    settings: MatchSettings,
    seating: list[int],
    hand: int,
    deal: int,
    check: Callable[[], None] | None,
) -> State:
    seed, stacks = derived_seed(settings.seed, f"deal {deal}"), [settings.stack] * len(seating)
    state = settings.rules.deal(stacks, seed)
    while (seat := state.actor) is not None:
        if check:
            check()
        bot = seating[seat]
        try:
            state.apply(settings.bots[bot](state.view(seat)))
        except (Exception, SystemExit) as error:
            message = (
                f"bot {bot} ({settings.names[bot]}) failed in hand {hand}, in seat {seat}: "
                f"{type(error).__name__}: {error}\nThe match's seed is {settings.seed}, and "
                f"rules.deal({stacks}, seed={seed}) deals this hand:\n{state.log}"
            )
            raise BotError(message, bot, hand, seed) from error
    return state
