import pytest

from pokereval import games
from tests.games.playing import check_down, play

DRY, ROYAL = "2c 7d 9h 3s 4d", "As Ks Qs Js Ts"
PAIRS = ["AsAd", "KsKd", "QsQd", "JsJd"]
LOW = ["2c2d", "3c3d", "4c4d", "5c5d"]
BIG_BLIND_ANTE = games.holdem(ante=10, ante_from="big-blind")


@pytest.mark.parametrize(
    ("rules", "stacks", "hands", "board", "moves", "final"),
    [
        (games.holdem(), [40, 100, 250, 400], PAIRS, DRY, "250 c c c", (160, 180, 300, 150)),
        (games.holdem((1, 2)), [100] * 3, LOW[:3], ROYAL, "c f", (99, 101, 100)),
        (games.holdem((2, 4)), [100] * 4, LOW, ROYAL, "c c f", (98, 101, 101, 100)),
        (games.holdem(), [30, 200, 200], PAIRS[:3], DRY, "30 c c 50 c 100 f", (90, 220, 120)),
        (games.holdem(ante=5), [100, 100, 3], ["KsKd", "QsQd", "AsAd"], DRY, "", (109, 85, 9)),
        # All-in for 1,000 against two of 2,000 wins 3,000, and the side pot is 2,000.
        (games.holdem(), [1000, 2000, 2000], PAIRS[:3], DRY, "2000", (3000, 2000, 0)),
        # A big-blind ante is dead money, which the shortest stack can win whole.
        (BIG_BLIND_ANTE, [4, 99, 99], PAIRS[:3], DRY, "", (22, 91, 89)),
        (BIG_BLIND_ANTE, [99, 6, 99], ["KsKd", "AsAd", "QsQd"], DRY, "", (109, 6, 89)),
    ],
)
def test_final_stacks(rules, stacks, hands, board, moves, final):
    assert check_down(play(rules.deal(stacks, hands=hands, board=board), moves)).stacks == final


def test_pots_say_who_may_win_and_who_did():
    state = play(games.holdem().deal([30, 200, 200], hands=PAIRS[:3], board=DRY), "30 c c 50 c")
    assert state.pots == (games.Pot(90, (0, 1, 2)), games.Pot(100, (1, 2)))
    assert [pot.won for pot in check_down(state).pots] == [((0, 90),), ((1, 100),)]


def test_in_stud_the_odd_chip_goes_to_the_highest_card_by_suit():
    hands = ["Ah Kd Qc Jd 9h", "As Kc Qd Jh 9c", "2c 3c"]
    state = games.five_card_stud().deal([10] * 3, hands=hands)
    assert check_down(play(state, "c c f")).stacks == (10, 11, 9)


def test_between_high_and_low_the_odd_chip_goes_high():
    rules, board = games.omaha((1, 2), hi_lo=True), "3c 4d 8s 9h 9s"
    state = rules.deal([100] * 3, hands=[None, "Ah 2h Qc Jd", "Kc Kd Ts Td"], board=board)
    assert check_down(play(state, "c f")).payoffs == (-1, 0, 1)


def test_nobody_gets_an_odd_chip_from_both_halves():
    rules, board = games.omaha((2, 2), hi_lo=True), "3c 4d 8s 9h 9s"
    state = rules.deal([100] * 3, hands=[None, "Ah 2h Kc Kd", "As 2s Kh Ks"], board=board)
    assert check_down(play(state, "c f")).payoffs == (-2, 1, 1)
