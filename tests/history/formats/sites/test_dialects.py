"""Each site's own ways, on made-up hands that are worded as the sites and converters word them."""

import pickle
import warnings
from datetime import UTC, datetime
from pathlib import Path

import pokerkit
import pytest

from pokereval import history
from tests.history.formats.sites.texts import STEAL, money, nets, only, read

CASES = {path.stem: path.read_text("utf-8") for path in Path(__file__).with_name("cases").iterdir()}
STEALS = money(Cy=150, Ann=-50, Bob=-100)
MUCK = CASES["gg-bet-and-muck"]
CALLED = (
    MUCK.replace("Bob: folds\nUncalled bet ($1) returned to Ann", "Bob: calls $1")
    .replace("Ann collected $3.7", "Bob collected $5.7")
    .replace("Total pot $4", "Total pot $6")
    .replace("won ($3.7)", "mucked [As Ad]")
    .replace("folded on the Flop", "won ($5.7)")
)
CALLED_ON_THE_RIVER = CALLED.replace(
    "Bob: checks\n",
    "Bob: checks\nAnn: checks\n*** TURN *** [2c 7d 9h] [3s]\nBob: checks\nAnn: checks\n"
    "*** RIVER *** [2c 7d 9h 3s] [Jd]\nBob: checks\n",
).replace("Board [2c 7d 9h]", "Board [2c 7d 9h 3s Jd]")
HALF_CHIPS = (
    CASES["stars-no-seat-summary"]
    .replace(
        "Bob: folds\nUncalled bet (125) returned to Cy\nCy collected 250.0 from pot\n",
        "Bob: calls 125\n*** FLOP *** [Qs Js Ts]\nBob: checks\nCy: checks\n"
        "*** TURN *** [Qs Js Ts] [Ks]\nBob: checks\nCy: checks\n"
        "*** RIVER *** [Qs Js Ts Ks] [As]\nBob: checks\nCy: checks\n*** SHOWDOWN ***\n"
        "Bob: shows [8s 3c]\nCy: shows [Ah Kh]\n"
        "Bob collected 237.5 from pot\nCy collected 237.5 from pot\n",
    )
    .replace("small blind 50", "small blind 25")
    .replace("pot 250", "pot 475")
)
NETS = {
    "jackpot": (CASES["gg-split-jackpot"], money(Hero=-0.14, cccc3333=-0.26, bbbb2222=-0.05)),
    "tax": (CASES["gg-tax"], money(aaaa1111=1.7, Hero=-2, bbbb2222=-0.05)),
    "time bank": (CASES["gg-time-bank"], money(aaaa1111=0.11, bbbb2222=-0.03, Hero=-0.08)),
    "bet and muck": (MUCK, money(Ann=1.7, Bob=-2)),
    "bet and muck, called": (CALLED, money(Ann=-3, Bob=2.7)),
    "bet and muck, called on the river": (CALLED_ON_THE_RIVER, money(Ann=-3, Bob=2.7)),
    "no seats": (CASES["stars-no-seat-summary"], STEALS),
    "half chips": (HALF_CHIPS, money(Ann=-25, Bob=12.5, Cy=12.5)),
    "colon": (CASES["converter-total-pot-colon"], STEALS),
    "no-break spaces": (CASES["converter-total-pot-colon"].replace(" ", "\xa0"), STEALS),
    "folded and shown": (CASES["gg-folded-player-shows"], money(Cy=0, Ann=5, Bob=-5)),
}


@pytest.mark.parametrize("name", NETS)
def test_a_sound_hand_reads_whole_and_converts(name, tmp_path):
    text, expected = NETS[name]
    assert nets(text) == expected
    (tmp_path / "a.txt").write_text(text * 2, "utf-8")
    records = list(history.read(tmp_path / "a.txt"))
    history.write(tmp_path / "a.phhs", records)
    for record in (pickle.loads(pickle.dumps(records[0])), *history.read(tmp_path / "a.phhs")):
        replay = record.replay()
        assert (dict(zip(record.players, replay.net, strict=True)), replay.mismatch) == (
            expected,
            None,
        )
    assert history.stats(history.read(tmp_path)).hands == 1


def test_what_the_house_takes():
    rakes = [only(CASES[name]).replay().rake for name in ("gg-split-jackpot", "gg-tax")]
    assert [*map(str, rakes)] == ["0.45", "0.35"]
    assert [*map(str, only(CASES["gg-time-bank"]).replay().payoffs)] == ["-0.05", "-0.10", "0.15"]


