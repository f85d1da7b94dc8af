import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import pokereval as pe
from pokereval import arena, games


# PettingZoo advises plain arrays, but the parts of an observation are kept apart on purpose.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "rules", [games.holdem(), games.razz(), games.five_card_draw(ranking="joker")], ids=str
)
def test_pettingzoo_s_own_tests(rules):
    seed_test(lambda: arena.env(rules, players=3), num_cycles=100)
    pytest.importorskip("pettingzoo", "1.28", "older API tests cannot read nested observations")
    api_test(arena.env(rules, players=3), num_cycles=300)


def test_actions_observations_and_rewards():
    env = arena.env(games.holdem(), bet_sizes=(0.1, 1), render_mode="ansi")
    env.reset(seed=1)
    assert env.last()[0]["action_mask"].tolist() == [1, 1, 1, 0, 1, 1]
    with pytest.raises(pe.PokerError, match="masked"):
        env.step(3)
    env.step(4)
    env.step(1)
    seen = env.observe("player_0")["observation"]
    assert (seen["hole"].sum(), seen["board"].sum(), seen["up_cards"].sum()) == (2, 3, 0)
    assert np.allclose(seen["betting"][0, :3], [(2, 6, 0.03), (1, 3, 0.02), (0, 0, 0)])
    env.step(0)
    assert env.rewards == {"player_0": -30, "player_1": 30}
    assert "Seat 1 raises to 30" in env.render()
