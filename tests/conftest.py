import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

import pokereval as pe

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(params=pe.kernels())
def kernel(request):
    before = pe.kernel()
    pe.set_kernel(request.param)
    yield request.param
    pe.set_kernel(before)


@pytest.fixture
def python():
    """Runs a program in a new interpreter, and returns what it printed."""

    def run(program):
        done = subprocess.run(
            [sys.executable, "-c", program], capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.fixture
def client():
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        yield client
