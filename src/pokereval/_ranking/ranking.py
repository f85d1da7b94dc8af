"""A ranking: its deck, its wild cards, its order of hands, and the cards that may make one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from pokereval._cards.cards import CARDS, JOKER, RANKS, Card, Cards, parse_cards
from pokereval._checks.arguments import flag, one_of, whole_number, wrong_type
from pokereval._checks.errors import PokerError
from pokereval._evaluator import Evaluator
from pokereval._pickling import Recipe, field_recipe, short_repr
from pokereval._ranking.wild_cards import lowest_wild, read_wild, write_wild

# In the order of the core's Kind.
KINDS = ("high", "short-deck", "ace-to-five", "eight-or-better", "deuce-to-seven", "badugi")

_MOST_JOKERS = 2
_MOST_DECKS = 16

MOST_CARDS = 10
MOST_IN_TABLES = 7  # more cards than this are ranked seven at a time
MOST_TO_CHOOSE_FROM = 8


@dataclass(frozen=True, init=False, repr=False)
class Ranking:
    """A deck and an order of hands. Strengths compare wherever `kind` and `wheel` are the same.

    - `kind` is "high", "short-deck", "ace-to-five", "eight-or-better", "deuce-to-seven" or
      "badugi".
    - `jokers` is how many wild jokers the deck has, up to 2.
    - `wild` names wild ranks or cards, such as "2" or "Js Jh".
    - `bug=True` lets a joker play only as an ace, or in a straight or flush.
    - `decks` is how many copies there are of each natural card, up to 16.
    - `wheel="second"` ranks A-2-3-4-5 just below the ace-high straight.

    >>> import pokereval as pe
    >>> deuces = pe.Ranking(wild="2")
    >>> print(pe.best_hand("Ks Kd 2c", deuces))
    Three of a kind, kings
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
            wild=write_wild(wild_bits := read_wild(wild)),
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
        if wild_bits and lowest_wild(wild_bits) < lowest_card(self):
            raise PokerError(f"the wild {CARDS[lowest_wild(wild_bits)]} is not in the short deck")

    __repr__ = short_repr

    def __reduce__(self) -> Recipe:
        return field_recipe("Ranking", self)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """Every card that can be dealt, in order, with each copy and each joker.

        >>> import pokereval as pe
        >>> len(pe.Ranking("short-deck", jokers=1).deck)
        37
        """
        naturals = [card for card in CARDS[lowest_card(self) : JOKER] for _ in range(self.decks)]
        return (*naturals, *CARDS[JOKER : JOKER + self.jokers])

    def is_wild(self, card: Card | int | str) -> bool:
        """Whether this card is a joker, or is named by `wild`.

        >>> import pokereval as pe
        >>> pe.Ranking(wild="2").is_wild("2c")
        True
        """
        card = card if type(card) is Card else Card(card)
        return card >= JOKER or card in self._wild_cards

    @cached_property
    def _wild_cards(self) -> frozenset[int]:
        """The wild cards that are not jokers."""
        bits = read_wild(self.wild)
        return frozenset(card for card in range(JOKER) if bits >> card & 1)

    @cached_property
    def _evaluator(self) -> Evaluator:
        wild = read_wild(self.wild)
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


def check_strengths_compare(one: Ranking, other: Ranking) -> None:
    """Jokers, wild cards, the bug and decks change which hand is made, but never its strength."""
    if one.kind != other.kind:
        raise PokerError(f"{one.kind} hands and {other.kind} hands do not compare")
    if one.wheel != other.wheel:
        raise PokerError(f"wheel={one.wheel!r} and wheel={other.wheel!r} do not compare")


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
        option = f"decks={chosen.decks}" if chosen.decks > 1 else f"jokers={chosen.jokers or 1}"
        raise PokerError(
            f"{game} is ranked {kind}, not {chosen.kind}: name that kind beside any wild cards "
            f"or decks, as in Ranking({kind!r}, {option})"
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


def read_hand(
    cards: Cards, ranking: Ranking | str, board: Cards, use: int | None
) -> tuple[list[Card], list[Card], int | None]:
    """Parse and check a hand, its board and `use`."""
    held, shared = parse_cards(cards), parse_cards(board)
    use = read_use(use, as_ranking(ranking))
    check_sizes(len(held), len(shared), use)
    check_in_deck(held + shared, as_ranking(ranking))
    return held, shared, use


def read_use(use: int | None, ranking: Ranking) -> int | None:
    if use is not None and ranking.kind == "badugi":
        raise PokerError("use= chooses five cards, so it does not apply to badugi")
    return None if use is None else whole_number("use", use, 1, 5)


def check_sizes(held: int, shared: int, use: int | None) -> None:
    if use is None:
        if not 1 <= held + shared <= MOST_CARDS:
            with_board = ", the board included" if shared else ""
            raise PokerError(f"a hand has 1 to 10 cards{with_board}, not {held + shared}")
    elif not use <= held <= MOST_TO_CHOOSE_FROM:
        raise PokerError(f"with use={use} a hand has {use} to 8 cards, not {held}")
    elif shared > MOST_TO_CHOOSE_FROM:
        raise PokerError(f"with use={use} a board has at most 8 cards, not {shared}")
