import zlib
from itertools import pairwise

import numpy as np
import pytest

import pokereval as pe
from pokereval._ranges.omaha.grid import EQUITY_SCALE, cards_of, starting_hands, stored_equities
from pokereval._ranges.omaha.range import listed, members
from tools.omaha_equities import sample

HANDS = 270_725


@pytest.mark.parametrize("game", ["omaha", "omaha-hi-lo"])
def test_the_stored_equities_are_those_that_the_program_makes(game):
    stored = stored_equities(game != "omaha")
    assert len(stored) == 16_432
    for kind in range(0, len(stored), 2000):
        assert sample(game, kind).equity[0] == pytest.approx(stored[kind], abs=1 / EQUITY_SCALE)
    # A random hand has half of the pot against another.
    assert stored[starting_hands()[1]].mean() == pytest.approx(0.5, abs=1e-4)


def test_the_orders_never_change():
    """Stored ranges hold their text."""
    sums = [zlib.crc32(np.argsort(stored_equities(h), kind="stable").astype("<u2")) for h in (0, 1)]
    assert sums == [2577216414, 113487130]


@pytest.mark.parametrize("hi_lo", [False, True])
def test_percentages_cut_the_hands_into_bands_of_falling_equity(hi_lo):
    cuts = [0, 2.5, 15, 50, 90, 100]
    bands = [pe.OmahaRange(f"{a}%-{b}%", hi_lo=hi_lo) for a, b in pairwise(cuts)]
    assert np.cumsum([len(b) for b in bands]) == pytest.approx(
        np.array(cuts[1:]) * HANDS / 100, abs=12
    )
    assert (sum(np.unpackbits(members(b), bitorder="little") for b in bands)[:HANDS] == 1).all()
    assert pe.OmahaRange("15%-2.5%", hi_lo=hi_lo) == bands[1]
    game, means = "omaha-hi-lo" if hi_lo else "omaha", []
    for band in bands:
        hands = cards_of(np.random.default_rng(1).choice(listed(band)[0], 30), 4)
        means.append(pe.equity_many(hands, game=game, samples=1000, seed=1).equity.mean())
    assert means == sorted(means, reverse=True)


def test_each_game_has_its_own_order():
    high, hi_lo = pe.OmahaRange("1%"), pe.OmahaRange("1%", hi_lo=True)
    assert "As Ah Js Th" in high - hi_lo
    assert "As 2s 3h Ah" in hi_lo
    assert "Ac Ad Jc Td" in high
    assert "2c 2d 2h 2s" in pe.OmahaRange("99.9%-100%")


@pytest.mark.parametrize("cards", [5, 6])
def test_larger_hands_have_no_order(cards):
    with pytest.raises(pe.PokerError, match=f"character 4: there is no order of {cards}-card"):
        pe.OmahaRange("AA:15%", cards)
