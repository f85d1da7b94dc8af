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
    assert "two-card hands" in run("range", "15%", "--game", "razz").err


@pytest.mark.slow
def test_a_plot_leaves_out_hands_with_a_joker(run, tmp_path):
    options = ("-b", "2c7d9h", "--jokers", 2, "--plot", tmp_path / "map.svg")
    assert run("equity", "AhJk", "22+", *options).status == 0
    picture = (tmp_path / "map.svg").read_text()
    assert ("Player 0" in picture, "Player 1" in picture) == (False, True)
    assert "nothing to plot" in run("equity", "AhJk", "KsJk", *options).err


def test_hi_lo_shows_both_halves(run):
    arguments = "equity", "As2s3dKd", "QhQcJhTc", "-b", "4h5cQd8s9c", "-g", "omaha-hi-lo"
    assert run(*arguments).out.split()[:6] == ["Player", "Equity", "High", "Low", "Scoop", "Split"]
    low_hand, _ = json.loads(run(*arguments, "--json").out)["players"]
    assert (low_hand["high"], low_hand["low"], low_hand["scoop"]) == (0, 0.5, 0)


@pytest.mark.parametrize(
    ("arguments", "equity"),
    [
        ("7c5d4h2s 9s8d6c4d3h --dead Kh -g single-draw", 12 / 42),
        ("Kh Qh -g leduc", 3 / 4),
        ("QsQs AA,JJ -b 2c7d9h3sAh --decks 2", 28 / 49),
    ],
)
def test_draws_chosen_decks_and_several_decks(run, arguments, equity):
    report = json.loads(run("equity", *arguments.split(), "--json").out)
    assert report["players"][0]["equity"] == pytest.approx(equity)


def test_a_showdown_of_badugi(run):
    assert "Seat 1 wins" in run("showdown", "Ac2d3h4h", "Kc4d5h6s", "-g", "badugi").out


def test_omaha_text_is_explained(run):
    asked = ("equity", "AAyy", "Ks,Kh,Qs,Qh", "random", "--game", "omaha", "--samples", "100")
    shown = " ".join(run(*asked).out.split())
    assert "AAyy was read as: an ace, an ace of suit y and" in shown
    assert "one hand with Ks Kh Qs Qh" in shown
    players = json.loads(run(*asked, "--json", "--connectors", "climb").out)["players"]
    assert ["read_as" in player for player in players] == [True, True, False]


@pytest.mark.parametrize(
    ("line", "spelling"),
    [
        ("equity AhKh QsQd --board 2h7h9c Jd", '--board "2h7h9c Jd"'),
        ("equity AhKh QsQd --board=2h7h9c JdTs", '--board "2h7h9c JdTs"'),
        ("equity AA KK -b 2c 7d 9h", '-b "2c 7d 9h"'),
        ("equity --dead 2c 7d AA KK", '--dead "2c 7d"'),
        ("equity Ah Kh QsQd", "AhKh"),
        ("equity AhKh QQ+, AKs", "put it in quotes"),
        ("showdown AhKh QsQd --board 2h7h9c Jd3s", '"2h7h9c Jd3s"'),
        ("rank AhKh --board 2h7h9c Jd", '"2h7h9c Jd"'),
        ("rank AhKhQh2c3c --wild Js Jh", '--wild "Js Jh"'),
        ("range AA --board 2h7h9c JdTs", '"2h7h9c JdTs"'),
    ],
)
def test_cards_that_the_shell_split_are_refused(run, line, spelling):
    outcome = run(*line.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert spelling in outcome.err


@pytest.mark.parametrize(
    "line",
    [
        "--board 2h7h9c AhKh QsQd",
        "AhKh --board 2h7h9c QsQd",
        "AhKh QsQd --board 2h7h9cJs3s 4c4d",
        "AhKh QsQd --board 2h7h9c 88+",
        "AhKh QsQd Jd --board 2h7h9c",
        "--board 2h7h9c -- Ah Kd",
        "Ks Qs --board Jh --game leduc",
    ],
)
def test_players_that_are_not_in_doubt_may_stand_anywhere(run, line):
    assert run("equity", *line.split())[::2] == (0, "")
