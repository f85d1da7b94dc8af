"""Six hands of our own, small enough to count on paper."""

from pokereval import history

NAMES = ["Ann", "Bob", "Cy"]


def hand(actions, holes=("????",) * 3, players=NAMES, stacks=None, **fields):
    """No-limit hold'em at 1 and 2, unless `fields` say otherwise. Actions are split at commas."""
    seats = len(holes)
    deals = [f"d dh p{seat} {cards}" for seat, cards in enumerate(holes, 1)]
    usual = {
        "variant": "NT",
        "antes": [0] * seats,
        "blinds_or_straddles": [1, 2, *[0] * (seats - 2)],
        "min_bet": 2,
        "starting_stacks": stacks or [100] * seats,
        "actions": deals + actions.split(", "),
        "players": list(players)[:seats],
    }
    return history.Record(usual | fields)


def steal(**fields):
    """The button wins 3."""
    return hand("p3 cbr 6, p1 f, p2 f", **fields)


# Ann is the small blind, Bob the big blind, and Cy the button.
SESSION = [
    # A walk, so Bob has no decision.                                  Ann -1, Bob +1
    hand("p3 f, p1 f"),
    # Cy's c-bet takes it.                                             Ann -1, Bob -6, Cy +7
    hand("p3 cbr 6, p1 f, p2 cc, d db 2c7d9h, p2 cc, p3 cbr 8, p2 f"),
    # Ann 3-bets and checks the flop. Bob and Cy faced two raises.     Ann -20, Bob -2, Cy +22
    hand("p3 cbr 6, p1 cbr 20, p2 f, p3 cc, d db 2c7d9h, p1 cc, p3 cbr 30, p1 f"),
    # Bob bets into the raiser, who so has no chance to c-bet.         Ann -1, Bob +7, Cy -6
    hand("p3 cbr 6, p1 f, p2 cc, d db 2c7d9h, p2 cbr 5, p3 f"),
    # A limped pot is checked down.                                    Ann +2, Bob -2
    hand(
        "p3 f, p1 cc, p2 cc, d db 2c7d9h, p1 cc, p2 cc, d db Js, p1 cc, p2 cc, d db 3s, "
        "p1 cc, p2 cc, p1 sm AcAd, p2 sm KcKd"
    ),
    # All in on the turn, where Bob has 2 outs of 44. He hits.         Ann -100, Bob +100
    hand(
        "p3 f, p1 cbr 6, p2 cc, d db 2c7d9h, p1 cbr 4, p2 cc, d db Js, p1 cbr 90, p2 cc, "
        "p1 sm AcAd, p2 sm KcKd, d db Ks"
    ),
]
