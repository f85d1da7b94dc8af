from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias, type_check_only

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.arguments import Progress

def evaluate_many(
    ranking: object,
    hands: NDArray[Any],
    boards: NDArray[Any],
    use: int,
    threads: int,
    progress: Progress | None,
    /,
) -> tuple[NDArray[np.uint16], int]: ...
def evaluate_listed(
    ranking: object,
    hands: Iterator[Any],
    boards: NDArray[Any],
    first_row: int,
    use: int,
    rank_slowly: Callable[[int, Any], int],
    out: NDArray[np.uint16],
    /,
) -> int: ...
def pad_rows(
    rows: Iterable[Any], read_slowly: Callable[[int, Any], Sequence[int]], /
) -> NDArray[np.uint8]: ...
def random_hands(
    deck: Sequence[int], count: int, width: int, seed: int, threads: int, /
) -> NDArray[np.uint8]: ...
def census(
    ranking: object, deck: Sequence[int], size: int, threads: int, progress: Progress | None, /
) -> list[int]: ...
def icm(
    stacks: NDArray[np.float64],
    payouts: NDArray[np.float64],
    threads: int,
    progress: Progress | None,
    /,
) -> NDArray[np.float64] | None: ...
def sample_icm(
    stacks: NDArray[np.float64],
    payouts: NDArray[np.float64],
    samples: int,
    seed: int,
    threads: int,
    progress: Progress | None,
    /,
) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...

MOST_ICM_SETS: int

def count_icm_sets(players: int, payouts: Sequence[float], /) -> int: ...
def preflop_wins(
    ranking: object, threads: int, progress: Progress | None, /
) -> NDArray[np.uint32]: ...
def classify(hand: object, board: object, /) -> tuple[int, int, bytes] | None: ...
def classify_many(
    hands: NDArray[Any],
    boards: NDArray[Any],
    out: NDArray[np.uint8],
    threads: int,
    progress: Progress | None,
    /,
) -> int: ...
def usable_kernels() -> list[str]: ...
def active_kernel() -> str: ...
def set_kernel(name: str, /) -> bool: ...
def suit_classes(size: int, /) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]: ...
def count_weaker_hands(
    hands: NDArray[np.uint8], limits: NDArray[np.uint16], progress: Progress | None, /
) -> NDArray[np.int32]: ...
def find_patterns(rows: NDArray[np.uint8], /) -> NDArray[np.uint32]: ...
def count_patterns(
    deck: Sequence[int], progress: Progress | None, /
) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]: ...

# method, samples, error, seed, by_combo, categories_of
_Options: TypeAlias = tuple[int, int, float, int, bool, int]

@type_check_only
class _Pybind11Type(type): ...

class Draws(metaclass=_Pybind11Type):
    def __init__(self, deck: int, wild: int, lines: NDArray[np.uint8], /) -> None: ...
    def count(self, hand: Sequence[int], /) -> NDArray[np.uint32]: ...
    def choose(
        self,
        hands: NDArray[np.uint8],
        pays: Sequence[int],
        weights: Sequence[int],
        progress: Progress | None,
        /,
    ) -> NDArray[np.uint8]: ...
    def add_up(
        self, hands: NDArray[np.uint8], holds: NDArray[np.uint8], copies: NDArray[np.uint8], /
    ) -> NDArray[np.uint64]: ...

class RangeDealer(metaclass=_Pybind11Type):
    def __init__(self, weights: Sequence[NDArray[np.float64]], /) -> None: ...
    def deal(self, seed: int, /) -> list[int]: ...

class Game(metaclass=_Pybind11Type):
    def __init__(
        self, ranking: object, hole: int, board: int, use: int, hi_lo: bool, cards: bytes, /
    ) -> None: ...
    def is_tuned(self) -> bool: ...
    def equity(
        self,
        players: list[Any],
        board: bytes,
        dead: bytes,
        options: _Options,
        threads: int,
        progress: Progress | None,
        /,
    ) -> tuple[Any, ...]: ...
    def instantly(
        self, players: object, board: object, dead: object, /
    ) -> tuple[Any, ...] | None: ...
    def by_every_exact_method(
        self, players: list[Any], board: bytes, dead: bytes, options: _Options, /
    ) -> dict[str, tuple[Any, ...]]: ...
    def equity_many(
        self,
        rows: tuple[Any, ...],
        samples: int,
        seed: int,
        out: NDArray[np.float64],
        threads: int,
        progress: Progress | None,
        /,
    ) -> int: ...
    def potential_many(
        self,
        rows: tuple[Any, ...],
        out: NDArray[np.float64],
        threads: int,
        progress: Progress | None,
        /,
    ) -> int: ...

class Showdown(metaclass=_Pybind11Type):
    def __init__(self, ranking: object, board: Sequence[int], /) -> None: ...
    def values(self, reach: object, folding: bool, /) -> NDArray[Any] | None: ...

class Indexer(metaclass=_Pybind11Type):
    def __init__(self, rounds: Sequence[int], /) -> None: ...
    def size(self) -> int: ...
    def index(self, hands: NDArray[Any], /) -> NDArray[np.int64]: ...
    def index_one(self, hand: bytes, /) -> int: ...
    def unindex(self, indices: NDArray[np.int64], /) -> NDArray[np.uint8]: ...

