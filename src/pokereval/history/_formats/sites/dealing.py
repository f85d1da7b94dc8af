"""Turns the lines that name cards into a hand's deals, draws and shows.

A site writes only the cards that its reader may see, so the others are dealt here as unknown.
"""

from collections.abc import Sequence
from itertools import chain

from pokereval._cards.cards import Card, format_cards
from pokereval._checks.errors import PokerError, counted
from pokereval.games import Rules, Street
from pokereval.games._engine.card_source import BOARD, Held
from pokereval.games._rules.actions import new_tuple
from pokereval.history._formats.sites.notation import LineError
from pokereval.history._formats.sites.statements import Move
from pokereval.history._formats.sites.summary import RUNS
from pokereval.history._hand import Kind, RecordedAction

Cards = tuple[Card, ...]

# The names of the streets that each title may stand for.
_STREETS = {
    "HOLE CARDS": ("pre-flop",),
    "DEALING HANDS": ("before the draw",),
    "FLOP": ("flop",),
    "TURN": ("turn",),
    "RIVER": ("river", "seventh street"),
    "3RD STREET": ("third street",),
    "4TH STREET": ("fourth street",),
    "5TH STREET": ("fifth street",),
    "6TH STREET": ("sixth street",),
    "7TH STREET": ("seventh street",),
}
_DEAL_NOTHING = ("SHOW DOWN", "SHOWDOWN", "DRAW")


