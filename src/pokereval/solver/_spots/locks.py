"""Strategies that a user fixes at some decisions, for all hands or for some."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Card
from pokereval._checks.arguments import read_part, wrong_type
from pokereval._checks.arrays import real_array
from pokereval._checks.errors import PokerError, errors_of, quoted
from pokereval._equity.hand_order import range_under
from pokereval._ranges.combos import COMBOS
from pokereval._ranges.holdem.range import Range
from pokereval.games import Action
from pokereval.solver._spots.classes import ALL_CLASSES, classes_on, read_classes
from pokereval.solver._spots.either import AnyGame, board_in, nodes_of, ranges_on
from pokereval.solver._spots.preflop import Preflop
from pokereval.solver._spots.routes import routes_in
from pokereval.solver._spots.starting_hands import CELL_OF, NAMES, by_hand
from pokereval.solver._tree.paths import Route, action_number

_MOST_LOCKS = 10_000
_ROUNDING = 0.002  # so that three times 0.333 is 1
_ACTION_WORDS = ("check", "bet", "fold", "call", "raise", "all-", "all ", "allin", "all_")


class Lock(NamedTuple):
    route: Route
    strategy: NDArray[np.float32]  # [action, combo], and 0 for all actions where a combo is free


def read_locks(locks: Mapping[Any, Any] | None, spot: AnyGame) -> list[Lock]:
    if locks is None:
        return []
    if not isinstance(locks, Mapping):
        raise wrong_type("locks", "a mapping from paths to strategies", locks)
    if len(locks) > _MOST_LOCKS:
        raise PokerError(f"there may be at most {_MOST_LOCKS:,} locks")
    found: dict[str, tuple[int, Lock]] = {}  # with how many of its cards were "*"
    for path, given in locks.items():
        with errors_of(f"the lock at {quoted(path)}"):
            for stars, lock in _read_lock(path, given, spot):
                earlier = found.setdefault(lock.route.text, (stars, lock))
                if earlier[0] == stars and earlier[1] is not lock:
                    raise PokerError("this decision is locked twice")
                if stars < earlier[0]:
                    found[lock.route.text] = stars, lock
            if len(found) > _MOST_LOCKS:
                raise PokerError(
                    f"there may be at most {_MOST_LOCKS:,} locks, with one for each card"
                )
    return [lock for _, lock in found.values()]


def as_given(strategy: NDArray[np.float32]) -> NDArray[np.float32]:
    """A lock's strategy in the form that `read_locks` takes."""
    return np.where(strategy.any(axis=0), strategy, np.nan)


def _read_lock(path: Any, given: Any, spot: AnyGame) -> list[tuple[int, Lock]]:
    """Some cards of a "*" may leave the player none of its hands, but not all of them may."""
    locks, held = [], set[int]()
    for cards, route in routes_in(spot, path).items():
        if (strategy := _read_strategy(given, route, spot, held)).any():
            locks.append((len(cards), Lock(route, strategy.astype(np.float32))))
    for place, hands in enumerate(given if _goes_by_hands(given) else ()):
        if place not in held:
            raise PokerError(f"the player holds none of {quoted(str(hands))} here")
    if not locks:
        raise PokerError("it locks no hand")
    return locks


def _goes_by_hands(given: Any) -> bool:
    return isinstance(given, Mapping) and not any(map(_is_action, given))


def _read_strategy(given: Any, route: Route, spot: AnyGame, used: set[int]) -> NDArray[np.float64]:
    """`used` gains the place of each set of hands that the player has some of."""
    tree, (node, dealt) = nodes_of(spot), route.end
    held = ranges_on(spot, dealt)[tree.turn(node).seat] > 0
    strategy = np.zeros((len(tree.moves[node]), len(COMBOS)))
    if _goes_by_hands(given):
        for place, (hands, mix) in enumerate(given.items()):
            chosen = _read_hands(hands, spot, dealt)
            if (chosen & held).any():
                used.add(place)
            strategy[:, chosen] = _read_mix(mix, node, spot)[:, None]
    elif isinstance(given, str | Action | Mapping) or real_array("a strategy", given).ndim < 2:
        strategy[:] = _read_mix(given, node, spot)[:, None]
    else:
        array = real_array("a strategy", given)
        if array.shape != strategy.shape:
            raise PokerError(
                f"a strategy has the shape {list(strategy.shape)}, not {list(array.shape)}"
            )
        locked = held & ~np.isnan(array).all(axis=0)
        strategy[:, locked] = _checked(array[:, locked])
    if isinstance(spot, Preflop):
        _check_goes_by_hands(route, strategy * held)
    return np.where(held, strategy, 0)


def _check_goes_by_hands(route: Route, strategy: NDArray[np.float64]) -> None:
    if route.end.dealt:
        raise PokerError("after the flop this game goes by buckets, so it takes no locks there")
    if (differs := abs(strategy - by_hand(strategy)[:, CELL_OF]).max(axis=0) > 1e-6).any():
        hand = NAMES[CELL_OF[differs.argmax()]]
        raise PokerError(f"all the combos of {hand} play alike before the flop, so lock them alike")


def _is_action(key: object) -> bool:
    if isinstance(key, str):
        return key.strip().lower().startswith(_ACTION_WORDS)
    return isinstance(key, Action)


def _read_hands(hands: object, spot: AnyGame, dealt: tuple[Card, ...]) -> NDArray[np.bool_]:
    if names := read_classes(hands):
        classes = classes_on(board_in(spot, dealt), spot.ranking)
        return np.asarray(np.any([classes[name] for name in names], axis=0))
    if not isinstance(hands, Range | str):
        raise wrong_type("the hands to lock", "a Range, its text or a hand class", hands)
    try:
        hands = range_under(spot.ranking, hands)
    except PokerError as error:
        is_words = re.search("[a-z]{4}", str(hands))
        raise PokerError(f"{error}. {ALL_CLASSES}" if is_words else str(error)) from None
    if ((hands.weights > 0) & (hands.weights < 1)).any():
        raise PokerError("a hand is locked or free, so the hands to lock take no weights")
    return hands.weights > 0


def _read_mix(given: Any, node: int, spot: AnyGame) -> NDArray[np.float64]:
    """One action's name, a frequency by name, or a frequency for each action in order."""
    tree = nodes_of(spot)
    mix = np.zeros(len(tree.moves[node]))
    if isinstance(given, str | Action | Mapping):
        for name, part in (given if isinstance(given, Mapping) else {given: 1}).items():
            step = name if isinstance(name, Action) else str(name)
            mix[action_number(step, tree, node)] += read_part(f"the frequency of {name}", part)
    elif (array := real_array("a strategy", given)).shape == mix.shape:
        mix[:] = array
    else:
        raise PokerError(f"give a frequency for each of {', '.join(tree.actions(node))}")
    return _checked(mix)


def _checked(frequencies: NDArray[Any]) -> NDArray[Any]:
    in_range = ((frequencies >= 0) & (frequencies < 1 + _ROUNDING)).all()
    if not in_range or not (abs(frequencies.sum(axis=0) - 1) < _ROUNDING).all():
        raise PokerError("a hand's frequencies must each be from 0 to 1, and sum to 1")
    return frequencies
