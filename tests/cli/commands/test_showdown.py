import json


def test_showdown(run):
    report = json.loads(run("showdown", "AhKh", "QsQd", "--board", "2h7h9cJh3s", "--json").out)
    assert (report["winners"], report["shares"]) == ([0], [1, 0])
    assert report["hands"][0]["cards"] == ["Ah", "Kh", "Jh", "7h", "2h"]
