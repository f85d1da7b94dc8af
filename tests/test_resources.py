"""Limits go by the memory and the cores that can really be had."""

from types import SimpleNamespace
from weakref import WeakValueDictionary

import psutil
import pytest

import pokereval as pe
from pokereval import solver
from pokereval._checks import resources
from pokereval.solver._solution import work

SPOT = solver.Spot("22+,A2s+", "22+,KTo+", "Ks 8d 3h", 100, 400, "50%")  # about 550 MB


@pytest.fixture(autouse=True)
def no_other_solutions(monkeypatch):
    monkeypatch.setattr(work, "_ALIVE", WeakValueDictionary())


@pytest.fixture
def container(tmp_path, monkeypatch):
    def enter(own, files):
        for name, text in {"own": own, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        monkeypatch.setattr(resources, "_OWN_GROUPS", tmp_path / "own")
        monkeypatch.setattr(resources, "_ALL_GROUPS", tmp_path)
        resources._core_quotas.cache_clear()

    yield enter
    resources._core_quotas.cache_clear()


def with_free(monkeypatch, size):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=size))


def test_a_spot_must_fit_in_what_is_free(monkeypatch, tmp_path):
    with_free(monkeypatch, 20e6)
    with pytest.raises(pe.PokerError, match=r"this machine has 20\.0 MB free"):
        solver.solve(SPOT)
    with pytest.raises(pe.PokerError, match=r"spot 0 \(Ks 8d 3h\).*20\.0 MB free"):
        solver.solve_many([SPOT], tmp_path)
    with pytest.raises(pe.PokerError, match="do not fit in memory"):
        pe.random_hands(10**8, 7)


def test_memory_that_is_promised_to_another_solution_is_not_free(monkeypatch):
    with_free(monkeypatch, 1.5 * SPOT.memory())
    first = solver.solve(SPOT, iterations=0)
    with pytest.raises(pe.PokerError, match="MB free"):
        solver.solve(SPOT, iterations=0)
    del first
    assert solver.solve(SPOT, iterations=0).iterations == 0


def test_a_good_file_that_does_not_fit_stays_where_it_is(monkeypatch, tmp_path):
    spot = solver.Spot("22+,A2s+", "22+,KTo+", "Ks 8d 3h 2c", 100, 400)
    [row] = solver.solve_many([spot], tmp_path, iterations=1)
    with_free(monkeypatch, 1000)
    with pytest.raises(pe.PokerError, match="free"):
        solver.solve_many([spot], tmp_path, iterations=2, max_memory=1e9)
    assert (tmp_path / row["file"]).exists()


@pytest.mark.parametrize(
    ("own", "files"),
    [
        (
            "0::/pod/app",
            {
                "pod/app/memory.max": "max",
                "pod/app/cpu.max": "max 100000",
                "pod/memory.max": 50_000_000,
                "pod/memory.current": 40_000_000,
                "pod/memory.stat": "anon 1\ninactive_file 20000000",
                "pod/cpu.max": "50000 100000",
            },
        ),
        (
            "5:memory:/docker/1\n3:cpu,cpuacct:/docker/1",
            {
                "memory/memory.limit_in_bytes": 50_000_000,
                "memory/memory.usage_in_bytes": 40_000_000,
                "memory/memory.stat": "total_inactive_file 20000000",
                "cpu,cpuacct/cpu.cfs_quota_us": 100_000,
                "cpu,cpuacct/cpu.cfs_period_us": 100_000,
            },
        ),
    ],
    ids=["version 2", "version 1"],
)
def test_a_containers_limits(container, own, files):
    container(own, files)
    with pytest.raises(pe.PokerError, match=r"this container has 30\.0 MB free"):
        solver.solve(SPOT)
    assert pe._checks.arguments.thread_count(None) == 1


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_a_dask_workers_limit(tmp_path):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": "300MB"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
        pytest.raises(pe.PokerError, match=r"spot 0 \(Ks 8d 3h\).*this Dask worker has"),
    ):
        solver.solve_many([SPOT], tmp_path, client.get_executor())
