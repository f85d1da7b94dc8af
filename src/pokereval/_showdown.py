"""Who wins among hands that are face up, and why."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Any

from pokereval._arguments import short_list
from pokereval._best_hand import BestHand, best_hand, cards_in_play
from pokereval._cards import Card, Cards, format_cards, parse_cards
from pokereval._errors import PokerError
from pokereval._hand_names import what_decides
from pokereval._layouts import Layout, layout_of
from pokereval._pickling import Recipe, recipe
from pokereval._ranking import Ranking, as_ranking, check_in_deck
from pokereval._strengths import shape_of

_MOST_SEATS = 100


@dataclass(frozen=True, repr=False)
class ShowdownResult:
    """What `showdown` returns: the winning seats, and each seat's share of the pot and hand."""

    __module__ = "pokereval"

    winners: tuple[int, ...]
    shares: tuple[Fraction, ...]
    hands: tuple[BestHand, ...]
    _question: dict[str, Any] = field(compare=False)

    def __str__(self) -> str:
        return verdict({f"seat {seat}": hand for seat, hand in enumerate(self.hands)})

    def __repr__(self) -> str:
        return f"<ShowdownResult {self}>"

    def __reduce__(self) -> Recipe:
        return recipe("showdown", **self._question)


def verdict(hands: dict[str, BestHand]) -> str:
    """A sentence that says which of these players wins, and what decided it."""
    best = max(hands.values())
    *others, last = (name for name, hand in hands.items() if hand == best)
    if others:
        sentence = f"{', '.join(others)} and {last} split with {str(best).lower()}"
    else:
        sentence = f"{last} wins with {str(best).lower()} ({cards_in_play(best)})"
    if beaten := [hand for hand in hands.values() if hand != best]:
        shapes = (shape_of(hand.strength, hand.ranking) for hand in (best, max(beaten)))
        sentence += f": {what_decides(*shapes)}"
    return f"{sentence[0].upper()}{sentence[1:]}."


def showdown(
    hands: Iterable[Cards],
    board: Cards = (),
    game: str = "holdem",
    ranking: Ranking | str | None = None,
) -> ShowdownResult:
    """Compare the players' hands. With cards still to come, it says who is ahead now.

    >>> showdown(["AhKh", "QsQd"], board="2h7h9cJh3s").winners
    (0,)
    """
    layout = layout_of(game)
    ranking = as_ranking(layout.ranking if ranking is None else ranking)
    shared = parse_cards(board)
    holdings = _read_holdings(hands, shared, layout, ranking)

    made = tuple(best_hand(cards, ranking, board=shared, use=layout.use) for cards in holdings)
    best = max(made)
    winners = tuple(seat for seat, hand in enumerate(made) if hand == best)
    shares = tuple(Fraction(hand == best, len(winners)) for hand in made)
    question = {
        "hands": [format_cards(cards) for cards in holdings],
        "board": format_cards(shared),
        "game": layout.name,
        "ranking": ranking,
    }
    return ShowdownResult(winners, shares, made, question)


def _read_holdings(
    hands: Iterable[Cards], board: list[Card], layout: Layout, ranking: Ranking
) -> list[list[Card]]:
    # Stud shares a card when the deck runs out.
    most_shared = 1 if layout.hole == 7 else layout.board
    if len(board) > most_shared:
        raise PokerError(f"{layout.name} has at most {most_shared} board cards, not {len(board)}")
    check_in_deck(board, ranking)

    holdings: list[list[Card]] = []
    for seat, hand in enumerate(short_list("hands", hands, _MOST_SEATS)):
        try:
            holdings.append(parse_cards(hand))
            _check_size(len(holdings[seat]), len(holdings[0]), len(board), layout)
            check_in_deck(chain(board, *holdings), ranking)
        except (PokerError, TypeError) as error:
            raise type(error)(f"seat {seat}: {error}") from None
    if len(holdings) < 2:
        raise PokerError(f"a showdown needs at least two hands, not {len(holdings)}")
    return holdings


def _check_size(size: int, first_size: int, shared: int, layout: Layout) -> None:
    most = layout.hole if layout.board else layout.hole - shared
    fewest = most if layout.board else 1
    if not fewest <= size <= most:
        wanted = most if fewest == most else f"{fewest} to {most}"
        raise PokerError(f"a {layout.name} hand has {wanted} cards, not {size}: is the game right?")
    if size != first_size:
        raise PokerError(f"this hand has {size} cards, but the first has {first_size}")
