"""A situation to solve: two ranges, a board, the stakes, and the sizes that may be bet."""

from __future__ import annotations

import os
import pathlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from pokereval._cards.cards import Card, Cards, format_cards
from pokereval._checks.arguments import (
    read_part,
    short_list,
    thread_count,
    wrong_type,
)
from pokereval._checks.errors import PokerError, errors_of
from pokereval._checks.read_only import read_only
from pokereval._files import read_text
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranges.holdem.range import Range
from pokereval._ranking.ranking import Ranking
from pokereval.games import CALL, Rules, State, View
from pokereval.games._rules.rules import read_by_seat
from pokereval.solver._spots.arguments import (
    MOST_PLAYERS,
    NO_LIMIT,
    read_after,
    read_board,
    read_chips,
    read_house,
    read_lines,
    read_method,
    read_prizes,
    read_range,
    read_stacks,
    street_start,
)
from pokereval.solver._spots.heads_up import (
    LEAST_LEFT,
    HeadsUpGame,
    HeadsUpTree,
    Method,
    live_weights,
    reach_met,
)
from pokereval.solver._spots.live_hands import read_street
from pokereval.solver._spots.pio.settings import LONGEST_FILE
from pokereval.solver._spots.pio.spots import read_pio
from pokereval.solver._tree.building import Edits, Tree
from pokereval.solver._tree.editing import check_none_is_lost, edits_of, play_line, read_edits
from pokereval.solver._tree.lines import Line
from pokereval.solver._tree.paths import (
    Path,
)
from pokereval.solver._tree.payoffs import Payoffs
from pokereval.solver._tree.sizes import (
    PLAYERS,
    STREETS,
    GivenSizes,
    Sizing,
    bets_after_calling,
    from_stored,
    read_sizing,
    write_sizes,
)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Spot:
    """A situation to solve: two players' ranges on a flop, turn or river, and what they may bet.

    - `oop` is the range of the player who acts first on every street, and `ip` that of the other.
    - `pot` is the chips in the middle, and `stack` what each player has behind, or a pair for
      `oop` and `ip`. All are whole numbers.
    - `bets` and `raises` are sizes, such as "33%, 75%". A size is "50%" of the pot, "pot", "2.5x"
      the bet faced, "120c" in chips, "all-in" or "a", or geometric: "e" gets all-in by the river
      in equal parts of the pot, and "2e" in two bets. To vary them, give a mapping by "flop",
      "turn" and "river", or by "oop" and "ip", or one inside the other.
    - `reraises` are the sizes after a street's first raise, and by default those of `raises`.
    - `rake` is a share of the pot, such as "5%", and `rake_cap` the most chips that it takes.
    - `max_raises` is the most raises on a street, after its first bet.
    - `all_in_threshold` makes a bet or raise all-in if it reaches that share of the stack at the
      start of the street.
    - `leads` are the sizes with which `oop` may open a street after calling a bet on the street
      before. True is those of `bets`, and False is none.
    - `payouts` are a tournament's prizes, from first place. Values are then in prizes, by ICM, and
      `others` has the stacks of the players who are not in the pot.
    - `rules` is a game of hold'em, whose limit, least bet, cap, rake and ranking the spot then has.
      Without it, there is no limit, the least bet is a chip, and by default there is no rake and
      `ranking` is "high".
    - `after` starts the spot in mid-street, after actions such as "check, bet 66". Their chips are
      part of `pot`, and not of `stack`. Paths and lines start after them.
    - `add_lines` adds bets that the sizes lack, as in ["check, bet 150%"]. A line has no cards.
    - `remove_lines` takes out the last action of each line, as in ["bet 75%"]. There a bare "bet"
      or "raise" is every size.

    >>> from pokereval import solver
    >>> spot = solver.Spot("QQ+,AK", "JJ-88,AQs", "Ks 8d 3h 5c", pot=200, stack=900, bets="50%")
    >>> spot.decisions
    {'turn': 10, 'river': 46}
    """

    oop: Range
    ip: Range
    board: tuple[Card, ...]
    pot: int
    stack: int | tuple[int, int]
    bets: str | dict[str, Any]
    raises: str | dict[str, Any]
    rake: float
    rake_cap: float | None
    ranking: Ranking
    max_raises: int | None
    all_in_threshold: float
    leads: bool | str | dict[str, Any]
    reraises: str | dict[str, Any] | None
    others: tuple[int, ...]
    payouts: tuple[float, ...] | None
    rules: Rules | None
    after: str
    add_lines: tuple[str, ...]
    remove_lines: tuple[str, ...]

    def __init__(
        self,
        oop: Range | str,
        ip: Range | str,
        board: Cards,
        pot: float,
        stack: float | Sequence[float],
        bets: GivenSizes = "33%,75%",
        raises: GivenSizes = "60%",
        rake: float | str | None = None,
        rake_cap: float | None = None,
        ranking: Ranking | str | None = None,
        *,
        max_raises: int | None = None,
        all_in_threshold: float | str = 1,
        leads: bool | GivenSizes = True,
        reraises: GivenSizes = None,
        others: Iterable[float] = (),
        payouts: Iterable[float] | None = None,
        rules: Rules | None = None,
        after: Path = "",
        add_lines: Iterable[Path] = (),
        remove_lines: Iterable[Path] = (),
    ) -> None:
        house = read_house(rules, rake, rake_cap, ranking)
        cards, stacks = read_board(board, house["ranking"]), read_stacks(stack)
        streets = STREETS[len(cards) - 3 :]
        vars(self).update(
            **house,
            **read_prizes(others, payouts, rules),
            oop=read_range("oop", oop, house["ranking"]),
            ip=read_range("ip", ip, house["ranking"]),
            board=cards,
            pot=read_chips("pot", pot),
            stack=stacks[0] if stacks[0] == stacks[1] else stacks,
        )
        sizing = read_sizing(streets, bets, raises, reraises, leads, max_raises, all_in_threshold)
        made = read_after(after)
        start = street_start(rules or NO_LIMIT, len(cards) - 2, self.pot, stacks, made)
        with errors_of("after"):
            root = play_line(made, start, sizing)
        lines = read_lines("add_lines", add_lines), read_lines("remove_lines", remove_lines)
        added, removed = read_edits(*lines, root.line, sizing)
        check_none_is_lost(added, removed)
        vars(self).update(
            bets=read_only(write_sizes(sizing.bets)),
            raises=read_only(write_sizes(sizing.raises)),
            max_raises=sizing.max_raises,
            all_in_threshold=sizing.all_in_threshold,
            leads=sizing.leads is None or read_only(write_sizes(sizing.leads)) or False,
            reraises=sizing.reraises and read_only(write_sizes(sizing.reraises)),
            after=root.text,
            add_lines=tuple(each.text for each in added),
            remove_lines=tuple(each.text for each in removed),
            _betting=(root.line, sizing, edits_of(added, removed)),
        )
        self._check_ranges()

    @classmethod
    def from_view(
        cls,
        view: View | State,
        ranges: Mapping[int, Range | str],
        bets: GivenSizes = "33%,75%",
        raises: GivenSizes = "60%",
        *,
        max_raises: int | None = None,
        all_in_threshold: float | str = 1,
        leads: bool | GivenSizes = True,
        reraises: GivenSizes = None,
        others: Iterable[float] = (),
        payouts: Iterable[float] | None = None,
        add_lines: Iterable[Path] = (),
        remove_lines: Iterable[Path] = (),
    ) -> Spot:
        """The spot of a hand in play, with two live seats after the flop, as this street began.

        `ranges` has each live seat's range at that moment. The tree also holds the bets that were
        really made since. With `payouts`, the seats that have folded are counted, so `others` is
        for the other tables.

        >>> from pokereval import games, solver
        >>> state = games.holdem(blinds=(5, 10)).deal([500, 800], board="Ks 8d 3h")
        >>> for move in games.CALL, games.CALL, games.raise_to(17):
        ...     state.apply(move)
        >>> spot = solver.Spot.from_view(state.view(1), {0: "22+", 1: "AK"})
        >>> spot.pot, spot.stack, spot.add_lines
        (20, (490, 790), ('bet 17',))
        """
        live = read_street(view)
        if not isinstance(ranges, Mapping):
            raise wrong_type("ranges", "a dict from seats to ranges", ranges)
        ranges = read_by_seat("ranges", ranges, len(view.stacks))
        if missing := [seat for seat in live.seats if seat not in ranges]:
            raise PokerError(f"ranges has none for seat {missing[0]}, which is live")
        if payouts is not None:
            others = [*live.folded_stacks, *short_list("others", others, MOST_PLAYERS)]
        made = [live.steps] if any(step != CALL for step in live.steps) else []
        oop, ip = (
            read_range(f"ranges[{seat}]", ranges[seat], view.rules.ranking) for seat in live.seats
        )
        if live.ip_bet_last:
            bets = bets_after_calling(bets, leads, len(live.board) - 2)
        return cls(
            *(oop, ip, live.board, live.pot, live.stacks, bets, raises),
            max_raises=max_raises,
            all_in_threshold=all_in_threshold,
            leads=leads,
            reraises=reraises,
            others=others,
            payouts=payouts,
            rules=view.rules,
            add_lines=[*made, *read_lines("add_lines", add_lines)],
            remove_lines=remove_lines,
        )

    @classmethod
    def from_pio(cls, path: str | os.PathLike[str], **changes: Any) -> Spot:
        """The spot of a PioSOLVER tree file. A setting that cannot be honoured is refused by name.

        `changes` are arguments of `Spot` that replace the file's, such as `board="As Kd 2c"`. The
        sizes can be changed only in the file, and lines are added to those that it has.
        """
        with pathlib.Path(path).open("rb") as stream, errors_of(os.fspath(path)):
            return cls(**read_pio(read_text(stream, LONGEST_FILE), changes))

    @property
    def decisions(self) -> dict[str, int]:
        """The size of the tree: how many decisions each street has, for each run-out."""
        points = tree_of(self).points
        return dict(Counter(STREETS[each.street - 1] for each in points if each.turn))

    def memory(self, compress: bool = False, *, sample_rivers: int | None = None) -> int:
        """The bytes that `solve` would need with these options.

        Finding this allocates next to nothing.
        """
        method = method_for(self, read_method(compress, True, sample_rivers))
        native = game_of(self).native(method)
        return native.bytes(method.bits, 6 - len(self.board), thread_count(None))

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
        weights = [live_weights(each, self.board, self.ranking) for each in (self.oop, self.ip)]
        for name, each in zip(PLAYERS, weights, strict=True):
            if not each.any():
                raise PokerError(f"{name} has no combo that the deck and the board leave")
        oop, ip = (each / each.max() for each in weights)
        if oop @ reach_met(ip) < LEAST_LEFT * oop.sum() * ip.sum():
            raise PokerError("the two ranges block each other entirely, or all but entirely")

    @cached_property
    def _tree(self) -> HeadsUpTree:
        return _heads_up_tree(self)


