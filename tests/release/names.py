"""The public names, their members and their arguments."""

import inspect
from collections.abc import Mapping
from enum import Enum
from importlib import import_module

import pokereval as pe
from tests.release.facts import plain

PACKAGES = ["pokereval"] + [
    f"pokereval.{name}" for name in ("arena", "casino", "cli", "games", "history", "solver")
]
OPERATORS = [
    f"__{name}__"
    for name in ("len", "iter", "contains", "getitem", "or", "and", "sub", "bool", "hash")
]
BASES = (int, tuple, Mapping, Exception, ValueError, pe.PokerError)
# A state takes a private dealer, and an error takes what any exception does.
NO_CONSTRUCTOR_TO_KEEP = {"pokereval.games.State", "pokereval.PokerError"}


def public_names():
    for package in PACKAGES:
        yield from (f"{package}.{name}" for name in import_module(package).__all__)
    yield "pokereval.capi.ranking_handle"


def look_up(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


def arguments(function):
    found = {}
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            found["*" if each.kind == each.VAR_POSITIONAL else "**"] = {}
            continue
        # Each fact is one way to call, so that allowing another way only adds a key.
        facts = {}
        if each.kind != each.KEYWORD_ONLY:
            facts["position"] = place
        if each.kind != each.POSITIONAL_ONLY:
            facts["by name"] = True
        if each.default is not each.empty:
            facts["default"] = plain(each.default)
        found[each.name] = facts
    return found


def newly_required(released, today):
    """The arguments, at any depth of a description, that an old call would lack."""
    for name, facts in today.get("arguments", {}).items():
        if facts and "default" not in facts and name not in released.get("arguments", [name]):
            yield name
    for name, member in released.get("members", {}).items():
        yield from newly_required(member, today["members"][name])


def members(kind):
    found = {}
    for name in (*dir(kind), *getattr(kind, "__dataclass_fields__", ())):
        member = getattr(kind, name, None)
        if name in OPERATORS and member is not None:
            found[name] = {}
        elif not name.startswith("_") and not is_inherited(kind, name):
            found[name] = {"arguments": arguments(member)} if callable(member) else {}
    return found


def is_inherited(kind, name):
    """What Python or PettingZoo gives a class differs between their versions."""
    owner = next((base for base in kind.__mro__ if name in vars(base)), kind)
    return not owner.__module__.startswith("pokereval")


def describe(path):
    value = look_up(path)
    if not callable(value):
        return {"value": plain(value)}
    if not inspect.isclass(value):
        return {"arguments": arguments(value)}
    found = {"is a": {base.__name__: True for base in BASES if issubclass(value, base)}}
    found["members"] = members(value)
    if issubclass(value, Enum):
        found["members"] |= {each.name: {"value": each.value} for each in value}
    elif path not in NO_CONSTRUCTOR_TO_KEEP:
        taken = arguments(value)
        if not any(name.startswith("_") for name in taken):
            found["arguments"] = taken
    return found
