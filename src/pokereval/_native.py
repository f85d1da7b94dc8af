"""The native library: which batch kernel it runs, and where its C++ interface is."""

from pathlib import Path

from pokereval import _core
from pokereval._checks.arguments import one_of
from pokereval._checks.errors import PokerError

_ALL = ("avx2", "neon", "portable")


def kernel() -> str:
    """Return the name of the code that ranks batches: "avx2", "neon" or "portable"."""
    return _core.active_kernel()


def kernels() -> tuple[str, ...]:
    """Return the kernels that this processor can run, fastest first."""
    return tuple(_core.usable_kernels())


def set_kernel(name: str) -> None:
    """Use one of `kernels()` in the whole process. All give the same results."""
    if not _core.set_kernel(one_of("kernel", name, _ALL)):
        raise PokerError(f"this processor cannot run {name}: choose from {', '.join(kernels())}")


def get_include() -> str:
    """Return the folder that holds the C++ headers, as `pokereval/ranking.hpp` and so on."""
    return str(Path(__file__).parent / "include")


def get_cmake_dir() -> str:
    """Return the folder to give CMake as `pokereval_DIR`, for `find_package(pokereval)`."""
    return str(Path(__file__).parent / "cmake")
