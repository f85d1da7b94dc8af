"""Small hands that several tests share."""

from pokereval import games, history
from tests.games.playing import check_down

HAND = check_down(games.holdem().deal([100, 100], seed=1))

DEAL = "d dh p1 AsAd, d dh p2 KsKd, d dh p3 ????"
RUN_OUT = "d db 2c7d9h, d db 3s, d db 4d"


def holdem(actions, stacks=(100, 100, 100), blinds=(1, 2, 0), **fields):
    base = {
        "variant": "NT",
        "antes": [0] * len(stacks),
        "blinds_or_straddles": blinds,
        "min_bet": 2,
    }
    return history.Record(
        base | {"starting_stacks": stacks, "actions": actions.split(",")} | fields
    )
