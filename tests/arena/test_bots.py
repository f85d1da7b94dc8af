import pickle

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import arena, games
from pokereval.games import Rules, Street

RANKINGS = ["high", "joker", "short-deck", "ace-to-five", "deuce-to-seven", "badugi"]
RANKINGS += ["eight-or-better", pe.Ranking(wild="2", jokers=2), pe.Ranking(decks=2)]
# Own cards, board cards and `use`: the layouts that `equity` knows, and others.
SHAPES = [(2, 5, None), (4, 5, 2), (6, 5, 2), (7, 0, None), (5, 0, None), (1, 0, None)]
SHAPES += [(3, 2, None), (8, 8, 2), (8, 0, 5), (8, 1, 1), (2, 0, 2)]


@st.composite
def any_rules(draw):
    own, shared, use = draw(st.sampled_from(SHAPES))
    count, limit = draw(st.integers(1, 4)), draw(st.sampled_from(["no", "pot", "fixed"]))
    kind, when = draw(st.sampled_from(["down", "up", "draw"])), st.integers(0, count - 1)
    dealt = [0] + [draw(when) for _ in range(own - 1)]
    board = [draw(when) for _ in range(shared)]
    streets = []
    for index in range(count):
        up = draw(st.integers(0, min(dealt.count(index), 7))) if kind == "up" else 0
        street = Street(
            f"street {index}",
            10,
            down=dealt.count(index) - up,
            up=up,
            board=board.count(index),
            draw=kind == "draw" and draw(st.booleans()),
            pair_bet=draw(st.sampled_from([0, 20, 90])) if limit == "fixed" else 0,
            shared_if_short=0 < index == count - 1
            and (dealt.count(index), board.count(index), use) == (1, 0, None)
            and draw(st.booleans()),
        )
        streets.append(street)
    stakes = draw(st.sampled_from([{}, {"blinds": (5, 10)}, {"ante": 3}, {"bring_in": 2}]))
    ranking, hi_lo = draw(st.sampled_from(RANKINGS)), draw(st.booleans())
    try:
        return Rules("odd", streets, limit=limit, ranking=ranking, use=use, hi_lo=hi_lo, **stakes)
    except pe.PokerError:
        assume(False)


@pytest.mark.slow
@settings(
    max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    any_rules(), st.sampled_from([2, 3, 7, 11]), st.sampled_from([4, 35, 1000]), st.integers(0, 99)
)
def test_the_bots_play_any_rules(rules, seats, stack, seed):
    assume(rules.max_players >= 2)
    bots = [arena.equity_bot, arena.random_bot, arena.call_bot]
    state = rules.deal([stack] * min(seats, rules.max_players), seed)
    while not state.done:
        state.apply(bots[(state.actor + seed) % 3](state.view(state.actor)))
    assert sum(state.payoffs) == 0


def test_of_eight_cards_the_two_that_fit_the_board_are_kept():
    streets = [Street("deal", 10, down=8, board=5), Street("draw", 10, draw=True)]
    state = Rules("eight", streets, use=2).deal(
        [100, 100], 1, ["2c 2d 2h 7c 7d 8h As Ks", None], "Qs Js Ts 3d 4h"
    )
    while not state.legal.draw:
        state.apply(games.CALL)
    assert not set(arena.equity_bot(state.view(0)).cards) & set(pe.parse_cards("As Ks"))


def test_an_open_pair_gets_one_of_its_two_sizes():
    rules = Rules("pair", [Street("deal", 10, down=3, up=2, pair_bet=40)], limit="fixed", ante=15)
    state = rules.deal([100, 100], 1, ["Ac Ad Kc Ah As", "2c 3d 4h 7s 9c"])
    assert list(state.legal.raises) == [10, 40]
    assert arena.equity_bot(state.view(0)) == games.raise_to(10)


@pytest.mark.parametrize("name", ["call_bot", "equity_bot", "random_bot", "match", "env"])
def test_a_function_is_pickled_by_its_public_path(name):
    stored = pickle.dumps(getattr(arena, name), 0)
    assert stored.split()[:2] == [b"cpokereval.arena", name.encode()]
    assert pickle.loads(stored) is getattr(arena, name)


def test_the_equity_bot_s_pot_odds_are_after_rake():
    def answer(**options):
        state = games.holdem(**options).deal([1000, 1000], 1, ["Qs Jd", None])
        state.apply(games.raise_to(1000))
        return arena.equity_bot(state.view(0))

    assert (answer(), answer(rake="40%")) == (games.CALL, games.FOLD)


def test_a_bot_that_needs_a_view_says_so_when_given_a_state():
    state = games.five_card_draw().deal([100, 100])
    for bot in (arena.random_bot, arena.equity_bot):
        with pytest.raises(TypeError, match=r"state\.view"):
            bot(state)
    state.apply(games.CALL)
    state.apply(games.CALL)
    assert arena.call_bot(state) == games.draw()
