import json

import pytest

import pokereval as pe


@pytest.mark.slow
def test_the_two_charts(run, tmp_path):
    solved, shown = pe.solver.push_fold(10), run("push-fold", 10, "--plot", tmp_path / "a.svg").out
    lines = "\n".join(line.rstrip() for line in shown.splitlines())
    assert f"pushes 58.28% of hands\n{solved.push.grid()}" in lines
    assert f"calls 37.38% of hands\n{solved.call.grid()}" in lines
    assert "The big blind calls 37.38%" in (tmp_path / "a.svg").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["7.5 --ante .125", "7.5 BB --ante 12.5%"])
def test_json(run, typed):
    report = json.loads(run("push-fold", *typed.split(), "--json").out)
    solved = pe.solver.push_fold(7.5, 0.125)
    assert (report["stack"], report["ante"], report["value"]) == (7.5, 0.125, solved.value)
    assert pe.Range(report["push"]["range"]) == solved.push
    assert report["call"]["hands"]["AA"] == 1


@pytest.mark.parametrize(
    ("stack", "message"), [("4,500", "in big blinds"), ("7,5", "not an amount")]
)
def test_bad_input(run, stack, message):
    outcome = run("push-fold", stack)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
