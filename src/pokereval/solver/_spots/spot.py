"""A situation to solve: two ranges, a board, the stakes, and the sizes that may be bet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import CARDS, JOKER, Card, Cards, format_cards, parse_cards
from pokereval._checks.arguments import (
    flag,
    read_part,
    real_number,
    thread_count,
    whole_number,
    wrong_type,
)
from pokereval._checks.errors import PokerError
from pokereval._checks.read_only import read_only
from pokereval._equity.hand_order import range_under
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranges.combos import COMBOS
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking, as_ranking, capsule_of, check_in_deck, lowest_card
from pokereval.games._rules.rake import read_rake
from pokereval.solver._tree.building import Betting, Kind, Tree
from pokereval.solver._tree.sizes import (
    MOST_CHIPS,
    PLAYERS,
    STREETS,
    GivenSizes,
    from_stored,
    read_sizes,
    write_sizes,
)

# Card removal subtracts in 32-bit floats, so it loses what is left below this part of a range.
LEAST_LEFT = 1e-4
_DEEPEST = 10**4  # pots


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Spot:
    """A situation to solve: two players' ranges on a flop, turn or river, and what they may bet.

    - `oop` is the range of the player who acts first on every street, and `ip` that of the other.
    - `pot` is the chips in the middle, and `stack` what each player has behind. Both are whole
      numbers.
    - `bets` and `raises` are sizes, such as "33%, 75%". A size is "50%" of the pot, "pot", "2.5x"
      the bet faced, "120c" in chips, or "all-in". To vary them, give a mapping by "flop", "turn"
      and "river", or by "oop" and "ip", or one inside the other.
    - `rake` is a share of the pot, such as "5%", and `rake_cap` the most chips that it takes.
    - `max_raises` is the most raises on a street, after its first bet.
    - `all_in_threshold` makes a bet or raise all-in if it reaches that share of the stack at the
      start of the street.
    - `leads=False` stops `oop` from opening a street after calling a bet on the street before.

    >>> from pokereval import solver
    >>> spot = solver.Spot("QQ+,AK", "JJ-88,AQs", "Ks 8d 3h 5c", pot=200, stack=900, bets="50%")
    >>> spot.decisions
    {'turn': 10, 'river': 46}
    """

    oop: Range
    ip: Range
    board: tuple[Card, ...]
    pot: int
    stack: int
    bets: str | dict[str, Any]
    raises: str | dict[str, Any]
    rake: float
    rake_cap: float | None
    ranking: Ranking
    max_raises: int | None
    all_in_threshold: float
    leads: bool

    def __init__(
        self,
        oop: Range | str,
        ip: Range | str,
        board: Cards,
        pot: float,
        stack: float,
        bets: GivenSizes = "33%,75%",
        raises: GivenSizes = "60%",
        rake: float | str = 0,
        rake_cap: float | None = None,
        ranking: Ranking | str = "high",
        *,
        max_raises: int | None = None,
        all_in_threshold: float | str = 1,
        leads: bool = True,
    ) -> None:
        ranking = as_ranking(ranking)
        cards = _read_board(board, ranking)
        streets = STREETS[len(cards) - 3 :]
        betting = Betting(
            first_street=len(cards) - 3,
            pot=_read_chips("pot", pot),
            stack=_read_chips("stack", stack),
            bets=read_sizes("bets", bets, streets),
            raises=read_sizes("raises", raises, streets),
            max_raises=None
            if max_raises is None
            else whole_number("max_raises", max_raises, 0, 1000),
            all_in_threshold=read_part("all_in_threshold", all_in_threshold),
            leads=flag("leads", leads),
            rake=read_rake(rake),
            rake_cap=None if rake_cap is None else real_number("rake_cap", rake_cap, 0, MOST_CHIPS),
        )
        if betting.stack > _DEEPEST * betting.pot:
            raise PokerError(f"the stack may be at most {_DEEPEST:,} times the pot")
        if betting.rake_cap and not betting.rake:
            raise PokerError('rake_cap needs a rake, such as rake="5%"')
        vars(self).update(
            vars(betting),
            oop=_read_range("oop", oop, ranking),
            ip=_read_range("ip", ip, ranking),
            board=cards,
            bets=read_only(write_sizes(betting.bets)),
            raises=read_only(write_sizes(betting.raises)),
            ranking=ranking,
            _betting=betting,
        )
        del vars(self)["first_street"]
        self._check_ranges()

    @property
    def decisions(self) -> dict[str, int]:
        """The size of the tree: how many decisions each street has, for each run-out."""
        points = tree_of(self).points
        return dict(Counter(STREETS[each.street] for each in points if each.kind < Kind.DEAL))

    def memory(self, compress: bool = False) -> int:
        """The bytes that `solve` would need, with or without `compress`.

        Finding this allocates next to nothing.
        """
        return game_of(self).bytes(flag("compress", compress), thread_count(None))

    def __eq__(self, other: object) -> bool:
        return (
            self.__reduce__() == other.__reduce__() if isinstance(other, Spot) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash((self.oop, self.ip, self.board, self.pot, self.stack))

    def __repr__(self) -> str:
        return (
            f"<Spot on {format_cards(self.board)}: {len(self.oop)} combos against {len(self.ip)}, "
            f"pot {self.pot}, stack {self.stack}>"
        )

    def __reduce__(self) -> Recipe:
        return field_recipe("solver.Spot", self)

    @staticmethod
    def _restore(**fields: Any) -> Spot:
        return restore_spot(**fields)

    def _check_ranges(self) -> None:
        weights = [live_weights(self, player, self.board) for player in (0, 1)]
        for name, each in zip(PLAYERS, weights, strict=True):
            if not each.any():
                raise PokerError(f"{name} has no combo that the deck and the board leave")
        oop, ip = (each / each.max() for each in weights)
        if oop @ reach_met(ip) < LEAST_LEFT * oop.sum() * ip.sum():
            raise PokerError("the two ranges block each other entirely, or all but entirely")

    @cached_property
    def _tree(self) -> Tree:
        return Tree(vars(self)["_betting"])


def restore_spot(bets: Any, raises: Any, rake: float, **others: Any) -> Spot:
    """A stored spot may have bare numbers of chips, and any rake up to the whole pot."""
    rake = read_part("rake", rake)
    spot = Spot(bets=from_stored(bets), raises=from_stored(raises), rake=0.5, **others)
    vars(spot).update(rake=rake, _betting=replace(vars(spot)["_betting"], rake=rake))
    return spot


def tree_of(spot: Spot) -> Tree:
    return spot._tree  # noqa: SLF001


def share_tree(spot: Spot, earlier: dict[str, Spot]) -> None:
    """Build only one tree for all the spots that differ just in their cards and ranges."""
    like = earlier.setdefault(repr(vars(spot)["_betting"]), spot)
    vars(spot)["_tree"] = tree_of(like)


def game_of(
    spot: Spot,
    locks: Sequence[tuple[int, Sequence[int], NDArray[np.float32]]] = (),
    symmetry: bool = True,
) -> _core.PostflopGame:
    oop, ip = (scaled_weights(spot, player) for player in (0, 1))
    links, payoffs = tree_of(spot).as_arrays()
    return _core.PostflopGame(
        capsule_of(spot.ranking), spot.board, oop, ip, links, payoffs, locks, symmetry
    )


def live_weights(spot: Spot, player: int, board: Iterable[int]) -> NDArray[np.float64]:
    """A player's range, less the combos that the deck lacks or the board blocks."""
    gone = np.arange(len(CARDS)) < lowest_card(spot.ranking)
    gone[list(board)] = True
    return np.where(gone[COMBOS].any(axis=1), 0, (spot.ip if player else spot.oop).weights)


