"""Checks for NumPy arrays that users pass in."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pokereval._checks.errors import PokerError


def is_array(values: Any) -> bool:
    """Whether NumPy can take this whole, as it does a data frame or a tensor."""
    return (
        hasattr(values, "__array__")
        or hasattr(values, "__array_interface__")
        or isinstance(values, memoryview)
    )


def plain_array(name: str, values: Any) -> NDArray[Any]:
    """The values as an ndarray, without a copy where they already are one."""
    # Conversion would drop the mask, and expose whatever lies beneath it.
    if hasattr(values, "fill_value") and np.ma.is_masked(values):
        raise PokerError(f"{name} has masked entries: fill or drop them first")
    try:
        return np.asarray(values)
    except ValueError:
        raise PokerError(f"the rows of {name} differ in length") from None
    except MemoryError:  # such as range(10**12)
        raise PokerError(f"there is not enough memory for {name}") from None


def empty_results(columns: int, rows: int, dtype: DTypeLike) -> NDArray[Any]:
    try:
        return np.empty((columns, rows), dtype)
    except MemoryError:
        raise PokerError(f"results for {rows:,} rows do not fit in memory") from None


def integer_array(name: str, values: Any) -> NDArray[Any]:
    array = plain_array(name, values)
    if array.dtype.kind not in "iu":
        if array.size or isinstance(values, np.ndarray):
            raise TypeError(f"{name} must hold integers, not {array.dtype}")
        return array.astype(np.int64)  # NumPy makes floats of an empty list
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))


def real_array(name: str, values: Any) -> NDArray[Any]:
    array = plain_array(name, values)
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return array
