import dataclasses

import numpy as np
import pytest

import pokereval as pe
from pokereval import games
from pokereval.solver import Spot, load, solve, solve_many
from pokereval.solver._solution.postflop import arrival
from tests.solver.postflop.plain import PlainGame
from tests.solver.tournament.test_icm import plain_icm

PRIZES = {"others": [2500, 600], "payouts": [50, 30, 20]}
# Many showdowns here are ties, which in prizes are worth more than half a win.
TIES = Spot("AQ,AT,55", "AQs,AJ,KQs", "Ks Kd 3h 3c", 301, (400, 900), "60%", "all-in", **PRIZES)


@pytest.mark.parametrize("stacks", [(900, 1400), (1400, 900)])
def test_the_polarised_toy_game_in_prizes(stacks):
    def worth(first, second):
        return plain_icm([stacks[0] + first, stacks[1] + second, 2500, 600], [50, 30, 20])

    takes, gives_up, wins, loses = (
        worth(600, 0),
        worth(0, 600),
        worth(1500, -900),
        worth(-900, 1500),
    )
    calls = (takes[0] - gives_up[0]) / (takes[0] - loses[0])
    bluffs = (takes[1] - wins[1]) / (loses[1] - takes[1])  # for each value bet
    spot = Spot(
        "AA,22,55", "KK", "3c 4d 8h 9s Jd", 600, stacks, {"oop": "all-in", "ip": ""}, **PRIZES
    )
    solution = solve(spot, 1e-6)
    shares = [solution.node().hand(cards)["bet 900"] for cards in ("2c 2d", "5c 5d")]
    assert np.mean(shares) == pytest.approx(bluffs / 2, abs=0.003)
    assert solution.node("bet").hand("Kc Kd")["call"] == pytest.approx(calls, abs=0.003)
    oop = (calls * wins[0] + (1 - calls) * takes[0] + 2 * gives_up[0]) / 3
    ip = ((1 + bluffs) * takes[1] + (2 - bluffs) * gives_up[1]) / 3
    assert solution.ev == pytest.approx((oop, ip), abs=0.001)


def test_one_prize_is_the_game_for_chips():
    chips = solve(dataclasses.replace(TIES, others=(), payouts=None), 0, iterations=60)
    prize = solve(dataclasses.replace(TIES, payouts=[1000]), 0, iterations=60)
    a_chip = 1000 / (301 + 400 + 900 + 2500 + 600)
    assert prize.ev == pytest.approx(np.add(chips.ev, (400, 900)) * a_chip, rel=1e-5)
    assert prize.exploitability == pytest.approx(chips.exploitability, abs=1e-4)
    one, other = chips.node("bet"), prize.node("bet")
    np.testing.assert_allclose(other.values, (one.values + 900) * a_chip, rtol=1e-3)


def test_prizes_that_are_sure_do_not_loosen_the_target():
    spots = [dataclasses.replace(TIES, payouts=each) for each in ([10] * 3, [100, 100, 100, 90])]
    bare, padded = (solve(spot, "1%") for spot in spots)
    assert padded.iterations > 10
    assert padded.iterations == pytest.approx(bare.iterations, rel=0.15)
    assert padded.ev == pytest.approx(np.add(bare.ev, 90).tolist(), abs=0.01)
    assert solve(dataclasses.replace(TIES, payouts=[7] * 4)).iterations == 10


def test_a_second_run_goes_on_to_the_target_that_solve_has(tmp_path):
    spot = dataclasses.replace(TIES, payouts=[100, 100, 100, 90])
    [early] = solve_many([spot], tmp_path, exploitability="1%", iterations=10)
    [late] = solve_many([spot], tmp_path, exploitability="1%")
    assert early["exploitability"] < 0.01
    assert late["iterations"] >= solve(spot, "1%").iterations > 10


def test_a_player_who_has_busted_is_not_counted():
    assert dataclasses.replace(TIES, others=[0, 2500, 600]) == TIES


def test_uneven_stacks_play_as_the_shorter_for_chips():
    spots = [
        dataclasses.replace(TIES, stack=each, others=(), payouts=None)
        for each in (400, (400, 900), (900, 400))
    ]
    assert len({solve(spot, 0, iterations=10).ev for spot in spots}) == 1


@pytest.mark.slow
@pytest.mark.sanitized
def test_a_plain_best_response_confirms_the_figures_in_prizes(monkeypatch):
    # Rare nodes that are solved again move the last digit.
    monkeypatch.setattr(arrival, "_ROUGH", 0)
    solution = solve(TIES, 0, iterations=20)
    plain = PlainGame(solution)
    assert solution.ev == pytest.approx([plain.value(0), plain.value(1)], abs=1e-5)
    assert solution.exploitability == pytest.approx(plain.exploitability(), abs=1e-5)


def test_every_kernel_gives_the_same_bits_in_prizes(kernel):
    found = solve(TIES, 0, iterations=10).ev
    pe.set_kernel("portable")
    assert solve(TIES, 0, iterations=10).ev == found


@pytest.mark.parametrize("rivers", [True, False])
def test_prizes_are_saved(tmp_path, rivers):
    solution = solve(TIES, 0, iterations=10)
    solution.save(tmp_path / "a", rivers)
    copy = load(tmp_path / "a")
    assert (copy.spot, copy.ev, copy.exploitability) == (TIES, solution.ev, solution.exploitability)
    for player in (0, 1):
        assert copy.node("bet").ev(player) == pytest.approx(solution.node("bet").ev(player))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"payouts": None}, "they need payouts"),
        ({"payouts": []}, "no prize for any of the 4"),
        ({"payouts": [0, 0, 0, 0, 5]}, "no prize for any of the 4"),
        ({"payouts": [50, -1]}, "each of payouts must be from 0"),
        ({"others": [-1]}, "each of others must be from 0"),
        ({"stack": (1, 2, 3)}, "two for oop and ip, not 3"),
        ({"stack": (0, 2)}, "stack must be from 1"),
        ({"others": range(1, 60), "payouts": [1] * 40}, "too many for exact ICM"),
        ({"rules": games.holdem(runs=2)}, "run more than once"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(pe.PokerError, match=message):
        dataclasses.replace(TIES, **changes).memory()
