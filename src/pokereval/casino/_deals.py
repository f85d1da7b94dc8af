"""Reads hands and decisions, and lists the deals that an exact analysis must cover."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import chain, combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import CARDS, JOKER, Card, Cards, parse_cards
from pokereval._checks.arguments import flag, one_of
from pokereval._checks.errors import PokerError


def read_cards(name: str, cards: Cards, *sizes: int) -> list[Card]:
    found = parse_cards(cards)
    if len(found) not in sizes:
        size = " or ".join(map(str, sizes))
        raise PokerError(f"{name} must be {size} card{'s' * (size != '1')}, not {len(found)}")
    return found


def read_yes_or_no(decision: Any, yes: str, no: str) -> bool:
    if isinstance(decision, str):
        return one_of("decision", decision, (yes, no)) == yes
    return flag(f"a decision that is not {yes!r} or {no!r}", decision)


def read_strategy(strategy: Any, names: Collection[str]) -> Any:
    return strategy if callable(strategy) else one_of("strategy", strategy, names)


def all_combinations(cards: list[Card], size: int) -> NDArray[np.uint8]:
    if len(cards) < size:
        raise PokerError("so many cards are seen that the deck cannot finish the deal")
    return np.fromiter(chain.from_iterable(combinations(cards, size)), np.uint8).reshape(-1, size)


def next_card_weights(hands: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """[hand, card]: how many next cards this one stands for, or 0 if it is held or stood for.

    Suits in which a hand holds the same ranks are interchangeable.
    """
    held = np.zeros((len(hands), JOKER), np.bool_)
    np.put_along_axis(held, hands.astype(np.intp), True, axis=1)
    suits = (held.reshape(-1, 13, 4) << np.arange(13, dtype=np.uint16)[:, None]).sum(axis=1)
    alike = suits[:, :, None] == suits[:, None, :]
    weights = alike.sum(axis=2, dtype=np.uint8) * (alike.argmax(axis=2) == np.arange(4))
    return np.where(held, np.uint8(0), np.tile(weights, 13))


def as_cards(rows: NDArray[np.uint8]) -> Iterator[tuple[Card, ...]]:
    return (tuple([CARDS[card] for card in row]) for row in rows.tolist())


def read_answers(answers: list[Any], yes: str, no: str) -> NDArray[np.bool_]:
    if set(map(type, answers)) != {bool}:
        # There are millions, and only a few different ones. But 1 must not pass as True.
        read = lru_cache(typed=True)(lambda answer: read_yes_or_no(answer, yes, no))
        answers = list(map(read, answers))
    return np.frombuffer(bytes(answers), np.bool_)
