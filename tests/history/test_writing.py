import random
import warnings
from dataclasses import replace

import pokerkit
import pytest

import pokereval as pe
from pokereval import games, history
from pokereval.history._formats.phh.variants import VARIANTS
from tests.games.playing import random_action


def random_hands(code, count, stacks, **options):
    generator = random.Random(code)
    for seed in range(count):
        rules = replace(VARIANTS[code], ante=1, **options)
        if rules.blinds and seed % 3 == 0:
            rules = replace(rules, ante=7, ante_from="big-blind")
        seats = generator.randint(2, min(rules.max_players, 8))
        state = rules.deal([generator.randint(*stacks) for _ in range(seats)], seed)
        while not state.done:
            state.apply(random_action(state, generator, folds=seed % 2 / 8, raises=0.15))
        yield state


@pytest.mark.slow
@pytest.mark.parametrize("code", VARIANTS)
def test_any_hand_reads_back_whole_or_as_a_seat_saw_it(code, tmp_path):
    states = list(random_hands(code, 100, (1, 200)))
    history.write(tmp_path / "whole.phhs", states)
    history.write(tmp_path / "seen.phhs", (state.view(1) for state in states))
    files = (history.read(tmp_path / name) for name in ("whole.phhs", "seen.phhs"))
    for state, whole, seen in zip(states, *files, strict=True):
        assert (whole.variant, whole.replay().state.log) == (code, state.log)
        assert seen.replay().stacks == seen.finishing_stacks == state.stacks


@pytest.mark.slow
@pytest.mark.parametrize("code", VARIANTS)
def test_pokerkit_reads_what_is_written(code, tmp_path):
    """Deep stacks avoid its other rules for short all-ins. Its odd chips differ."""
    plain = tuple(replace(street, pair_bet=0) for street in VARIANTS[code].streets)
    for state in random_hands(code, 30, (10**6, 10**6), streets=plain, cap=4):
        history.write(tmp_path / "hand.phh", state, overwrite=True)
        with warnings.catch_warnings(action="ignore"):
            *_, end = pokerkit.HandHistory.loads((tmp_path / "hand.phh").read_text())
        assert not end.status
        assert end.stacks == pytest.approx(
            list(state.stacks), abs=max(len(state.pots[0].won) - 1, 0)
        )


@pytest.mark.parametrize("code", ["NT", "FO/8", "F7S/8"])
@pytest.mark.parametrize("rake", [{"rake": "5%", "rake_cap": 7}, {"rake": "90%"}])
def test_a_raked_hand_reads_back_with_its_rake(code, rake):
    for state in random_hands(code, 30, (1, 200), **rake):
        replayed = history.record(state).replay()
        assert (replayed.mismatch, replayed.rake) == (None, state.rake)
        assert replayed.payoffs == state.payoffs


def test_what_phh_lacks_is_named():
    with pytest.raises(pe.PokerError, match="a board that is run 2 times"):
        history.record(games.holdem(runs=2).deal([5, 5], seed=1))
    with pytest.raises(pe.PokerError, match="money in the pot that no player paid"):
        history.record(games.holdem(dead_money=5).deal([100, 100], seed=1))
