"""What a HUD counts, from the engine's log: each seat's position, its chances and its actions."""

from collections.abc import Sequence
from itertools import takewhile

from pokereval.games import State
from pokereval.games._engine.events import BETTING
from pokereval.games._engine.position import betting_of
from pokereval.games._rules.positions import LATE, early_positions, positions_of
from pokereval.games._rules.rules import forced_bets_of
from pokereval.history._hand import MOST_PLAYERS
from pokereval.history._record import Record

_RAISES = ("bet", "raise")  # in the first round, a bet opens an ante-only pot or completes
_C_BETS = ("c_bet", "turn_c_bet", "river_c_bet")
_STEALERS, _BLINDS = ("CO", "BTN", "SB"), ("SB", "BB")

# In the order of play before the flop.
POSITIONS = (*early_positions(MOST_PLAYERS), *LATE, "BTN", "SB", "BB", "bring-in", "other")

Decisions = list[tuple[str, int, int]]  # what was done, by which seat, and for how much


class Hud:
    """`counts` has for each seat the fields of its `Tally` that are not 0.

    `state` is where the record ends. "The flop" is the second round.
    """

    def __init__(self, record: Record, state: State) -> None:
        first, *later = _rounds(state)
        self.counts: list[dict[str, int]] = [{} for _ in state.starting_stacks]
        self.positions = positions_of(state.rules, len(self.counts), first[0][1] if first else None)
        bettor = self._read_first_round(first, record, state)
        if later:
            folded = {seat for kind, seat, _ in first if kind == "fold"}
            for seat, counts in enumerate(self.counts):
                counts["saw_flop"] = seat not in folded
        for decisions, figure in zip(later, _C_BETS, strict=False):
            bettor = self._read_c_bet(decisions, bettor, figure)
        for decisions in later:
            self._read_later_round(decisions)
        if len(state.live) > 1:
            winners = {seat for pot in state.pots for seat, chips in pot.won if chips}
            for seat in state.live:
                self.counts[seat].update(showdown=1, won_showdown=seat in winners)

    def _read_first_round(self, decisions: Decisions, record: Record, state: State) -> int | None:
        """Returns the last raiser."""
        raisers: list[int] = []
        may_raise: Sequence[bool] = ()
        is_unopened, is_stolen = True, False  # all have folded, so far or since a steal
        for turn, (kind, seat, amount) in enumerate(decisions):
            counts, raises, folds = self.counts[seat], kind in _RAISES, kind == "fold"
            counts["decided"] = 1
            # A site also allows a raise that nobody can call.
            if len(raisers) == 1 and may_raise[turn]:
                counts["could_three_bet"], counts["three_bet"] = 1, raises
            elif len(raisers) == 2 and seat == raisers[0]:
                counts.update(faced_three_bet=1, folded_to_three_bet=folds, four_bet=raises)
            if is_stolen and self.positions[seat] in _BLINDS:
                counts["faced_steal"], counts["folded_to_steal"] = 1, folds
            if could_steal := is_unopened and self.positions[seat] in _STEALERS:
                counts["could_steal"], counts["steal"] = 1, raises
            if not folds:
                is_unopened, is_stolen = False, could_steal and raises
            if raises or kind == "call":
                counts["vpip"] = 1
            if raises:
                counts["pfr"] = 1
                may_raise = may_raise or _may_raise(record, state, amount, len(decisions))
                raisers.append(seat)
        return raisers[-1] if raisers else None

    def _read_c_bet(self, decisions: Decisions, bettor: int | None, figure: str) -> int | None:
        """Returns that seat again, if it bet and was only called."""
        rest = iter(decisions)
        kind, seat, _ = next(
            (each for each in rest if each[1] == bettor or each[0] == "bet"), ("", -1, 0)
        )
        if seat != bettor:
            return None
        self.counts[seat].update({f"could_{figure}": 1, figure: kind == "bet"})
        if kind != "bet":
            return None
        for kind, seat, _ in rest:
            if figure == "c_bet":
                self.counts[seat].update(faced_c_bet=1, folded_to_c_bet=kind == "fold")
            if kind == "raise":
                return None
        return bettor

    def _read_later_round(self, decisions: Decisions) -> None:
        checkers = set()
        for kind, seat, _ in decisions:
            if kind == "check":
                checkers.add(seat)
                continue
            figures = ["could_be_aggressive", *["aggressive"] * (kind in _RAISES)]
            if seat in checkers:
                checkers.remove(seat)
                figures += ["could_check_raise", *["check_raise"] * (kind == "raise")]
            counts = self.counts[seat]
            for figure in figures:
                counts[figure] = counts.get(figure, 0) + 1


def _rounds(state: State) -> list[Decisions]:
    """From the log itself, as events would take as long again to make."""
    rounds: list[Decisions] = []
    for kind, seat, amount in betting_of(state).entries_from(0):
        if kind == "street":
            rounds.append([])
        elif kind in BETTING and seat is not None:
            rounds[-1].append((kind, seat, amount))
    return rounds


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
