import json

import pytest

PAYTABLE = """# Richer flushes
pair = 1
two_pair = 2
three-of-a-kind = 3
straight = 5
FLUSH = "19:2"
"full house" = 11
four_of_a_kind = 50.0
straight_flush = 200
royal_flush = 1_000
"""


@pytest.mark.parametrize(
    ("game", "answers", "extra"),
    [
        ("caribbean-stud", b"hint\nraise\nplay\nf\n", ["--jackpot", "5000"]),
        ("let-it-ride", b"hint\nstay\nride\ntake back\nr\nt\n", []),
        ("pai-gow", b"hint\nxx\nhouse\nhouse\n", ["--bank"]),
    ],
)
def test_play(run, game, answers, extra):
    outcome = run("casino", game, "play", "--seed", 1, "--seats", 2, *extra, stdin=answers)
    assert (outcome.status, outcome.err) == (0, "")
    assert (outcome.out.count("You net"), outcome.out.count("Sorry")) == (2, 1)
    assert "Expected value" in outcome.out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "answers"),
    [("caribbean-stud", b"f\np\n"), ("let-it-ride", b"r\nt\n"), ("pai-gow", b"house\nhouse\n")],
)
def test_every_game_counts_mistakes(run, game, answers):
    out = run("casino", game, "play", "--seed", 1, "--mistakes", stdin=answers).out
    assert f"Mistakes: {out.count('That mistake costs')} of 2 decisions" in out


def test_advise(run):
    report = json.loads(run("casino", "let-it-ride", "advise", "2h", "5h 7h 9h", "--json").out)
    assert (report["best"], report["options"][0]["exact"]) == ("ride", "11/16")


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("header", ["", "[paytable]\n"])
def test_a_paytable_file_changes_the_analysis(run, tmp_path, encoding, header):
    (tmp_path / "odds.toml").write_text(header + PAYTABLE, encoding, newline="\r\n")
    outcome = run(
        "casino", "let-it-ride", "analyze", "--paytable", tmp_path / "odds.toml", "--json"
    )
    report = json.loads(outcome.out)
    assert report["house_edge"] < 0.035
    assert {each["name"]: each["net"] for each in report["outcomes"]}["Flush, 2 riding"] == 19


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("flush = ", "not valid TOML"),
        ("flush = 5", "lacks odds for pair"),
        ("flush = true", "must be a number"),
        ("flush = nan", "must be a number"),
        ("flush = 1e999999999", "must be a number"),
        ("flush = " + "[" * 5000, "nested too deeply"),
        ("#" * 50_000, "at most 20,000"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_paytable_files(run, tmp_path, text, message):
    (tmp_path / "odds.toml").write_text(text)
    outcome = run("casino", "let-it-ride", "analyze", "--paytable", tmp_path / "odds.toml")
    assert outcome.status == 2
    assert "odds.toml: " in outcome.err
    assert message in outcome.err


def test_an_option_of_another_game_is_refused(run):
    assert (
        "--wheel does not apply" in run("casino", "let-it-ride", "analyze", "--wheel", "second").err
    )
