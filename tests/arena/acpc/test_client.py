import socket
from fractions import Fraction

import pytest

import pokereval as pe
from pokereval import arena, games
from tests.arena.acpc.tables import TWO_HANDS, scripted_dealer

RULES = games.holdem((50, 100))


def play(script, bot=arena.call_bot, rules=RULES, **options):
    with scripted_dealer(*script) as (port, heard):
        return arena.play_acpc(rules, bot, "127.0.0.1", port, **options), heard


def test_it_answers_on_its_turn_and_adds_up_the_hands():
    ends = []
    result, heard = play(TWO_HANDS, after_hand=ends.append)
    assert heard[:2] == ["VERSION:2.0.0\r\n", "MATCHSTATE:0:0:r250:AsAd|:c\r\n"]
    assert (result.hands, result.net) == (2, 300)
    assert repr(result) == "<AcpcResult +150.0 ± 100.0 bb/100 over 2 hands>"
    assert [view.payoffs for view in ends] == [(250, -250), (50, -50)]


def test_the_seed_fixes_the_bots_draws():
    def draws(seed):
        seen = []
        play(TWO_HANDS * 2, lambda view: seen.append(view.rng.random()) or games.CALL, seed=seed)
        return seen

    assert draws(1) == draws(1)
    assert len({*draws(1), *draws(2)}) == 16


@pytest.mark.parametrize(("action", "sent"), [(games.raise_to(300), "r550"), (games.FOLD, "c")])
def test_a_raise_is_sent_as_a_total_and_a_fold_for_nothing_as_a_check(action, sent):
    turn = "MATCHSTATE:0:0:r250c/:AsAd|/2c7h9s"
    end = f"MATCHSTATE:0:0:r250c/{sent}r20000f:AsAd|/2c7h9s"
    assert play([turn, ..., end], lambda view: action)[1][1] == f"{turn}:{sent}\r\n"


def test_a_split_pot_leaves_a_fraction():
    end = "MATCHSTATE:1:0:cfc/cc/cc/cc:|Ah4h|Ad4d/Kd8h3c/5s/Jc"
    result, _ = play([end], rules=games.holdem(limit="fixed"), stacks=[1000] * 3)
    assert result.net == Fraction(5, 2)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (["hello"], "'hello', which is not a MATCHSTATE"),
        (["x" * 5000], "a line of over 4,096 bytes"),
        ([...], "took over 1 s"),
        (["MATCHSTATE:0:2::AsAd|"], "closed the connection before the end of a hand"),
        (["MATCHSTATE:0:2:r6:AsAd|"], "'r6' is not legal.*Is its game no-limit"),
        (["MATCHSTATE:0:2::|AsAd"], "hides the bot's own cards"),
        (["MATCHSTATE:0:2::AsAd|", "MATCHSTATE:0:2:f:2s2d|"], "changes cards that were dealt"),
        (TWO_HANDS[-1:], "that hand is over"),
        (["MATCHSTATE:5:2::AsAd|"], "seat must be from 0 to 1"),
        (["MATCHSTATE:1:2::|AsAd", ..., "MATCHSTATE:1:2:f:|AsAd"], "start with MATCHSTATE:1:2:c"),
    ],
)
def test_a_dealers_fault_keeps_the_finished_hands(script, cause):
    with pytest.raises(pe.PokerError, match=cause) as failed:
        play([*TWO_HANDS, *script], timeout=1)
    assert failed.value.result.net == 300


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view: games.raise_to(1), "raise_to.1. is not legal"),
        (lambda view: None, "TypeError"),
        (lambda view: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_bots_fault(bot, cause):
    with pytest.raises(pe.PokerError, match=f"the bot failed in seat 0: .*{cause}") as failed:
        play(TWO_HANDS, bot)
    assert failed.value.result is None


def test_ctrl_c_keeps_the_finished_hands():
    def interrupt(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        play(TWO_HANDS, after_hand=interrupt)
    assert stopped.value.result.net == 250


def test_no_dealer():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(pe.PokerError, match="no connection to a dealer at 127"):
            arena.play_acpc(RULES, arena.call_bot, *deaf.getsockname(), timeout=1)
