"""How public values are pickled: as a version, and the call that makes the value again.

Stored pickles name this module, `restore`, and each recipe's maker and fields. None of those may
change without a migration. A maker called `_restore` takes all that any release stored, even what
the public call now refuses.
"""

from dataclasses import MISSING, fields
from operator import attrgetter
from types import FunctionType
from typing import Any

from pokereval._checks.errors import PokerError
from pokereval._redirects import todays_maker

Recipe = tuple[Any, ...]

_VERSION = 1


def recipe(maker: str, /, **fields: object) -> Recipe:
    """What `__reduce__` returns. `maker` is a path from the package, such as "Ranking"."""
    return restore, (maker, _VERSION, fields)


def field_recipe(maker: str, value: Any) -> Recipe:
    """The recipe of a dataclass whose fields are all public arguments."""
    return recipe(maker, **{field.name: getattr(value, field.name) for field in fields(value)})


def publish_functions(package: dict[str, Any]) -> None:
    """Make the functions in a package's `__all__` pickle by their public path, so files may move.

    `package` is its `globals()`. Classes are left alone, because `inspect` finds their source
    through `__module__`.
    """
    for name in package["__all__"]:
        function = package.get(name)
        if isinstance(function, FunctionType):
            function.__module__ = package["__name__"]
            # Doctest would now take it for an import in the file that defines it, and skip it.
            function.__globals__.setdefault("__test__", {})[name] = function


def short_repr(value: Any) -> str:
    """A dataclass as the call that makes it, without the arguments that have their defaults."""
    arguments = [
        ("" if field.default is MISSING else f"{field.name}=") + repr(getattr(value, field.name))
        for field in fields(value)
        if getattr(value, field.name) != field.default
    ]
    return f"{type(value).__name__}({', '.join(arguments)})"


def restore(maker: str, version: int, fields: dict[str, object]) -> object:
    if version > _VERSION:
        raise PokerError(f"this pickle has format {version}, which needs a newer pokereval")
    return attrgetter(todays_maker(maker))(__import__("pokereval"))(**fields)
