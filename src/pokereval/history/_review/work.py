"""Takes a review from records to rows: the largest pots first, and each game opened once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from math import isnan
from pathlib import Path

import pokereval
from pokereval._checks.arguments import Progress, short_list, thread_count, wrong_type
from pokereval._checks.errors import PokerError, errors_of, quoted
from pokereval._executors import dispatching
from pokereval.games._engine.events import move_of
from pokereval.history._identity import SeenHands, identity_of
from pokereval.history._reading import OnError, check_record
from pokereval.history._record import Record
from pokereval.history._review.decisions import Grade
from pokereval.history._review.folder import Folder
from pokereval.history._review.hands import FLOP, ReviewedHand, Row
from pokereval.history._review.postflop import Streets, decisions_in, grade_streets
from pokereval.history._review.preflop import FirstRounds
from pokereval.history._review.tables import Game, UsualGame, describe, unfit
from pokereval.history._review.walk import Ranges
from pokereval.solver import Preflop, Solution
from pokereval.solver._solution.header import fingerprint
from pokereval.solver._solution.solution import work_of
from pokereval.solver._spots.heads_up import Method

_MOST_BLUEPRINTS, _MOST_UNDER_WAY = 1000, 64


class Review:
    def __init__(
        self, player: str | None, blueprints: Iterable[Solution], folder: Path | None
    ) -> None:
        if player is not None and not isinstance(player, str):
            raise wrong_type("player", "a name", player)
        self._player, self._blueprints = player, _read_blueprints(blueprints)
        self._folder, self._names = Folder(folder), _GameNames(self._blueprints)
        self._hands: list[ReviewedHand] = []
        self._keys: dict[ReviewedHand, str] = {}  # of those that are not finished
        self._asking: defaultdict[Game, list[ReviewedHand]] = defaultdict(list)
        self.duplicates = 0
        self.progress: Progress | None = None
        # It is told of a game that is being solved, and its iterations.
        self.on_solving: Callable[[UsualGame, int], object] | None = None

    @property
    def hands(self) -> int:
        return len(self._hands)

    @property
    def finished(self) -> int:
        return len(self._hands) - len(self._keys)

    def read(self, records: Iterable[Record], on_error: OnError) -> None:
        seen, is_found = SeenHands(), self._player is None
        for record in records:
            check_record(record)
            is_found |= self._player in record.players
            try:
                self._add(record, seen)
            except PokerError as error:
                if on_error is None:
                    raise
                on_error(error)
        if not is_found:
            raise PokerError(f"{quoted(self._player)} played none of these hands")

    def grade(self, executor: Executor | None) -> None:
        """However it ends, every hand that was finished is kept."""
        self._report()
        if executor is None:
            for hand, task in self._tasks(thread_count(None)):
                self._finish(hand, grade_streets(task))
            return
        hands: dict[int, ReviewedHand] = {}

        def tasks() -> Iterator[Streets]:
            for hand, task in self._tasks(1):
                hands[id(task)] = hand
                yield task

        with dispatching(executor, grade_streets, "it may have run out of memory") as dispatcher:
            try:
                for task, grades in dispatcher.results(tasks(), _MOST_UNDER_WAY, in_order=False):
                    self._finish(hands[id(task)], grades)
            except BaseException:
                for task, ended in dispatcher.unclaimed():
                    if isinstance(ended, dict):
                        self._finish(hands[id(task)], ended)
                raise

    def rows(self) -> list[Row]:
        """Of the finished hands, the costliest first, and last those with no grade."""
        done = (
            each.rows(index) for index, each in enumerate(self._hands) if each not in self._keys
        )
        rows = [row for each in done for row in each]
        return sorted(rows, key=lambda row: 1 if isnan(row["loss"]) else -row["loss"])

    def solution_of(self, row: Row) -> tuple[Solution, str]:
        """What graded a row, solved again, and the path to its decision."""
        hand, number = self._hands[row["hand"]], row["decision"]
        game = hand.questions.get(number, hand.questions.get(FLOP))
        assert game is not None
        blueprint, rounds = self._open(game)
        if number in hand.questions:
            if (path := rounds.grade(hand.betting, number)[1]) is None:
                raise PokerError("the solver's game lacks this all-in, so there is nothing to view")
            return blueprint, path
        ranges = rounds.ranges(hand.betting)
        assert not isinstance(ranges, str)
        found = decisions_in(self._streets(hand, ranges, thread_count(None)))
        return next((solution, node.path) for turn, solution, node, _ in found if turn[0] == number)

    def _add(self, record: Record, seen: SeenHands) -> None:
        names = record.players
        if self._player is not None:
            seats = [seat for seat, name in enumerate(names) if name == self._player]
        else:
            seats = [*range(len(names))] if record.hero is None else [record.hero]
        replay = record.replay()
        events = replay.state.history
        actors = {each.seat for each in events if move_of(each)}
        seats = [seat for seat in seats if seat in actors]
        identity = identity_of(record, replay) if replay.done and not replay.mismatch else None
        new = [seat for seat in seats if seen.add(identity, f"{seat}")]
        self.duplicates += bool(seats and not new)
        if not new:
            return
        self._hands.append(hand := ReviewedHand(record, replay, new, self._blueprints))
        if hand.questions:
            key = hand.key(self._names)
            if kept := self._folder.grades(key):
                hand.grades = kept | hand.grades
                return
            self._keys[hand] = key
            for game in set(hand.questions.values()):
                self._asking[game].append(hand)

    def _tasks(self, threads: int) -> Iterator[tuple[ReviewedHand, Streets]]:
        for hand in sorted(self._keys, key=lambda each: -each.pot):
            for game in hand.questions.values():
                if game in self._asking:
                    self._answer(game)
            if hand.ranges:
                yield hand, self._streets(hand, hand.ranges, threads)

    def _answer(self, game: Game) -> None:
        """For every hand at once, since the games together might not fit in memory."""
        _, rounds = self._open(game)
        for hand in sorted(self._asking.pop(game), key=lambda each: -each.pot):
            for number in [number for number, each in hand.questions.items() if each == game]:
                if number != FLOP:
                    hand.grades[number], _ = rounds.grade(hand.betting, number)
                elif isinstance(ranges := rounds.ranges(hand.betting), str):
                    grade = Grade(f"the ranges are not known: {ranges}", assumed=rounds.name)
                    hand.grades |= dict.fromkeys(hand.later, grade)
                else:
                    hand.ranges = ranges
            if not hand.ranges and self._asking.keys().isdisjoint(hand.questions.values()):
                self._finish(hand, {})

    def _open(self, game: Game) -> tuple[Solution, FirstRounds]:
        if isinstance(game, UsualGame):
            tell, usual = self.on_solving, game
            blueprint = self._folder.blueprint(game, tell and (lambda done, _: tell(usual, done)))
            self._report()
        else:
            blueprint = self._blueprints[game]
        return blueprint, FirstRounds(blueprint, describe(game, self._blueprints))

    def _streets(self, hand: ReviewedHand, ranges: Ranges, threads: int) -> Streets:
        moves = hand.betting.moves[: hand.later[-1] + 1]
        return Streets(hand.betting._replace(moves=moves), ranges, threads)

    def _finish(self, hand: ReviewedHand, grades: dict[int, Grade]) -> None:
        if hand in self._keys:
            hand.grades, hand.ranges = hand.grades | grades, None
            self._folder.keep(self._keys.pop(hand), hand.grades)
            self._report()

    def _report(self) -> None:
        if self.progress:
            self.progress(self.finished, self.hands)


class _GameNames(dict[Game, str]):
    """Text that differs for any two games that could grade a hand differently."""

    def __init__(self, blueprints: Sequence[Solution]) -> None:
        for place, each in enumerate(blueprints):
            game = fingerprint(each.spot, work_of(each).locks, Method())
            self[place] = f"{pokereval.__version__} {place} {game} {each.seed} {each.iterations}"

    def __missing__(self, game: Game) -> str:
        return f"{pokereval.__version__} {game}"


def _read_blueprints(given: Iterable[Solution]) -> list[Solution]:
    many: Iterable[Solution] = [given] if isinstance(given, Solution) else given
    listed = short_list("blueprints", many, _MOST_BLUEPRINTS)
    for number, each in enumerate(listed, 1):
        if not isinstance(each, Solution):
            raise wrong_type("each of blueprints", "a solver.Solution", each)
        with errors_of(f"blueprint {number}"):
            if not isinstance(each.spot, Preflop):
                raise PokerError("this is the solution of a Spot, and not of a Preflop game")
            if each.spot.payouts:
                raise PokerError("this is solved for prizes, and a loss is counted in big blinds")
            if unfit(each.spot.rules):
                raise PokerError("this is not no-limit hold'em with blinds and no straddle")
    return listed
