import pytest

import pokereval as pe
from pokereval import games, history


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (games.omaha(cards=5), "4 cards, not 5$"),
        (games.holdem(ranking="joker"), "no wild cards$"),
        (games.seven_card_stud(), "states none$"),
        (games.holdem(limit="pot"), "it has only fixed-limit Texas hold'em, no-limit"),
    ],
)
def test_a_game_that_phh_lacks_is_refused_with_the_cause(rules, cause):
    with pytest.raises(pe.PokerError, match=cause):
        history.record(rules.deal([100, 100]))
