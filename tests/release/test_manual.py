"""The examples of the last release's manual still run, unless an upgrade step names them."""

import json
import re

import pytest

from tests.release.facts import HERE
from tests.test_docs import PAGES, ROOT, blocks_of, run_blocks

MANUAL = json.loads((HERE / "manual.json").read_text("utf-8"))
TODAYS = [block for page in PAGES for block in blocks_of(page.read_text("utf-8"))]

# An example that has one of these in it is left out. CHANGELOG.md must quote each.
UPGRADED = [
    'pe.Range("15%")',
    "AAxx",
    "print(games.omaha(cards=5, hi_lo=True))",
    "stats session.phhs --player Ann",
]

_EXAMPLE = re.compile(r"^(?:>>>|\$) .*\n(?:(?!>>> |\$ ).*\n)*", re.M)
_ESTIMATE = re.compile(r"^(?!>>> |\.\.\. |\$ ).*±.*$", re.M)


def still_promised(block):
    """Estimates may change, so a line that shows one needs only its first word."""
    block = _EXAMPLE.sub(lambda it: "" if any(old in it[0] for old in UPGRADED) else it[0], block)
    return _ESTIMATE.sub(lambda line: line[0].split()[0] + " ...", block)


@pytest.mark.slow
@pytest.mark.parametrize("page", MANUAL)
def test_the_examples_of_a_page_still_run(page, tmp_path, monkeypatch):
    if all(block in TODAYS for block in MANUAL[page]):
        pytest.skip("test_docs.py runs these very examples")
    monkeypatch.chdir(tmp_path)
    blocks = [
        (kind, file, text if file else still_promised(text)) for kind, file, text in MANUAL[page]
    ]
    run_blocks(blocks, page)


def test_an_upgrade_step_names_each_example_that_is_left_out():
    examples = "".join(text for blocks in MANUAL.values() for _, _, text in blocks)
    for old in UPGRADED:
        assert old in examples
        assert old in (ROOT / "CHANGELOG.md").read_text("utf-8")
