"""A deck of chosen cards, which is some of a ranking's deck."""

from collections import Counter
from collections.abc import Iterable

from pokereval._cards.cards import CARDS, JOKER, Card, Cards, format_cards, parse_cards
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import Ranking, check_in_deck


def read_deck(deck: Cards, ranking: Ranking) -> tuple[Card, ...]:
    """The cards in order, so that a seed deals the same however they were written."""
    cards = sorted(parse_cards(deck))
    check_in_deck(cards, ranking)
    naturals = [card for card in cards if card < JOKER]
    # A ranking that asks for more cards than the deck holds would silently do nothing.
    if len(cards) - len(naturals) < ranking.jokers:
        raise PokerError(f"the ranking has jokers={ranking.jokers}, but the chosen deck has fewer")
    if max(Counter(naturals).values(), default=1) < ranking.decks:
        raise PokerError(
            f"the ranking has decks={ranking.decks}, but no card is in the chosen deck so often"
        )
    return (*naturals, *CARDS[JOKER : JOKER + ranking.jokers])


def chosen_without(cards: Iterable[Card], deck: tuple[Card, ...], game: str) -> list[Card]:
    """The rest of a chosen deck, which must hold all of these cards at once."""
    rest = list(deck)
    for card in cards:
        if card in rest:
            rest.remove(card)
        elif card >= JOKER and rest and rest[-1] >= JOKER:  # either joker stands for the other
            rest.pop()
        elif card in deck:
            raise PokerError(f"{card} appears more often than the deck of {game} has it")
        else:
            raise PokerError(f"{card} is not in the deck of {game}: {format_cards(deck)}")
    return rest
