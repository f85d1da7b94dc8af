"""Decks of chosen cards, and the two small games that have them."""

import pickle
from dataclasses import replace
from itertools import chain, permutations

import pytest

import pokereval as pe
from pokereval import arena, games, history
from tests.games.playing import check_down, play

ROYAL = pe.Ranking().deck[32:]


def test_a_deck_is_the_same_however_it_is_written():
    rules = games.kuhn(deck="ks, J♠ Qs")
    assert rules == games.kuhn() == pickle.loads(pickle.dumps(rules))
    assert rules.cards == rules.deck == tuple(pe.parse_cards("Js Qs Ks"))
    assert eval(repr(rules), {**vars(games), "Rules": games.Rules, "Card": pe.Card}) == rules


def test_without_a_deck_the_cards_follow_the_ranking():
    rules = games.holdem()
    assert (rules.deck, len(rules.cards)) == (None, 52)
    assert len(replace(rules, ranking="short-deck").cards) == 36
    assert "deck" not in repr(rules)
    assert "burns" not in repr(rules)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deck": "As As Ks"}, "As appears twice"),
        ({"deck": "As Ks Jk"}, "is a joker"),
        ({"deck": "As"}, "a deck of 1 cannot serve two players"),
        ({"deck": ""}, "a deck of 0 cannot serve two players"),
        ({"ranking": "joker"}, "jokers=1, but the chosen deck"),
        ({"ranking": pe.Ranking(decks=2)}, "decks=2, but no card"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused(options, message):
    with pytest.raises(pe.PokerError, match=message):
        games.kuhn(**options)


def test_only_the_decks_cards_can_be_fixed():
    with pytest.raises(pe.PokerError, match="As is not in the deck of Kuhn poker: Js Qs Ks"):
        games.kuhn().deal([9, 9], hands=["As", None])
    with pytest.raises(pe.PokerError, match="Ks appears more often"):
        games.leduc().deal([9, 9], hands=["Ks", None], board="Ks")


def test_without_burns_the_deck_serves_more_players():
    assert (games.kuhn().max_players, games.leduc().max_players) == (3, 5)
    assert games.leduc(burns=True).max_players == 4
    state = check_down(games.leduc().deal([9] * 5, seed=1))
    assert tuple(sorted(chain(*state.hands, state.board))) == state.rules.cards


def test_kuhn_has_one_bet():
    state = play(games.kuhn().deal([9, 9], hands=["Qs", "Ks"]), "c 1")
    assert (state.actor, str(state.legal)) == (0, "fold or call 1")
    assert play(state, "c").payoffs == (-2, 2)


def test_leduc_has_two_bets_a_round_and_a_pair_wins():
    for first, second, board in permutations(games.leduc().cards, 3):
        state = games.leduc().deal([99, 99], hands=[[first], [second]], board=[board])
        for moves in ("2 4", "4 8"):
            assert state.actor == 0
            assert not play(state, moves).legal.raises
            play(state, "c")
        mine, theirs = ((card // 4 == board // 4, card // 4) for card in (first, second))
        assert state.payoffs[0] == 13 * ((mine > theirs) - (mine < theirs))


def test_the_equity_bot_knows_the_deck():
    # Tens are the worst pair of this deck, and a strong hand in a full one.
    def raises(rules):
        views = (rules.deal([999] * 2, seed, [None, "Ts Th"]).view(1) for seed in range(20))
        return sum(arena.equity_bot(view).kind == "raise" for view in views)

    assert raises(games.holdem(deck=ROYAL)) == 0 < raises(games.holdem())


def test_a_table_deals_from_the_deck():
    table = games.Table(games.leduc(), [50] * 3, seed=1)
    for _ in range(10):
        state = check_down(table.deal())
        assert {*chain(*state.hands, state.board)} <= {*state.rules.cards}


def test_what_cannot_follow_a_deck_refuses_it(tmp_path):
    state = check_down(games.holdem(deck=ROYAL).deal([99, 99]))
    with pytest.raises(pe.PokerError, match="no deck of chosen cards"):
        history.write(tmp_path / "hands.phhs", [state])
