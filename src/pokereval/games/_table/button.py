"""Who has the button and the blinds, from hand to hand. Seats here are a table's chairs."""

from collections.abc import Sequence
from typing import NamedTuple

from pokereval._cards.cards import CARDS, JOKER, Card
from pokereval._cards.seeds import entropy_for
from pokereval.games._engine.card_source import Dealer
from pokereval.games._engine.position import known


class Markers(NamedTuple):
    """The button and the small blind may be at empty chairs, and are then dead."""

    button: int
    small_blind: int
    big_blind: int


def draw_for_button(players: Sequence[int], seed: int) -> list[dict[int, Card]]:
    """Rounds of one card each, until one player's is highest. Only those who tie draw again."""
    rounds: list[dict[int, Card]] = []
    while len(players) > 1:
        deck = list(CARDS[:JOKER]) * (len(players) // JOKER + 1)
        dealer = Dealer(seed, (), deck, entropy_for(seed, f"button {len(rounds)}", len(deck)))
        cards = dict(zip(players, known(dealer.take(len(players))), strict=True))
        rounds.append(cards)
        players = [seat for seat in players if cards[seat] >> 2 == max(cards.values()) >> 2]
    return rounds


def clockwise_after(seat: int, players: Sequence[int]) -> list[int]:
    return sorted(players, key=lambda player: (player <= seat, player))


def markers_from_button(button: int, players: Sequence[int]) -> Markers:
    first, second, *_ = clockwise_after(button, players)
    return Markers(button, button, first) if len(players) == 2 else Markers(button, first, second)


def next_markers(last: Markers, players: Sequence[int]) -> Markers:
    """The big blind moves to the next player, and the others follow where it has been."""
    big_blind, *others = clockwise_after(last.big_blind, players)
    if len(others) == 1:
        return Markers(others[0], others[0], big_blind)
    small_blind = last.big_blind
    acts_last = [seat for seat in others if seat != small_blind][-1]
    # The button is dead only if its chair is empty and nobody has sat down after it.
    dead = last.small_blind not in players and (
        clockwise_after(acts_last, [last.small_blind, small_blind])[0] == last.small_blind
    )
    return Markers(last.small_blind if dead else acts_last, small_blind, big_blind)
