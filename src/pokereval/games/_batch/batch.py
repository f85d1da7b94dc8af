"""Many hands of one game, played in step."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._checks.arguments import real_number, seed_or_random, whole_number
from pokereval._checks.errors import PokerError, counted, quoted
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.deck import derived_seed
from pokereval.games._batch import arguments
from pokereval.games._batch.betting import (
    CALLS,
    FOLDS,
    NOBODY,
    BatchLegal,
    Betting,
    Flags,
    Ints,
    as_flags,
    first_from,
    has_several,
)
from pokereval.games._batch.dealing import CardRows, deal_cards, undealt_by_street
from pokereval.games._batch.settlement import build_pots, divide, less_rake, rake_of, rank_hands
from pokereval.games._engine.state import State
from pokereval.games._rules.actions import CALL, FOLD, MOST_CHIPS, raise_to
from pokereval.games._rules.rules import check_rules

if TYPE_CHECKING:
    from pokereval.games._game import Rules

_PAGE_LENGTH = 32
_Arrays = TypeVar("_Arrays", bound=NDArray[Any] | BatchLegal)


def _snapshot(read: Callable[[Batch], _Arrays]) -> Callable[[Batch], _Arrays]:
    """Keep what `read` gives, read-only, until the batch changes. It must give new arrays."""

    @wraps(read)
    def kept(batch: Batch) -> _Arrays:
        snapshots = batch._snapshots
        if read not in snapshots:
            snapshots[read] = made = read(batch)
            for array in made if isinstance(made, tuple) else [made]:
                array.setflags(write=False)
        arrays: _Arrays = snapshots[read]
        return arrays

    return kept


class _ActionLog:
    """The actions of each table's hand, from which the one-hand engine can play it again.

    Every table has one page. A long hand sets its full pages aside, at no cost to the rest.
    """

    def __init__(self, tables: int) -> None:
        self._page = np.zeros((_PAGE_LENGTH, tables), np.int64)
        self._tables = np.arange(tables)
        self._lengths = np.zeros(tables, np.int64)
        self._earlier: dict[int, list[int]] = {}

    def append(self, actions: Ints, moving: Flags) -> None:
        # Tables that do not move write past their end, which is cheaper than leaving them out.
        self._page.reshape(-1)[self._lengths * len(self._tables) + self._tables] = actions
        self._lengths += moving
        for table in (self._lengths == _PAGE_LENGTH).nonzero()[0].tolist():
            self._earlier.setdefault(table, []).extend(self._page[:, table].tolist())
            self._lengths[table] = 0

    def clear(self, tables: Ints) -> None:
        self._lengths[tables] = 0
        if self._earlier:
            for table in self._earlier.keys() & tables.tolist():
                del self._earlier[table]

    def of_table(self, table: int) -> list[int]:
        return [*self._earlier.get(table, ()), *self._page[: self._lengths[table], table].tolist()]


class Batch:
    """A hand in progress at each of many tables, with every card.

    `Batch(rules, ...)` is `rules.deal_many(...)`. Its arrays have tables first. Each is a read-only
    snapshot, which later play leaves as it was.

    >>> from pokereval import games
    >>> batch = games.holdem(blinds=(5, 10)).deal_many([[1000, 1000]] * 3, seed=7)
    >>> batch.apply([-1, 0, 30])
    >>> batch.done.tolist(), batch.pot.tolist()
    ([True, False, False], [0, 20, 40])
    """

    __slots__ = (
        "_betting",
        "_boards",
        "_deal_seeds",
        "_hands",
        "_log",
        "_next_seed",
        "_rake",
        "_rules",
        "_snapshots",
        "_undealt_board",
        "_won",
    )

    def __init__(
        self,
        rules: Rules,
        stacks: ArrayLike,
        seed: int | None = None,
        hands: Any = None,
        boards: Any = None,
    ) -> None:
        check_rules(rules)
        count, seats = arguments.read_shape(stacks)
        arguments.check_game(rules, seats)
        self._rules, self._next_seed = rules, seed_or_random(seed)
        self._betting, self._log = Betting(rules, seats, count), _ActionLog(count)
        self._won = np.zeros((seats, count), np.int64)
        self._rake = np.zeros(count, np.int64)
        self._deal_seeds = np.zeros(count, np.uint64)
        self._hands = np.zeros((count, seats, rules.hole_cards), np.uint8)
        self._boards = np.zeros((count, rules.board_cards), np.uint8)
        self._undealt_board = undealt_by_street([street.board for street in rules.streets])
        self._snapshots: dict[object, Any] = {}
        self.deal_again(np.arange(count), stacks, hands=hands, boards=boards)

    @property
    def rules(self) -> Rules:
        """The game being played."""
        return self._rules

    @property
    @_snapshot
    def actor(self) -> Ints:
        """[tables]: the seat to act, or -1 where the hand is over."""
        return self._betting.actor.copy()

    @property
    @_snapshot
    def legal(self) -> BatchLegal:
        """What each actor may do."""
        can_fold, call, min_to, max_to = self._betting.turn().legal
        return BatchLegal(can_fold.copy(), call.copy(), min_to.copy(), max_to.copy())

    @property
    @_snapshot
    def done(self) -> Flags:
        """[tables]: whether the hand is over. All-in blinds can end one as it is dealt."""
        done: Flags = self._betting.actor == NOBODY
        return done

    @property
    @_snapshot
    def street(self) -> Ints:
        """[tables]: an index into `rules.streets`."""
        return self._betting.street.copy()

    @property
    @_snapshot
    def pot(self) -> Ints:
        """[tables]: all the chips in play, this round's bets included. It is 0 once awarded."""
        return self._betting.pot.copy()

    @property
    @_snapshot
    def rake(self) -> Ints:
        """[tables]: the chips that the house took. It is 0 until the hand is done."""
        return self._rake.copy()

    @property
    @_snapshot
    def starting_stacks(self) -> Ints:
        """[tables, seats]: the chips before the hand, and so before any ante or blind."""
        return self._betting.starting_stacks.copy().T

    @property
    @_snapshot
    def stacks(self) -> Ints:
        """[tables, seats]: the chips behind, with any winnings."""
        return (self._betting.stacks + self._won).T

    @property
    @_snapshot
    def bets(self) -> Ints:
        """[tables, seats]: the chips put in during this round."""
        return self._betting.bets.copy().T

    @property
    @_snapshot
    def paid(self) -> Ints:
        """[tables, seats]: all the chips put in during this hand, less a bet that was returned."""
        return (self._betting.starting_stacks - self._betting.stacks).T

    @property
    @_snapshot
    def payoffs(self) -> Ints:
        """[tables, seats]: each stack now, less what it was before the hand."""
        payoffs = self._betting.stacks + self._won
        payoffs -= self._betting.starting_stacks
        return payoffs.T

    @property
    @_snapshot
    def folded(self) -> Flags:
        """[tables, seats]: who has folded."""
        return ~as_flags(self._betting.live, self._betting.seats).T

    @property
    @_snapshot
    def hands(self) -> CardRows:
        """uint8 [tables, seats, hole cards]: every seat's cards, folded or not.

        In a game that deals some on later streets, one that is not yet dealt is `NO_CARD`.
        """
        if self._rules.streets[0].down == self._rules.hole_cards:
            return self._hands.copy()
        undealt = undealt_by_street([street.down for street in self._rules.streets])
        last_street = np.minimum(self._betting.street, self._betting.folded_on)
        return self._hands | undealt[last_street.T]

    @property
    @_snapshot
    def boards(self) -> CardRows:
        """uint8 [tables, board cards]: the shared cards, with `NO_CARD` for those not yet dealt."""
        return self._boards | self._undealt_board.take(self._betting.street, axis=0)

    def pot_raise(self, fraction: float = 1) -> Ints:
        """[tables]: what each actor raises to by calling, and then adding this much of the pot.

        Half a chip rounds up. It may lie outside the legal raises, and is 0 where the hand is over.
        """
        return self._betting.pot_raise(real_number("fraction", fraction, 0, MOST_CHIPS))

    def apply(self, actions: ArrayLike) -> None:
        """Play a decision at every table: -1 folds, 0 checks or calls, and more raises to that.

        A table whose hand is over ignores its action. An illegal one changes no table.
        """
        given, amounts = arguments.read_actions(actions, len(self))
        playing, _, least, most = self._betting.turn().legal
        illegal = (amounts < FOLDS) | (amounts > most) | ((amounts > CALLS) & (amounts < least))
        illegal &= playing
        if illegal.any():
            table = int(illegal.argmax())
            state = self.state(table)
            raise PokerError(
                f"table {table}: the action {quoted(int(given[table]))} is not legal: "
                f"seat {state.actor} may {state.legal}"
            )
        self._move(amounts, playing)

    def deal_again(
        self,
        tables: ArrayLike,
        stacks: ArrayLike,
        seed: int | None = None,
        *,
        hands: Any = None,
        boards: Any = None,
    ) -> None:
        """Start new hands at these tables, given as indices or a mask, and leave the rest alone.

        A hand still in progress there is dropped. `stacks` has a row for each table dealt, or is
        one row or one number for all. Without `seed`, the cards follow from the last seed given.
        `hands` and `boards` are as in `Rules.deal_many`, with a row for each table dealt.
        """
        rules, seats = self._rules, self._betting.seats
        dealt = arguments.read_tables(tables, len(self))
        chips = arguments.read_stacks(stacks, dealt, seats)
        given = arguments.read_cards(rules, dealt, seats, hands, boards)
        seed = self._next_seed if seed is None else seed_or_random(seed)
        cards = deal_cards(rules, seats, dealt, seed, given)

        self._snapshots = {}
        self._next_seed, self._deal_seeds[dealt] = derived_seed(seed, "next deal"), seed
        held = seats * rules.hole_cards
        self._hands.reshape(len(self), held)[dealt] = cards[:, :held]
        self._boards[dealt] = cards[:, held:]
        self._won[:, dealt] = self._rake[dealt] = 0
        self._log.clear(dealt)
        self._settle(self._betting.start_hands(dealt, chips))

    def state(self, table: int) -> State:
        """This table's hand as an independent `State`, with its log and the same cards to come."""
        table = whole_number("table", table, 0, len(self) - 1)
        state = State(
            self._rules,
            self._betting.starting_stacks[:, table].tolist(),
            derived_seed(int(self._deal_seeds[table]), f"table {table}"),
            self._hands[table].tolist(),
            self._boards[table].tolist(),
        )
        for action in self._log.of_table(table):
            state.apply(FOLD if action == FOLDS else CALL if action == CALLS else raise_to(action))
        return state

    def __len__(self) -> int:
        return len(self._deal_seeds)

    def __repr__(self) -> str:
        size = f"{counted(len(self), 'table')} of {self._betting.seats} seats"
        return f"<Batch of {self._rules}, {size}, {self.done.sum():,} done>"

    def __reduce__(self) -> Recipe:
        return recipe(
            "games.Batch._restore",
            rules=self._rules,
            stacks=self._betting.starting_stacks.T.copy(),
            hands=self._hands.copy(),
            boards=self._boards.copy(),
            actions=[self._log.of_table(table) for table in range(len(self))],
            deal_seeds=self._deal_seeds.copy(),
            next_seed=self._next_seed,
        )

    @staticmethod
    def _restore(
        *, actions: list[list[int]], deal_seeds: NDArray[np.uint64], next_seed: int, **deal: Any
    ) -> Batch:
        batch = Batch(seed=0, **deal)
        batch._deal_seeds[:], batch._next_seed = deal_seeds, next_seed
        lengths = np.array([len(each) for each in actions], np.int64)
        starts = lengths.cumsum() - lengths
        in_a_row = np.array([action for each in actions for action in each], np.int64)
        for turn in range(lengths.max(initial=0)):
            batch._move(in_a_row.take(starts + turn, mode="clip"), turn < lengths)
        return batch

    def _move(self, actions: Ints, moving: Flags) -> None:
        self._snapshots = {}
        self._log.append(actions, moving)
        self._settle(self._betting.move(actions, moving))

    def _settle(self, tables: Ints) -> None:
        """Award the pots of these tables, where no more betting is possible."""
        if not len(tables):
            return
        betting = self._betting
        pots, live = betting.collect(tables), betting.live[tables]
        contested = has_several(live)
        if self._rules.rake:
            last = len(self._rules.streets) - 1
            last_streets = np.where(contested, last, betting.street[tables])
            self._rake[tables] = rake = rake_of(self._rules, pots, last_streets)
            pots -= rake
        unseen = ~contested
        self._won[first_from(live[unseen], 0), tables[unseen]] = pots[unseen]
        if contested.any():
            self._show_down(tables[contested])

    def _show_down(self, tables: Ints) -> None:
        betting = self._betting
        betting.street[tables] = len(self._rules.streets) - 1
        live = as_flags(betting.live[tables], betting.seats)
        hands, boards = self._hands.take(tables, axis=0), self._boards.take(tables, axis=0)
        strengths = rank_hands(self._rules, hands, boards, live)

        stacks = betting.stacks.take(tables, axis=1)
        paid = betting.starting_stacks.take(tables, axis=1) - stacks
        dead = np.minimum(paid, betting.antes * betting.forced.antes_are_dead)
        in_main_pot = dead.sum(axis=0) + self._rules.dead_money
        all_pots = list(build_pots(paid - dead, in_main_pot, live, stacks == 0))
        if self._rules.rake:
            all_pots = less_rake(all_pots, self._rake[tables])
        main_pots, *side_pots = all_pots
        won = divide(main_pots, strengths)
        for pots in side_pots:
            won[:, pots.tables] += divide(pots, strengths)
        self._won[:, tables] = won


# A `Batch` checks every action and copies every table's chips. These do neither, for callers that
# take millions of steps.


def apply_legal(batch: Batch, actions: Ints, moving: Flags) -> None:
    """Play legal actions at the tables in `moving`, none of them done, while the rest wait."""
    batch._move(actions, moving)


def betting_of(batch: Batch) -> Betting:
    """The batch's own chips and turns, which are only to be read."""
    return batch._betting


def stacks_at(batch: Batch, tables: Ints) -> Ints:
    """[seats, tables], with any winnings."""
    return batch._betting.stacks.take(tables, axis=1) + batch._won.take(tables, axis=1)
