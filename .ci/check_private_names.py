"""Fails if one part of the package uses an underscore name of another.

A part is a subpackage, or a module at the root. Ruff's SLF001 forbids reading private attributes,
but it excuses whole files, and it sees neither imports nor inherited names. This covers those.

It goes by names, and not by types. So where two parts both have a private attribute of some name,
the part that imports the other may use that name only on `self` or `cls`.
"""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "src" / "pokereval"


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def is_on_self(node: ast.Attribute) -> bool:
    return isinstance(node.value, ast.Name) and node.value.id in ("self", "cls")


def attributes_defined(tree: ast.Module) -> Iterator[str]:
    """The names that the file's classes give their instances."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and is_on_self(node):
            yield node.attr
        for member in node.body if isinstance(node, ast.ClassDef) else ():
            if isinstance(member, ast.FunctionDef | ast.ClassDef):
                yield member.name
            elif isinstance(member, ast.Assign | ast.AnnAssign):
                yield from (
                    each.id
                    for each in ast.walk(member)
                    if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
                )


def imports(tree: ast.Module, package: Path) -> Iterator[tuple[int, str, list[str]]]:
    """For each import from the package: its line, its name here, and its path in the package."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                top, *path = (start + alias.name).split(".")
                if top == package.name and path:
                    yield node.lineno, alias.asname or alias.name, path


def is_module(path: Path) -> bool:
    return path.is_dir() or any(path.with_suffix(suffix).exists() for suffix in (".py", ".pyi"))


def find_faults(package: Path) -> Iterator[str]:
    files = sorted([*package.rglob("*.py"), *package.rglob("*.pyi")])
    trees = {file: ast.parse(file.read_bytes()) for file in files}
    part_of = {file: Path(file.relative_to(package).parts[0]).stem for file in trees}
    owners, imported = defaultdict(set), defaultdict(set)
    for file, tree in trees.items():
        for name in attributes_defined(tree):
            owners[name].add(part_of[file])
        imported[part_of[file]].update(path[0] for _, _, path in imports(tree, package))

    for file, tree in trees.items():
        part, sources = part_of[file], {}
        for line, name, path in imports(tree, package):
            if path[0] != part:
                sources[name] = path[0]
                if is_private(path[-1]) and not is_module(package.joinpath(*path)):
                    yield f"{file}:{line}: {path[-1]} is private to {path[0]}"
        for node in ast.walk(tree):
            if not isinstance(node, ast.Attribute) or not is_private(node.attr):
                continue
            others = owners[node.attr] - {part}
            if source := sources.get(ast.unparse(node.value)):
                others = {source}
            elif part in owners[node.attr]:
                others = set() if is_on_self(node) else others & imported[part]
            if others:
                yield f"{file}:{node.lineno}: {node.attr} is private to {', '.join(sorted(others))}"


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(PACKAGE)) or None)
