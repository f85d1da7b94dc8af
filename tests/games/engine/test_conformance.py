"""What must hold in every game, at every step."""

import copy
import gc
import pickle
import random
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import games
from tests import oracle
from tests.games.playing import check_down, facts, random_action
from tests.games.wild_oracle import ranking_of

GAMES = {
    "holdem": games.holdem,
    "holdem with extras": lambda **options: games.holdem(ante=7, ante_from="big-blind", **options),
    "five-card stud": games.five_card_stud,
    "draw": games.five_card_draw,
    "draw with antes": lambda **options: games.five_card_draw(ante=2, **options),
    "stud": games.seven_card_stud,
    "stud with a bring-in": lambda **options: games.seven_card_stud(bring_in=2, **options),
    "omaha": games.omaha,
    "six-card omaha hi-lo": partial(games.omaha, cards=6, hi_lo=True),
    "short deck": games.short_deck,
    "razz": games.razz,
    "stud hi-lo": partial(games.seven_card_stud, bring_in=2, hi_lo=True),
    "single draw": games.deuce_to_seven,
    "triple draw": partial(games.deuce_to_seven, draws=3),
    "badugi": games.badugi,
    "kuhn": games.kuhn,
    "leduc": games.leduc,
    "royal holdem": partial(games.holdem, deck=pe.Ranking().deck[32:]),
    "stripped draw": partial(games.five_card_draw, deck=pe.Ranking().deck[20:], burns=False),
    "stripped stud": partial(games.seven_card_stud, deck=pe.Ranking().deck[21:], burns=False),
    "raked holdem, run twice": partial(games.holdem, rake="5%", rake_cap=12, runs=2),
    "omaha hi-lo, three runs": partial(games.omaha, hi_lo=True, runs=3, rake="9%", dead_money=7),
    "raked stud with dead money": partial(games.seven_card_stud, rake="4.5%", dead_money=11),
    "follow the queen": partial(games.follow_the_queen, bring_in=2),
    "low hole wild": games.low_hole_wild,
    "low hole wild hi-lo": partial(games.low_hole_wild, bring_in=2, hi_lo=True),
    "pineapple": games.pineapple,
    "crazy pineapple hi-lo, run twice": partial(games.pineapple, crazy=True, hi_lo=True, runs=2),
    "raked draw": partial(games.five_card_draw, rake="10%", rake_cap=5),
}
WILD = [{}, {"jokers": 2}, {"wild": "K", "jokers": 1}, {"decks": 2, "jokers": 1}]

every_game = pytest.mark.parametrize(
    ("game", "limit"), [(game, limit) for game in GAMES for limit in ("no", "pot", "fixed")]
)


def states_of(game, limit, data):
    """A random hand, at each decision and at its end."""
    usual = GAMES[game]()
    ranking = pe.Ranking(usual.ranking.kind, **data.draw(st.sampled_from(WILD)))
    deck = usual.deck and [*usual.deck * ranking.decks, *["Jk"] * ranking.jokers]
    rules = GAMES[game](limit=limit, ranking=ranking, deck=deck)
    seats = data.draw(
        st.integers(2, min(rules.max_players, 6)) | st.just(min(rules.max_players, 10))
    )
    stacks = data.draw(st.lists(st.integers(1, 200), min_size=seats, max_size=seats))
    seed = data.draw(st.integers(0, 2**32))
    generator, folds = random.Random(seed), data.draw(st.sampled_from([0, 0.15]))
    state = rules.deal(stacks, seed)
    for _ in range(1000):
        yield state
        if state.done:
            return
        state.apply(random_action(state, generator, folds, raises=0.1 + folds))
    pytest.fail("the hand did not end")


def board_cards(state):
    """Those of every run, each as often as it was dealt."""
    return [card for event in state.history if event.kind == "board" for card in event.cards]


def high_and_low(state, seat):
    high = ranking_of(state, seat)
    return high, pe.Ranking("eight-or-better", high.jokers, high.wild, decks=9)


def is_from_the_deck(state):
    in_play = chain(*(state.hands[seat] for seat in state.live), board_cards(state))
    return Counter(map(str, in_play)) <= Counter(map(str, state.rules.cards))


@pytest.mark.slow
@every_game
@settings(max_examples=15)
@given(data=st.data())
def test_chips_and_cards_are_conserved_and_exactly_the_legal_actions_play(game, limit, data):
    for state in states_of(game, limit, data):
        before, legal = facts(state), state.legal
        assert min(state.stacks) >= 0
        assert sum(state.payoffs) + state.pot + state.rake == state.rules.dead_money
        assert state.rake == sum(event.amount for event in state.history if event.kind == "rake")
        assert state.done or sum(pot.amount for pot in state.pots) == state.pot
        assert is_from_the_deck(state)

        tries = {games.FOLD: legal.can_fold, games.CALL: legal and not legal.draw}
        tries[games.draw()] = legal.draw and not legal.discard
        for bound in (legal.min_to or max(state.bets) + 10, legal.max_to or 1):
            for amount in (bound - 1, bound, bound + 1):
                tries[games.raise_to(amount)] = amount in legal.raises
        for action, allowed in tries.items():
            if allowed:
                state.copy().apply(action)
            else:
                with pytest.raises(pe.PokerError):
                    state.apply(action)
        assert facts(state) == before
    assert state.pot == 0
    rules, matched = state.rules, sum(pot.amount for pot in state.pots) + state.rake
    due = int(matched * Fraction(str(rules.rake))) if state.board or not rules.board_cards else 0
    assert state.rake == min(due, rules.rake_cap or due)


