"""The library's one exception, and how its messages quote what users gave."""

from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_QUOTE = 60
_LONGEST_CAUSE = 200


class PokerError(ValueError):
    """Input that the library refuses. The message names the cause, and nothing was changed."""

    __module__ = "pokereval"


@contextmanager
def errors_of(source: str) -> Iterator[None]:
    """Start the message of any refusal inside with what it is about."""
    try:
        yield
    except PokerError as error:
        raise PokerError(f"{source}: {error}") from None


def quoted(value: object) -> str:
    """A repr that stays short and never fails, whatever the size of the value."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def cause_of(error: Exception) -> str:
    """Another library's message, cut short, since it may quote kilobytes of a damaged file."""
    text = str(error)
    return text if len(text) <= _LONGEST_CAUSE else text[:_LONGEST_CAUSE] + "..."


def counted(number: int, noun: str) -> str:
    """Such as "1 card" or "2 cards"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
