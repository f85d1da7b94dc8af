"""A hand that explains itself: its name, which cards play, and what each wild became."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import total_ordering
from itertools import combinations

from pokereval._cards.cards import ACE, CARDS, JOKER, RANKS, Card, Cards, format_cards
from pokereval._checks.errors import PokerError
from pokereval._evaluator import evaluate
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.ranking import Ranking, as_ranking, is_low, read_hand, wild_ids
from pokereval._ranking.strengths import RUNS, SUITED, Category, Shape, shape_of

_SPADES_FIRST = (3, 2, 1, 0)

_RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
RANK_PLURALS = tuple(name + ("es" if name == "six" else "s") for name in _RANK_NAMES)

# For each category: its name, given the ranks by place, and the first place that is a kicker.
_NAMES = {
    Category.HIGH_CARD: ("High card, {one[0]}", 1),
    Category.PAIR: ("Pair of {many[0]}", 2),
    Category.TWO_PAIR: ("Two pair, {many[0]} and {many[2]}", 4),
    Category.THREE_OF_A_KIND: ("Three of a kind, {many[0]}", 3),
    Category.STRAIGHT: ("Straight, {one[0]} high", 5),
    Category.FLUSH: ("Flush, {one[0]} high", 1),
    Category.FULL_HOUSE: ("Full house, {many[0]} over {many[3]}", 5),
    Category.FOUR_OF_A_KIND: ("Four of a kind, {many[0]}", 4),
    Category.STRAIGHT_FLUSH: ("Straight flush, {one[0]} high", 5),
    Category.ROYAL_FLUSH: ("Royal flush", 5),
    Category.FIVE_OF_A_KIND: ("Five of a kind, {many[0]}", 5),
}


@total_ordering
@dataclass(frozen=True, repr=False)
class BestHand:
    """What `best_hand` returns. `str` names the hand, and hands of one ranking compare by strength.

    `strength` is what `evaluate` gives. `cards` are those that play, in the order that they are
    compared: a pair comes before its kickers. `plays_as` is the same, with each wild replaced by
    the card that it became.
    """

    __module__ = "pokereval"

    strength: int
    ranking: Ranking
    category: Category = field(compare=False)
    cards: tuple[Card, ...] = field(compare=False)
    plays_as: tuple[Card, ...] = field(compare=False)

    def __lt__(self, other: BestHand) -> bool:
        if not isinstance(other, BestHand):
            return NotImplemented
        if self.ranking != other.ranking:
            raise PokerError(f"hands of {self.ranking!r} and {other.ranking!r} do not compare")
        return self.strength < other.strength

    def __str__(self) -> str:
        return hand_name(shape_of(self.strength, self.ranking), is_low(self.ranking))

    def __repr__(self) -> str:
        return f"<BestHand {self}: {cards_in_play(self)}>"

    def __reduce__(self) -> Recipe:
        # No cards play where there is no low, and any one card has none.
        return recipe("best_hand", cards=format_cards(self.cards) or "Ks", ranking=self.ranking)


def cards_in_play(hand: BestHand) -> str:
    """Such as "Ks Kh Jk=Kd 8s 3d"."""
    pairs = zip(hand.cards, hand.plays_as, strict=True)
    return " ".join(f"{card}" if card == role else f"{card}={role}" for card, role in pairs)


def best_hand(
    cards: Cards, ranking: Ranking | str = "high", *, board: Cards = (), use: int | None = None
) -> BestHand:
    """Return the best hand, with its name and the cards that make it.

    It takes the arguments of `evaluate`, and is far slower.

    >>> import pokereval as pe
    >>> pe.best_hand("Kc Kd 4h 4s Jk 9c", "joker")
    <BestHand Full house, kings over fours: Kd Kc Jk=Ks 4s 4h>
    """
    ranking = as_ranking(ranking)
    held, shared, use = read_hand(cards, ranking, board, use)
    strength = evaluate(held, ranking, board=shared, use=use)
    shape = shape_of(strength, ranking)
    if shape.category is Category.NO_LOW:
        return BestHand(strength, ranking, shape.category, (), ())
    for choice in _choices(held, shared, use, len(shape.ranks) if is_low(ranking) else None):
        if evaluate(choice, ranking) != strength:
            continue
        for suit in _SPADES_FIRST if shape.category in SUITED else (None,):
            if playing := _fill_places(shape, suit, choice, ranking):
                roles = _roles(shape, suit, playing, ranking)
                return BestHand(strength, ranking, shape.category, playing, roles)
    raise AssertionError(f"no cards of {held + shared} make {shape}")


def _choices(
    held: list[Card], shared: list[Card], use: int | None, size: int | None
) -> Iterator[tuple[Card, ...]]:
    """In a low, the suits can spoil cards of the right ranks, so each `size` of them is tried."""
    if use is None:
        yield from combinations(held + shared, size or len(held + shared))
        return
    for mine in combinations(held, use):
        for theirs in combinations(shared, min(5 - use, len(shared))):
            yield mine + theirs


def _fill_places(
    shape: Shape, suit: int | None, cards: tuple[Card, ...], ranking: Ranking
) -> tuple[Card, ...]:
    """A card for each rank of the shape, or nothing if they cannot be found in this suit."""
    # Naturals go first and jokers next, since the bug fits fewer places than other wilds.
    wilds = wild_ids(ranking)
    left = sorted(sorted(cards, reverse=True), key=wilds.__contains__)
    bug_is_free = not ranking.bug or shape.category in SUITED or shape.category in RUNS
    playing = []
    for rank in shape.ranks:
        for card in left:
            if card not in wilds:
                fits = card >> 2 == rank and suit in (None, card & 3)
            else:
                fits = card < JOKER or bug_is_free or rank == ACE
            if fits:
                left.remove(card)
                playing.append(card)
                break
        else:
            return ()
    return tuple(playing)


def _roles(
    shape: Shape, suit: int | None, playing: tuple[Card, ...], ranking: Ranking
) -> tuple[Card, ...]:
    wilds = wild_ids(ranking)
    if wilds.isdisjoint(playing):
        return playing
    roles = list(playing)
    settled = [card for card in playing if card not in wilds]
    for place, (card, rank) in enumerate(zip(playing, shape.ranks, strict=True)):
        if card in wilds:
            suits = _SPADES_FIRST if suit is None else (suit,)
            options = [CARDS[4 * rank + each] for each in suits]
            # A wild copies a card only when it must, and otherwise stays itself if it can.
            # In a low it takes a fresh suit, which makes no flush and suits a badugi.
            used = {each & 3 for each in settled} if is_low(ranking) else set()
            roles[place] = min(
                options, key=lambda role: (role in settled, role & 3 in used, role != card)
            )
            settled.append(roles[place])
    return tuple(roles)


def hand_name(shape: Shape, low: bool) -> str:
    spelt = "-".join(RANKS[rank] for rank in shape.ranks)
    if shape.category not in _NAMES:
        return f"{shape.category}, {spelt}".removesuffix(", ").replace(" card", "-card")
    if low and shape.category is Category.HIGH_CARD:
        return f"{spelt} low"
    one = [_RANK_NAMES[rank] for rank in shape.ranks]
    many = [RANK_PLURALS[rank] for rank in shape.ranks]
    return _NAMES[shape.category][0].format(one=one, many=many)


def in_a_sentence(name: str) -> str:
    return name[0].lower() + name[1:] if name[1].islower() else name


def what_decides(better: Shape, worse: Shape, low: bool) -> str:
    """A phrase that says why one hand beats another."""
    if hand_name(better, low) != hand_name(worse, low):
        return f"it beats {in_a_sentence(hand_name(worse, low))}"
    mine, theirs = (
        [*(_RANK_NAMES[rank] for rank in shape.ranks), "no card"] for shape in (better, worse)
    )
    place = next(place for place in range(5) if mine[place] != theirs[place])
    if better.category is Category.FLUSH:
        decider = ("first", "second", "third", "fourth", "fifth")[place] + " card"
    else:
        decider = ("", "second ", "third ", "fourth ")[
            place - _NAMES[better.category][1]
        ] + "kicker"
    return f"the {decider} decides, {mine[place]} against {theirs[place]}"
