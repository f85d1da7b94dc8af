"""Fails if the built reference lacks a public name, or shows one with no docstring.

The reference is made by reading the source. This asks the running package instead, so it notices a
name that loads lazily or is compiled, and that the reading missed.
"""

import inspect
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import FunctionType

from bs4 import BeautifulSoup

import pokereval

CODE = FunctionType | property | cached_property | classmethod | staticmethod


def public_names() -> Iterator[str]:
    yield "pokereval.capi.ranking_handle"
    values = [getattr(pokereval, name) for name in dir(pokereval)]
    for package in [pokereval, *filter(inspect.ismodule, values)]:
        for name in package.__all__:
            path, value = f"{package.__name__}.{name}", getattr(package, name)
            yield path
            for base in value.__mro__ if inspect.isclass(value) else ():
                if base.__module__.startswith("pokereval"):
                    for member, each in vars(base).items():
                        if isinstance(each, CODE) and not member.startswith("_"):
                            yield f"{path}.{member}"


def described_names(site: Path) -> Iterator[str]:
    for page in site.glob("reference/*.html"):
        for entry in BeautifulSoup(page.read_bytes(), "html.parser").select(".doc-object"):
            heading = entry.find(class_="doc-heading", recursive=False)
            if heading and entry.select_one(":scope > .doc-contents > p:not(.doc)"):
                yield heading["id"]


if __name__ == "__main__":
    public = set(public_names())
    if missing := public - set(described_names(Path(sys.argv[1]))):
        sys.exit("\n".join(f"the reference does not describe {name}" for name in sorted(missing)))
    print(f"The reference describes all {len(public)} public names and members.")
