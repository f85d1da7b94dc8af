from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games
from tests.games.batch.playing import compare_engines, uneven_stacks

LATE_CARDS = (
    games.Street("first", 2, down=1, board=1),
    games.Street("second", 5, down=2),
    games.Street("third", 3, down=1, board=2),
)
# So few cards that most pots are split, often in both halves.
TIES = "Ac Ad Ah As 2c 2d 2h 2s 3c 3d 3h 3s 4c 4d 4h 4s 5c 5d 5h 5s 6c 6d 6h 6s"
GAMES = {
    "no limit": games.holdem(),
    "pot limit": games.holdem(limit="pot", ante=1),
    "fixed limit": games.holdem((2, 5), limit="fixed"),
    "fixed limit, no cap": games.holdem(limit="fixed", cap=None, ante=3),
    "no limit, capped": games.holdem(cap=3, min_bet=15),
    "straddle": games.holdem(straddles=(20,), ante=2),
    "fixed straddles": games.holdem(limit="fixed", straddles=(0, 15)),
    "big-blind ante": games.holdem(ante=10, ante_from="big-blind"),
    "button ante": games.short_deck((), ante=7, ante_from="button"),
    "antes by seat": replace(games.holdem(limit="pot"), ante=(3, 11)),
    "posts": replace(games.omaha(), posts=(0, 0, 25, 10)),
    "dead blind": replace(games.omaha((0, 10)), dead_blind=5),
    "one blind": games.holdem((10,)),
    "omaha hi-lo": games.omaha((1, 3), ante=1, hi_lo=True),
    "six-card omaha": games.omaha(cards=6, limit="no"),
    "split pots": games.holdem((1, 3), hi_lo=True, deck=TIES),
    "wild": games.holdem(ranking=pe.Ranking(jokers=2, wild="2")),
    "several decks": games.omaha(ranking=pe.Ranking(decks=3, jokers=1), hi_lo=True),
    "lowball": games.holdem(ranking="deuce-to-seven"),
    "no qualifier": games.holdem(ranking="eight-or-better"),
    "late cards": games.Rules("late", LATE_CARDS, ante=1, limit="fixed", cap=3),
    "kuhn": games.kuhn(),
    "leduc": games.leduc(),
    "rake": games.holdem(rake="5%", rake_cap=9, ante=1),
    "rake and dead money": games.omaha((1, 3), hi_lo=True, rake="29%", dead_money=7),
    # So much that a small main pot cannot always pay the rest.
    "heavy rake": games.holdem((1, 2), ante=2, ante_from="button", rake="97%"),
    "rake with no board": games.kuhn(ante=3, bet=4, rake="10%", dead_money=1),
}
FEWEST_SEATS = {"straddle": 3, "fixed straddles": 4, "posts": 4}


def compare(name, hands, seed):
    rules, generator = GAMES[name], np.random.default_rng(seed)
    sizes = range(FEWEST_SEATS.get(name, 2), min(rules.max_players, 10) + 1)
    for seats in sizes:
        stacks = uneven_stacks(rules, -(-hands // len(sizes)), seats, generator)
        compare_engines(rules.deal_many(stacks, seed + seats), generator)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_every_decision_is_that_of_the_one_hand_engine(name):
    compare(name, 150, seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_over_a_hundred_thousand_hands(name):
    compare(name, 100_000 // len(GAMES) + 1, seed=100)


@pytest.mark.slow
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.data())
def test_any_forced_bets(data):
    seats, chips = data.draw(st.integers(2, 6)), st.integers(0, 12)
    by_seat = st.lists(chips, max_size=seats)
    blinds = sorted(data.draw(by_seat))
    rules = replace(
        games.holdem(min_bet=data.draw(st.integers(1, 12)), hi_lo=data.draw(st.booleans())),
        limit=data.draw(st.sampled_from(["no", "pot", "fixed"])),
        cap=data.draw(st.none() | st.integers(1, 4)),
        blinds=blinds,
        posts=data.draw(by_seat),
        ante=data.draw(chips | by_seat),
        dead_blind=data.draw(st.integers(0, max(blinds, default=0))),
    )
    generator = np.random.default_rng(seats)
    batch = rules.deal_many(uneven_stacks(rules, 30, seats, generator), seed=1)
    compare_engines(batch, generator, folds=data.draw(st.sampled_from([0.05, 0.5])))


def test_the_rake_of_the_largest_pots_is_exact():
    rules = games.holdem((10**12, 2 * 10**12), rake="33.3337%", dead_money=10**14 - 1)
    generator = np.random.default_rng(3)
    batch = rules.deal_many(generator.integers(1, 10**14, size=(60, 10)), seed=3)
    compare_engines(batch, generator)
    assert batch.rake.max() > 10**14


def test_what_a_batch_cannot_play_is_refused_by_name():
    with pytest.raises(pe.PokerError, match="cannot play runs=2"):
        games.holdem(runs=2).deal_many([[100, 100]])
    with pytest.raises(pe.PokerError, match="stakes of at most"):
        games.holdem(dead_money=10**15).deal_many([[100, 100]])
    batch = games.holdem(rake="10%", rake_cap=10**24).deal_many([[5, 5]])
    assert batch.rake.tolist() == [1]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["no limit", "posts", "fixed limit", "late cards", "rake"])
def test_a_table_dealt_again_keeps_nothing_of_its_last_hand(name):
    rules, generator = GAMES[name], np.random.default_rng(2)
    batch = rules.deal_many(uneven_stacks(rules, 100, 4, generator), seed=2)
    for turns in range(8):
        for _ in range(turns):
            batch.apply(np.where(generator.random(100) < 0.3, -1, batch.legal.min_to))
        batch.deal_again(generator.permutation(100), uneven_stacks(rules, 100, 4, generator))
        if turns % 3 == 1:
            compare_engines(batch, generator)
