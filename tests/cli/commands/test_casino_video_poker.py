import json
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokereval as pe
from pokereval.cli._commands.casino.games import read_hold

HAND = pe.parse_cards("Th 2c Jk As 5d")
EIGHT_FIVE = """royal_flush = 800
straight_flush = 50
four_of_a_kind = 25
full_house = 8
flush = 5
straight = 4
three_of_a_kind = 3
two_pair = 2
pair = 1
"""


@pytest.fixture
def video_poker(run):
    return lambda *arguments, **options: run("casino", "video-poker", *arguments, **options)


@pytest.mark.parametrize(
    "answer", ["1 3 5", "135", "5,3, 1", "hold 1 3 5", "th jk 5d", "keep 5♦, joker 10h", "thjk5d"]
)
def test_ways_to_type_one_hold(answer):
    assert pe.format_cards(read_hold(answer, HAND)) == "Th Jk 5d"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("", "not a hold"),
        ("hold", "not a hold"),
        (",", "not a hold"),
        ("1 as", "not a hold"),
        ("discard 2c", "not a hold"),
        ("0", "from 1 to 5"),
        ("10", "from 1 to 5"),
        ("7 7", "needs its suit"),
        ("2 2", "2c twice"),
        ("as as", "As twice"),
        ("as kd", "Kd is not in your hand"),
    ],
)
def test_bad_holds(answer, message):
    with pytest.raises(pe.PokerError, match=message):
        read_hold(answer, HAND)


@given(st.lists(st.integers(0, 4), unique=True))
def test_positions_and_cards_hold_the_same(places):
    by_position = " ".join(str(place + 1) for place in places) or "none"
    by_card = " ".join(str(HAND[place]).lower() for place in places) or "hold nothing"
    held = tuple(HAND[place] for place in sorted(places))
    assert read_hold(by_position, HAND) == read_hold(by_card, HAND) == held


@pytest.mark.parametrize("game", pe.casino.VideoPoker.GAMES)
def test_play_pays_as_the_library_and_a_bad_hold_moves_no_money(video_poker, game):
    answers = b"9\nhint\n\n1 3 5\nAs As\nALL\nnone\nzz\n"
    outcome = video_poker("play", "--game", game, "--seed", 3, "--bet", 5, stdin=answers)
    table = pe.casino.VideoPoker(game).table(seed=3)
    for places in ((0, 2, 4), range(5), ()):
        table.deal(5)
        table.apply(0, [table.view(0).cards[place] for place in places])
        assert f"You end with {pe.format_cards(table.view(0).cards)}: " in outcome.out
    assert (outcome.status, outcome.err, outcome.out.count("Sorry")) == (0, "", 4)
    assert int(re.search(r"Your result is (\S+)\.\n$", outcome.out)[1]) == table.totals[0]
    assert game in video_poker("--help").out


def test_mistakes_are_priced_in_money_and_added_up(video_poker):
    game, answers, costs = pe.casino.VideoPoker(), [], []
    table = game.table(seed=1)
    for plays_best in (False, True, False):
        table.deal(5)
        advice = game.advise(table.view(0).cards)
        held = advice.best if plays_best else list(advice)[-1]
        costs += [5 * (advice[advice.best] - advice[held])] * (not plays_best)
        answers.append(pe.format_cards(held) or "none")
        table.apply(0, held)
    typed = "\n".join(answers).encode()
    out = video_poker("play", "--seed", 1, "--bet", 5, "--mistakes", stdin=typed).out
    assert re.findall(r"costs (\S+)", out) == [f"{float(cost):.4f}" for cost in costs]
    assert out.endswith(f"2 of 3 decisions, costing {float(sum(costs)):.4f} on average.\n")


def test_advise_lists_every_hold(video_poker):
    report = json.loads(video_poker("advise", "As Ks Qs Js 3d", "--json").out)
    values = {each["decision"]: Fraction(each["exact"]) for each in report["options"]}
    assert (report["best"], len(values), "hold none" in values) == ("hold As Ks Qs Js", 32, True)
    # One royal, eight flushes, three straights and twelve high pairs.
    assert values[report["best"]] == Fraction(800 + 8 * 6 + 3 * 4 + 12, 47) - 1


def test_analyze_gives_the_published_returns(video_poker, tmp_path):
    assert "Return 100.761961%" in video_poker("analyze", "--game", "Deuces Wild").out
    (tmp_path / "odds.toml").write_text(EIGHT_FIVE)
    report = json.loads(video_poker("analyze", "--paytable", tmp_path / "odds.toml", "--json").out)
    assert report["return"] == pytest.approx(0.972984, abs=1e-6)
    assert Fraction(report["exact_return"]) == 1 - Fraction(report["exact"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("video-poker play --game keno", "choose from jacks-or-better"),
        ("video-poker play --seats 2", "--seats does not apply to video-poker"),
        ("video-poker analyze --mistakes", "--mistakes does not apply to analyze"),
        ("video-poker advise AsKsQsJsJk", "no joker"),
        ("video-poker play --game double-bonus --paytable odds.toml", "lacks odds for four.aces"),
        ("pai-gow play --game deuces-wild", "--game does not apply to pai-gow"),
    ],
)
def test_refusals(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "odds.toml").write_text(EIGHT_FIVE)
    outcome = run("casino", *arguments.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert re.search(message, outcome.err)
