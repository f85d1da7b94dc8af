import datetime
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from decimal import Decimal

import pytest

import pokereval as pe
from pokereval import history
from tests.history.statistics.session import SESSION, hand, steal

STEAL = "p3 cbr 6, p1 f, p2 f"


def dealt(cards, **fields):
    return hand(STEAL, ("?" * len(cards), "?" * len(cards), cards), **fields)


CENTS = {"blinds_or_straddles": [Decimal("0.05"), Decimal("0.10"), 0], "min_bet": Decimal("0.10")}
# Cy wins the blinds in each.
HANDS = [
    dealt("AsKs", year=2024, month=2, day=29),
    dealt("AhKd", year=2024, month=3, day=1, **CENTS),
    dealt(
        "7c7d", year=2023, month=12, day=31, time=datetime.time(22), time_zone="America/New_York"
    ),
    hand("p3 f, p4 cbr 6, p1 f, p2 f", ("????",) * 4, players=["Ann", "Bob", "Di", "Cy"]),
    dealt("AsAd7h6h", variant="PO"),
]


def test_games_are_not_added_together():
    cy = history.stats(HANDS)["Cy"]
    assert (cy.hands, repr(cy)) == (5, "<PlayerStats of 'Cy': 5 hands, +12.15 chips>")
    assert {game: each.hands for game, each in cy.by_game.items()} == {
        "no-limit Texas hold'em": 4,
        "pot-limit Omaha": 1,
    }
    assert (cy.by_game["pot-limit Omaha"].net, cy.by_game["pot-limit Omaha"].vpip) == (3, 1)
    for figure in ("game", "net", "bb_per_100", "all_in_adjusted_net", "vpip", "aggression"):
        with pytest.raises(pe.PokerError, match=r"hold'em and pot-limit Omaha.*\.by_game\["):
            getattr(cy, figure)


@pytest.mark.parametrize(
    ("by", "groups"),
    [
        ("hand", {"77": 1, "AKs": 1, "AKo": 1, "AA76": 1, "unknown": 1}),
        ("stake", {"0.1": 1, "2": 4}),
        ("game", {"no-limit Texas hold'em": 4, "pot-limit Omaha": 1}),
        ("month", {"2024-01": 1, "2024-02": 1, "2024-03": 1, "unknown": 2}),
        ("seats", {"3": 4, "4": 1}),
        ("Position", {"BTN": 5}),
    ],
)
def test_groups(by, groups):
    cy = pickle.loads(pickle.dumps(history.stats(HANDS, by=by)))["Cy"]
    assert [(label, each.hands) for label, each in cy.groups.items()] == list(groups.items())


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({"game": "holdem"}, [0, 1, 2, 3]),
        ({"game": "No-Limit Texas Hold'em"}, [0, 1, 2, 3]),
        ({"game": "limit holdem"}, []),
        ({"game": ["PLO", "razz"]}, [4]),
        ({"game": "omaha5"}, []),
        ({"stake": "$0.05/$0.10"}, [1]),
        ({"stake": 0.1}, [1]),
        ({"stake": "0.10, 1/2"}, [0, 1, 2, 3, 4]),
        ({"since": "2024"}, [0, 1, 2]),
        ({"until": "2024-02"}, [0, 2]),
        ({"since": datetime.date(2024, 2, 29), "until": "2024/2/29"}, [0]),
        ({"seats": 4}, [3]),
        ({"seats": "2-3"}, [0, 1, 2, 4]),
        ({"seats": range(4, 7)}, [3]),
        ({"position": "co, Button"}, [0, 1, 2, 3, 4]),
        ({"position": "SB"}, []),
        ({"hand": "AK"}, [0, 1]),
        ({"hand": pe.Range("22+"), "game": "holdem"}, [2]),
        ({"hand": "AA", "game": "omaha"}, [4]),
    ],
)
def test_filters(filters, kept):
    chosen = history.stats([HANDS[each] for each in kept]).get("Cy")
    assert history.stats(HANDS, **filters).get("Cy") == chosen


def test_fixed_limit_stakes_go_by_the_bets():
    fields = {**steal().fields, "variant": "FT", "small_bet": 2, "big_bet": 4}
    del fields["min_bet"]
    record = history.Record(fields | {"actions": [*fields["actions"][:3], "p3 f", "p1 f"]})
    assert [history.stats(record, stake=each).hands for each in ("2/4", "1/2", 2)] == [1, 0, 1]


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"by": "week"}, "unknown grouping 'week'"),
        ({"game": "holdum"}, "unknown game 'holdum'"),
        ({"game": []}, "game is empty"),
        ({"stake": "NL10"}, "not 'NL10'"),
        ({"stake": "0,05/0,10"}, "may be a decimal point"),
        ({"since": "03/09/2024"}, "since must be such as 2024-03-09"),
        ({"until": "2023-02-29"}, "until must be"),
        ({"since": "2025", "until": "2024"}, "after until"),
        ({"seats": "6max"}, "seats must be such as 6 or 4-6"),
        ({"seats": 1}, "seats must be from 2"),
        ({"position": "MP"}, "unknown position 'MP'"),
        ({"hand": "AZ"}, "^hand: "),
    ],
)
def test_a_filter_that_is_not_understood_is_refused(filters, message):
    with pytest.raises(pe.PokerError, match=message):
        history.stats(HANDS, **filters)


def test_groups_must_be_asked_for():
    with pytest.raises(pe.PokerError, match="by="):
        _ = history.stats(HANDS)["Cy"].groups


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_changes_nothing(pool):
    with pool(2) as executor:
        found = history.stats(SESSION * 80, by="hand", executor=executor)
        with pytest.raises(TypeError, match="must be a Record"):
            history.stats([1], executor=executor)
    assert found == history.stats(SESSION * 80, by="hand")
