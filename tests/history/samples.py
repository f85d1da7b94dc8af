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


def site_text(number, game="Hold'em No Limit", cards="As Kd", winner="Cy"):
    """Cy raises on the button, Bo calls, and Cy takes the pot with a bet on the flop."""
    return f"""\
PokerStars Hand #{number}:  {game} ($0.05/$0.10 USD) - 2024/03/09 20:15:00 ET
Table 'Lyra' 6-max Seat #3 is the button
Seat 1: Al ($10 in chips)
Seat 2: Bo ($10 in chips)
Seat 3: Cy ($10 in chips)
Al: posts small blind $0.05
Bo: posts big blind $0.10
*** HOLE CARDS ***
Dealt to Cy [{cards}]
Cy: raises $0.20 to $0.30
Al: folds
Bo: calls $0.20
*** FLOP *** [2h 7d 9h]
Bo: checks
Cy: bets $0.40
Bo: folds
Uncalled bet ($0.40) returned to Cy
{winner} collected $0.62 from pot
*** SUMMARY ***
Total pot $0.65 | Rake $0.03
Board [2h 7d 9h]
Seat 1: Al (small blind) folded before Flop
Seat 2: Bo (big blind) folded on the Flop
Seat 3: Cy (button) collected ($0.62)

"""
