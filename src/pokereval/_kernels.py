"""Which batch kernel runs. All of them give the same answers."""

from pokereval import _core
from pokereval._arguments import one_of
from pokereval._errors import PokerError

_ALL = ("avx2", "neon", "portable")


def kernel() -> str:
    """Return the name of the active batch kernel."""
    return _core.active_kernel()


def kernels() -> tuple[str, ...]:
    """Return the kernels that this processor can run, fastest first."""
    return tuple(_core.usable_kernels())


def set_kernel(name: str) -> None:
    """Force a batch kernel for the whole process."""
    if not _core.set_kernel(one_of("kernel", name, _ALL)):
        raise PokerError(f"this processor cannot run {name}: choose from {', '.join(kernels())}")
