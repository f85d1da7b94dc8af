import json
import sys
from pathlib import Path

import matplotlib.image
import numpy as np
import pytest

import pokereval as pe
from pokereval import solver
from pokereval.solver._solution.node import chart_of
from pokereval.solver._solution.postflop.strategies import Strategies
from tests.solver.postflop.test_pio import SAMPLE

# The polarised toy game: all of the nuts and half of the air bet, for a value of 3/4 of the pot.
TOY = """oop = "AA,22"
ip = "KK"
board = "3c 4d 8h 9s Jd"
pot = 100
stack = 100
bets = "100%"
exploitability = "0.01%"
"""
TURN = ["toy.toml", "--board", "3c4d8h9s"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("toy.toml").write_text(TOY)


@pytest.fixture
def solve(run):
    def solve(*arguments):
        outcome = run("solve", *arguments, "--json")
        assert (outcome.status, outcome.err) == (0, "")
        return json.loads(outcome.out)

    return solve


def test_the_toy_game_has_its_known_answer(solve):
    found = solve("toy.toml")
    assert found["ev"] == pytest.approx([75, 25], abs=0.02)
    assert found["node"]["hands"]["22"]["strategy"] == pytest.approx([0.5, 0.5], abs=0.01)
    facing = solve("toy.toml", "--node", "bet")["node"]
    assert (facing["player"], facing["actions"], facing["pot"]) == ("ip", ["fold", "call"], 200)
    assert facing["frequencies"] == pytest.approx([0.5, 0.5], abs=0.01)


def test_the_text_has_the_nodes_grid(run):
    out = run("solve", "toy.toml", "--save", "a").out
    assert "Values: oop 75.00, ip 25.00" in out
    assert out.endswith(solver.load("a").node().grid() + "\n")


def test_options_override_the_file(solve):
    Path("a.toml").write_text(
        f"{TOY}rake = 0.05\nRake-Cap = 2.5\ncompress = true\nranking = {{ wild = '7' }}\n"
        "[raises]\noop = ''\nip = ['2x', '90c']\n[locks]\n'' = [0.25, 0.75]\n"
    )
    bets = "{oop = '25%', ip = ''}"
    found = solve("a.toml", "--bets", bets, "--pot", 80, "--jokers", 1, "--no-leads", "--save", "a")
    assert solver.load("a").spot == solver.Spot(
        *("AA,22", "KK", "3c 4d 8h 9s Jd", 80, 100, {"oop": "25%", "ip": ""}),
        *({"oop": "", "ip": "2x, 90c"}, 0.05, 2.5, pe.Ranking(jokers=1, wild="7")),
        leads=False,
    )
    assert found["node"]["frequencies"] == pytest.approx([0.25, 0.75], abs=1e-3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(solve, encoding):
    Path("a.toml").write_text(TOY, encoding, newline="\r\n")
    assert solve("a.toml") == solve("toy.toml")


def test_a_dry_run_gives_the_size_alone(solve, monkeypatch):
    monkeypatch.delattr(Strategies, "__init__")
    spot = solver.Spot("AA,22", "KK", "3c4d8h9s", 100, 100, "100%")
    expected = {"decisions": spot.decisions, "memory": spot.memory(compress=True)}
    assert solve(*TURN, "--dry-run", "--compress") == expected


def test_a_saved_solution_is_browsed_or_goes_on(solve, run):
    first = solve(*TURN, "--iterations", 10, "--exploitability", 0, "--save", "a")
    assert solve("--load", "a", "--save", "small", "--no-rivers") == first
    assert solve("--load", "small")["node"] == first["node"]
    whole = solve(*TURN, "--iterations", 30, "--exploitability", 0)
    assert solve("--load", "a", "--iterations", 20) == whole
    outcome = run("solve", "--load", "small", "--seconds", 1)
    assert (outcome.status, outcome.out) == (2, "") and "without its rivers" in outcome.err
    assert solve("--load", "small", "--node", "check, check, 2c")["node"]["solved_on_arrival"]


def test_the_strategy_alone_is_saved_and_never_replaces_its_source(solve, run):
    whole = solve(*TURN, "--save", "a")
    solve("--load", "a", "--save", "bytes", "--strategy-only")
    assert solve("--load", "bytes")["ev"] == pytest.approx(whole["ev"], abs=0.1)
    outcome = run("solve", "--load", "a", "--save", "a", "--strategy-only")
    assert outcome.status == 2 and "would take the regrets" in outcome.err


def test_a_flop_is_solved_on_sampled_rivers(solve, run):
    flop = ("--oop", "QQ+", "--ip", "JJ,AQs", "-b", "Kh8h3s", "--pot", 10, "--stack", 10)
    found = solve(*flop, "--sample-rivers", 8, "--save", "a")
    assert not found["exact"] and found["memory"] < solve(*flop, "--dry-run")["memory"] / 2
    assert "Not exact" in run("solve", "--load", "a", "--node", "check, check, 2c").out
    outcome = run("solve", *TURN, "--sample-rivers", 8)
    assert outcome.status == 2 and "is for a flop" in outcome.err


@pytest.mark.parametrize("done", [0, 7])
def test_ctrl_c_keeps_the_work(run, monkeypatch, done):
    iterate = Strategies.iterate

    def interrupt(self, pool):
        if self.native.iterations == done:
            raise KeyboardInterrupt
        iterate(self, pool)

    monkeypatch.setattr(Strategies, "iterate", interrupt)
    outcome = run("solve", "toy.toml", "--save", "a")
    assert outcome.status == 130 and f"after {done} iterations (interrupted)" in outcome.out
    assert solver.load("a").iterations == done
    assert run("solve", "--load", "a").status == 0


def test_progress_goes_to_a_terminal(run, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    outcome = run("solve", "toy.toml", "--json")
    assert f"after {json.loads(outcome.out)['iterations']:,} iterations" in outcome.err


def test_a_terminal_of_16_colours_keeps_checks_and_bets_apart(run, monkeypatch):
    for name in ("COLORTERM", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = run("solve", "toy.toml").out
    assert ";46mX" in out and ";41mB" in out


@pytest.mark.slow
def test_the_plot_has_each_action_in_proportion(solve):
    solve("toy.toml", "--plot", "a.png", "--save", "a")
    pixels = (matplotlib.image.imread("a.png")[..., :3] * 255).round()
    check, bet = (
        np.all(pixels == list(bytes.fromhex(action.colour[1:])), axis=2).sum()
        for action in chart_of(solver.load("a").node()).actions
    )
    assert bet / (check + bet) == pytest.approx(0.75, abs=0.02)


@pytest.mark.parametrize(
    ("line", "arguments", "message"),
    [
        ("stak = 5", [], "unknown key 'stak'"),
        ("POT = 5", [], "pot is given twice"),
        ("pot = 5", [], "not valid TOML"),
        ("raises = true", [], "must be text"),
        ("raises = 0.5", [], "0.5 needs a unit"),
        ("compress = 'no'", [], "compress must be"),
        ("seconds = nan", [], "seconds must be"),
        ("ranking = { joker = 1 }", [], "unknown key of ranking 'joker'"),
        ("locks" + ".a" * 20 + " = 1", [], "nested too deeply"),
        ("", ["--locks", "bet"], "locks must be a mapping"),
        ("", ["--bets", "{river"], "--bets: this is not valid TOML"),
        ("", ["--max-memory", "8"], '"8GB"'),
        ("", ["--node", "bet 7"], "check, bet 100"),
        ("", ["--save", "no/a"], "No such file"),
        ("", ["--save", "a.toml"], "would replace"),
        ("", ["--save", "a.png", "--plot", "a.png"], "the same file"),
        ("", ["--save", "a", "--no-rivers"], "on the river"),
        ("", ["--no-rivers"], "needs --save"),
        ("", ["--plot", "a.txt"], "must end in"),
        ("", ["--load", "a"], "--load takes no oop"),
    ],
)
def test_bad_input_is_refused_before_solving(run, monkeypatch, line, arguments, message):
    monkeypatch.delattr(Strategies, "iterate")
    Path("a.toml").write_text(TOY + line)
    outcome = run("solve", "a.toml", *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


def test_what_is_missing_or_mixed_up_is_named(run, solve):
    solve("toy.toml", "--save", "a")
    assert "lacks ip, board, stack" in run("solve", "--oop", "AA", "--pot", 5).err
    assert "give it to --load" in run("solve", "a").err
    assert "not a saved solution" in run("solve", "--load", "toy.toml").err
    assert "the limit is" in run("solve", *TURN, "--max-memory", "0.001MB").err


def test_uneven_stacks_prizes_and_a_start_in_mid_street(solve, run):
    options = ["--pot", "1k", "--stack", "900/1,400", "--others", "2.5k/600", "--payouts", "50/30"]
    lines = ["--after", "check, bet 50", "--add-lines", "raise 333"]
    spot = solver.Spot(
        *("AA,22", "KK", "3c 4d 8h 9s Jd", 1000, (900, 1400), "100%"),
        others=[2500, 600],
        payouts=[50, 30],
        after="check, bet 50",
        add_lines=["raise 333"],
    )
    assert solve("toy.toml", *options, *lines)["ev"] == list(solver.solve(spot, "0.01%").ev)
    printed = run("solve", "toy.toml", *options, *lines).out
    assert "Values in prizes" in printed and "After check, bet 50. Pot 1,000" in printed
    assert "write 125500 or 125/500" in run("solve", "toy.toml", "--stack", "125,500").err


def test_a_pio_tree_is_solved_with_options_over_it(run):
    Path("tree.txt").write_text(SAMPLE.read_text())
    options = ["--board", "Th 8c 3h 2d", "--remove-lines", "bet", "--iterations", 5, "--save", "a"]
    assert run("solve", "tree.txt", *options).status == 0
    spot = solver.Spot.from_pio("tree.txt", board="Th 8c 3h 2d", remove_lines="bet")
    assert solver.load("a").spot == spot
    assert "takes no bets" in run("solve", "tree.txt", "--bets", "50%").err


@pytest.mark.parametrize(
    ("typed", "leads"), [("25%", "25%"), ("true", True), ('{river="a"}', "all-in")]
)
def test_leads_and_reraises_take_sizes(run, typed, leads):
    assert run("solve", "toy.toml", "--leads", typed, "--reraises", "e", "--save", "a").status == 0
    assert (solver.load("a").spot.leads, solver.load("a").spot.reraises) == (leads, "e")


def test_a_hand_s_value_is_shown_and_drawn(run):
    out = run("solve", "toy.toml", "--show", "value", "--player", "ip", "--plot", "a.svg").out
    assert "IP's value on" in out and "25.0" in out.partition("KK")[2].split()
    assert "IP's value on" in Path("a.svg").read_text()
