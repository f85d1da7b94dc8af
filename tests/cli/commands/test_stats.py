import csv
import datetime
import io
import json
import re

import pytest

from pokereval import history
from pokereval.cli._commands import stats as command
from pokereval.history._statistics.tally import Tally
from pokereval.history._statistics.tracker import Curve
from tests.history.samples import holdem
from tests.history.statistics.session import SESSION, hand, steal
from tests.history.statistics.site_text import GG_SUMMARY, site_hand
from tests.history.statistics.test_selection import HANDS


@pytest.fixture
def saved(tmp_path):
    def saved(records, name="a.phhs"):
        history.write(tmp_path / name, records, overwrite=True)
        return tmp_path / name

    return saved


@pytest.fixture
def panels(monkeypatch):
    drawn = []
    monkeypatch.setattr(command, "plot_results", lambda path, panels: drawn.extend(panels))
    return drawn


def words(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_tables(run, saved):
    path = saved(SESSION)
    everyone = run("stats", path)
    assert everyone == run("stats", path, "--all")
    assert "Cy 6 +23 +191.67 +23 +191.67 +0 +23" in words(everyone.out)
    assert "Cy 50.0% (6) 50.0% (6) - (0) 0.0% (1) 0.0% (1)" in words(everyone.out)
    assert "Cy 50.0% (6) - (0) 100.0% (1) - (0) - (0)" in words(everyone.out)
    assert {"Net -121", "3-bet 33.3% 1 3"} < {*words(run("stats", path, "--player", "Ann").out)}
    by_position = run("stats", path, "--player", "Cy", "--player", "Bob", "--by-position").out
    firsts = [line.split()[0] for line in words(by_position) if " 6 +" in line]
    assert firsts == ["BB", "All", "BTN", "All"]


def test_each_hand_counts_once_for_each_player_who_saved_it(run, saved, tmp_path):
    def report(*options):
        found = json.loads(run("stats", tmp_path, "--json", *options).out)
        nets = {each["name"]: each["net"] for each in found["players"]}
        return found["hands"], found["duplicates"], nets

    (tmp_path / "b.txt").write_text(site_hand(1) + site_hand(2) + site_hand(1))
    assert report() == (2, 1, {"Ann": -200})
    (tmp_path / "c.txt").write_text(site_hand(2, "Bob"))
    assert report() == (2, 2, {"Ann": -200, "Bob": 97})
    assert report("--all") == (2, 2, {"Ann": -200, "Bob": 194})
    saved([steal()], "a.phhs"), saved([steal()], "d.phhs")
    assert report() == (4, 2, {"Ann": -200, "Bob": 97})
    assert "2 of the hands do not say who saved them" in run("stats", tmp_path).err


def test_json_keeps_units_and_sites_apart(run, saved):
    settings = [("A", "USD"), ("A", "USD"), ("A", "EUR"), ("B", "USD")]
    path = saved([steal(venue=site, currency=unit) for site, unit in settings])

    def nets(*options):
        players = json.loads(run("stats", path, "--json", "--player", "Cy", *options).out)[
            "players"
        ]
        return [(each["sites"], each["unit"], each["net"]) for each in players]

    assert nets("--separate-sites") == [(["A"], "USD", 6), (["A"], "EUR", 3), (["B"], "USD", 3)]
    assert nets() == [(["A", "B"], "USD", 9), (["A"], "EUR", 3)]
    ann = json.loads(run("stats", path, "--json", "--by-position").out)["players"][0]
    assert ann["positions"]["SB"]["c_bet"] == {"rate": None, "count": 0, "chances": 0}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", " =x", '[red]a,"b', "$a^^$", "王\x1b"])
def test_a_name_is_text(run, saved, tmp_path, name):
    path, chosen = saved([steal(players=["Ann", "Bob", name])]), f"--player={name}"
    shown = name.replace("\x1b", "\\x1b")
    assert shown in run("stats", path).out
    assert json.loads(run("stats", path, chosen, "--json").out)["players"][0]["name"] == name
    (line,) = csv.DictReader(io.StringIO(run("stats", path, chosen, "--csv").out))
    is_formula = name.strip()[0] in "=+-@"
    assert (line["name"], line["net"], line["c_bet"]) == ("'" * is_formula + shown, "3", "")
    if name[0] in "$王":
        assert run("stats", path, chosen, "--plot", tmp_path / "a.svg").status == 0
        assert ascii(name)[1:-1] + ": 1 hand" in (tmp_path / "a.svg").read_text()


def test_csv_by_position(run, saved):
    path = saved([steal(), steal(players=["Cy", "Ann", "Bob"])])
    lines = csv.DictReader(
        io.StringIO(run("stats", path, "--player=Cy", "--by-position", "--csv").out)
    )
    found = [(each["position"], each["net"], each["pfr"], each["pfr_chances"]) for each in lines]
    assert found == [("BTN", "3", "1.0000", "1"), ("SB", "-1", "0.0000", "1")]


def test_what_is_left_out_is_counted_and_explained(run, saved):
    records = [steal(hand=1), steal(hand=1), hand("p3 f")]
    assert run("stats", saved(records)).status == 0
    records.append(steal(finishing_stacks=[103, 98, 99]))
    assert run("stats", saved(records)).status == 1
    path = saved([*records, hand("p1 f")])
    path.write_text(path.read_text() + "\n[6]\nvariant = 'XX'\n")
    outcome = run("stats", path)
    summary = "Hands: 1. Duplicates: 1. Left out: 1 unfinished, 1 mismatched, 2 with errors."
    assert (outcome.status, words(outcome.out)[-1]) == (2, summary)
    reasons = json.loads(run("stats", path, "--json").out)["reasons"]
    assert outcome.err.splitlines() == [f"left out: {reason}" for reason in reasons]
    assert [reason.split(", hand ")[1][0] for reason in reasons] == list("3456")


def test_the_graph_is_in_order_of_time(run, saved, panels, tmp_path):
    def on(day, record):
        when = {"year": 2024, "month": 1, "day": day, "time": datetime.time(12)}
        return history.Record({**record.fields, **when})

    path = saved([on(day, record) for day, record in enumerate(SESSION, 1)][::-1])
    run("stats", path, "--player", "Bob", "--plot", tmp_path / "a.png")
    ((title, unit, totals),) = panels
    assert (title, unit, list(totals.net)) == ("Bob", "chips", [0, 1, -5, -7, 0, -2, 98])
    assert list(totals.showdown) == [0, 0, 0, 0, 0, -2, 98]
    assert list(totals.non_showdown) == [0, 1, -5, -7, 0, 0, 0]
    assert totals.all_in_adjusted[-2:] == pytest.approx([-2, -102 + 400 / 44])


def test_a_long_graph_is_thinned_and_ends_on_the_total():
    curve = Curve()
    for _ in range(10_001):
        curve.add(None, Tally(net=2))
    hands, net, *_ = curve.totals()
    assert (len(hands), hands[-1], list(net)) == (4001, 10_001, list(2 * hands))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--csv --json", "not both"),
        ("--all --player Ann", "not both"),
        ("--player Zed", "'Zed' played none"),
        ("--plot a.png", "give --plot a --player"),
        ("--all --plot a.png", "cannot draw --all"),
        ("--plot a.txt", "must end in"),
        ("missing.phhs", "missing.phhs"),
    ],
)
def test_refusals(run, saved, monkeypatch, tmp_path, options, message):
    monkeypatch.chdir(tmp_path)
    outcome = run("stats", saved(SESSION), *options.split())
    assert (outcome.status, outcome.out, message in outcome.err) == (2, "", True)


