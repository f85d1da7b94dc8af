from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._arguments import Progress

def evaluate_many(
    ranking: object,
    hands: NDArray[Any],
    board: Sequence[int],
    use: int,
    threads: int,
    progress: Progress | None,
    /,
) -> tuple[NDArray[np.uint16], int]: ...
def random_hands(
    ranking: object, count: int, width: int, seed: int, threads: int, /
) -> NDArray[np.uint8]: ...
def census(ranking: object, size: int, threads: int, progress: Progress | None, /) -> list[int]: ...
def usable_kernels() -> list[str]: ...
def active_kernel() -> str: ...
def set_kernel(name: str, /) -> bool: ...
