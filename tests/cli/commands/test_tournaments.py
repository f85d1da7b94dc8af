import json

import pytest

import pokereval as pe
from pokereval import solver


@pytest.mark.parametrize(
    "typed",
    [
        "5000 3000 2000 --payouts 70,30",
        "5,000 3k 2000 --payouts 70 30",
        "5000,3000,2000 --payouts=70%, 30%",
        "--payouts 70/30 5000 3000 2000",
        "- --payouts 70 30",
    ],
)
def test_exact_values(run, typed):
    report = json.loads(
        run("icm", *typed.split(), "--json", stdin="5,000\r\n3000\r\n2k".encode("utf-16")).out
    )
    assert report == {
        "stacks": [5000, 3000, 2000],
        "payouts": [70, 30],
        "exact": True,
        "samples": 0,
        "values": pytest.approx([1265 / 28, 129 / 4, 158 / 7]),
        "stderr": [0, 0, 0],
    }


@pytest.mark.parametrize("typed", ["5 3 2 --payouts 50/30 20", "--payouts 50/30 20 --seed 1 5 3 2"])
def test_a_prize_is_not_taken_for_a_stack(run, typed):
    report = json.loads(run("icm", "--json", *typed.split()).out)
    assert (report["stacks"], report["payouts"]) == ([5, 3, 2], [50, 30, 20])


def test_a_large_field_is_sampled(run):
    stacks, payouts = range(1, 31), range(12, 0, -1)
    typed = ("icm", *stacks, "--payouts", *payouts, "--seed", 3)
    report = json.loads(run(*typed, "--json").out)
    expected = solver.sample_icm(stacks, payouts, seed=3)
    assert report["values"] == expected.values.tolist()
    assert (report["stderr"], report["exact"]) == (expected.stderr.tolist(), False)
    shown = run(*typed, "--samples", 500).out
    assert shown.count("±") == 30
    assert "Sampled from 500 finishing orders, for 12 prizes worth 78." in shown


def test_spare_prizes_are_noted(run):
    outcome = run("icm", 1, 1, "--payouts", "50%,30%,20%")
    assert outcome.out.count("40.00%") == 2
    assert "only the first 2 prizes" in outcome.err


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1,500 --payouts 1", "at least two stacks"),
        ("0 0 --payouts 1", "no player has chips"),
        ("1 2 --payouts 5 x", "'x' is not an amount"),
        ("1 2 --payouts 5 --samples 3", "samples must be from 100"),
    ],
)
def test_bad_input(run, typed, message):
    outcome = run("icm", *typed.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


@pytest.mark.slow
def test_the_two_charts(run, tmp_path):
    solved, shown = pe.solver.push_fold(10), run("push-fold", 10, "--plot", tmp_path / "a.svg").out
    lines = "\n".join(line.rstrip() for line in shown.splitlines())
    assert f"pushes 58.28% of hands\n{solved.push.grid()}" in lines
    assert f"calls 37.38% of hands\n{solved.call.grid()}" in lines
    assert "The big blind calls 37.38%" in (tmp_path / "a.svg").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["7.5 --ante .125", "7.5 BB --ante 12.5%"])
def test_json(run, typed):
    report = json.loads(run("push-fold", *typed.split(), "--json").out)
    solved = pe.solver.push_fold(7.5, 0.125)
    assert (report["stack"], report["ante"], report["value"]) == (7.5, 0.125, solved.value)
    assert pe.Range(report["push"]["range"]) == solved.push
    assert report["call"]["hands"]["AA"] == 1


@pytest.mark.parametrize(
    ("stack", "message"), [("4,500", "in big blinds"), ("7,5", "not an amount")]
)
def test_a_bad_stack_or_ante(run, stack, message):
    outcome = run("push-fold", stack)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
