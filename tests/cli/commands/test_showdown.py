import json


def test_showdown(run):
    report = json.loads(run("showdown", "AhKh", "QsQd", "--board", "2h7h9cJh3s", "--json").out)
    assert (report["winners"], report["shares"]) == ([0], [1, 0])
    assert report["hands"][0]["cards"] == ["Ah", "Kh", "Jh", "7h", "2h"]


def test_each_seat_adds_its_own_wilds_to_the_tables(run):
    asked = ("showdown", "3cKdKh", "9sAh2d", "--game", "low-hole-wild", "--json")
    asked += ("--seat-wild", "3", "--seat-wild", "9")
    assert json.loads(run(*asked).out)["winners"] == [0]
    assert json.loads(run(*asked, "--wild", "2").out)["winners"] == [1]
    assert "once for each hand: 2 times, not 3" in run(*asked, "--seat-wild", "4").err


def test_changing_wilds_must_be_named(run):
    asked = ("showdown", "3cKdKh", "QsAh2d", "--game")
    for game, option in (("follow-the-queen", "--wild"), ("low-hole-wild", "--seat-wild")):
        refused = run(*asked, game)
        assert (refused.status, refused.out) == (2, "")
        assert option in refused.err
    assert "Seat 1 wins" in run(*asked, "follow-the-queen", "--wild", "Q").out
