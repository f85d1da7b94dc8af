import json

import pytest


def test_equity(run):
    report = json.loads(run("equity", "QhQs", "JJ+", "--board", "2c7d9h3s4d", "--json").out)
    assert (report["method"], report["players"][0]["equity"]) == ("exact", pytest.approx(13 / 38))
    assert (
        "standard error" in run("equity", "AA", "T9s+", "any", "any", "--connectors", "climb").out
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_range_from_stdin(run, encoding):
    report = json.loads(run("range", "-", "--json", stdin="AA\r\nKK:0.5\r\n".encode(encoding)).out)
    assert report == {
        "range": "AA,KK:0.5",
        "combos": 12,
        "weight": 9,
        "hands": {"AA": 1, "KK": 0.5},
    }


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [("range", "22+"), ("equity", "AhKh", "22+", "-b", "2c7d9h")])
def test_plots(run, tmp_path, arguments):
    assert run(*arguments, "--plot", tmp_path / "map.png").status == 0
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "must end in" in run(*arguments, "--plot", tmp_path / "map.doc").err


@pytest.mark.parametrize("villain", [["15%"], ["15%,KK+", "--connectors", "climb"]])
def test_a_percentage_goes_by_the_game(run, villain):
    report = json.loads(run("equity", "QsQh", *villain, "--game", "short-deck", "--json").out)
    assert report["players"][0]["equity"] == pytest.approx(0.534, abs=0.001)


def test_a_range_in_another_game(run):
    assert "54 combos, weighing 54: 8.6%" in run("range", "22+", "--game", "short-deck").out
    assert json.loads(run("range", "1%", "-r", "ace-to-five", "--json").out)["range"] == "A2s,A2o"
    assert "two-card hands" in run("range", "15%", "--game", "omaha").err


def test_a_plot_leaves_out_hands_with_a_joker(run, tmp_path):
    options = ("-b", "2c7d9h", "--jokers", 2, "--plot", tmp_path / "map.svg")
    assert run("equity", "AhJk", "22+", *options).status == 0
    picture = (tmp_path / "map.svg").read_text()
    assert ("Player 0" in picture, "Player 1" in picture) == (False, True)
    assert "nothing to plot" in run("equity", "AhJk", "KsJk", *options).err
