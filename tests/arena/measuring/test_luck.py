"""Taking luck out adds no bias, keeps the error honest, and makes it smaller."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import arena, games
from pokereval.arena._luck import observer
from pokereval.arena._luck.adjusted import Adjustment
from pokereval.arena._luck.hands import luck_of
from tests.arena.measuring.bots import SMALL, STACK, Mixer, Station, every_hand, exact_rate

HOLDEM = games.holdem()


def by_its_cards(view):
    """It is quick, and how it plays depends on what it holds."""
    legal = view.legal
    if legal.draw:
        return games.draw([card for card in view.cards if card % 3 == 0])
    merit = (sum(view.cards) + sum(view.board)) % 10 + max(view.cards) // 10
    if merit > 10 and legal.raises:
        return games.raise_to(
            min(max(view.pot_raise(), legal.min_to), legal.max_to)
            if view.rules.limit != "fixed"
            else legal.min_to
        )
    return games.FOLD if merit < 5 and legal.call and legal.can_fold else games.CALL


@pytest.mark.slow
@pytest.mark.parametrize("known", [(), (0,), (1,), (0, 1)])
def test_each_kind_of_luck_has_a_mean_of_exactly_zero(monkeypatch, known):
    for name, value in {
        "_SAMPLE": observer._EXACT,
        "_SAMPLES": 0,
        "_SAMPLES_WITH_RANGES": 0,
    }.items():
        monkeypatch.setattr(observer, name, value)
    bots, game = [Mixer(1.0), Mixer(0.5)], observer.equity_game(SMALL)
    strategies = {seat: bots[seat].strategy for seat in known}
    states, chances = zip(*every_hand(bots), strict=True)
    luck = np.array([luck_of(game, state, 1, strategies).luck for state in states])
    luck = luck[..., -observer.KINDS :]
    assert sum(chances) == pytest.approx(1)
    assert abs(np.tensordot(chances, luck, 1)).max() < 1e-6

    def spread(values):
        return np.cov(values, aweights=chances, ddof=0) ** 0.5

    won = np.array([state.payoffs[0] for state in states])
    assert spread(won - luck[:, 0].sum(axis=1)) < [0.8, 0.7, 0.25][len(known)] * spread(won)


@pytest.mark.slow
@pytest.mark.parametrize("offering", [0, 1, 2])
def test_matches_centre_on_the_exact_rate_and_spread_as_their_errors_say(offering):
    mixers = [Mixer(1.0), Mixer(0.3)]
    bots = [bot if place < offering else bot.__call__ for place, bot in enumerate(mixers)]
    found = [arena.match(SMALL, bots, 200, STACK, seed).adjusted for seed in range(40)]
    assert found[0].by_strategy == (offering > 0, offering > 1)
    rates, errors = np.transpose([(each.bb_per_100[0], each.stderr[0]) for each in found])
    assert abs(rates.mean() - exact_rate(mixers)) < 3.5 * errors.mean() / 40**0.5
    assert 0.65 < rates.std(ddof=1) / errors.mean() < 1.4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        (HOLDEM, 2),
        (games.holdem(ante=3, rake="5%", runs=3), 4),
        (games.holdem(ranking=pe.Ranking(jokers=2, wild="2", decks=2)), 3),
        (games.holdem(), 12),
        (games.omaha(hi_lo=True), 3),
        (games.short_deck(), 3),
        (games.seven_card_stud(), 3),
        (games.seven_card_stud(), 8),
        (games.razz(), 2),
        (games.five_card_draw(ranking="joker"), 2),
        (games.badugi(), 6),
        (games.leduc(), 2),
        (games.kuhn(), 2),
    ],
    ids=str,
)
def test_the_luck_of_the_cards_averages_out_in_every_game(rules, seats):
    game, luck = observer.equity_game(rules), []
    for seed in range(4000):
        state = rules.deal([60] * seats, seed)
        while not state.done:
            state.apply(by_its_cards(state.view(state.actor)))
        luck.append(luck_of(game, state, seed, {}).luck)
    luck = np.array(luck)
    assert luck.any()
    assert (abs(luck.mean(axis=0)) <= 4.5 * luck.std(axis=0) / 4000**0.5).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "hands", "cut"),
    [
        ([arena.equity_bot, arena.call_bot], 10_000, 0.3),
        ([Mixer(), by_its_cards], 3000, 0.4),
        ([Mixer(), Mixer(0.5), by_its_cards], 1500, 0.3),
    ],
)
def test_it_agrees_with_the_plain_mean_of_a_long_match(bots, hands, cut):
    adjusted = arena.match(HOLDEM, bots, hands, 300, seed=1)
    plain = arena.match(HOLDEM, bots, 24_000, 300, seed=2, adjust=False)
    (rate, *_), (error, *_) = adjusted.adjusted.bb_per_100, adjusted.adjusted.stderr
    assert abs(rate - plain.bb_per_100[0]) < 3.5 * np.hypot(error, plain.stderr[0])
    assert error < (1 - cut) * adjusted.stderr[0]


def test_an_all_in_is_worth_its_equity():
    state = HOLDEM.deal([1000] * 2, 0, ["As Ah", "Ks Kh"], "Kd 7c 2d 3c 9h")
    for move in *[games.CALL] * 4, games.raise_to(990), games.CALL:
        state.apply(move)
    luck = luck_of(observer.equity_game(HOLDEM), state, 1, {}).luck
    assert luck[0][observer.SHOWDOWN] == pytest.approx(-2000 * 2 / 44)


def test_bots_that_only_call_win_by_luck_alone():
    result = arena.match(HOLDEM, [arena.call_bot] * 3, 600, seed=1)
    assert max(map(abs, result.adjusted.bb_per_100)) < 1 < min(result.stderr)


def test_it_changes_no_play_and_can_be_turned_off():
    bots = [Mixer(), arena.random_bot]
    with_it, without = (
        arena.match(HOLDEM, bots, 20, seed=1, adjust=each) for each in (True, False)
    )
    assert (with_it.net, with_it.curve) == (without.net, without.curve)
    assert (with_it.adjusted.by_strategy, without.adjusted) == ((True, False), None)
    assert with_it.adjusted.bb_per_100[0] == pytest.approx(-with_it.adjusted.bb_per_100[1])
    assert pickle.loads(pickle.dumps(with_it)) == with_it
    with pytest.raises(TypeError, match="adjust"):
        arena.match(HOLDEM, bots, 2, adjust="no")


@pytest.mark.parametrize("rules", [games.pineapple(), games.follow_the_queen()], ids=str)
def test_a_game_without_equity_has_none(rules):
    assert arena.match(rules, [arena.call_bot] * 2, 4).adjusted is None


def test_a_strategy_is_not_used_where_hands_are_not_combos():
    for rules in games.omaha(), games.holdem(ranking="joker"):
        assert arena.match(rules, [Station()] * 2, 4).adjusted.by_strategy == (False, False)


def test_workers_give_the_same_figures():
    bots = [Mixer(), arena.random_bot]
    with ThreadPoolExecutor(2) as pool:
        assert arena.match(HOLDEM, bots, 40, 200, 1, executor=pool) == arena.match(
            HOLDEM, bots, 40, 200, 1
        )


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.lists(st.integers(1, 29), unique=True))
def test_the_sums_do_not_depend_on_how_orbits_are_grouped(seed, cuts):
    generator = np.random.default_rng(seed)
    won, luck = generator.normal(size=(30, 2)), generator.normal(size=(30, 2, observer.KINDS))
    sums = Adjustment.start((False, False))
    for part in np.split(np.arange(30), sorted(cuts)):
        sums = sums.plus(won[part], luck[part])
    assert sums.result("ab") == Adjustment.start((False, False)).plus(won, luck).result("ab")


class Timid(Mixer):
    def __call__(self, view):
        return games.CALL


class Peeker(Station):
    """It gives every combo the move that it makes with its own."""

    def strategy(self, view):
        return [self(view)], np.ones((1, 1326))

    def __call__(self, view):
        return games.FOLD if view.legal.call and max(view.cards) < 40 else games.CALL


class OneDraw(Mixer):
    """Each move alone has the right chance, but its cards fix one number for the whole hand."""

    def __call__(self, view):
        moves, shares = self.strategy(view)
        combo = pe.combo_index(view.cards)
        return random.Random(combo).choices(moves, shares[:, combo])[0]


@pytest.mark.parametrize("bot", [Timid(), OneDraw()])
def test_a_bot_that_mixes_otherwise_than_it_says_has_only_the_cards_luck_taken_out(bot):
    with pytest.warns(UserWarning, match="as often as its strategy says"):
        result = arena.match(HOLDEM, [arena.call_bot, bot], 100, seed=1)
    plain = arena.match(HOLDEM, [arena.call_bot, bot.__call__], 100, seed=1)
    assert result.adjusted == plain.adjusted


def test_a_strategy_that_looks_at_its_own_cards_is_caught():
    with pytest.raises(arena.BotError, match=r"must not read view\.cards"):
        arena.match(HOLDEM, [Peeker(), arena.call_bot], 100, seed=1)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (([games.CALL], np.ones((1326, 1))), r"shape \[1, 1326\]"),
        (([games.CALL], np.full((1, 1326), 0.9)), "sum to 1"),
        (([games.CALL], np.full((1, 1326), np.nan)), "sum to 1"),
        (([games.CALL, games.FOLD], np.tile([[1.5], [-0.5]], 1326)), "from 0 to 1"),
        (([games.CALL, games.raise_to(1)], np.full((2, 1326), 0.5)), "not legal"),
        (([games.FOLD], np.ones((1, 1326))), "played CALL"),
    ],
)
def test_a_bad_strategy_is_named(answer, cause):
    bot = Station()
    bot.strategy = lambda view: answer
    with pytest.raises(arena.BotError, match=f"bot 1 .*{cause}"):
        arena.match(HOLDEM, [arena.call_bot, bot], 4, seed=1)


def test_a_strategy_with_another_meaning_is_left_alone():
    bot = Station()
    bot.strategy = {"table": 1}
    assert arena.match(HOLDEM, [bot, bot], 4).adjusted.by_strategy == (False, False)
    bot.strategy = lambda key: {}[key]
    with pytest.warns(UserWarning, match="strategy of Station is not used.*KeyError"):
        assert arena.match(HOLDEM, [bot, arena.call_bot], 4).hands == 4
