from hypothesis import given
from hypothesis import strategies as st

from pokereval._ranking.strengths import winners_by_half

SEATS = st.integers(0, 5)


def test_a_low_outside_a_side_pot_takes_none_of_it():
    highs, lows = {0: 5, 1: 9, 2: 7}, {0: 4, 1: 0, 2: 0}
    assert winners_by_half(highs, lows, among=[0, 1, 2]) == [[1], [0]]
    assert winners_by_half(highs, lows, among=[1, 2]) == [[1]]


@given(st.dictionaries(SEATS, st.tuples(st.integers(0, 3), st.integers(0, 2))), st.sets(SEATS))
def test_the_winners_are_those_whom_nobody_beats(hands, among):
    highs, lows = ({seat: hand[half] for seat, hand in hands.items()} for half in (0, 1))
    seats = [seat for seat in hands if seat in among]
    high = [seat for seat in seats if all(highs[seat] >= highs[other] for other in seats)]
    low = [seat for seat in seats if all(lows[seat] >= max(lows[other], 1) for other in seats)]
    assert winners_by_half(highs, lows, among) == ([high, low] if low else [high])
    assert winners_by_half(highs, {}, among) == [high]
