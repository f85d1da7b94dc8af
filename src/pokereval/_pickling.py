"""How public values are pickled: as a version, and the call that makes the value again.

Stored pickles name this module, `restore`, and each recipe's maker and fields. None of those may
change without a migration here.
"""

from operator import attrgetter
from typing import Any

from pokereval._errors import PokerError

Recipe = tuple[Any, ...]

_VERSION = 1


def recipe(maker: str, /, **fields: object) -> Recipe:
    """What `__reduce__` returns. `maker` is a path from the package, such as "Ranking"."""
    return restore, (maker, _VERSION, fields)


def restore(maker: str, version: int, fields: dict[str, object]) -> object:
    if version > _VERSION:
        raise PokerError(f"this pickle has format {version}, which needs a newer pokereval")
    return attrgetter(maker)(__import__("pokereval"))(**fields)
