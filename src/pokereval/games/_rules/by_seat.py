"""An argument with an entry for some seats, given as a dict or a list."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from pokereval._checks.arguments import short_list, whole_number
from pokereval._checks.errors import PokerError

MOST_SEATS = 500

_Given = TypeVar("_Given")
BySeat = Mapping[int, _Given | None] | Iterable[_Given | None]


def read_by_seat(name: str, given: BySeat[_Given] | None, seats: int) -> dict[int, _Given]:
    """The entries that are not None, in the order of the seats."""
    if given is None:
        return {}
    if isinstance(given, Mapping):
        entries = {
            whole_number(f"a seat in {name}", seat, 0, seats - 1): each
            for seat, each in given.items()
        }
    elif isinstance(given, str) or hasattr(given, "weights") or hasattr(given, "from_hands"):
        # One seat's cards or range, with no seat named.
        raise TypeError(f"{name} must be a dict by seat, or a list with an entry for each seat")
    else:
        entries = dict(enumerate(short_list(name, given, MOST_SEATS)))
        if len(entries) != seats:
            raise PokerError(
                f"{name} has {len(entries)} entries for {seats} seats: use None for random"
            )
    return {seat: each for seat in sorted(entries) if (each := entries[seat]) is not None}