def scaled_weights(spot: Spot, player: int) -> NDArray[np.float64]:
    """As the core takes them, with 1 for the heaviest."""
    weights = live_weights(spot, player, spot.board)
    scaled: NDArray[np.float64] = weights / weights.max()
    return scaled


def match_ups(spot: Spot, board: Iterable[int]) -> float:
    """The weighted count of the pairs of hands that can be dealt beside these cards."""
    oop, ip = (live_weights(spot, player, board) for player in (0, 1))
    return float(oop @ reach_met(ip))


def reach_met(reach: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each combo, the reach that it does not block."""
    by_card = np.bincount(COMBOS.ravel(), reach.repeat(2), JOKER)
    met: NDArray[np.float64] = reach.sum() - by_card[COMBOS].sum(axis=1) + reach
    return np.where(met > 1e-12 * reach.sum(), met, 0)


def _read_chips(name: str, given: float) -> int:
    if hasattr(given, "__index__"):
        return whole_number(name, given, 1, MOST_CHIPS)
    chips = real_number(name, given, 0, MOST_CHIPS)
    if not chips.is_integer():
        raise PokerError(
            f"{name} must be a whole number of chips, not {chips}: "
            "count in smaller chips, such as 100 to a big blind"
        )
    return whole_number(name, int(chips), 1, MOST_CHIPS)


def _read_board(board: Cards, ranking: Ranking) -> tuple[Card, ...]:
    if ranking.decks > 1:
        raise PokerError("the solver needs a ranking with one deck")
    cards = parse_cards(board)
    if not 3 <= len(cards) <= 5:
        raise PokerError(f"the board must have 3 to 5 cards, not {len(cards)}")
    check_in_deck(cards, ranking)
    jokers = iter(CARDS[JOKER:])
    return tuple(card if card < JOKER else next(jokers) for card in cards)


def _read_range(name: str, given: Range | str, ranking: Ranking) -> Range:
    if not isinstance(given, Range | str):
        raise wrong_type(name, "a Range or its text", given)
    try:
        return range_under(ranking, given)
    except PokerError as error:
        raise PokerError(f"{name}: {error}") from None
