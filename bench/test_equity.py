"""Equity. Sampling WIDE, TIGHT and random is to reach 4x OMPEval, and aims for 8x."""

import poker_equity
import pytest
from pokerfast.equity import equity as ompeval
from xiapl import simulation
from xiapl.card import Card
from xiapl.range import Range
from xiapl.utils import cards_to_mask

import pokereval as pe

WIDE = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,ATo+,KTo+,QTo+,JTo"
TIGHT = "55+,A8s+,KTs+,QTs+,JTs,AJo+,KQo"
FLOP = ["2c", "7d", "Jh"]
OMAHA = ["AhKhQdJd", "9s9c8s7c"]


def race_equities(race, work, ours, peer_name, peer, *, within=1e-9, **options):
    assert ours().equity[0] == pytest.approx(peer(), abs=within)
    race(work, ours, peer_name, peer, **options)


@pytest.mark.parametrize(
    ("work", "players", "rounds"),
    [("AhKh v QsQd", ["AhKh", "QsQd"], 101), ("WIDE v TIGHT", [WIDE, TIGHT], 3)],
)
def test_exact_before_the_flop(race, work, players, rounds):
    race_equities(
        race,
        f"Exact {work} before the flop",
        lambda: pe.equity(players, method="exact", threads=1),
        "OMPEval",
        lambda: ompeval(players, threads=1)[0],
        reach=10,
        rounds=rounds,
    )


@pytest.mark.parametrize(
    ("work", "players", "reach", "rounds"),
    [("WIDE v TIGHT", [WIDE, TIGHT], 7, 21), ("random v random", ["random"] * 2, 60, 5)],
)
def test_exact_on_the_flop(race, work, players, reach, rounds):
    ours = list(map(pe.Range, players))
    theirs = [Range.all() if text == "random" else Range.from_string(text) for text in players]
    board = cards_to_mask([Card.from_string(card) for card in FLOP])
    options = simulation.SimulationOptions.exact()
    options.threads = 1
    race_equities(
        race,
        f"Exact {work} on the flop, by combo",
        lambda: pe.equity(ours, FLOP, method="exact", threads=1),
        "xiapl",
        lambda: simulation.calculate_range_equity(*theirs, board, options).hero_aggregate_equity,
        reach=reach,
        rounds=rounds,
    )


def test_sampled_ranges(race):
    players = [WIDE, TIGHT, "random"]
    race_equities(
        race,
        "Sampled WIDE, TIGHT, random to 1e-4",
        lambda: pe.equity(players, method="sample", stderr=1e-4, seed=1, threads=1),
        "OMPEval",
        lambda: ompeval(players, exact=False, stdev=1e-4, threads=1)[0],
        within=7e-4,
        reach=4,
        rounds=5,
    )


def test_exact_omaha(race):
    race_equities(
        race,
        "Exact Omaha",
        lambda: pe.equity(OMAHA, game="omaha", method="exact", threads=1),
        "poker-equity",
        lambda: poker_equity.exact_from_text("omaha", OMAHA)["players"][0]["equity"],
        reach=20,
        rounds=5,
    )


@pytest.mark.parametrize("ranges", [["AA", "KK:xxyy"], ["15%", "50%"]], ids=" v ".join)
def test_sampled_omaha_ranges(race, ranges):
    """The peer deals two known hands, which is less work. Ours includes preparing the ranges."""
    deals = 500_000

    def ours(players=ranges):
        return pe.equity(players, game="omaha", method="sample", samples=deals, seed=1, threads=1)

    def peer():
        found = poker_equity.chunk_from_text("omaha", OMAHA, samples=deals, seed=1, threads=1)
        return found["players"][0]["equity"]

    as_ranges = [pe.OmahaRange(hand) for hand in OMAHA]
    assert ours(as_ranges).equity[0] == pytest.approx(peer(), abs=5e-3)
    work = f"Sampled Omaha with two ranges, {' v '.join(ranges)}"
    race(work, ours, "poker-equity", peer, reach=5, rounds=7, units=deals)


@pytest.mark.parametrize(("game", "players"), [("omaha", OMAHA), ("stud", ["AhKhQd", "9s9c8s"])])
def test_sampled_deals(race, game, players):
    deals = 500_000

    def peer():
        found = poker_equity.chunk_from_text(game, players, samples=deals, seed=1, threads=1)
        return found["players"][0]["equity"]

    race_equities(
        race,
        f"A sampled deal of {game}",
        lambda: pe.equity(players, game=game, method="sample", samples=deals, seed=1, threads=1),
        "poker-equity",
        peer,
        within=5e-3,
        reach=4,
        rounds=7,
        units=deals,
    )
