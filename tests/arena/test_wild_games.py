"""Changing wilds and discards, in everything that is built on the engine."""

from dataclasses import replace

import numpy as np
import pytest

import pokereval as pe
from pokereval import arena, games, history
from tests.games.playing import play


def at_the_discard():
    hands = ["As 7c Ad", "Kh Qh 2c"]
    return play(games.pineapple().deal([100, 100], 1, hands), "c c")


def test_the_equity_bot_keeps_its_aces():
    assert arena.equity_bot(at_the_discard().view(0)) == games.draw("7c")


def test_only_single_discards_are_offered():
    state = at_the_discard()
    encoder, view = arena.Encoder(state.rules), state.view(0)
    actions = [encoder.action(view, number) for number in np.flatnonzero(encoder.mask(view))]
    assert actions == [games.draw(card) for card in ("7c", "Ad", "As")]


def test_each_seat_observes_its_own_wild_rank():
    rules = games.low_hole_wild()
    state, encoder = rules.deal([100, 100], 1, ["9c 4d 2s", "Ah Kh 3c"]), arena.Encoder(rules)
    for seat, rank in enumerate("4K"):
        wild = np.flatnonzero(encoder.split(encoder.observe(state.view(seat)))["wild"])
        assert wild.tolist() == pe.parse_cards(" ".join(rank + suit for suit in "cdhs"))


def test_phh_and_batches_refuse_them():
    disguised = replace(games.seven_card_stud(bring_in=2), wilds=games.FollowTheQueen())
    for rules in (disguised, games.low_hole_wild(), games.pineapple()):
        with pytest.raises(pe.PokerError, match="PHH cannot express"):
            history.record(rules.deal([100, 100], 1))
        with pytest.raises(pe.PokerError, match="use deal"):
            rules.deal_many([[100, 100]])
