"""The house's part of a pot, in exact arithmetic."""

from fractions import Fraction
from functools import lru_cache

from pokereval._checks.arguments import read_part
from pokereval._checks.errors import PokerError, quoted

_LARGEST_DENOMINATOR = 10**6


def read_rake(given: float | str) -> float:
    """A rate such as "5%" or 0.05. Rates that take the same chips come out equal."""
    # A NumPy float32 is too coarse to tell its fraction, but prints as it was typed.
    rate = exact_rate(read_part("rake", str(given) if hasattr(given, "dtype") else given))
    if rate == 1:
        raise PokerError(f'a rake of {quoted(given)} is the whole pot: give a rate such as "1%"')
    return float(rate)


@lru_cache(maxsize=64)
def exact_rate(rate: float) -> Fraction:
    """The fraction that a float stands for. In floats, 29% of 100 would round down to 28."""
    return Fraction(rate).limit_denominator(_LARGEST_DENOMINATOR)


def rake_of(pot: int, rate: float, cap: int | None) -> int:
    """The rate of the pot, rounded down, up to the cap."""
    numerator, denominator = exact_rate(rate).as_integer_ratio()
    rake = pot * numerator // denominator
    return rake if cap is None else min(rake, cap)
