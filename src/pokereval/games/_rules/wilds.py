"""Wild ranks that the cards decide as they are dealt.

A rule reads only the hands that it is given. So a view, which has None for each hidden card, can
learn nothing from one that it could not see for itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from pokereval._cards.cards import JOKER, RANKS, Card
from pokereval._checks.arguments import wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._pickling import Recipe, field_recipe, short_repr
from pokereval._ranking.ranking import Ranking

# The cards that each seat holds, in the order dealt.
Hands = Sequence[Sequence[Card | None]]


@dataclass(frozen=True, repr=False)
class FollowTheQueen:
    """For `Rules.wilds`: `rank` is wild, and so is that of the up card after the latest of them.

    Up cards go in the order dealt, one at a time from seat 0, and from one street into the next.
    Board cards take no part. A joker has no rank, so one that follows makes nothing more wild.

    >>> from pokereval import games
    >>> games.FollowTheQueen("k")
    FollowTheQueen(rank='K')
    """

    rank: str = "Q"

    _is_public: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if not isinstance(self.rank, str):
            raise wrong_type("rank", 'text such as "Q"', self.rank)
        rank = self.rank.strip().upper().replace("10", "T")
        if len(rank) != 1 or rank not in RANKS:
            raise PokerError(f"rank must be one of {' '.join(RANKS)}, not {quoted(self.rank)}")
        vars(self).update(rank=rank)

    __repr__ = short_repr

    def __reduce__(self) -> Recipe:
        return field_recipe("games.FollowTheQueen", self)

    def _check_game(self, face_up: Sequence[bool], cards: Sequence[Card]) -> None:
        if not any(face_up):
            raise PokerError(f"{self!r} needs a street that deals up cards")
        if self.rank not in map(_rank_of, cards):
            raise PokerError(f"{self!r} needs a card of rank {self.rank} in the deck")

    def _wild_ranks(self, hands: Hands, face_up: Sequence[bool], seat: int | None) -> str:
        in_order = [
            _rank_of(hand[place])
            for place, up in enumerate(face_up)
            if up
            for hand in hands
            if place < len(hand)
        ]
        follower = ""
        for before, rank in zip(["", *in_order], in_order, strict=False):
            if rank == self.rank:
                follower = ""
            elif before == self.rank:
                follower = rank
        return self.rank + follower


@dataclass(frozen=True, repr=False)
class LowHoleWild:
    """For `Rules.wilds`: the rank of a player's lowest down card is wild for that player alone.

    Aces are high, and a joker has no rank. A card that has been discarded no longer counts.
    """

    _is_public: ClassVar[bool] = False

    __repr__ = short_repr

    def __reduce__(self) -> Recipe:
        return field_recipe("games.LowHoleWild", self)

    def _check_game(self, face_up: Sequence[bool], cards: Sequence[Card]) -> None:
        if all(face_up):
            raise PokerError(f"{self!r} needs a street that deals down cards")

    def _wild_ranks(self, hands: Hands, face_up: Sequence[bool], seat: int | None) -> str:
        if seat is None:
            return ""
        down = [card for card, up in zip(hands[seat], face_up, strict=False) if not up]
        return "" if None in down else _rank_of(min(down, default=None))  # type: ignore[type-var]


WildRule = FollowTheQueen | LowHoleWild


def read_wilds(wilds: object) -> WildRule | None:
    if wilds is None or isinstance(wilds, WildRule):
        return wilds
    raise wrong_type("wilds", "games.FollowTheQueen(), games.LowHoleWild() or None", wilds)


@lru_cache(maxsize=256)
def with_wild_ranks(ranking: Ranking, ranks: str) -> Ranking:
    """The ranking with these ranks wild, beside its own wild cards."""
    return replace(ranking, wild=" ".join([ranking.wild, *ranks])) if ranks else ranking


def _rank_of(card: Card | None) -> str:
    return "" if card is None or card >= JOKER else RANKS[card >> 2]