@pytest.mark.slow
@every_game
@settings(max_examples=15)
@given(data=st.data())
def test_each_pot_goes_to_the_best_hand(game, limit, data):
    *_, state = states_of(game, limit, data)
    rules = state.rules
    for pot in state.pots:
        assert sum(chips for _, chips in pot.won) == pot.amount
        if len(pot.seats) > 1:
            rankings = {seat: high_and_low(state, seat) for seat in pot.seats}
            due, divisions = Counter(), 0
            for board in state.boards:
                halves = [
                    {
                        seat: oracle.value(state.hands[seat], both[half], board, rules.use)
                        for seat, both in rankings.items()
                    }
                    for half in range(1 + rules.hi_lo)
                ]
                halves = [
                    half for half in halves if oracle.category(max(half.values())) != "NO_LOW"
                ]
                divisions += len(halves)
                for half in halves:
                    best = [seat for seat, value in half.items() if value == max(half.values())]
                    share = pot.amount / len(state.boards) / len(halves) / len(best)
                    due.update(dict.fromkeys(best, share))
            assert set(dict(pot.won)) == set(due)
            assert all(abs(chips - due[seat]) < divisions for seat, chips in pot.won)


def finish(state):
    generator = random.Random(1)
    while not state.done:
        state.apply(random_action(state, generator, 0.05, 0.05))
    return facts(state)


@pytest.mark.slow
@every_game
@settings(max_examples=4)
@given(data=st.data())
def test_copies_and_pickles_play_on_alike(game, limit, data):
    for state in states_of(game, limit, data):
        twins = [state.copy(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
        assert [facts(twin) for twin in twins] == [facts(state)] * len(twins)
        first, *others = map(finish, twins)
        assert others == [first, first]


def reachable(value, apart_from):
    seen, waiting = {id(apart_from)}, [value]
    while waiting:
        value = waiting.pop()
        if id(value) not in seen and not isinstance(value, type):
            seen.add(id(value))
            waiting += gc.get_referents(value)
            yield value


def plain_content(view):
    """All that the view holds, but its rules and its generator's seed."""
    found = reachable(view, view.rules)
    return {repr(each) for each in found if isinstance(each, int | str) and each != view._rng_seed}


@pytest.mark.slow
@every_game
@settings(max_examples=4)
@given(data=st.data())
def test_views_leak_nothing_and_samples_agree_with_them(game, limit, data):
    for step, state in enumerate(states_of(game, limit, data)):
        seat = step % len(state.stacks)
        view = state.view(seat)
        own = [event.cards for event in state.history if event.seat == seat]
        shown = [event.cards for event in state.history if event.kind == "show"]
        allowed = set(chain(*state.boards, *state.up_cards, *own, *shown))
        found = list(reachable(view, view.rules))
        assert {each for each in found if isinstance(each, pe.Card)} == allowed
        assert not any(isinstance(each, games.State | bytes | random.Random) for each in found)
        assert view.cards == state.hands[seat]
        assert view.ranking == state.ranking_of(seat) == ranking_of(state, seat)

        sample = view.sample(seed=step)
        assert facts(sample.view(seat)) == facts(view) == facts(pickle.loads(pickle.dumps(view)))
        assert sample.view(seat).key == view.key == pickle.loads(pickle.dumps(view)).key
        assert plain_content(sample.view(seat)) == plain_content(view)
        assert finish(pickle.loads(pickle.dumps(sample))) == finish(sample)
        assert is_from_the_deck(sample)


def test_samples_are_uniform_over_the_unseen_cards():
    view = games.holdem().deal([100] * 3, hands=["AsAd", "KsKd", None]).view(0)
    samples = [check_down(view.sample(seed)) for seed in range(2500)]
    for cards in ([each.hands[1][0] for each in samples], [each.board[4] for each in samples]):
        counts = Counter(cards)
        assert len(counts) == 50
        assert sum((count - 50) ** 2 / 50 for count in counts.values()) < 49 + 4 * 98**0.5


def test_a_view_is_a_snapshot_with_a_generator_of_its_own():
    def rolls(seed, seat):
        state = games.holdem().deal([100] * 3, seed)
        view = state.view(seat)
        state.apply(games.CALL)
        assert view.pot == 15
        return view.rng.random(), view.rng.random(), state.view(seat).rng.random()

    assert rolls(1, 0) == rolls(1, 0)
    assert len({*rolls(1, 0), *rolls(1, 1), *rolls(2, 0)}) == 9


@pytest.mark.slow
@every_game
@settings(max_examples=2)
@given(data=st.data())
def test_a_view_shares_nothing_mutable_with_its_state(game, limit, data):
    def containers(position):
        found = reachable(position, position.rules)
        return {id(each) for each in found if isinstance(each, list | dict | set)}

    for state in states_of(game, limit, data):
        view = state.view(0)
        assert not containers(view) & containers(state)
    for frozen in (view.rules, view.rules.ranking, *view.rules.streets):
        assert not any(isinstance(each, list | dict | set) for each in vars(frozen).values())


def test_a_bot_cannot_win_by_changing_its_view():
    state = games.holdem().deal([100, 100], hands=["7c2d", "KsKd"], board="3h8s9dJcAc")
    state.view(0)._shown[0] = tuple(pe.parse_cards("AsAd"))
    assert check_down(state).payoffs == (-10, 10)
