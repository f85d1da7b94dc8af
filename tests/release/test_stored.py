"""What users stored with a release opens, and means the same."""

import base64
import pickle

import pytest

from tests.release import names, pickles, results
from tests.release.facts import HERE, assert_agrees, plain, recorded


def opened(text):
    return pickle.loads(base64.b64decode(text))


@pytest.mark.slow
@recorded("results")
def test_a_result_is_the_same(name, released):
    assert_agrees(released, plain(results.CASES[name]()))


@pytest.mark.slow
@recorded("histories")
def test_a_written_history_reads_and_replays(name, released):
    assert_agrees(released, results.read_history(HERE / name))


@recorded("pickled_values")
def test_a_pickled_value_opens_behaves_and_pickles_again(name, released):
    again = pickle.loads(pickle.dumps(opened(released["pickle"])))
    for value in opened(released["pickle"]), again:
        assert_agrees(released["behaviour"], pickles.behaviour(name, value))


@recorded("pickled_callables")
def test_a_pickled_function_or_class_opens_as_todays(name, released):
    owner = names.look_up(name)
    for member, text in released.items():
        assert opened(text) == (getattr(owner, member) if member else owner)