def _heads_up_tree(spot: Spot, stored: Any = None) -> HeadsUpTree:
    payoffs = Payoffs(bool(spot.rules), spot.rake, spot.rake_cap, spot.payouts, spot.others)
    return HeadsUpTree(Tree(*betting_of(spot), stored), payoffs)


def restore_spot(bets: Any, raises: Any, rake: float, tree: Any = None, **others: Any) -> Spot:
    """A stored spot may have bare numbers of chips, any rake up to the whole pot, and its tree."""
    rake = read_part("rake", rake)
    stand_in = rake if others.get("rules") else 0.5
    spot = Spot(bets=from_stored(bets), raises=from_stored(raises), rake=stand_in, **others)
    vars(spot)["rake"] = rake
    if tree is not None:
        vars(spot)["_tree"] = _heads_up_tree(spot, tree)
    return spot


def betting_of(spot: Spot) -> tuple[Line, Sizing, Edits]:
    """What its tree is built from."""
    betting: tuple[Line, Sizing, Edits] = vars(spot)["_betting"]
    return betting


def tree_of(spot: Spot) -> Tree:
    return game_of(spot).tree.nodes


def game_of(spot: Spot) -> HeadsUpGame:
    return HeadsUpGame(spot._tree, (spot.oop, spot.ip), spot.board, spot.ranking)  # noqa: SLF001


def method_for(spot: Spot, method: Method) -> Method:
    """Sampling every river is solving exactly."""
    if method.sample_rivers and len(spot.board) > 3:
        street = STREETS[len(spot.board) - 3]
        raise PokerError(f"sample_rivers is for a flop, and this spot is on the {street}")
    if (method.sample_rivers or 0) >= len(spot.ranking.deck) - 4:
        return method._replace(sample_rivers=None)
    return method


def share_tree(spot: Spot, earlier: dict[str, Spot]) -> None:
    """Build only one tree for all the spots that differ just in their cards and ranges."""
    betting = fields_of(spot) | {"oop": None, "ip": None, "board": len(spot.board)}
    vars(spot)["_tree"] = game_of(earlier.setdefault(repr(betting), spot)).tree


def fields_of(spot: Spot) -> dict[str, Any]:
    return {field.name: getattr(spot, field.name) for field in fields(spot)}
