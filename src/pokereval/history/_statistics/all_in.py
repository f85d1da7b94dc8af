"""What each seat could expect from the pots, where the betting ended with cards to come."""

from collections.abc import Sequence
from functools import lru_cache

from pokereval._equity.layouts import Layout, layout_of
from pokereval._equity.players import MOST_PLAYERS
from pokereval._equity.question import Question
from pokereval._ranking.ranking import Ranking
from pokereval.games import Event, State
from pokereval.games._engine.events import BETTING
from pokereval.games._engine.position import known

# An early all-in at stud has too many deals to count. This many err by at most 0.1% of the pot.
_STUD_SAMPLES = 250_000


def expected_winnings(state: State, events: Sequence[Event]) -> dict[int, float] | None:
    """Each live seat's equity in chips, before rake, at the hand's last decision.

    It is None if no card was still to come, or if a live hand is unknown. A board that is run
    twice changes nothing, as each run has the same equity.
    """
    live = state.live
    # The core deals to so many at most, and cannot deal the card that a full stud table shares.
    if not 2 <= len(live) <= MOST_PLAYERS or len(state.board) != state.rules.board_cards:
        return None
    before = events[: _end_of_decisions(events)]
    rules, final = state.rules, state.hands
    if len(before) == len(events) or any(None in final[seat] for seat in live):
        return None
    hands, board, dead = _cards_by_then(state, before)
    layout = layout_of(rules)
    expected = dict.fromkeys(live, 0.0)
    for amount, seats, _ in state.pots:
        others = [card for seat in live if seat not in seats for card in hands[seat]]
        contenders = tuple(hands[seat] for seat in seats)
        shares = _shares(layout, rules.ranking, contenders, board, bytes([*dead, *others]))
        for seat, share in zip(seats, shares, strict=True):
            expected[seat] += amount * share
    return expected


def _end_of_decisions(events: Sequence[Event]) -> int:
    """Where the first street begins on which nobody has anything left to decide."""
    end = len(events)
    for index in range(len(events) - 1, -1, -1):
        kind, _, amount, _ = events[index]
        if kind in BETTING or kind == "draw":
            break
        if kind == "street" and amount:
            end = index
    return end


def _cards_by_then(state: State, events: Sequence[Event]) -> tuple[dict[int, bytes], bytes, bytes]:
    """The live hands, the board, and every other card that is known to have left the deck."""
    hands = dict.fromkeys(state.live, b"")
    board, dead = b"", b""
    for kind, seat, _, cards in events:
        if kind == "board":
            board += bytes(known(cards))
        elif kind == "deal" and seat in hands:
            hands[seat] += bytes(known(cards))
        elif kind == "deal":
            dead += bytes(known(cards))
    return hands, board, dead


@lru_cache(maxsize=1024)
def _shares(
    layout: Layout, ranking: Ranking, hands: tuple[bytes, ...], board: bytes, dead: bytes
) -> Sequence[float]:
    if len(hands) == 1:
        return (1.0,)
    question = Question(layout, ranking, hands, board, dead)
    if all(len(hand) == layout.hole for hand in hands):
        shares: Sequence[float] = question.ask("exact", 0, threads=1)[0]
    else:
        shares = question.ask("auto", _STUD_SAMPLES, threads=1)[0]
    return shares