class Dealing:
    """Lists one hand's actions, with the index of the line that each comes from."""

    def __init__(
        self, game: Rules, seats: int, lines: Sequence[str], boards: list[tuple[int, Cards]]
    ) -> None:
        self.actions: list[RecordedAction] = []
        self.indices: list[int] = []
        self.live = list(range(seats))
        self.street = -1
        self.boards: list[Cards] = [()]
        self.seen_by_dealer: list[int] = []  # the seats whose down cards are named when dealt
        self._game, self._lines, self._summary_boards = game, lines, boards
        self._held: list[Held] = [()] * seats
        self._latest_deal: dict[int, int] = {}  # by seat, a place among the actions
        self._later_runs: list[tuple[int, int, Cards]] = []  # the run, the line and the new cards
        self._board_has_gap = False

    def add(self, index: int, kind: Kind, seat: int, cards: Held = ()) -> None:
        """List an action that has no amount."""
        self.actions.append(new_tuple(RecordedAction, (kind, seat, cards, 0, self._lines[index])))
        self.indices.append(index)

    def start_street(self, index: int, move: Move) -> None:
        """Deal what such as "*** FLOP *** [2c 3d 4h]" stands for."""
        run, title, streets = 0, move.title, self._game.streets
        first_word, _, rest = title.partition(" ")
        if first_word in RUNS:
            run, title = RUNS.index(first_word), rest
        if title in _DEAL_NOTHING:
            return
        if title == "PRE-FLOP" and self.street == 0:
            if streets[0].board:
                self._deal_board(index, move, 0)
        elif run:
            self._run_again(index, move, run, title)
        else:
            self.street += 1
            if self.street == len(streets) or streets[self.street].name not in _names_of(title):
                raise PokerError("this street is not due")
            self._deal(index, move, streets[self.street])

    def deal_unseen_street(self, index: int) -> bool:
        """Deal the next street's board as unknown cards, if there is a next street."""
        if self.street + 1 == len(self._game.streets):
            return False
        self.street += 1
        self.add(index, "board", BOARD, (None,) * self._game.streets[self.street].board)
        return True

    def name_cards(self, index: int, seat: int, groups: tuple[Cards, ...]) -> None:
        """Say which cards the seat was last dealt. Those that it had may come first."""
        place = self._latest_deal.pop(seat, None)
        if place is None:
            raise PokerError("no cards are due to this player")
        count = len(self.actions[place].cards or ())
        had, street = self._held[seat][:-count], self._game.streets[self.street]
        new: Held = groups[-1]
        if len(groups) == 1 and len(new) > count:
            new = tuple(card for card in new if card not in had)
        elif len(groups) > 1 and not {*had} <= {*groups[0], None}:
            raise PokerError("these are not the cards that this player held")
        if len(new) == street.up:
            new = (None,) * street.down + new
        elif not had:
            self.seen_by_dealer.append(seat)
        if len(new) != count:
            raise PokerError(f"this player is due {counted(count, 'card')}")
        self._held[seat] = had + new
        self.actions[place] = RecordedAction("deal", seat, new, 0, self._lines[index])
        self.indices[place] = index

    def draw(self, index: int, seat: int, count: int, named: Cards) -> None:
        """Exchange so many cards. The text names them only for the player who saved it."""
        held = list(self._held[seat])
        discards: Held = named or (None,) * count
        if len(discards) != count or count > len(held):
            raise PokerError(f"this player cannot discard {counted(count, 'card')}")
        for card in discards:
            if card not in held and None not in held:
                raise PokerError(
                    f"this player does not hold {card}" if named else "the discards are not named"
                )
            held.remove(card if card in held else None)
        self._held[seat] = tuple(held)
        self.add(index, "draw", seat, discards)
        if count:
            self._deal_unknown(index, (seat,), count)

    def show(self, index: int, seat: int, cards: Cards) -> bool:
        """Show cards, and say whether the seat can hold them. If not, its deal is forgotten."""
        if self._game.is_stud:
            cards = tuple(card for card in cards if card not in self.boards[0])
        held = self._held[seat]
        agrees = len({*cards} - {*held}) <= held.count(None)
        if not agrees:
            for place, action in enumerate(self.actions):
                if action.seat == seat and action.cards:
                    self.actions[place] = action._replace(cards=(None,) * len(action.cards))
        if cards:
            self.add(index, "show", seat, cards)
        return agrees

    def finish_boards(self) -> None:
        """Deal the later runs, which the engine takes last, and check the summary's boards."""
        for _, index, cards in sorted(self._later_runs):
            self.add(index, "board", BOARD, cards)
        for run, (index, stated) in enumerate(self._summary_boards):
            board = self.boards[run] if run < len(self.boards) else ()
            # For a later run, GGPoker repeats only the new cards.
            new = tuple(card for card in board if card not in self.boards[0])
            if _flop_sorted(stated) != _flop_sorted(board) and not (new and stated == new):
                raise LineError(index, f"the streets deal [{format_cards(board)}]")

    def _deal(self, index: int, move: Move, street: Street) -> None:
        self._latest_deal.clear()
        if street.shared_if_short and move.cards:
            self.boards[0] = move.cards[-1]
            self.add(index, "board", BOARD, move.cards[-1])
            return
        if count := street.down + street.up:
            self._deal_unknown(index, self.live, count)
        if street.board and (self.street or move.cards):
            self._deal_board(index, move, self.street)

    def _deal_unknown(self, index: int, seats: Sequence[int], count: int) -> None:
        unknown = (None,) * count
        for seat in seats:
            self._latest_deal[seat] = len(self.actions)
            self._held[seat] += unknown
            self.add(index, "deal", seat, unknown)

    def _deal_board(self, index: int, move: Move, street: int) -> None:
        self.add(index, "board", BOARD, self._extend_board(0, move, street))

    def _run_again(self, index: int, move: Move, run: int, title: str) -> None:
        streets = self._game.streets
        names = [each.name for each in streets]
        if title.lower() not in names or run > len(self.boards):
            raise PokerError("this street is not due")
        street = names.index(title.lower())
        if run == len(self.boards):
            self.boards.append(self.boards[0][: sum(each.board for each in streets[:street])])
        self._later_runs.append((run, index, self._extend_board(run, move, street)))

    def _extend_board(self, run: int, move: Move, street: int) -> Cards:
        """The new cards in a street's line, which repeats the earlier ones, at times twice."""
        had, streets = self.boards[run], self._game.streets
        size = sum([each.board for each in streets[: street + 1]])
        board = tuple(dict.fromkeys(chain(*move.cards)))
        if () in move.cards or self._board_has_gap:
            board = self._fill_gap(run, board, size)
        elif len(board) == size - len(had) and not {*board} & {*had}:
            board = had + board
        new = board[len(had) :]
        if len(board) != size or len(new) != streets[street].board or {*board} != {*had, *new}:
            so_far = f", starting with {format_cards(had)}" if had else ""
            raise PokerError(f"the board should have {size} different cards here{so_far}")
        self.boards[run] = had + new
        return new

    def _fill_gap(self, run: int, named: Cards, size: int) -> Cards:
        """PokerStars at times leaves a card out of the streets, and gives it in the summary."""
        self._board_has_gap = True
        stated = self._summary_boards[run][1][:size] if run < len(self._summary_boards) else ()
        return stated if tuple(card for card in stated if card in named) == named else named


def _flop_sorted(board: Cards) -> Cards:
    """GGPoker may give the flop in another order each time."""
    return (*sorted(board[:3]), *board[3:])


def _names_of(title: str) -> tuple[str, ...]:
    if title not in _STREETS:
        raise PokerError("this street is not understood")
    return _STREETS[title]
