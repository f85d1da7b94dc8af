import json

import pytest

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
