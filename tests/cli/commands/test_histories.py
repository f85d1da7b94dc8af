import json
import warnings
from decimal import Decimal

import pokerkit
import pytest

import pokereval as pe
from pokereval import games, history
from tests.games.playing import play
from tests.history.formats.sites.texts import SHOWDOWN
from tests.history.real_hands import real_hands
from tests.history.samples import DEAL, holdem, site_text
from tests.history.statistics.session import SESSION
from tests.history.statistics.site_text import site_hand

HAND = history.record(play(games.holdem().deal([100, 100], 1), "f"), players=["[red]A\x1b", "B"])


@pytest.fixture
def path(tmp_path):
    history.write(tmp_path / "a.phhs", [HAND] * 3)
    return tmp_path / "a.phhs"


def test_results(run, path):
    outcome = run("replay", path)
    assert (outcome.status, "[red]A\\x1b" in outcome.out) == (0, True)
    report = json.loads(run("replay", path.parent, "--json").out)
    assert report["players"][1] == {"name": "B", "hands": 3, "net": -15}


def test_mismatches_and_errors(run, path):
    path.write_text(path.read_text().replace("105", "106", 1))
    outcome = run("replay", path)
    assert (outcome.status, "hand 1: ends on 105, 95, but records 106, 95" in outcome.out) == (
        1,
        True,
    )
    path.write_text(path.read_text().replace("p2 f", "p1 f", 1))
    outcome = run("replay", path)
    assert (outcome.status, "Hands replayed: 2" in outcome.out) == (2, True)
    assert "hand 1: action 3, 'p1 f'" in outcome.err


def test_show(run, path):
    assert "B folds" in run("replay", path, "--show", 2).out
    assert "no hand 4" in run("replay", path, "--show", 4).err


def test_a_winner_s_name_keeps_its_case(run, tmp_path):
    (tmp_path / "a.txt").write_text(SHOWDOWN.replace("Cy", "c3d4"))
    assert "Pot: c3d4 wins" in run("replay", tmp_path / "a.txt", "--show", 1).out


@pytest.mark.parametrize(("command", "status"), [("replay", 2), ("stats", 2), ("convert", 1)])
def test_one_of_several_files_may_be_no_history(run, path, command, status):
    (path.parent / "empty.txt").touch()
    output = ["--output", path.parent / "all.phhs"] * (command == "convert")
    outcome = run(command, path.parent / "empty.txt", path, "--json", *output)
    report = json.loads(outcome.out)
    assert (outcome.status, report.get("hands", report.get("written"))) == (status, 3)
    assert "empty.txt: this is not a hand history" in outcome.err


@pytest.mark.parametrize("number", [{"hand": 1}, {}])
def test_totals_leave_out_copies_and_mismatches(run, tmp_path, number):
    for folder in ("first", "backup"):
        (tmp_path / folder).mkdir()
        history.write(tmp_path / folder / "a.phh", history.Record({**HAND.fields, **number}))
    wrong = history.Record({**HAND.fields, "finishing_stacks": [1, 199]})
    history.write(tmp_path / "b.phh", wrong)
    report = json.loads(run("replay", tmp_path, "--json").out)
    assert (report["duplicates"], len(report["mismatches"])) == (1, 1)
    assert [(each["hands"], each["net"]) for each in report["players"]] == [
        (1, 5),
        (1, -5),
    ]


def test_a_converted_hand_keeps_its_result_and_details(run, tmp_path):
    (tmp_path / "a.txt").write_text(site_text(41))
    outcome = run("convert", tmp_path / "a.txt", "-o", tmp_path / "a.phhs")
    assert (outcome.status, "1. Left out: 0" in outcome.out) == (0, True)
    (before,), (after,) = history.read(tmp_path / "a.txt"), history.read(tmp_path / "a.phhs")
    assert after.replay().payoffs == tuple(map(Decimal, ("-0.05", "-0.30", "0.32")))
    assert after.finishing_stacks == tuple(map(Decimal, ("9.95", "9.70", "10.32")))
    assert (after.site, after.hand_id, after.unit, after.hero) == ("PokerStars", "41", "USD", 2)
    assert (after.time, after.table) == (before.time, "Lyra")


def test_hands_left_out_are_reported(run, tmp_path):
    five_cards = site_text(2, game="5 Card Omaha Pot Limit", cards="As Kd 2c 3c 4c")
    (tmp_path / "a.txt").write_text(site_text(1) + five_cards + site_text(3, winner="Bo"))
    outcome = run("convert", tmp_path / "a.txt", "-o", tmp_path / "a.phhs", "--json")
    report = json.loads(outcome.out)
    assert (outcome.status, report["written"], len(report["left_out"])) == (1, 1, 2)
    assert "4 cards, not 5" in report["left_out"][0]
    assert "hand 3" in report["left_out"][1]


