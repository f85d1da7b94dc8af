"""The memory and the cores that this process can really use."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from pokereval._checks.errors import PokerError

_OWN_GROUPS, _ALL_GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
_DASK_KILLS_AT = 0.95  # of a worker's limit
_WORTH_ASKING = 1 << 26  # bytes: a smaller array is quicker to make than to ask about


def available_memory() -> tuple[int, str]:
    """The bytes that can still be had without swapping or being killed, and what limits them."""
    import psutil

    limits = [(psutil.virtual_memory().available, "this machine")]
    limits += [(room, "this container") for room in _room_in_groups()]
    if dask := sys.modules.get("distributed"):
        with suppress(ValueError):  # this is not a worker
            if limit := dask.get_worker().memory_manager.memory_limit:
                room = int(_DASK_KILLS_AT * limit) - psutil.Process().memory_info().rss
                limits.append((room, "this Dask worker"))
    room, holder = min(limits)
    return max(room, 0), holder


def check_memory(size: int, what: str) -> None:
    """The system promises pages that it lacks, and kills the process once they are written."""
    if size >= _WORTH_ASKING:
        room, holder = available_memory()
        if size > room:
            raise PokerError(
                f"{what} do not fit in memory: they need {in_units(size)}, "
                f"and {holder} has {in_units(room)} free"
            )


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min((cores or 1, *_core_quotas()))


def in_units(size: int) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= scale:
            return f"{size / scale:,.1f} {unit}"
    return f"{size} bytes"


def _room_in_groups() -> Iterator[int]:
    """Files are named as in version 2 of control groups, and then as in version 1."""
    for group in _control_groups("memory"):
        for limit, used, prefix in (
            ("memory.max", "memory.current", ""),
            ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
        ):
            with suppress(OSError, ValueError):  # "max" is no limit
                room = int((group / limit).read_text()) - int((group / used).read_text())
                sizes = dict(map(str.split, (group / "memory.stat").read_text().splitlines()))
                # Cached files are counted as used, but give way.
                cached = (sizes.get(f"{prefix}{kind}_file", 0) for kind in ("active", "inactive"))
                yield room + sum(map(int, cached))


@cache
def _core_quotas() -> list[int]:
    quotas = []
    for group in _control_groups("cpu"):
        for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):
                words = " ".join((group / file).read_text() for file in files).split()
                time, period = map(int, words)
                quotas += [math.ceil(time / period)] * (time > 0)
    return quotas


def _control_groups(controller: str) -> Iterator[Path]:
    """The folders of this process's Linux control group and of those above it. psutil has none."""
    with suppress(OSError):
        for line in _OWN_GROUPS.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                group = PurePosixPath(name.lstrip("/"))
                yield from (_ALL_GROUPS / controllers / each for each in (group, *group.parents))
