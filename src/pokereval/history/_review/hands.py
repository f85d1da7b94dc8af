"""One hand under review: which game grades each decision, and the rows that it comes to."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import Any

from pokereval._cards.cards import format_cards
from pokereval.games import FOLD
from pokereval.games._engine.events import write_cards
from pokereval.games._engine.position import known
from pokereval.history._record import Record
from pokereval.history._replay import Replay
from pokereval.history._review.decisions import Grade, HandToGrade, name_of
from pokereval.history._review.tables import Game, nearest_game, unfit_hand
from pokereval.history._review.walk import Ranges
from pokereval.history._zones import time_text
from pokereval.solver import Solution

Row = dict[str, Any]

FLOP = -1  # in place of a decision's number, where a game is asked for the ranges


class ReviewedHand:
    """`questions` has the game that grades each decision before the flop."""

    def __init__(
        self, record: Record, replay: Replay, seats: Sequence[int], blueprints: Sequence[Solution]
    ) -> None:
        """Each of `seats` must have a decision."""
        steps = list(record.steps())
        del steps[max(number for number, step in enumerate(steps) if step.seat in seats) + 1 :]
        self._cards = {seat: replay.state.hands[seat] for seat in seats}
        self._players = {seat: record.players[seat] for seat in seats}
        self._facts = {
            "source": record.source,
            "hand_id": record.hand_id or "",
            "time": time_text(record.time),
        }
        cards = {seat: known(held) for seat, held in self._cards.items() if None not in held}
        moves = tuple((step.seat, step.action) for step in steps)
        self.betting = HandToGrade(steps[0].state, moves, cards)
        self.pot = (steps[-1].state.pot + steps[-1].state.legal.call) / self.betting.big_blind
        self._board = steps[-1].state.board
        self.grades: dict[int, Grade] = {}
        self.questions: dict[int, Game] = {}
        self.ranges: Ranges | None = None
        self.later: list[int] = []  # the decisions to grade from the flop on
        mismatch = "the record's result is not that of its play" * bool(replay.mismatch)
        self._plan(unfit_hand(self.betting) or mismatch, blueprints)

    def _plan(self, reason: str, blueprints: Sequence[Solution]) -> None:
        hand, have_paid, on_the_flop = self.betting, set[int](), 0
        for number, state, seat, move in hand.turns():
            if state.street:
                on_the_flop = on_the_flop or len(state.live)
            rivals = [each for each in state.live if each != seat]
            if seat not in self._players:
                pass
            elif reason or seat not in hand.cards:
                self.grades[number] = Grade(reason or "the record does not show these cards")
            elif not state.street:
                paid = [each for each in rivals if each in have_paid]
                self.questions[number] = nearest_game(
                    hand, seat, paid or rivals, bool(paid), blueprints
                )
            elif on_the_flop > 2:
                self.grades[number] = Grade(
                    "more than two players saw the flop, and the solver is for two"
                )
            else:
                self.questions.setdefault(FLOP, nearest_game(hand, seat, rivals, True, blueprints))
                self.later.append(number)
            if move != FOLD:
                have_paid.add(seat)

    def key(self, names: Mapping[Game, str]) -> str:
        """It is equal wherever the grades would be. `names` must tell the games apart."""
        start, moves, cards = self.betting
        games = {number: names[game] for number, game in self.questions.items()}
        facts = start.rules, start.starting_stacks, self._board, moves, cards, games
        return blake2b(ascii(facts).encode(), digest_size=16).hexdigest()

    def rows(self, index: int) -> Iterator[Row]:
        hand, line, street = self.betting, "", 0
        positions = hand.positions
        for number, state, seat, move in hand.turns():
            action = name_of(move, state)
            if seat in self._players:
                reason, loss, error, best, frequency, mix, assumed = self.grades[number]
                yield {
                    "hand": index,
                    **self._facts,
                    "decision": number,
                    "player": self._players[seat],
                    "position": positions[seat],
                    "cards": write_cards(self._cards[seat]),
                    "board": format_cards(state.board),
                    "street": state.rules.streets[state.street].name.replace("pre-", "pre"),
                    "pot": round(state.pot / hand.big_blind, 2),
                    "line": line,
                    "action": action,
                    "loss": loss,
                    "error": error,
                    "best": best,
                    "frequency": frequency,
                    "mix": mix,
                    "assumed": assumed,
                    "reason": reason,
                }
            if move != FOLD or state.street:
                line += (" / " if state.street > street else ", ") * bool(line)
                line, street = f"{line}{positions[seat]} {action}", state.street
