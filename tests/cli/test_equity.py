import json

import pytest


def test_equity(run):
    report = json.loads(run("equity", "QhQs", "JJ+", "--board", "2c7d9h3s4d", "--json").out)
    assert (report["method"], report["players"][0]["equity"]) == ("exact", pytest.approx(13 / 38))
    assert "standard error" in run("equity", "AA", "T9s+", "any", "--connectors", "climb").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_range_from_stdin(run, encoding):
    report = json.loads(run("range", "-", "--json", stdin="AA\r\nKK:0.5\r\n".encode(encoding)).out)
    assert report == {
        "range": "AA,KK:0.5",
        "combos": 12,
        "weight": 9,
        "hands": {"AA": 1, "KK": 0.5},
    }


@pytest.mark.parametrize("arguments", [("range", "22+"), ("equity", "AhKh", "22+", "-b", "2c7d9h")])
def test_plots(run, tmp_path, arguments):
    assert run(*arguments, "--plot", tmp_path / "map.png").status == 0
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "must end in" in run(*arguments, "--plot", tmp_path / "map.doc").err
