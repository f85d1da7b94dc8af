"""A raked hand in PokerStars' text. Ann is all in on the turn with 42 of 44 cards, and loses."""

_HAND = """\
PokerStars Hand #{number}:  Hold'em No Limit ($1/$2 USD) - 2024/03/09 21:05:00 ET
Table 'Io' 6-max Seat #1 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bob ($100 in chips)
Ann: posts small blind $1
Bob: posts big blind $2
*** HOLE CARDS ***
Dealt to {hero} [{cards}]
Ann: calls $1
Bob: checks
*** FLOP *** [2c 7d 9h]
Bob: checks
Ann: checks
*** TURN *** [2c 7d 9h] [Js]
Bob: bets $98 and is all-in
Ann: calls $98 and is all-in
{ending}

"""
ONCE = """\
*** RIVER *** [2c 7d 9h Js] [Ks]
*** SHOW DOWN ***
Bob: shows [Kc Kd] (three of a kind, Kings)
Ann: shows [Ac Ad] (a pair of Aces)
Bob collected $197 from pot
*** SUMMARY ***
Total pot $200 | Rake $3
Board [2c 7d 9h Js Ks]
Seat 1: Ann (button) (small blind) showed [Ac Ad] and lost
Seat 2: Bob (big blind) showed [Kc Kd] and won ($197)"""
CASHED_OUT = ONCE.replace(
    "*** SUM", "Ann cashed out the hand for $186.16 | Cash Out Fee $1.88\n*** SUM"
)
TWICE = """\
*** FIRST RIVER *** [2c 7d 9h Js] [Ks]
*** SECOND RIVER *** [2c 7d 9h Js] [3s]
*** FIRST SHOW DOWN ***
Bob: shows [Kc Kd] (three of a kind, Kings)
Ann: shows [Ac Ad] (a pair of Aces)
Bob collected $98.50 from pot
*** SECOND SHOW DOWN ***
Bob: shows [Kc Kd] (a pair of Kings)
Ann: shows [Ac Ad] (a pair of Aces)
Ann collected $98.50 from pot
*** SUMMARY ***
Total pot $200 | Rake $3
Hand was run twice
FIRST Board [2c 7d 9h Js Ks]
SECOND Board [2c 7d 9h Js 3s]
Seat 1: Ann (button) (small blind) showed [Ac Ad] and lost, and won ($98.50)
Seat 2: Bob (big blind) showed [Kc Kd] and won ($98.50), and lost"""
STARS_SUMMARY = """\
PokerStars Tournament #77, No Limit Hold'em
Buy-In: $4.50/$0.50 USD
2 players
Total Prize Pool: $9.00 USD
Tournament started 2024/03/09 21:00:00 ET
  1: Ann (Norway), $9.00 (100%)
  2: Bob (Chile),
"""
GG_SUMMARY = """\
Tournament #78, Evening Special $5, Hold'em No Limit
Buy-in: $4.6+$0.4
30 Players
Total Prize Pool: $138
Tournament started 2024/03/09 21:00:00
12th : Hero, $0
"""


def site_hand(number=1, hero="Ann", ending=ONCE):
    cards = {"Ann": "Ac Ad", "Bob": "Kc Kd"}[hero]
    return _HAND.format(number=number, hero=hero, cards=cards, ending=ending)
