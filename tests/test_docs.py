"""Runs every example in the docs and docstrings.

A `python` block is a doctest, or else a plain program. A `console` block holds commands after `$`
and what they print, where `...` matches anything. `sh` blocks are set-up commands, which CI runs.
"""

import ast
import doctest
import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pokereval as pe

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "CONTRIBUTING.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


def run_doctest(text, names, where):
    test = doctest.DocTestParser().get_doctest(text, names, where, where, 0)
    report = []
    failed, _ = doctest.DocTestRunner(optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert not failed, "".join(report)
    names.update(test.globs)


def run_console(text):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        done = subprocess.run(
            command,
            shell=True,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "PATH": path, "PYTHONUNBUFFERED": "1"},
        )
        printed = done.stdout
        assert done.returncode == (2 if "error:" in expected else 0), printed
        assert not expected or doctest.OutputChecker().check_output(expected, printed, FLAGS), (
            printed
        )


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    text = page.read_text()
    run_blocks(blocks_of(text), page.name)
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists(), target


def blocks_of(text):
    """Each fenced block, as its language, the file that it is saved as, and its text."""
    return [list(each) for each in re.findall(r"^```(\w*) ?(.*?)\n(.*?)^```", text, re.M | re.S)]


def run_blocks(blocks, where):
    names = {"__name__": "__main__"}
    for language, title, block in blocks:
        if title:
            Path(title).write_text(block)
        elif language == "python" and block.startswith(">>>"):
            run_doctest(block, names, where)
        elif language == "python":
            exec(block, names)
        elif language == "console":
            run_console(block)
        else:
            assert language in ("sh", "text")


def docstrings_with_examples():
    yield pytest.param("pokereval", pe.evaluate.__doc__, id="evaluate")
    # Read from the source, as doctest's finder skips whatever names another `__module__`.
    for path in sorted((ROOT / "src").rglob("*.py")):
        parts = path.relative_to(ROOT / "src").with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, DOCUMENTED) and ">>>" in (text := ast.get_docstring(node) or ""):
                yield pytest.param(module, text, id=getattr(node, "name", module))


@pytest.mark.parametrize(("module", "text"), list(docstrings_with_examples()))
def test_docstring(module, text):
    run_doctest(text, dict(vars(importlib.import_module(module))), module)
