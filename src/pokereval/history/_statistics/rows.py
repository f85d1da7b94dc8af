"""`rows`: a flat dict for each player and hand."""

from collections.abc import Iterable, Iterator

from pokereval._checks.errors import PokerError
from pokereval.games._engine.events import write_cards
from pokereval.history._reading import OnError, each_record
from pokereval.history._record import Record
from pokereval.history._statistics.ledger import HandCounter
from pokereval.history._statistics.selection import starting_hand
from pokereval.history._statistics.tally import PlayedHand, Tally
from pokereval.history._zones import time_text

Row = dict[str, str | int | float | bool]

_COUNTS = ("could_check_raise", "check_raise", "could_be_aggressive", "aggressive")
_FLAGS = [name for name in Tally._fields[Tally._fields.index("decided") :] if name not in _COUNTS]
_RENAMED = {"showdown": "went_to_showdown", "won_showdown": "won_at_showdown"}


def rows(records: Record | Iterable[Record], *, on_error: OnError = None) -> Iterator[Row]:
    """Yield a dict for each player of each hand, ready for a data frame. A repeat yields none.

    Each column has one plain type, and is never None. A hand that is illegal, unfinished or
    mismatched is passed to `on_error`, or else raised. Either way the rest can be read.

    >>> from pokereval import games, history
    >>> state = games.holdem().deal([1000, 1000], seed=7)
    >>> state.apply(games.FOLD)
    >>> rows = history.rows([history.record(state)])
    >>> [(row["player"], row["position"], row["net"]) for row in rows]
    [('p1', 'BB', 5.0), ('p2', 'BTN', -5.0)]
    """
    return _Rows(each_record(records), HandCounter(on_error))


class _Rows(Iterator[Row]):
    """Unlike a generator, it can go on after raising."""

    def __init__(self, records: Iterator[Record], counter: HandCounter) -> None:
        self._records, self._counter = records, counter
        self._waiting: Iterator[Row] = iter(())

    def __next__(self) -> Row:
        while (row := next(self._waiting, None)) is None:
            record = next(self._records)
            try:
                hand = PlayedHand(record)
            except PokerError as error:
                self._counter.leave_out(error)
                continue
            if self._counter.counts_now(hand.identity):
                self._waiting = _rows_of(hand, self._counter.hands - 1)
        return row


def _rows_of(hand: PlayedHand, index: int) -> Iterator[Row]:
    # Polars takes a column's type from its first rows, so what is missing is "" and not None.
    record, state = hand.record, hand.replay.state
    names, cards, rakes = record.players, state.hands, hand.rake_shares()
    shared: Row = {
        "hand": index,
        "source": record.source,
        "site": record.site or "",
        "hand_id": record.hand_id or "",
        "time": time_text(record.time),
        "table": record.table or "",
        "tournament": record.tournament or "",
        "game": str(state.rules),
        "unit": record.unit,
        "big_blind": hand.big_blind,
        "players": len(names),
        "board": write_cards(state.board),
        "total_rake": float(hand.replay.rake),
    }
    for seat, name in enumerate(names):
        tally = hand.tally(seat)
        yield shared | {
            "player": name,
            "hero": seat == record.hero,
            "seat": seat,
            "position": hand.positions[seat],
            "stack": float(record.starting_stacks[seat]),
            "cards": write_cards(cards[seat]),
            "starting_hand": starting_hand(hand.first_cards(seat)),
            "rake": rakes[seat],
            "net": float(tally.net),
            "net_bb": tally.net_bb,
            "all_in_adjusted_net": float(tally.net) - tally.luck,
            "all_in_adjusted": bool(tally.all_ins),
            "cashed_out": seat in hand.replay.cashed_out,
            **{_RENAMED.get(name, name): bool(getattr(tally, name)) for name in _FLAGS},
            **{name: getattr(tally, name) for name in _COUNTS},
        }
