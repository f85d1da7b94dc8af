"""The paying hands of video poker, and the games that are made of them."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import ACE, CARDS, JOKER, RANKS, Card

_Flags = NDArray[np.bool_]

_JOKER_RANK = JOKER >> 2
_DEUCE_RANK = 0
_RUNS = ["A2345", *(RANKS[low : low + 5] for low in range(ACE - 3))]


class Machine(NamedTuple):
    """A game: its usual odds from the rarest line down, what is wild, and the pairs that pay."""

    odds: Mapping[str, int]
    wild_rank: int | None = None
    paying_pairs: str = "JQKA"

    @property
    def deck(self) -> tuple[Card, ...]:
        return CARDS[: JOKER + (self.wild_rank == _JOKER_RANK)]

    @property
    def wild(self) -> list[Card]:
        return [card for card in self.deck if card >> 2 == self.wild_rank]

    @property
    def printed_names(self) -> dict[str, str]:
        """The lines that a machine's own paytable words differently."""
        lowest_pair = {"J": "jacks", "K": "kings"}[self.paying_pairs[0]]
        return {
            "natural_royal_flush": "royal_flush",
            "wild_royal_flush": "wild_royal",
            "4_deuces": "four_deuces",
            "4_aces": "four_aces",
            "5_of_a_kind": "five_of_a_kind",
            "4_of_a_kind": "four_of_a_kind",
            "3_of_a_kind": "three_of_a_kind",
            "2_pair": "two_pair",
            f"{lowest_pair}_or_better": "pair",
        }


MACHINES = {
    "jacks-or-better": Machine(
        {
            "royal_flush": 800,
            "straight_flush": 50,
            "four_of_a_kind": 25,
            "full_house": 9,
            "flush": 6,
            "straight": 4,
            "three_of_a_kind": 3,
            "two_pair": 2,
            "pair": 1,
        }
    ),
    "deuces-wild": Machine(
        {
            "royal_flush": 800,
            "four_deuces": 200,
            "wild_royal": 25,
            "five_of_a_kind": 15,
            "straight_flush": 9,
            "four_of_a_kind": 5,
            "full_house": 3,
            "flush": 2,
            "straight": 2,
            "three_of_a_kind": 1,
        },
        wild_rank=_DEUCE_RANK,
    ),
    "joker-poker": Machine(
        {
            "royal_flush": 800,
            "five_of_a_kind": 200,
            "wild_royal": 100,
            "straight_flush": 50,
            "four_of_a_kind": 20,
            "full_house": 7,
            "flush": 5,
            "straight": 3,
            "three_of_a_kind": 2,
            "two_pair": 1,
            "pair": 1,
        },
        wild_rank=_JOKER_RANK,
        paying_pairs="KA",
    ),
    "double-bonus": Machine(
        {
            "royal_flush": 800,
            "straight_flush": 50,
            "four_aces": 160,
            "four_low": 80,
            "four_of_a_kind": 50,
            "full_house": 10,
            "flush": 7,
            "straight": 5,
            "three_of_a_kind": 3,
            "two_pair": 1,
            "pair": 1,
        }
    ),
    "double-double-bonus": Machine(
        {
            "royal_flush": 800,
            "straight_flush": 50,
            "four_aces_with_kicker": 400,
            "four_low_with_kicker": 160,
            "four_aces": 160,
            "four_low": 80,
            "four_of_a_kind": 50,
            "full_house": 9,
            "flush": 6,
            "straight": 4,
            "three_of_a_kind": 3,
            "two_pair": 1,
            "pair": 1,
        }
    ),
}


class _Hands:
    """Every hand of a game, as far as pay goes. Answers are by [in one suit, multiset of ranks]."""

    suited = np.array([[False], [True]])

    def __init__(self, machine: Machine) -> None:
        falling = combinations_with_replacement(range(_JOKER_RANK, -1, -1), 5)
        ranks = np.frombuffer(bytes(chain.from_iterable(falling)), np.uint8).reshape(-1, 5)[::-1]
        places = np.ascontiguousarray(ranks.T)
        self.paying_pairs = machine.paying_pairs
        self.wilds: NDArray[np.int8] = (places == machine.wild_rank).sum(axis=0, dtype=np.int8)
        self._naturals = {
            name: ((places == rank) & (rank != machine.wild_rank)).sum(axis=0, dtype=np.int8)
            for rank, name in enumerate(RANKS)
        }

    def of_a_kind(self, size: int, ranks: str = RANKS) -> _Flags:
        return np.asarray(self._counts(ranks).max(axis=0) + self.wilds >= size)

    def two_sets(self, larger: int, smaller: int) -> _Flags:
        second, first = np.sort(self._counts(RANKS), axis=0)[-2:]
        return np.asarray(
            np.minimum(first, larger) + np.minimum(second, smaller) + self.wilds >= larger + smaller
        )

    def run(self, *runs: str) -> _Flags:
        filled = [(self._counts(run) > 0).sum(axis=0) for run in runs]
        return np.asarray(np.max(filled, axis=0) + self.wilds == 5)

    def only(self, ranks: str) -> _Flags:
        return np.asarray(self._counts(ranks).sum(axis=0) + self.wilds == 5)

    def _counts(self, ranks: str) -> NDArray[np.int8]:
        return np.array([self._naturals[rank] for rank in ranks])


# Whether a hand can make a line, whatever else it makes: a full house is also two pair.
_MAKES: dict[str, Callable[[_Hands], _Flags]] = {
    "royal_flush": lambda hand: hand.run("TJQKA") & hand.suited & (hand.wilds == 0),
    "wild_royal": lambda hand: hand.run("TJQKA") & hand.suited & (hand.wilds > 0),
    "four_deuces": lambda hand: hand.wilds == 4,
    "five_of_a_kind": lambda hand: hand.of_a_kind(5),
    "straight_flush": lambda hand: hand.run(*_RUNS) & hand.suited,
    "four_aces_with_kicker": lambda hand: hand.of_a_kind(4, "A") & hand.only("A234"),
    "four_low_with_kicker": lambda hand: hand.of_a_kind(4, "234") & hand.only("A234"),
    "four_aces": lambda hand: hand.of_a_kind(4, "A"),
    "four_low": lambda hand: hand.of_a_kind(4, "234"),
    "four_of_a_kind": lambda hand: hand.of_a_kind(4),
    "full_house": lambda hand: hand.two_sets(3, 2),
    "flush": lambda hand: hand.suited,
    "straight": lambda hand: hand.run(*_RUNS),
    "three_of_a_kind": lambda hand: hand.of_a_kind(3),
    "two_pair": lambda hand: hand.two_sets(2, 2),
    "pair": lambda hand: hand.of_a_kind(2, hand.paying_pairs),
}


@lru_cache(maxsize=32)
def first_lines(game: str, lines: tuple[str, ...]) -> NDArray[np.uint8]:
    """[multiset of ranks, in one suit]: the first of `lines` that a hand makes, or their number."""
    hands = _Hands(MACHINES[game])
    made = [_MAKES[line](hands) for line in lines]
    return np.ascontiguousarray(np.select(made, list(range(len(lines))), len(lines)).T, np.uint8)


def first_line(game: str, lines: tuple[str, ...], hand: Sequence[Card]) -> int:
    """The same for one hand."""
    multiset = sum(comb((card >> 2) + place, place + 1) for place, card in enumerate(sorted(hand)))
    suits = {card.suit for card in hand if card >> 2 != MACHINES[game].wild_rank}
    return int(first_lines(game, lines)[multiset, int(len(suits) == 1)])
