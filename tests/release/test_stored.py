"""What users stored with a release opens, and means the same."""

import base64
import pickle

import pytest

from pokereval import solver
from tests.release import files, pickles, results
from tests.release.facts import HERE, RELEASES, assert_agrees, plain, recorded


def opened(text):
    return pickle.loads(base64.b64decode(text))


def test_both_releases_are_on_record():
    assert {"3c058f0", "73b2538"} <= {release.name for release in RELEASES}


@pytest.mark.slow
@recorded("results")
def test_a_result_is_the_same(name, released):
    assert_agrees(released, plain(results.CASES[name]()))


@pytest.mark.slow
@recorded("histories")
def test_a_written_history_reads_and_replays(name, released):
    assert_agrees(released, files.read_history(HERE / name))


@recorded("solutions")
def test_a_saved_solution_reads_the_same_and_saves_again(name, released, tmp_path):
    solver.load(HERE / name).save(tmp_path / "again")
    for path in HERE / name, tmp_path / "again":
        today = files.read_solution(path)
        if name.endswith("all-rake.solution"):  # its second node was never trained, and now is
            today[2]["frequencies"], today[3][1] = released[2]["frequencies"], released[3][1]
        assert_agrees(released, today)


@recorded("pickled_values")
def test_a_pickled_value_opens_behaves_and_pickles_again(name, released):
    again = pickle.loads(pickle.dumps(opened(released["pickle"])))
    for value in opened(released["pickle"]), again:
        assert_agrees(released["behaviour"], pickles.behaviour(name, value))


@recorded("pickled_callables")
def test_a_pickled_function_or_class_opens_as_todays(name, released):
    owner = pickles.look_up(name)
    for member, text in released.items():
        assert opened(text) == (getattr(owner, member) if member else owner)
