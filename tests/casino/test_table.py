import statistics
from fractions import Fraction

import numpy as np
import pytest

import pokereval as pe
from pokereval import Category, casino

GAMES = [casino.CaribbeanStud(), casino.LetItRide(), casino.PaiGow()]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__name__)


def finish(table, choose=lambda view: view.options[0]):
    while not table.done:
        table.apply(table.actor, choose(table.view(table.actor)))
    return table


@every_game
def test_a_full_table_is_dealt_from_one_deck_and_sees_only_its_own_cards(game):
    seats = {"CaribbeanStud": 9, "LetItRide": 16, "PaiGow": 6}[type(game).__name__]
    with pytest.raises(pe.PokerError, match=f"from 1 to {seats}"):
        game.table(seats + 1)
    table, showing = game.table(seats, seed=7), []
    table.deal(10)
    while not table.done:
        view = table.view(table.actor)
        assert view.hands.count(None) == seats - 1
        assert table.view((table.actor + 1) % seats).options == ()
        showing.append(len(view.house))
        table.apply(table.actor, view.options[0])
    assert showing == {9: [1] * 9, 16: [0] * 16 + [1] * 16, 6: [0] * 6}[seats]
    view = table.view(0)
    cards = [card for hand in (*view.hands, view.house) for card in hand]
    assert len(set(cards)) == len(cards) >= 49


@every_game
def test_a_seed_fixes_every_round(game):
    def totals(seed):
        table = game.table(3, seed)
        for _ in range(20):
            table.deal([10, 0, "7.5"])
            finish(table)
        return table.totals

    assert totals(1) == totals(1) != totals(2)
    assert totals(1)[1] == 0


@every_game
def test_refusals_move_no_money(game):
    table = game.table(2, seed=1)
    for bets in (0, -5, [10], [10, "lots"], [10, float("inf")]):
        with pytest.raises(pe.PokerError):
            table.deal(bets)
    with pytest.raises(pe.PokerError, match="deal a round first"):
        table.apply(0, "play")
    table.deal(10)
    before = table.view(0)
    with pytest.raises(pe.PokerError, match="it is seat 0's turn"):
        table.apply(1, before.options[0])
    with pytest.raises((pe.PokerError, TypeError), match="decision"):
        table.apply(0, "double")
    with pytest.raises(pe.PokerError, match="yet to decide"):
        table.deal(10)
    fresh = game.table(2, seed=1)
    fresh.deal(10)
    assert (table.view(0), table.totals) == (before, (0, 0)) == (fresh.view(0), fresh.totals)


def test_a_player_banks():
    game, commissions = casino.PaiGow(), 0
    table = game.table(3, seed=1)
    for _ in range(40):
        table.deal([100, 20, 60], banker=1)
        assert table.actor == 0
        view = finish(table, lambda view: game.house_way(view.cards)).view(0)
        first, bank, last, dealer = map(game.house_way, (*view.hands, view.house))
        free = casino.PaiGow(commission=0)
        gain = (
            -free.settle(first, bank, 100)
            - free.settle(dealer, bank, 20)
            - free.settle(last, bank, 60)
        )
        net = gain * Fraction(19, 20) if gain > 0 else gain
        assert table.payoffs == (game.settle(first, bank, 100), net, game.settle(last, bank, 60))
        commissions += gain > 0
    assert commissions > 5


def shows_a_pair(view):
    ranks = [card.rank for card in view.cards + view.house]
    return len(set(ranks)) < len(ranks)


FLAT = {hand: "3:2" for hand in Category if Category.PAIR <= hand <= Category.ROYAL_FLUSH}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "strategy", "choose"),
    [
        (
            casino.CaribbeanStud(paytable=FLAT | {Category.PAIR: 3}),
            "pair-or-better",
            lambda view: pe.best_hand(view.cards).category >= Category.PAIR,
        ),
        (
            casino.LetItRide(FLAT | {Category.TWO_PAIR: 6}, min_pair="6"),
            lambda cards: len({card.rank for card in cards}) < len(cards),
            shows_a_pair,
        ),
    ],
    ids=["caribbean stud", "let it ride"],
)
def test_an_unusual_paytable_agrees_with_plain_simulation(game, strategy, choose):
    table, nets = game.table(4, seed=1), []
    for _ in range(5000):
        table.deal(1)
        nets.append(finish(table, choose).payoffs)
    found, by_round = game.analyze(strategy), [float(sum(each)) / 4 for each in nets]
    error = statistics.stdev(by_round) / len(by_round) ** 0.5
    assert statistics.mean(by_round) == pytest.approx(-float(found.house_edge), abs=3.5 * error)
    assert statistics.stdev(float(each[0]) for each in nets) == pytest.approx(found.stdev, rel=0.1)
    assert abs(found.house_edge - type(game)().analyze(strategy).house_edge) > 7 * error
    assert game.analyze().house_edge < found.house_edge


@pytest.mark.parametrize(
    ("amount", "value"),
    [("100,000", 100_000), ("$1,250.50", Fraction(2501, 2)), (np.float32(0.1), Fraction(1, 10))],
)
def test_amounts_as_people_hold_them(amount, value):
    assert casino.Jackpot(amount).start == value


@pytest.mark.parametrize(
    "amount", ["1,5", "0,500", "1,0000", ",100", "1.000,50", np.float32("nan")]
)
def test_a_comma_stands_only_between_thousands(amount):
    with pytest.raises(pe.PokerError, match="must be a number"):
        casino.Jackpot(amount)


def test_a_paytables_messages_spell_each_hand_one_way():
    for paytable in ({"flush": 8}, {"royal": 8}, {"Royal flush": "x"}, {"royal-flush": -1}):
        with pytest.raises(pe.PokerError, match="royal_flush"):
            casino.LetItRide(paytable)


def test_a_table_takes_only_a_casino_game():
    assert repr(casino.Table(casino.LetItRide())) == repr(casino.LetItRide().table())
    with pytest.raises(TypeError, match="game must be a casino game"):
        casino.Table("pai-gow")
