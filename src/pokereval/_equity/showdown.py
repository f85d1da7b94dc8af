"""Who wins among hands that are face up, and why."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Any, TypeVar

from pokereval._cards.cards import Card, Cards, format_cards, parse_cards
from pokereval._checks.arguments import short_list
from pokereval._checks.errors import PokerError
from pokereval._equity.layouts import Layout, layout_of
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.best_hand import BestHand, best_hand, cards_in_play
from pokereval._ranking.hand_names import in_a_sentence, what_decides
from pokereval._ranking.ranking import Ranking, check_in_deck, is_low, low_half, ranking_of_game
from pokereval._ranking.strengths import shape_of
from pokereval._ranking.winners import winners_by_half

_MOST_SEATS = 100

_Player = TypeVar("_Player")


@dataclass(frozen=True, repr=False)
class ShowdownResult:
    """What `showdown` returns: the winning seats, and each seat's share of the pot and hand.

    In a hi-lo game `lows` has each seat's low hand, and `winners` are all who get a share.
    """

    __module__ = "pokereval"

    winners: tuple[int, ...]
    shares: tuple[Fraction, ...]
    hands: tuple[BestHand, ...]
    lows: tuple[BestHand, ...]
    _question: dict[str, Any] = field(compare=False)

    def __str__(self) -> str:
        highs, lows = (
            {f"seat {seat}": hand for seat, hand in enumerate(half)}
            for half in (self.hands, self.lows)
        )
        return verdict(highs, lows)

    def __repr__(self) -> str:
        return f"<ShowdownResult {self}>"

    def __reduce__(self) -> Recipe:
        return recipe("showdown", **self._question)


def verdict(highs: dict[str, BestHand], lows: dict[str, BestHand]) -> str:
    """Says which of these players wins, and what decided it. `lows` is empty unless hi-lo."""
    high_winners, *low_half_winners = winners_by_half(_strengths(highs), _strengths(lows), highs)
    high = _sentence(highs, high_winners)
    if not lows:
        return high
    if not low_half_winners:
        return f"High: {high} No low."
    qualified = {name: hand for name, hand in lows.items() if hand.strength}
    return f"High: {high} Low: {_sentence(qualified, low_half_winners[0])}"


def _strengths(hands: dict[_Player, BestHand]) -> dict[_Player, int]:
    return {player: hand.strength for player, hand in hands.items()}


def _sentence(hands: dict[str, BestHand], winners: list[str]) -> str:
    best = hands[winners[0]]
    *others, last = winners
    if others:
        sentence = f"{', '.join(others)} and {last} split with {in_a_sentence(str(best))}"
    else:
        sentence = f"{last} wins with {in_a_sentence(str(best))} ({cards_in_play(best)})"
    if beaten := [hand for hand in hands.values() if hand != best]:
        better, worse = (shape_of(hand.strength, hand.ranking) for hand in (best, max(beaten)))
        sentence += f": {what_decides(better, worse, is_low(best.ranking))}"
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
    ranking = ranking_of_game(layout.name, layout.ranking, ranking)
    shared = parse_cards(board)
    holdings = _read_holdings(hands, shared, layout, ranking)

    def made_with(rules: Ranking) -> dict[int, BestHand]:
        return {
            seat: best_hand(cards, rules, board=shared, use=layout.use)
            for seat, cards in enumerate(holdings)
        }

    highs, lows = made_with(ranking), made_with(low_half(ranking)) if layout.hi_lo else {}
    halves = winners_by_half(_strengths(highs), _strengths(lows), highs)
    parts = [Fraction()] * len(holdings)
    for half in halves:
        for seat in half:
            parts[seat] += Fraction(1, len(half) * len(halves))
    winners = tuple(seat for seat, part in enumerate(parts) if part)
    question = {
        "hands": [format_cards(cards) for cards in holdings],
        "board": format_cards(shared),
        "game": layout.name,
        "ranking": ranking,
    }
    return ShowdownResult(
        winners, tuple(parts), tuple(highs.values()), tuple(lows.values()), question
    )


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
        raise PokerError(
            f"a hand of {layout.name} has {wanted} cards, not {size}: is the game right?"
        )
    if size != first_size:
        raise PokerError(f"this hand has {size} cards, but the first has {first_size}")
