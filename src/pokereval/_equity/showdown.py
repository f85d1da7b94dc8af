"""Who wins among hands that are face up, and why."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Any, TypeVar

from pokereval._cards.cards import Card, Cards, format_cards, parse_cards
from pokereval._checks.arguments import short_list
from pokereval._checks.errors import PokerError, counted
from pokereval._equity.layouts import Layout, final_layout, rules_of
from pokereval._equity.seat_rankings import MOST_SEATS, GivenRankings, for_each_seat, read_rankings
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.best_hand import (
    BestHand,
    best_hand,
    cards_in_play,
    in_a_sentence,
    what_decides,
)
from pokereval._ranking.ranking import Ranking, is_low, low_half
from pokereval._ranking.strengths import shape_of, winners_by_half
from pokereval.games import Rules

_Player = TypeVar("_Player")


@dataclass(frozen=True, init=False, repr=False)
class ShowdownResult:
    """What `showdown` returns. `str` says who wins, and what decided it.

    `winners` are the seats that get any of the pot, counting from 0. `shares` has each seat's part
    of the pot, and `hands` its best hand. In a hi-lo game, `lows` has each seat's low hand.
    """

    __module__ = "pokereval"

    winners: tuple[int, ...]
    shares: tuple[Fraction, ...]
    hands: tuple[BestHand, ...]
    lows: tuple[BestHand, ...]

    def __init__(self, *_args: object, **_kwargs: object) -> None:
        raise TypeError("a ShowdownResult cannot be made directly: call pe.showdown")

    def __str__(self) -> str:
        highs, lows = (
            {f"seat {seat}": hand for seat, hand in enumerate(half)}
            for half in (self.hands, self.lows)
        )
        return verdict(highs, lows, capitalise=True)

    def __repr__(self) -> str:
        return f"<ShowdownResult {self}>"

    def __reduce__(self) -> Recipe:
        return recipe("showdown", **vars(self)["_arguments"])

    @staticmethod
    def _restore(game: Rules | str = "holdem", **arguments: Any) -> "ShowdownResult":
        return showdown(game="five-card-stud" if game == "five-card" else game, **arguments)


def verdict(highs: dict[str, BestHand], lows: dict[str, BestHand], capitalise: bool = False) -> str:
    """Says which of these players wins, and what decided it. `lows` is empty unless hi-lo.

    Each player's hand may have wild cards of its own, so only the strengths are compared.
    A player's own name keeps its case, so `capitalise` is only for such as "seat 0".
    """
    high_winners, *low_half_winners = winners_by_half(_strengths(highs), _strengths(lows), highs)
    high = _sentence(highs, high_winners, capitalise)
    if not lows:
        return high
    if not low_half_winners:
        return f"High: {high} No low."
    qualified = {name: hand for name, hand in lows.items() if hand.strength}
    return f"High: {high} Low: {_sentence(qualified, low_half_winners[0], capitalise)}"


def _strengths(hands: dict[_Player, BestHand]) -> dict[_Player, int]:
    return {player: hand.strength for player, hand in hands.items()}


def _sentence(hands: dict[str, BestHand], winners: list[str], capitalise: bool) -> str:
    best = hands[winners[0]]
    *others, last = winners
    if others:
        sentence = f"{', '.join(others)} and {last} split with {in_a_sentence(str(best))}"
    else:
        sentence = f"{last} wins with {in_a_sentence(str(best))} ({cards_in_play(best)})"
    if beaten := [each for each in _strengths(hands).values() if each != best.strength]:
        better, worse = (shape_of(each, best.ranking) for each in (best.strength, max(beaten)))
        sentence += f": {what_decides(better, worse, is_low(best.ranking))}"
    return f"{sentence[0].upper()}{sentence[1:]}." if capitalise else f"{sentence}."


def showdown(
    hands: Iterable[Cards],
    board: Cards = (),
    game: Rules | str = "holdem",
    ranking: GivenRankings = None,
) -> ShowdownResult:
    """Say who wins, and why. With cards still to come, it says who is ahead now.

    `game` is a name or a `games.Rules`. Where players discard, a hand is the cards kept. `ranking`
    adds wild cards or decks, and may be a list with one for each seat. In a game whose wilds
    change, such as follow the queen, you must give it.

    >>> import pokereval as pe
    >>> pe.showdown(["AhKh", "QsQd"], board="2h7h9cJh3s").winners
    (0,)
    >>> pe.showdown(["3c Kd", "9s Ah"], game="stud", ranking=[pe.Ranking(wild="3"), "high"]).winners
    (0,)
    """
    layout, given = final_layout(game), read_rankings(game, ranking)
    deck = given if isinstance(given, Ranking) else given[0]
    shared = parse_cards(board)
    holdings = _read_holdings(hands, shared, layout, deck, rules_of(game)[1].discards)
    rankings = for_each_seat(game, given, holdings)

    def made_with(by_seat: Iterable[Ranking]) -> dict[int, BestHand]:
        return {
            seat: best_hand(holdings[seat], own, board=shared, use=layout.use)
            for seat, own in enumerate(by_seat)
        }

    highs, lows = made_with(rankings), made_with(map(low_half, rankings)) if layout.hi_lo else {}
    halves = winners_by_half(_strengths(highs), _strengths(lows), highs)
    parts = [Fraction()] * len(holdings)
    for half in halves:
        for seat in half:
            parts[seat] += Fraction(1, len(half) * len(halves))
    winners = tuple(seat for seat, part in enumerate(parts) if part)
    arguments = {
        "hands": [format_cards(cards) for cards in holdings],
        "board": format_cards(shared),
        "game": game if isinstance(game, Rules) else layout.name,
        "ranking": given,
    }
    result = ShowdownResult.__new__(ShowdownResult)
    vars(result).update(
        winners=winners,
        shares=tuple(parts),
        hands=tuple(highs.values()),
        lows=tuple(lows.values()),
        _arguments=arguments,
    )
    return result


def _read_holdings(
    hands: Iterable[Cards], board: list[Card], layout: Layout, ranking: Ranking, discards: int
) -> list[list[Card]]:
    most_shared = layout.board + layout.may_share
    if len(board) > most_shared:
        most = counted(most_shared, "board card")
        raise PokerError(f"{layout.name} has at most {most}, not {len(board)}")
    layout.check_dealt(board, ranking)

    holdings: list[list[Card]] = []
    for seat, hand in enumerate(short_list("hands", hands, MOST_SEATS)):
        try:
            holdings.append(parse_cards(hand))
            _check_size(len(holdings[seat]), len(holdings[0]), len(board), layout, discards)
            layout.check_dealt(chain(board, *holdings), ranking)
        except (PokerError, TypeError) as error:
            raise type(error)(f"seat {seat}: {error}") from None
    if len(holdings) < 2:
        raise PokerError(f"a showdown needs at least two hands, not {len(holdings)}")
    return holdings


def _check_size(size: int, first_size: int, shared: int, layout: Layout, discards: int) -> None:
    # A shared last card takes a hole card's place.
    most = layout.hole - max(shared - layout.board, 0)
    fewest = most if layout.board else layout.use or 1
    if not fewest <= size <= most:
        wanted = counted(most, "card") if fewest == most else f"{fewest} to {most} cards"
        hint = "give only the cards kept" if discards and size > most else "is the game right?"
        raise PokerError(f"a hand of {layout.name} has {wanted}, not {size}: {hint}")
    if size != first_size:
        raise PokerError(f"this hand has {counted(size, 'card')}, but the first has {first_size}")
