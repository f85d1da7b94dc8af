"""A ranking: which cards are in the deck, which are wild, and how hands are ordered."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from pokereval._cards.cards import CARDS, JOKER, RANKS, SUITS, Card, Cards, parse_cards, words_of
from pokereval._checks.arguments import flag, one_of, short_list, whole_number, wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._evaluator import Evaluator
from pokereval._pickling import Recipe, field_recipe, short_repr

# In the order of the core's Kind.
KINDS = ("high", "short-deck", "ace-to-five", "eight-or-better", "deuce-to-seven", "badugi")

_MOST_JOKERS = 2
_MOST_DECKS = 16
_RANK_OR_CARD = re.compile("([2-9tjqka])([cdhs]?)")


@dataclass(frozen=True, init=False, repr=False)
class Ranking:
    """A deck and an order of hands. Strengths compare only within one ranking.

    `wild` names ranks or cards, such as "2" or "Js Jh". `bug=True` limits the jokers to aces,
    straights and flushes. `wheel="second"` ranks A-2-3-4-5 just below the ace-high straight.

    >>> Ranking("high", jokers=1, wild="2")
    Ranking('high', jokers=1, wild='2')
    """

    __module__ = "pokereval"

    kind: str
    jokers: int = 0
    wild: str = ""
    bug: bool = False
    decks: int = 1
    wheel: str = "lowest"

    def __init__(
        self,
        kind: str = "high",
        jokers: int = 0,
        wild: Cards = "",
        bug: bool = False,
        decks: int = 1,
        wheel: str = "lowest",
    ) -> None:
        vars(self).update(
            kind=one_of("kind of ranking", kind, KINDS),
            jokers=whole_number("jokers", jokers, 0, _MOST_JOKERS),
            wild=_write_wild(_read_wild(wild)),
            bug=flag("bug", bug),
            decks=whole_number("decks", decks, 1, _MOST_DECKS),
            wheel=one_of("wheel", wheel, ("lowest", "second")),
        )
        if self.bug and not self.jokers:
            raise PokerError("the bug is a joker, so bug=True needs jokers=1 or 2")
        if self.bug and is_low(self):
            raise PokerError(f"{self.kind} has no bug: there a joker is fully wild")
        if self.wheel != "lowest" and self.kind != "high":
            raise PokerError(f"only the high ranking can move the wheel, and not {self.kind}")
        if min(self._wild_cards, default=JOKER) < lowest_card(self):
            raise PokerError(f"the wild {CARDS[min(self._wild_cards)]} is not in the short deck")

    __repr__ = short_repr

    def __reduce__(self) -> Recipe:
        return field_recipe("Ranking", self)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """Every card that can be dealt, in order, with each copy and each joker.

        >>> len(Ranking("short-deck", jokers=1).deck)
        37
        """
        naturals = [card for card in CARDS[lowest_card(self) : JOKER] for _ in range(self.decks)]
        return (*naturals, *CARDS[JOKER : JOKER + self.jokers])

    def is_wild(self, card: Card | int | str) -> bool:
        """Whether this card is a joker, or is named by `wild`.

        >>> Ranking(wild="2").is_wild("2c")
        True
        """
        card = card if type(card) is Card else Card(card)
        return card >= JOKER or card in self._wild_cards

    @cached_property
    def _wild_cards(self) -> frozenset[int]:
        """The wild cards that are not jokers."""
        return frozenset(_read_wild(self.wild))

    @cached_property
    def _evaluator(self) -> Evaluator:
        wild = sum(1 << card for card in self._wild_cards)
        return Evaluator(
            KINDS.index(self.kind), self.jokers, wild, self.bug, self.decks, self.wheel == "second"
        )


def evaluator_of(ranking: Ranking) -> Evaluator:
    return ranking._evaluator  # noqa: SLF001


def capsule_of(ranking: Ranking) -> object:
    """The ranking as the core's functions take it."""
    return ranking._evaluator.capsule  # noqa: SLF001


def wild_ids(ranking: Ranking) -> frozenset[int]:
    """The wild cards, and both ids of a joker."""
    return ranking._wild_cards | {JOKER, JOKER + 1}  # noqa: SLF001


def is_low(ranking: Ranking) -> bool:
    return ranking.kind not in ("high", "short-deck")


def lowest_card(ranking: Ranking) -> int:
    return 4 * RANKS.index("6") if ranking.kind == "short-deck" else 0


