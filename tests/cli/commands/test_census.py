import json


def test_census(run):
    report = json.loads(run("census", 5, "--wild", 2, "--kernel", "portable", "--json").out)
    assert (report["total"], report["counts"]["FIVE_OF_A_KIND"]) == (2_598_960, 672)
