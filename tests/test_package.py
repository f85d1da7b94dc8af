import sys

import pytest

import pokereval as pe


def test_every_public_name_loads_and_is_documented():
    assert all(getattr(pe, name).__doc__ for name in pe.__all__)
    assert {name for name in dir(pe) if not name.startswith("_")} == set(pe.__all__)


def test_one_call_imports_nothing_heavy(python):
    program = """
import sys
before = set(sys.modules)
import pokereval
pokereval.evaluate("As Kd")
print(sorted(name for name in set(sys.modules) - before if "cython" not in name))
pokereval.showdown(["AhKh", "QsQd"], ranking="joker"), pokereval.Deck(), pokereval.category(5)
print({"numpy", "rich", "typer"} & set(sys.modules))
"""
    assert python(program).splitlines() == ["['pokereval', 'pokereval._evaluator']", "set()"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_threaded_calls_work_after_fork(python):
    program = """
import os, pokereval as pe
hands = pe.random_hands(10**6, 7, seed=1)
total = pe.evaluate_many(hands, threads=2).sum()
if os.fork() == 0:
    os._exit(int(pe.evaluate_many(hands, threads=2).sum() != total))
print(os.wait()[1])
"""
    assert python(program) == "0"
