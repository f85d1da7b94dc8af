"""Records the installed pokereval as a release: `python -m tests.release.record COMMIT`.

Run it from the repository's root, with a Python in which that commit is installed.
"""

import base64
import json
import pickle
import re
import subprocess
import sys

from tests.release import commands, names, pickles, play, results
from tests.release.facts import HERE, plain


def git(*arguments):
    return subprocess.check_output(["git", *arguments], encoding="utf-8")


def examples(commit):
    """Each page's blocks, as their language, the file that they are saved as, and their text."""
    pages = git("ls-tree", "--name-only", commit, "README.md", "docs/").split()
    found = {}
    for page in (page for page in pages if page.endswith(".md")):
        text = git("show", f"{commit}:{page}")
        blocks = re.findall(r"^```(\w*) ?(.*?)\n(.*?)^```", text, re.M | re.S)
        found[page] = [each for each in blocks if each[1] or each[0] in ("python", "console")]
    return {page: blocks for page, blocks in found.items() if blocks}


def record(commit):
    folder = HERE / commit
    (folder / "histories").mkdir(parents=True)  # fails rather than replace a record
    needed = set()

    def save(part, entries):
        lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
        (folder / f"{part}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")

    def stored(value):
        data = pickle.dumps(value)
        needed.update(pickles.names_in(data))
        return base64.b64encode(data).decode()

    files = {name: folder / "histories" / f"{name}.phhs" for name in play.WRITTEN}
    for name, path in files.items():
        results.write_history(play.WRITTEN[name], path)
    save(
        "histories",
        {path.relative_to(HERE).as_posix(): results.read_history(path) for path in files.values()},
    )
    save("examples", examples(commit))
    save("flags", {name: commands.describe(each) for name, each in commands.parsers().items()})
    save("reports", {command: commands.report(command) for command in commands.REPORTS})
    save("results", {name: plain(case()) for name, case in results.CASES.items()})
    save(
        "pickled_values",
        {
            name: {"pickle": stored(make()), "behaviour": pickles.behaviour(name, make())}
            for name, (make, _) in pickles.VALUES.items()
        },
    )
    paths = list(names.public_names())
    save(
        "pickled_callables",
        {
            path: {name: stored(each) for name, each in pickles.callables(path).items()}
            for path in paths
            if callable(names.look_up(path))
        },
    )
    # For whoever moves a module: all that the pickles above need to find.
    modules = {}
    for module, name in sorted(needed):
        modules.setdefault(module, []).append(name)
    save("named_by_pickles", modules)
    save("names", {path: names.describe(path) for path in paths})


if __name__ == "__main__":
    record(*sys.argv[1:])