@lru_cache(maxsize=256)
def low_half(ranking: Ranking) -> Ranking:
    """What splits the pot with this ranking in a hi-lo game."""
    check_can_split(ranking)
    return Ranking("eight-or-better", ranking.jokers, ranking.wild, decks=ranking.decks)


def check_can_split(ranking: Ranking) -> None:
    if ranking.kind != "high":
        raise PokerError(f"hi-lo needs the high ranking, not {ranking.kind}")


_NAMED: dict[str, dict[str, object]] = {
    **{kind: {"kind": kind} for kind in KINDS},
    "joker": {"jokers": 1},
    "deuces-wild": {"wild": "2"},
    "pai-gow": {"jokers": 1, "bug": True},
}
RANKING_NAMES = tuple(_NAMED)


def as_ranking(ranking: Ranking | str) -> Ranking:
    if isinstance(ranking, Ranking):
        return ranking
    if not isinstance(ranking, str):
        raise wrong_type("ranking", "a Ranking or the name of one", ranking)
    return _named(one_of("ranking", ranking, _NAMED))


@cache
def _named(name: str) -> Ranking:
    return Ranking(**_NAMED[name])  # type: ignore[arg-type]


def ranking_of_game(game: str, kind: str, ranking: Ranking | str | None) -> Ranking:
    """The ranking given, which must not turn a game such as razz into another."""
    chosen = as_ranking(kind if ranking is None else ranking)
    if kind not in ("high", chosen.kind):
        raise PokerError(
            f"{game} is ranked {kind}, not {chosen.kind}: for wild cards, use such as "
            f"Ranking({kind!r}, jokers=1)"
        )
    return chosen


def check_in_deck(cards: Iterable[int], ranking: Ranking) -> None:
    """Refuse, naming the first card at fault, unless the deck has all of these at once."""
    taken: dict[int, int] = {}
    lowest = lowest_card(ranking)
    for card in cards:
        if card < lowest:
            raise PokerError(f"{CARDS[card]} is not in the short deck, which begins at the sixes")
        face = card if card < JOKER else JOKER
        taken[face] = taken.get(face, 0) + 1
        copies = ranking.jokers if face == JOKER else ranking.decks
        if copies == 0:
            raise PokerError(
                f"Jk (id {int(card)}) is a joker, and this ranking has none: "
                "choose one with jokers, such as 'joker'"
            )
        if taken[face] > copies:
            times = "twice" if taken[face] == 2 else f"{taken[face]} times"
            raise PokerError(f"{CARDS[card]} appears {times}, but the deck has only {copies}")


def deck_without(cards: Iterable[int], ranking: Ranking) -> list[Card]:
    """The rest of the deck, in order. Either joker stands for the other."""
    cards = list(cards)
    check_in_deck(cards, ranking)
    rest = list(ranking.deck)
    for card in cards:
        rest.remove(CARDS[card] if card in rest else rest[-1])
    return rest


def _read_wild(wild: Cards) -> set[int]:
    if isinstance(wild, str):
        return _read_wild_text(wild)
    items = [wild] if isinstance(wild, Card) else wild
    if not isinstance(items, Iterable):
        raise wrong_type("wild", 'text such as "2" or "Js Jh"', wild)
    cards: set[int] = set()
    for item in short_list("wild", items, len(CARDS), ordered=False):
        cards |= _read_wild_text(item if isinstance(item, str) else str(Card(item)))
    return cards


def _read_wild_text(text: str) -> set[int]:
    cards: set[int] = set()
    for typed, word in words_of(text):
        if "jk" in word or "joker" in word:
            raise PokerError(
                f"wild cannot name {quoted(typed)}: add jokers with jokers=, "
                "or write 'J K' for jacks and kings"
            )
        if _RANK_OR_CARD.sub("", word):
            raise PokerError(f"wild takes ranks or cards, such as '2' or 'Js', not {quoted(typed)}")
        for rank, suit in _RANK_OR_CARD.findall(word):
            cards.update(parse_cards([rank + each for each in suit or SUITS]))
    return cards


def _write_wild(cards: set[int]) -> str:
    words = []
    for rank, letter in enumerate(RANKS):
        held = [str(card) for card in CARDS[4 * rank : 4 * rank + 4] if card in cards]
        words += [letter] if len(held) == 4 else held
    return " ".join(words)
