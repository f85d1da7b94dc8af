"""Reads a hand of the engine as a game for two, from the start of a street."""

from typing import NamedTuple

from pokereval._cards.cards import Card
from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError
from pokereval.games import CALL, Action, Rules, State, View, raise_to
from pokereval.games._rules.rules import check_rules

_BOARD_BY_STREET = [0, 3, 1, 1]


class LiveStreet(NamedTuple):
    """A street as it began, for the two seats that are left, and what has happened since."""

    seats: tuple[int, ...]  # oop and ip
    board: tuple[Card, ...]
    pot: int
    stacks: tuple[int, ...]
    ip_bet_last: bool  # on the street before
    steps: list[Action | Card]
    folded_stacks: tuple[int, ...]


def check_solvable(rules: Rules) -> None:
    check_rules(rules)
    is_holdem = (
        [street.board for street in rules.streets] == _BOARD_BY_STREET
        and rules.streets[0].down == rules.hole_cards == 2
        and not (rules.draws or rules.discards)
    )
    if not is_holdem:
        raise PokerError(
            f"the solver needs two hole cards, a flop, a turn and a river: not {rules}"
        )
    for option in ("use", "hi_lo", "wilds", "deck"):
        if getattr(rules, option):
            raise PokerError(f"the solver cannot play rules that have {option}=")


def read_street(view: View | State, street: int | None = None) -> LiveStreet:
    """`street` is by default the one that the hand has come to."""
    if not isinstance(view, View | State):
        raise wrong_type("view", "a games.View", view)
    check_solvable(view.rules)
    street, seats = view.street if street is None else street, view.live
    if view.actor is None:
        raise PokerError("this hand is over, and nobody has a decision")
    if not 0 < street <= view.street:
        name = view.rules.streets[max(street, 1)].name
        raise PokerError(f"this hand has not come to the {name}")
    if len(seats) != 2:
        raise PokerError(f"the solver needs two live seats, and this hand has {len(seats)}")

    events = view.history
    start = next(n for n, each in enumerate(events) if each[:3] == ("street", None, street))
    board = view.board[: sum(_BOARD_BY_STREET[: street + 1])]
    steps: list[Action | Card] = []
    stacks, bets, bettor = list(view.stacks), [0] * len(view.stacks), None
    for kind, seat, _, _ in events[:start]:
        bettor = None if kind == "street" else seat if kind in ("bet", "raise") else bettor
    for kind, seat, amount, cards in events[start + 2 :]:  # past the street's own cards
        if seat is None:
            steps += [card for card in cards if card is not None]
            bets = [0] * len(bets)
        elif seat in seats:
            added = amount if kind in ("check", "call") else amount - bets[seat]
            stacks[seat] += added
            bets[seat] += added
            steps.append(CALL if kind in ("check", "call") else raise_to(amount))
        elif amount:
            raise PokerError(
                f"seat {seat} put chips in on the {view.rules.streets[street].name} or later, and "
                "then folded, so that betting is no game for two"
            )
    return LiveStreet(
        seats,
        board,
        view.pot - sum(stacks) + sum(view.stacks),
        tuple(stacks[seat] for seat in seats),
        bettor == seats[1],
        steps,
        tuple(stack for seat, stack in enumerate(stacks) if seat not in seats),
    )
