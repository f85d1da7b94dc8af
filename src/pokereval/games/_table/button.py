"""Who has the button and the blinds, from hand to hand. Seats here are a table's chairs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pokereval._cards.cards import CARDS, JOKER, Card
from pokereval.games._engine.card_source import shuffled
from pokereval.games._engine.position import known
from pokereval.games._game import Rules


class Positions(NamedTuple):
    """Their chairs. The button and the small blind may be at empty ones, and are then dead."""

    button: int
    small_blind: int
    big_blind: int


def draw_for_button(players: Sequence[int], seed: int) -> list[dict[int, Card]]:
    """Rounds of one card each, until one player's is highest. Only those who tie draw again."""
    rounds: list[dict[int, Card]] = []
    while len(players) > 1:
        deck = list(CARDS[:JOKER]) * (len(players) // JOKER + 1)
        drawn = shuffled(deck, seed, f"button {len(rounds)}").take(len(players))
        cards = dict(zip(players, known(drawn), strict=True))
        rounds.append(cards)
        players = [seat for seat in players if cards[seat] >> 2 == max(cards.values()) >> 2]
    return rounds


def clockwise_after(seat: int, players: Sequence[int]) -> list[int]:
    return sorted(players, key=lambda player: (player <= seat, player))


def positions_from_button(button: int, players: Sequence[int]) -> Positions:
    first, second, *_ = clockwise_after(button, players)
    return (
        Positions(button, button, first) if len(players) == 2 else Positions(button, first, second)
    )


def next_positions(last: Positions, players: Sequence[int]) -> Positions:
    """The big blind moves to the next player, and the others follow where it has been."""
    big_blind, *others = clockwise_after(last.big_blind, players)
    if len(others) == 1:
        return Positions(others[0], others[0], big_blind)
    small_blind = last.big_blind
    acts_last = [seat for seat in others if seat != small_blind][-1]
    # The button is dead only if its chair is empty and nobody has sat down after it.
    dead = last.small_blind not in players and (
        clockwise_after(acts_last, [last.small_blind, small_blind])[0] == last.small_blind
    )
    return Positions(last.small_blind if dead else acts_last, small_blind, big_blind)


def with_blinds_for(positions: Positions, players: Sequence[int], rules: Rules) -> Rules:
    """The rules of one hand, less any blind or straddle that has no player to post it."""
    if positions.small_blind not in players:
        dead_blind = rules.blinds[0] if rules.limit == "pot" and any(rules.blinds[1:]) else 0
        rules = replace(rules, blinds=rules.blinds[1:], dead_blind=dead_blind)
    rules = with_button_blind_for(len(players), rules)
    room = max(len(players) - len(rules.blinds), 0) if len(players) > 2 else 0
    return replace(rules, straddles=rules.straddles[:room]) if rules.straddles[room:] else rules


def has_button_blind(rules: Rules) -> bool:
    blinds = rules.blinds
    return len(blinds) > 2 and blinds[-1] > 0 and not any(blinds[:-1] + rules.straddles)


def with_button_blind_for(players: int, rules: Rules) -> Rules:
    """The rules with a lone button blind, if they have one, moved to this many players' button."""
    if not has_button_blind(rules):
        return rules
    blind = rules.blinds[-1]
    return replace(
        rules,
        # Heads-up, the button posts the first of the blinds.
        blinds=(blind, 0) if players == 2 else (0,) * (players - 1) + (blind,),
        ante_from="button" if rules.ante_from == "big-blind" else rules.ante_from,
    )
