import json


def test_bench(run):
    report = json.loads(run("bench", "--hands", 1000, "--kernel", "portable", "--json").out)
    assert report["kernel"] == "portable"
    assert all(result["hands_per_second"] > 0 for result in report["results"])
