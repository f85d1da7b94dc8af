import pytest

import pokereval as pe
from pokereval import games
from pokereval.games._betting.betting import HouseOptions
from pokereval.games._engine.transcript import follow


@pytest.mark.parametrize(
    ("option", "rules", "stacks", "amount", "next_raise"),
    [
        ("big_blind_raise_over_straddle", games.holdem(straddles=[20]), [500] * 4, 30, 40),
        ("short_raise_that_covers", games.holdem(), [15, 15, 15, 500], 15, None),
    ],
)
def test_a_short_raise_needs_its_house_option(option, rules, stacks, amount, next_raise):
    state = rules.deal(stacks, seed=1)
    if state.actor == 2:
        state.apply(games.FOLD)
    action, legal = games.raise_to(amount), state.legal
    all_others = HouseOptions(*(name != option for name in HouseOptions._fields))
    with pytest.raises(pe.PokerError, match="is not legal"):
        follow(state, 3, action, all_others)
    assert state.legal == legal

    follow(state, 3, action, HouseOptions(**{option: True}))
    assert (state.bets[3], state.actor, state.legal.min_to) == (amount, 0, next_raise)
