import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

import pokereval as pe
from pokereval import games


@pytest.mark.parametrize(
    ("rules", "hole_cards", "board_cards", "draws", "is_stud", "big_blind"),
    [
        (games.holdem((1, 2), straddles=[4]), 2, 5, 0, False, 2),
        (games.omaha(cards=5), 5, 5, 0, False, 10),
        (games.badugi(), 4, 0, 3, False, 10),
        (games.razz(bets=(20, 40)), 7, 0, 0, True, 20),
    ],
)
def test_a_game_tells_its_shape(rules, hole_cards, board_cards, draws, is_stud, big_blind):
    assert (rules.hole_cards, rules.board_cards, rules.draws) == (hole_cards, board_cards, draws)
    assert (rules.is_stud, rules.big_blind) == (is_stud, big_blind)


def test_a_ranking_given_by_name_reads_as_a_ranking():
    rules = games.Rules("wild", games.holdem().streets, ranking="deuces-wild")
    assert rules.ranking == pe.Ranking(wild="2")


def test_reading_the_rules_loads_no_engine_and_no_numpy(python):
    program = """
import sys
from pokereval import games
games.omaha().max_players
print([name for name in sys.modules if name.startswith(("numpy", "pokereval.games._engine"))])
"""
    assert python(program).strip() == "[]"


@pytest.mark.parametrize("name", games.__all__)
def test_every_public_member_has_a_docstring(name):
    value = getattr(games, name)
    members = [each for each in dir(value) if not each.startswith("_")]
    found = [getattr(value, each) for each in members] if isinstance(value, type) else []
    documented = [each for each in found if callable(each) or hasattr(each, "__get__")]
    assert all(each.__doc__ for each in [value, *documented] if not isinstance(each, pe.Ranking))


def test_the_rules_of_any_hand_can_deal_again():
    rules = games.holdem()
    state = rules.deal([100, 100], 1)
    found = [state.rules, state.view(0).rules, rules.deal_many([[100, 100]]).state(0).rules]
    for each in [*found, replace(rules), pickle.loads(pickle.dumps(state)).rules]:
        assert (type(each), each, hash(each)) == (games.Rules, rules, hash(rules))
        assert each.deal([100, 100], 1).hands == state.hands
    with pytest.raises(FrozenInstanceError):
        rules.anything = 1


def test_a_pickle_of_the_class_opens_from_its_earlier_module():
    assert pickle.loads(b"cpokereval.games._rules.rules\nRules\n.") is games.Rules
