"""What a HUD counts, from the engine's log: each seat's position, its chances and its actions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from pokereval.games import Event, State
from pokereval.games._rules.positions import LATE, early_positions
from pokereval.games._rules.rules import forced_bets_of
from pokereval.history._hand import MOST_PLAYERS
from pokereval.history._record import Record

BETTING = frozenset(("fold", "check", "call", "bring-in", "bet", "raise"))
_RAISES = ("bet", "raise")  # in the first round, a bet opens an ante-only pot or completes

# In the order of play before the flop.
POSITIONS = (*early_positions(MOST_PLAYERS), *LATE, "BTN", "SB", "BB", "bring-in", "other")


@dataclass(slots=True)
class HudFlags:
    """Each field holds the seats of which it is true. "The flop" is the second round."""

    decided: set[int] = field(default_factory=set)
    vpip: set[int] = field(default_factory=set)
    pfr: set[int] = field(default_factory=set)
    could_three_bet: set[int] = field(default_factory=set)
    three_bet: set[int] = field(default_factory=set)
    could_c_bet: set[int] = field(default_factory=set)
    c_bet: set[int] = field(default_factory=set)
    saw_flop: set[int] = field(default_factory=set)
    showdown: set[int] = field(default_factory=set)
    won_showdown: set[int] = field(default_factory=set)
    opener: int | None = None


Decisions = list[tuple[str, int, int]]  # what was done, by which seat, and for how much


def hud_flags(record: Record, state: State, events: Sequence[Event]) -> HudFlags:
    """`state` is where the record ends, and `events` its history."""
    flags = HudFlags()
    first, *later = _rounds(events)
    raiser = _read_first_round(flags, first, record, state)
    if later:
        folded = {seat for kind, seat, _ in first if kind == "fold"}
        flags.saw_flop = set(range(len(state.stacks))) - folded
        _read_flop(flags, later[0], raiser)
    if len(state.live) > 1:
        flags.showdown = set(state.live)
        flags.won_showdown = {seat for pot in state.pots for seat, chips in pot.won if chips}
    return flags


def _rounds(events: Sequence[Event]) -> list[Decisions]:
    """The first two rounds of betting, or as many as began."""
    rounds: list[Decisions] = []
    for kind, seat, amount, _ in events:
        if kind == "street":
            if len(rounds) == 2:
                break
            rounds.append([])
        elif kind in BETTING and seat is not None:
            rounds[-1].append((kind, seat, amount))
    return rounds


def _read_first_round(
    flags: HudFlags, decisions: Decisions, record: Record, state: State
) -> int | None:
    """Returns the last raiser."""
    raises, raiser = 0, None
    may_raise: Sequence[bool] = ()
    for turn, (kind, seat, amount) in enumerate(decisions):
        flags.decided.add(seat)
        if raises == 1 and may_raise[turn]:
            flags.could_three_bet.add(seat)
            if kind in _RAISES:  # only here, as a site also allows a raise that nobody can call
                flags.three_bet.add(seat)
        if kind == "call":
            flags.vpip.add(seat)
        elif kind in _RAISES:
            flags.vpip.add(seat)
            flags.pfr.add(seat)
            if raises == 0:
                may_raise = _may_raise(record, state, amount, len(decisions))
            raises, raiser = raises + 1, seat
    flags.opener = decisions[0][1] if decisions else None
    return raiser


def _may_raise(record: Record, state: State, opening: int, turns: int) -> Sequence[bool]:
    """For each turn of the first round that faces the `opening` raise, whether it could raise."""
    rules, stacks = state.rules, state.starting_stacks
    forced = forced_bets_of(rules, len(stacks))
    # Only a short stack or a cap can forbid it. Asking the engine means playing the round again.
    put_in = max([ante for _, ante in forced.antes], default=0) + opening
    if min(stacks) > put_in and (rules.cap is None or rules.cap > forced.bets_made + 1):
        return [True] * turns
    first_round = takewhile(lambda step: step.state.street == 0, record.steps())
    return [bool(step.state.legal.raises) for step in first_round if step.action.kind != "draw"]


def _read_flop(flags: HudFlags, decisions: Decisions, raiser: int | None) -> None:
    for kind, seat, _ in decisions:
        if seat == raiser:
            flags.could_c_bet.add(seat)
            if kind == "bet":
                flags.c_bet.add(seat)
        if seat == raiser or kind == "bet":
            return
