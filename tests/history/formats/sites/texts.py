"""Hands of our own, in the sites' words."""

import io
import re
from decimal import Decimal

from pokereval import PokerError
from pokereval.history._formats import sites
from pokereval.history._record import record_of

CASH = "PokerStars Hand #7:  Hold'em No Limit ($1/$2 USD) - 2020/01/02 3:04:05 ET"
TOURNAMENT = (
    "PokerStars Hand #7: Tournament #9, $1+$0.10 USD {} - Level I ({}) - 2020/01/02 3:04:05 ET"
)
GG = "Poker Hand #HD7: {} - 2023/01/02 03:04:05"
RUN_OUT = (
    "*** FLOP *** [2c 7d 9h]; *** TURN *** [2c 7d 9h] [Js]; *** RIVER *** [2c 7d 9h Js] [3d]; "
)


def stars(game):
    return CASH.replace("Hold'em No Limit ($1/$2 USD)", game)


def hand(play, totals, header=CASH, stacks="Ann $100; Bob $100; Cy $100", button=3, summary=""):
    """A whole hand. Semicolons stand for line ends, and `summary` has any more lines for it."""
    seats = [re.fullmatch(r"(\w+) (\S+)(.*)", seat).groups() for seat in stacks.split("; ")]
    lines = [header, f"Table 'Oak' 6-max Seat #{button} is the button"]
    lines += [f"Seat {n}: {s[0]} ({s[1]} in chips){s[2]}" for n, s in enumerate(seats, 1)]
    lines += [*play.split("; "), "*** SUMMARY ***", f"Total pot {totals}"]
    lines += filter(None, summary.split("; "))
    for number, (name, _, _) in enumerate(seats, 1):
        if f"{name}: " in play and f"Seat {number}:" not in summary:
            lines.append(f"Seat {number}: {name} mucked")
    return "\n".join(lines) + "\n\n\n"


def read(text):
    """The records in the text, and the messages."""
    found = list(sites.read_hands(io.StringIO(text, newline=None), "a.txt"))
    errors = [str(each) for each in found if isinstance(each, PokerError)]
    return [record_of(each) for each in found if not isinstance(each, PokerError)], errors


def only(text):
    records, errors = read(text)
    assert errors == []
    (record,) = records
    return record


def nets(text):
    """Each player's net, from a hand that replays as it states."""
    record = only(text)
    replay = record.replay()
    assert replay.done and replay.mismatch is None
    return dict(zip(record.players, replay.net, strict=True))


def money(**amounts):
    return {name: Decimal(str(amount)) for name, amount in amounts.items()}


BLINDS = "Ann: posts small blind $1; Bob: posts big blind $2; *** HOLE CARDS ***; "

SHOWDOWN = hand(
    BLINDS + "Dealt to Cy [As Ad]; Cy: raises $4 to $6; Ann: folds; Bob: calls $4; "
    "*** FLOP *** [2c 7d 9h]; Bob: checks; Cy: bets $10; Bob: raises $84 to $94 and is all-in; "
    "Cy: calls $84 and is all-in; *** TURN *** [2c 7d 9h] [Js]; *** RIVER *** [2c 7d 9h Js] [3d]; "
    "*** SHOW DOWN ***; Bob: shows [Ks Kd] (a pair of Kings); Cy: shows [As Ad] (a pair of Aces); "
    "Cy collected $198 from pot",
    "$201 | Rake $3",
    summary="Board [2c 7d 9h Js 3d]; Seat 1: Ann (small blind) folded before Flop; "
    "Seat 2: Bob (big blind) showed [Ks Kd] and lost with a pair of Kings; "
    "Seat 3: Cy (button) showed [As Ad] and won ($198) with a pair of Aces",
)
STEAL = hand(
    BLINDS + "Dealt to Cy [As Ad]; Cy: raises $4 to $6; Ann: folds; Bob: folds; "
    "Uncalled bet ($4) returned to Cy; Cy collected $5 from pot; Cy: doesn't show hand",
    "$5 | Rake $0",
    summary="Seat 1: Ann folded before Flop; Seat 2: Bob folded before Flop; "
    "Seat 3: Cy (button) collected ($5)",
)
TWICE = hand(
    "Cash Drop to Pot : total $10; Ann: posts small blind $1; Bob: posts big blind $2; "
    "Cy: straddle $4; *** HOLE CARDS ***; Dealt to Ann ; Dealt to Bob [Ks Kd]; Dealt to Cy ; "
    "Ann: folds; Bob: raises $96 to $100 and is all-in; Cy: calls $96 and is all-in; "
    "Bob: shows [Ks Kd]; Cy: shows [As Ad]; *** FIRST FLOP *** [2c 7d 9h]; "
    "*** FIRST TURN *** [2c 7d 9h] [Js]; *** FIRST RIVER *** [2c 7d 9h Js] [3d]; "
    "*** SECOND FLOP *** [Kc 7h 9d]; *** SECOND TURN *** [Kc 7h 9d] [Jc]; "
    "*** SECOND RIVER *** [Kc 7h 9d Jc] [3h]; *** FIRST SHOWDOWN ***; Cy collected $103 from pot; "
    "*** SECOND SHOWDOWN ***; Bob collected $103 from pot",
    "$211 | Rake $3 | Jackpot $1 | Bingo $0 | Fortune $0.5 | Tax $0.5",
    GG.format("Hold'em No Limit ($1/$2)"),
    summary="Hand was run two times; FIRST Board [2c 7d 9h Js 3d]; SECOND Board [Kc 7h 9d Jc 3h]",
)
STUD = hand(
    "Ann: posts the ante 1; Bob: posts the ante 1; Cy: posts the ante 1; *** 3rd STREET ***; "
    "Dealt to Ann [Kc]; Dealt to Bob [As Ad 2c]; Dealt to Cy [Kd]; Bob: brings in for 3; "
    "Cy: raises 7 to 10; Ann: calls 10; Bob: calls 7; *** 4th STREET ***; Dealt to Ann [Kc] [4h]; "
    "Dealt to Bob [As Ad 2c] [9s]; Dealt to Cy [Kd] [4s]; Cy: bets 10; Ann: folds; Bob: folds; "
    "Uncalled bet (10) returned to Cy; Cy collected 33 from pot",
    "33 | Rake 0",
    TOURNAMENT.format("HORSE (7 Card Stud Limit)", "10/20"),
    "Ann 500; Bob 500; Cy 500",
    button=1,
)
DRAW = hand(
    "Ann: posts small blind $1; Bob: posts big blind $2; *** DEALING HANDS ***; "
    "Dealt to Bob [As Ad 2c 5h 9s]; Cy: calls $2; Ann: calls $1; Bob: checks; Ann: stands pat; "
    "Bob: discards 3 cards [2c 5h 9s]; Dealt to Bob [As Ad] [Ah 3c 4c]; Cy: discards 1 card; "
    "Ann: checks; Bob: bets $4; Cy: calls $4; Ann: folds; *** SHOW DOWN ***; "
    "Bob: shows [As Ad Ah 3c 4c] (three of a kind, Aces); Cy: mucks hand; "
    "Bob collected $14 from pot",
    "$14 | Rake $0",
    stars("5 Card Draw Limit ($2/$4 USD)"),
    summary="Seat 3: Cy (button) mucked [Kc Kd Qc Qd 2d]",
)
SAMPLES = [SHOWDOWN, STEAL + STEAL, TWICE, STUD, DRAW]
