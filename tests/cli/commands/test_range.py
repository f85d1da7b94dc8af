import json

import pytest

# On Kd 7h 2h: 6 AA, 3 KK, and 3 AKs at half weight, of which AhKh draws to the nuts.
ON_A_FLOP = ("range", "AA,KK,AKs:0.5", "--board", "Kd 7h 2h")


def test_how_a_range_hits_a_board(run):
    report = json.loads(run(*ON_A_FLOP, "--json").out)

    def part(combos, weight):
        return {"combos": combos, "weight": weight, "share": pytest.approx(weight / 10.5)}

    assert (report["combos"], report["weight"]) == (16, 14)
    assert report["board"] == {
        "cards": ["Kd", "7h", "2h"],
        "combos": 12,
        "weight": 10.5,
        "made": {"SET": part(3, 3), "OVERPAIR": part(6, 6), "TOP_PAIR": part(3, 1.5)},
        "draws": {
            "FLUSH": part(1, 0.5),
            "NUT_FLUSH": part(1, 0.5),
            "BACKDOOR_FLUSH": part(5, 5),
            "NONE": part(6, 5),
        },
    }
    lines = [" ".join(line.split()) for line in run(*ON_A_FLOP).out.splitlines()]
    assert {"Top pair 3 1.5 14.3%", "Nut flush draw 1 0.5 4.8%", "No draw 6 5 47.6%"} <= set(lines)


def test_the_river_has_no_draws(run):
    arguments = ("range", "100%", "-b", "Kd 7h 2h 9c 9s")
    board = json.loads(run(*arguments, "--json").out)["board"]
    assert sum(part["combos"] for part in board["made"].values()) == board["combos"] == 1081
    assert board["draws"] == {}
    assert "Draw" not in run(*arguments).out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-b", ""], "3, 4 or 5 cards, not 0"),
        (["-b", "Kd 7h"], "3, 4 or 5 cards, not 2"),
        (["-b", "Kd 7h 7h"], "7h"),
        (["-b", "Kd 7h Jk"], "no joker"),
        (["-b", "Ac Ad Ah"], "no combo left"),
        (["-b", "Kd 7h 6h", "--game", "short-deck"], "plain high ranking"),
        (["-b", "Kd 7h 6h", "--wild", "2"], "plain high ranking"),
    ],
)
def test_a_board_that_cannot_be_read_off(run, options, message):
    status, out, err = run("range", "AA", *options)
    assert (status, out) == (2, "")
    assert message in err
    assert "row" not in err


def test_an_omaha_range_is_counted_and_put_in_words(run):
    assert run("range", "AAyy", "--game", "omaha").out.splitlines() == [
        "Read as: an ace, an ace of suit y and a card of suit y",
        "5,256 of 270,725 combos: 1.94% of hands",
    ]


def test_shorthand_for_suitedness_is_pointed_to_its_macro(run):
    assert "KK$ds for double-suited" in run("range", "KKds", "-g", "omaha").err
    assert "AAKK$ss for single-suited" in run("range", "AAKKss", "-g", "omaha5").err
    for meant in ("KK$ds", "Ass", "KhKds", "KK:ss"):
        assert run("range", meant, "-g", "omaha").status == 0


@pytest.mark.parametrize(
    ("game", "cards", "combos", "every"),
    [("omaha", 4, 1, 270_725), ("omaha5", 5, 48, 2_598_960), ("omaha6", 6, 1128, 20_358_520)],
)
def test_an_omaha_range_as_json(run, game, cards, combos, every):
    assert json.loads(run("range", "-", "-g", game, "--json", stdin=b"AAAA\r\n").out) == {
        "range": "AAAA",
        "cards": cards,
        "combos": combos,
        "share": combos / every,
        "read_as": "an ace, an ace, an ace and an ace",
    }


def test_percentages_follow_the_omaha_game(run):
    assert "by high equity" in run("range", "5%", "-g", "omaha").out
    assert "by hi-lo equity" in run("range", "5%", "-g", "omaha-hi-lo").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Kc,,Jc", "-g", "omaha"), "at character 4"),
        (("5%", "-g", "omaha5"), "no order of 5-card hands"),
        (("5%", "-g", "omaha", "--wild", "2"), "no order of Omaha hands"),
        (("AA", "-g", "omaha", "--jokers", "1"), "from 52 cards"),
        (("AA", "-g", "omaha", "-b", "2c7d9h"), "--board is for two-card hands"),
    ],
)
def test_bad_omaha_ranges(run, arguments, message):
    status, out, err = run("range", *arguments)
    assert (status, out) == (2, "")
    assert message in err
