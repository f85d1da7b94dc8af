"""Records the installed pokereval as a release: `python -m tests.release.record COMMIT`.

Run it from the repository's root, with a Python in which that commit is installed.
"""

import base64
import inspect
import json
import pickle
import subprocess
import sys

from tests.release import files, pickles, results
from tests.release.facts import HERE, RELEASES, plain
from tests.test_docs import blocks_of


def git(*arguments):
    return subprocess.check_output(["git", *arguments], encoding="utf-8")


def examples(commit):
    """The blocks of each page, and of the reference, which is made from docstrings."""
    paths = git("ls-tree", "-r", "--name-only", commit, "README.md", "docs/").split()
    pages = {path: git("show", f"{commit}:{path}") for path in paths if path.endswith(".md")}
    found = {page: blocks_of(text) for page, text in pages.items()}
    for path in pickles.public_paths():
        if callable(pickles.look_up(path)):
            texts = [inspect.getdoc(each) or "" for each in pickles.callables(path).values()]
            found[path] = [["python", "", t[t.index(">>>") :] + "\n"] for t in texts if ">>>" in t]
    return {page: blocks for page, blocks in found.items() if blocks}


def record(commit):
    folder = HERE / commit
    (folder / "histories").mkdir(parents=True)  # fails rather than replace a record
    (folder / "solutions").mkdir()

    def save(path, entries):
        lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n")

    def stored(value):
        return base64.b64encode(pickle.dumps(value)).decode()

    def read_each(part, read):
        paths = sorted(path for path in (folder / part).rglob("*.*") if path.suffix != ".csv")
        save(folder / f"{part}.json", {p.relative_to(HERE).as_posix(): read(p) for p in paths})

    files.write_histories(folder / "histories")
    read_each("histories", files.read_history)
    files.write_solutions(folder / "solutions")
    read_each("solutions", files.read_solution)
    known = {name for each in RELEASES for name in json.loads((each / "results.json").read_text())}
    save(
        folder / "results.json",
        {name: plain(case()) for name, case in results.CASES.items() if name not in known},
    )
    save(
        folder / "pickled_values.json",
        {
            name: {"pickle": stored(make()), "behaviour": pickles.behaviour(name, make())}
            for name, (make, _) in pickles.VALUES.items()
        },
    )
    save(
        folder / "pickled_callables.json",
        {
            path: {name: stored(each) for name, each in pickles.callables(path).items()}
            for path in pickles.public_paths()
            if callable(pickles.look_up(path))
        },
    )
    save(HERE / "manual.json", examples(commit))  # only the last release's counts


if __name__ == "__main__":
    record(*sys.argv[1:])