class Pool(metaclass=_Pybind11Type):
    def __init__(self, threads: int, /) -> None: ...
    def dismiss(self) -> None: ...

class PostflopGame(metaclass=_Pybind11Type):
    def __init__(
        self,
        ranking: object,
        board: Sequence[int],
        first: NDArray[np.float64],
        second: NDArray[np.float64],
        links: NDArray[np.uint32],
        payoffs: NDArray[np.float32],
        root: int,
        locks: Sequence[tuple[int, Sequence[int], NDArray[np.float32]]],
        arrivals: Sequence[tuple[NDArray[np.float32], NDArray[np.float32], float]],
        use_symmetry: bool,
        sampled_rivers: int,
        /,
    ) -> None: ...
    def count_boards(self) -> list[int]: ...
    def bytes(self, bits: int, streets: int, threads: int, /) -> int: ...

class PostflopSolver(metaclass=_Pybind11Type):
    iterations: int
    least_sum: float
    def __init__(self, game: PostflopGame, bits: int, streets: int, /) -> None: ...
    @property
    def centre(self) -> float: ...
    def iterate(self, pool: Pool, /) -> None: ...
    def round_from(self, other: PostflopSolver, pool: Pool, /) -> None: ...
    def strategy(self, node: int, dealt: Sequence[int], /) -> NDArray[np.float32]: ...
    def starting_reach(self, player: int, /) -> NDArray[np.float32]: ...
    def values(
        self,
        node: int,
        dealt: Sequence[int],
        player: int,
        reach: NDArray[np.float32],
        best_response: bool,
        pool: Pool,
        /,
    ) -> NDArray[np.float32]: ...
    def save_board(self, board: int, /) -> bytes: ...
    def load_board(self, board: int, saved: bytes, /) -> None: ...
    def save_deal_values(self, streets: int, pool: Pool, /) -> NDArray[np.float32]: ...
    def load_deal_values(self, saved: NDArray[np.float32], /) -> None: ...

class Payoffs(metaclass=_Pybind11Type):
    def __init__(
        self,
        stacks: NDArray[np.float64],
        pot_counts: NDArray[np.uint32],
        amounts: NDArray[np.float64],
        contenders: NDArray[np.uint32],
        whole_chips: bool,
        before: Sequence[float],
        others: Sequence[float],
        payouts: Sequence[float],
        /,
    ) -> None: ...
    def settle(self, strengths: NDArray[np.uint16], /) -> NDArray[np.float64]: ...

class Matchups(metaclass=_Pybind11Type):
    def __init__(self, ranking: object, wins: NDArray[np.uint32], /) -> None: ...

class Buckets(metaclass=_Pybind11Type):
    def __init__(self, ranking: object, threads: int, /) -> None: ...
    def of_all(self, board: Sequence[int], /) -> NDArray[np.uint8]: ...

class PreflopTable(metaclass=_Pybind11Type):
    def __init__(self, *args: object, **kwargs: object) -> None: ...  # only the core makes one
    def numbers(self) -> NDArray[np.float32]: ...

class PreflopGame(metaclass=_Pybind11Type):
    def __init__(
        self,
        ranking: object,
        rows: NDArray[np.uint32],
        payoffs: Payoffs,
        zeros: Sequence[float],
        unit: float,
        locks: dict[int, list[float]],
        /,
    ) -> None: ...
    def start_of(self, node: int, /) -> int: ...
    def bytes(self, exact: bool, threads: int, /) -> int: ...
    def in_bytes(self, table: PreflopTable, /) -> NDArray[np.uint8]: ...
    def sample_values(
        self,
        buckets: Buckets | None,
        strategy: PreflopTable,
        questions: Sequence[tuple[int, int]],
        board: Sequence[int],
        reaches: NDArray[np.float32],
        sampling: tuple[int, int, int],
        pool: Pool,
        /,
    ) -> NDArray[np.float64]: ...
    def sample_gains(
        self,
        buckets: Buckets | None,
        strategy: PreflopTable,
        sampling: tuple[int, int, int],
        pool: Pool,
        /,
    ) -> list[list[float]]: ...
    def exact_values(
        self,
        matchups: Matchups,
        strategy: PreflopTable,
        node: int,
        seat: int,
        reach: Sequence[float],
        best_response: bool,
        /,
    ) -> list[float]: ...
    def solve_part(
        self,
        buckets: Buckets,
        node: int,
        board: Sequence[int],
        reaches: NDArray[np.float32],
        seed: int,
        iterations: int,
        pool: Pool,
        /,
    ) -> PreflopTable: ...

class PreflopTrainer(metaclass=_Pybind11Type):
    iterations: int
    deals: int
    def __init__(
        self, game: PreflopGame, buckets: Buckets | None, matchups: Matchups | None, seed: int, /
    ) -> None: ...
    def iterate(self, pool: Pool, /) -> None: ...
    def average(self) -> PreflopTable: ...
    def regrets(self) -> list[NDArray[np.float32]]: ...
