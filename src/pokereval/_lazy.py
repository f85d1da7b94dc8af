"""Imports a package's public names on first use, for those that are slow to load or optional."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from pokereval._pickling import publish_functions


def load(package: dict[str, Any], names_by_module: Mapping[str, tuple[str, ...]], name: str) -> Any:
    """What a package's `__getattr__` returns. `package` is its `globals()`, which keep the name.

    Modules are paths from the package. The names listed under "" are its subpackages.
    """
    for module, names in names_by_module.items():
        if name in names:
            home = import_module(f".{module or name}", package["__name__"])
            package[name] = getattr(home, name) if module else home
            publish_functions(package)
            return package[name]
    raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