@pytest.mark.parametrize(
    "text",
    [
        CASES["gg-split-jackpot"].replace("9.74", "9.70").replace("9.86", "9.90"),
        CASES["gg-split-jackpot"].replace("$0.3 | Jackpot $0.15", "$0.45"),
        CASES["gg-tax"].replace("$3.7", "$3.69"),
        CALLED.replace("Bob collected", "Ann collected").replace("won ($5.7)", "lost"),
    ],
)
def test_no_more_than_that_is_left_to_the_text(text):
    assert only(text).replay().mismatch


def test_a_ggpoker_hand_needs_its_seats_summed_up():
    records, [error] = read(CASES["gg-time-bank"].partition("\nSeat 1: aaaa1111 (button")[0])
    assert (records, "cut off" in error) == ([], True)


@pytest.mark.parametrize(
    ("name", "site"),
    [("coinpoker-as-ggpoker", "CoinPoker"), ("other-site-as-ggpoker", "SupremaPoker")],
)
@pytest.mark.parametrize("gap", ["\n\n", ""])
def test_no_site_is_taken_for_another(name, site, gap):
    records, [error] = read(gap.join([CASES[name].strip()] * 3) + "\n\n" + CASES["gg-tax"])
    assert [record.hand_id for record in records] == ["RC1000000003"]
    assert f"hands of '{site}' cannot be read" in error


def test_files_that_were_joined_with_no_break():
    records, errors = read(CASES["gg-tax"].strip() + CASES["gg-time-bank"])
    assert ([record.site for record in records], errors) == (["GGPoker"] * 2, [])


def test_each_omaha_is_a_game_of_its_own():
    records, _ = read(CASES["plo-4-5-6-one-game"])
    assert len({row["game"] for row in history.rows(records)}) == 3


def test_pokerkit_reads_a_hand_whose_folded_player_shows(tmp_path):
    text = CASES["gg-folded-player-shows"].replace("Dealt to Cy [Jc Js]\n", "")
    history.write(tmp_path / "a.phh", only(text))
    written = (tmp_path / "a.phh").read_text()
    with warnings.catch_warnings(action="ignore"):
        *_, end = pokerkit.HandHistory.loads(written)
    assert (end.stacks, "d dh p3 JcJs" in written) == ([10, 0, 5], True)


@pytest.mark.parametrize(
    ("stated", "in_utc"),
    [
        ("2024/03/09 20:15:00 ET", "2024-03-10 01:15:00"),
        ("2024/07/09 20:15:00 ET", "2024-07-10 00:15:00"),
        ("2024/07/09 20:15:00 CET", "2024-07-09 18:15:00"),
        ("2024/07/09 20:15:00 UTC+8", "2024-07-09 12:15:00"),
        ("2024/07/09 8:15:00 PM ET", "2024-07-10 00:15:00"),
        ("2024/11/03 6:30:00 CET [2024/11/03 1:30:00 ET]", "2024-11-03 05:30:00"),
        ("2024/11/03 7:30:00 CET [2024/11/03 1:30:00 ET]", "2024-11-03 06:30:00"),
    ],
)
def test_a_converted_hand_is_at_the_same_moment(stated, in_utc):
    first, rest = STEAL.split("\n", 1)
    record = only(f"{first.rpartition(' - ')[0]} - {stated}\n{rest}")
    moment = datetime.fromisoformat(in_utc).replace(tzinfo=UTC)
    assert (
        record.time.astimezone(UTC) == history.Record(record.fields).time.astimezone(UTC) == moment
    )
    assert next(history.rows(record))["time"] == in_utc


@pytest.mark.parametrize(
    ("zone", "hours"),
    [
        ({"time_zone": "Asia/Tokyo"}, 9),
        ({"time_zone_abbreviation": "EDT"}, -4),
        ({"time_zone": "../nowhere"}, None),
        ({"time_zone": 5}, None),
    ],
)
def test_the_zone_of_a_phh_hand(zone, hours):
    fields = {name: each for name, each in only(STEAL).fields.items() if name != "time_zone"}
    offset = history.Record(fields | zone).time.utcoffset()
    assert (offset and offset.total_seconds() / 3600) == hours
