import json


def test_bench(run):
    report = json.loads(run("bench", "--hands", 1000, "--kernel", "portable", "--json").out)
    assert report["kernel"] == "portable"
    assert all(result["hands_per_second"] > 0 for result in report["results"])
    assert [(each["call"], each["input"], each["hands"]) for each in report["data_sets"]] == [
        ("evaluate", "NumPy row", 20_000),
        ("evaluate_many", "Omaha, a board each", 1000),
        ("equity_many", "flop, v random", 1000),
        ("equity_many", "turn, v random", 1000),
        ("equity_many", "river, v random", 1000),
        ("classify_many", "streets mixed", 1000),
    ]
    assert all(result["hands_per_second"] > 0 for result in report["data_sets"])


def test_one_hand_is_enough(run):
    status, out, _ = run("bench", "--hands", 1)
    assert (status, "classify_many" in out) == (0, True)