def test_an_unsound_phh_hand_is_left_out(run, tmp_path):
    folds = f"{DEAL}, p3 f, p1 f"
    hands = [holdem(folds), holdem(folds, winnings=[2, 0, 0]), holdem(f"{DEAL}, p1 f")]
    history.write(tmp_path / "a.phhs", hands)
    outcome = run("convert", tmp_path / "a.phhs", "-o", tmp_path / "b.phhs")
    assert (outcome.status, list(history.read(tmp_path / "b.phhs"))) == (1, hands[:1])
    assert "hand 2: the play awards" in outcome.err
    assert "hand 3: action 4" in outcome.err


def test_a_failure_changes_no_file(run, tmp_path):
    (tmp_path / "a.txt").write_text(site_text(3, winner="Bo"))
    (tmp_path / "a.phhs").write_text("# mine")
    for source, why in ((tmp_path / "a.txt", "no hand to write"), (tmp_path, "read and replaced")):
        outcome = run("convert", source, "-o", tmp_path / "a.phhs", "--force")
        assert (outcome.status, why in outcome.err) == (2, True)
    assert (tmp_path / "a.phhs").read_text() == "# mine"
    assert "--output" in run("convert", tmp_path / "a.txt").err


def test_replay_keeps_units_apart(run, tmp_path):
    euros = site_text(2).replace("$", "€").replace("USD", "EUR")
    (tmp_path / "a.txt").write_text(site_text(1) + euros, "utf-8")
    players = json.loads(run("replay", tmp_path, "--json").out)["players"]
    nets = {each["unit"]: each["net"] for each in players if each["name"] == "Cy"}
    assert nets == {"EUR": 0.32, "USD": 0.32}
    assert "The house takes 0.03" in run("replay", tmp_path, "--show", 1).out


@pytest.mark.slow
def test_pokerkit_plays_real_hands_once_converted(run, tmp_path):
    source = real_hands("sites/pokerstars/NLHE-6max-USD-0.05-0.10-200911.txt")
    assert run("convert", source, "-o", tmp_path / "a.phhs").status == 0
    with (tmp_path / "a.phhs").open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        ends = [list(hand)[-1] for hand in pokerkit.HandHistory.load_all(file)]
    for end, record in zip(ends, history.read(source), strict=True):
        played = record.replay()
        assert end.payoffs == [chips * played.chip for chips in played.state.payoffs]


@pytest.mark.slow
def test_every_real_hand_is_written_truly_or_refused(tmp_path):
    written, refused = [], []
    for record in history.read(real_hands("sites"), on_error=lambda error: None):
        try:
            _ = record.fields
        except pe.PokerError as error:
            refused.append(str(error))
        else:
            written.append(record)
    assert len(written) > 1000
    assert [why for why in refused if "PHH cannot express" not in why] == []
    history.write(tmp_path / "a.phhs", written)
    for before, after in zip(written, history.read(tmp_path / "a.phhs"), strict=True):
        assert (after.replay().net, after.replay().mismatch) == (before.replay().net, None)


def test_show_takes_a_hands_own_number(run, tmp_path):
    (path := tmp_path / "a.txt").write_text("".join(map(site_hand, [0, 1, 250_001_234_567])))

    def shown(number):
        outcome = run("replay", path, "--show", number)
        return outcome.out.partition(":")[0].rpartition(" ")[2], outcome.err

    assert shown(250_001_234_567) == shown(3) == ("250001234567", "")
    assert shown("#1") == ("1", "")
    assert shown(1) == ("0", "note: this is hand 0, in place 1. For hand 1, write --show '#1'\n")


def test_show_has_stacks_positions_and_pots(run, tmp_path):
    history.write(path := tmp_path / "a.phhs", SESSION)
    lines = {" ".join(line.split()) for line in run("replay", path, "--show", 6).out.splitlines()}
    assert {"Ann SB 100", "Cy BTN 100", "-- flop -- pot 12", "-- river -- pot 200"} < lines
    found = json.loads(run("replay", path, "--show", 3, "--json").out)
    assert (found["positions"], found["pots"]) == (
        ["SB", "BB", "BTN"],
        {"pre-flop": "3", "flop": "42"},
    )


def test_a_path_that_is_no_history_takes_no_place_among_the_hands(run, tmp_path):
    (tmp_path / "a.txt").write_text(site_hand(1001) + site_hand(1002))
    (tmp_path / "b.txt").write_text("notes")
    assert "hand 1002:" in run("replay", tmp_path / "a.txt", tmp_path / "b.txt", "--show", 2).out
