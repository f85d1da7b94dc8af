import pytest

from pokereval import solver
from tests.viewer import serving

OOP, IP = "88-22,KQs,K9s,A5s,76s,QJs,A3o:0.5", "TT+,AQs+,KJs,T9s,65s,AKo"


def flop_spot(board):
    return solver.Spot(OOP, IP, board, 200, 1000, bets="50%", raises="all-in")


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """A flop whose rivers are solved on arrival."""
    path = tmp_path_factory.mktemp("view") / "<b>flop&amp;.solution"
    solver.solve(flop_spot("Ks 8s 3h"), "1%").save(path, rivers=False)
    return path


@pytest.fixture(scope="session")
def address(saved):
    with serving(saved) as address:
        yield address


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """It and its rows."""
    path, flops = tmp_path_factory.mktemp("view") / "study", ["As Kd 2c", "9h 8h 2s", "Qd Qs 7c"]
    options = {"nodes": ["", "check"], "sample_rivers": 2, "exploitability": "3%"}
    return path, solver.solve_many(map(flop_spot, flops), path, **options)
