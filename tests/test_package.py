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


@pytest.mark.parametrize("name", ["arena", "casino", "games", "history", "solver"])
def test_a_subpackage_shows_only_what_it_means_to(name):
    package = getattr(pe, name)
    assert {each for each in dir(package) if not each.startswith("_")} == set(package.__all__)
    assert all(getattr(package, each).__doc__ for each in package.__all__)
