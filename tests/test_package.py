import ast
import doctest
import inspect
import pickle
import subprocess
import sys
import tomllib
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import FunctionType

import pytest

import pokereval as pe

SUBPACKAGES = ["arena", "casino", "games", "history", "solver"]


def test_the_names_that_load_are_those_that_type_checkers_see():
    tree = ast.parse(Path(pe.__file__).read_text())
    typed = {
        alias.name: node.module
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("pokereval")
        if node.module not in ("pokereval._lazy", "pokereval._redirects")
        for alias in node.names
    }
    assert set(typed) == {*pe.__all__, *SUBPACKAGES}
    assert set(typed) == {name for name in dir(pe) if not name.startswith("_")}
    for name, module in typed.items():
        assert getattr(pe, name) is getattr(import_module(module), name)


def undocumented(name, value):
    """The value and its methods and properties, where they have no docstring of their own."""
    # A dataclass or named tuple with none is given its signature as one.
    if not value.__doc__ or (inspect.isclass(value) and value.__doc__.startswith(f"{name}(")):
        yield name
    if not inspect.isclass(value):
        return
    ours = [base for base in reversed(value.__mro__) if base.__module__.startswith("pokereval")]
    members = {member: each for base in ours for member, each in vars(base).items()}
    for member, each in members.items():
        is_code = isinstance(
            each, FunctionType | property | cached_property | classmethod | staticmethod
        )
        if is_code and not member.startswith("_") and not each.__doc__:
            yield f"{name}.{member}"


@pytest.mark.parametrize("path", ["pokereval", *(f"pokereval.{name}" for name in SUBPACKAGES)])
def test_every_public_name_and_member_is_documented(path):
    package = import_module(path)
    public = {name: getattr(package, name) for name in package.__all__}
    if package is pe.arena:
        public |= {"LearnerEnv": pe.arena.LearnerEnv, "PokerEnv": pe.arena.PokerEnv}
    missing = {each for name, value in public.items() for each in undocumented(name, value)}
    assert missing == set()


def test_the_wheels_the_classifiers_and_the_manual_name_the_same_pythons():
    root = Path(__file__).parent.parent
    settings = tomllib.loads((root / "pyproject.toml").read_text())
    project, wheels = settings["project"], settings["tool"]["cibuildwheel"]["build"]
    built = [f"3.{each}" for each in wheels.removeprefix("cp3{").removesuffix("}-*").split(",")]
    plain = [each for each in built if not each.endswith("t")]
    (free_threaded,) = {each.removesuffix("t") for each in set(built) - set(plain)}
    classified = [each.split()[-1] for each in project["classifiers"] if "Python :: 3." in each]
    assert (classified, project["requires-python"]) == (plain, f">={plain[0]}")
    assert any("Free Threading" in each for each in project["classifiers"])
    for page in "README.md", "docs/install.md":
        stated = f"Python {plain[0]} to {plain[-1]}, and free-threaded {free_threaded}"
        assert stated in (root / page).read_text(encoding="utf-8")


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'evalute'"):
        _ = pe.evalute


@pytest.mark.parametrize(
    "path", ["pokereval", "pokereval.games", "pokereval.history", "pokereval.solver"]
)
def test_a_function_pickles_by_its_public_path_and_keeps_its_source_and_examples(path):
    package = import_module(path)
    functions = [
        each for name in package.__all__ if inspect.isfunction(each := getattr(package, name))
    ]
    assert functions
    for function in functions:
        name = function.__name__
        assert pickle.dumps(function, 0).startswith(f"c{path}\n{name}\n".encode())
        assert f"def {name}(" in inspect.getsource(function)
        home = sys.modules[function.__globals__["__name__"]]
        assert function.__doc__ in [test.docstring for test in doctest.DocTestFinder().find(home)]


def test_one_call_imports_nothing_heavy(python):
    program = """
import sys
before = set(sys.modules)
import pokereval
pokereval.evaluate("As Kd")
loaded = {sys.modules[name].__name__ for name in set(sys.modules) - before}
print(sorted(name for name in loaded if "cython" not in name))
pokereval.showdown(["AhKh", "QsQd"], ranking="joker"), pokereval.Deck(), pokereval.category(5)
print({"numpy", "rich", "typer"} & set(sys.modules))
"""
    assert python(program).splitlines() == ["['pokereval', 'pokereval._evaluator']", "set()"]


@pytest.mark.parametrize("name", SUBPACKAGES)
def test_a_subpackage_shows_only_what_it_means_to(name):
    package = getattr(pe, name)
    assert {each for each in dir(package) if not each.startswith("_")} == set(package.__all__)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the symbols of an ELF file")
def test_the_bindings_take_the_type_of_a_refusal_from_the_library():
    """With a copy of their own, under libc++ a refusal would not become a PokerError."""
    command = ["nm", "-DC", "--undefined-only", import_module("pokereval._core").__file__]
    assert "typeinfo for pokereval::equity::Refusal" in subprocess.check_output(command, text=True)
