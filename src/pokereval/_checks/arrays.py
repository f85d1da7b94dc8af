"""Checks for NumPy arrays that users pass in."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pokereval._checks.errors import PokerError
from pokereval._checks.resources import check_memory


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
    if type(values).__module__.startswith("pyarrow") and (rows := _with_nulls(values)):
        return np.array(rows, object)
    try:
        return np.asarray(values)
    except ValueError:
        raise PokerError(f"the rows of {name} differ in length") from None
    except MemoryError:  # such as range(10**12)
        raise PokerError(f"there is not enough memory for {name}") from None


def _with_nulls(arrow: Any) -> list[Any] | None:
    """Arrow's rows, if any has a null. Left to itself, it may give a null another row's value."""
    columns = getattr(arrow, "columns", [arrow])
    if not any(getattr(column, "null_count", 0) for column in columns):
        return None
    listed = [column.to_pylist() for column in columns]
    return [*zip(*listed, strict=True)] if hasattr(arrow, "columns") else listed[0]


def empty_results(columns: int, rows: int, dtype: DTypeLike) -> NDArray[Any]:
    check_memory(columns * rows * np.dtype(dtype).itemsize, f"results for {rows:,} rows")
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


def weight_array(
    weights: Any, count: int, name_of: Callable[[int], str] = str
) -> NDArray[np.float64]:
    """So many weights from 0 to 1. `name_of` words an index for the error."""
    array = real_array("weights", weights)
    if array.shape != (count,):
        raise PokerError(f"weights must have the shape [{count}], not {list(array.shape)}")
    if (bad := np.flatnonzero(~((array >= 0) & (array <= 1)))).size:
        raise PokerError(f"weight {name_of(bad[0])} must be from 0 to 1, not {array[bad[0]]}")
    return np.abs(array.astype(np.float64))  # -0.0 must equal 0.0
