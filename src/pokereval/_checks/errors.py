"""The library's one exception, and how its messages quote what users gave."""

_LONGEST_QUOTE = 60


class PokerError(ValueError):
    """Input that the library refuses. The message names the cause, and nothing was changed."""

    __module__ = "pokereval"


def quoted(value: object) -> str:
    """A repr that stays short and never fails, whatever the size of the value."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