def test_names_that_the_font_lacks_are_drawn_apart_and_with_no_warning(run, saved, tmp_path):
    alike = [f"{'撲' * 9}{middle}{'克' * 9}" for middle in "一二"]
    # Only the plain weight of the font has the last.
    names = ["Анна", "Ann\u306e", r"Ann\u306e", *alike, "\U0001d5a0"]
    stacks = {"starting_stacks": [100] * 6, "antes": [0] * 6}
    deal = ", ".join(f"d dh p{seat} ????" for seat in range(1, 7))
    folds = "p3 f, p4 f, p5 f, p6 f, p1 f"
    blinds = [1, 2, 0, 0, 0, 0]
    path = saved([holdem(f"{deal}, {folds}", players=names, blinds_or_straddles=blinds, **stacks)])
    players = [word for name in names for word in ("--player", name)]
    outcome = run("stats", path, *players, "--plot", tmp_path / "a.svg")
    assert (outcome.status, outcome.err) == (0, "")
    titles = set(re.findall("<!-- (.*): 1 hand", (tmp_path / "a.svg").read_text("utf-8")))
    assert len(titles) == len(names)
    assert {"Анна", r"Ann\u306e", r"\U0001d5a0"} < titles


def test_each_game_is_shown_apart(run, saved):
    arguments = "stats", saved(HANDS), "--player", "Cy"
    titles = [line for line in words(run(*arguments).out) if line.startswith("Cy")]
    assert titles == ["Cy, in chips: no-limit Texas hold'em", "Cy, in chips: pot-limit Omaha"]
    assert "pot-limit Omaha 1 +3.00" in " ".join(words(run(*arguments, "--by", "game").out))
    players = json.loads(run(*arguments, "--json", "--by", "seats").out)["players"]
    assert [(each["hands"], list(each["groups"])) for each in players] == [
        (4, ["3", "4"]),
        (1, ["3"]),
    ]
    lines = csv.DictReader(io.StringIO(run(*arguments, "--csv", "--by", "hand").out))
    assert [(each["game"][:3], each["hand"]) for each in lines][-2:] == [
        ("no-", "unknown"),
        ("pot", "AA76"),
    ]


def test_filters(run, saved):
    path = saved(HANDS)
    found = run("stats", path, "--game", "holdem", "--since", "2024-02", "--hand", "AKs", "--json")
    report = json.loads(found.out)
    assert (report["hands"], report["filtered"]) == (1, 4)
    assert [(each["name"], each["hands"]) for each in report["players"]] == [("Cy", 1)]
    for options in (
        ["--stake", "5/10"],
        ["--position", "UTG"],
        ["--player", "Cy", "--position", "BB"],
    ):
        outcome = run("stats", path, *options)
        assert (outcome.status, "that pass the filters" in outcome.err) == (2, True)


@pytest.mark.parametrize("name", ["stats", "replay"])
def test_processes_change_nothing_and_summaries_are_named(run, tmp_path, name):
    (tmp_path / "a.txt").write_text("".join(map(site_hand, [1, 2, 1])))
    (tmp_path / "b.txt").write_text(GG_SUMMARY)
    outcome = run(name, tmp_path)
    assert outcome == run(name, tmp_path, "--jobs", 2) == run(name, *tmp_path.iterdir())
    note = f"note: {tmp_path / 'b.txt'} is a tournament summary, which holds no hands\n"
    assert (outcome.status, outcome.err) == (0, note)
