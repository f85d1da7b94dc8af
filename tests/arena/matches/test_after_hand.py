from concurrent.futures import ThreadPoolExecutor

import pytest

import pokereval as pe
from pokereval import arena, games, history
from pokereval.arena import call_bot, random_bot

HOLDEM = games.holdem()
BOTS = [random_bot, call_bot, random_bot]


@pytest.mark.parametrize("duplicate", [True, False])
def test_each_bot_gets_its_own_view_of_every_hand(duplicate, tmp_path):
    heard, path = [[], [], []], tmp_path / "a.phhs"
    match = {"hands": 60, "seed": 1, "duplicate": duplicate}
    listeners = [views.append for views in heard]
    result = arena.match(HOLDEM, BOTS, **match, history=path, after_hand=listeners)
    assert result == arena.match(HOLDEM, BOTS, **match)
    assert tuple(sum(view.payoffs[view.seat] for view in views) for views in heard) == result.net

    hidden = 0
    for record, *views in zip(history.read(path), *heard, strict=True):
        assert tuple(record.players[view.seat] for view in views) == result.names
        assert [view.seat for view in views] == [(views[0].seat + k) % 3 for k in range(3)]
        for view in views:
            assert view.done and view.payoffs == tuple(record.replay().payoffs)
            for other in views:
                visible = other is view or (other.seat in view.live and len(view.live) > 1)
                assert view.hands[other.seat] == (other.cards if visible else (None, None))
                hidden += not visible
    assert hidden > 50


@pytest.mark.parametrize(("duplicate", "known"), [(False, [0, 1, 2, 3]), (True, [0, 0, 2, 2])])
def test_a_hand_is_reported_once_its_cards_will_not_come_again(duplicate, known):
    heard, heard_by_the_river = [], []

    def bot(view):
        if view.street == 3:
            heard_by_the_river.append(len(heard))
        return games.CALL

    arena.match(HOLDEM, [bot, call_bot], 4, duplicate=duplicate, after_hand=[heard.append, None])
    assert (heard_by_the_river, len(heard)) == (known, 4)


def test_an_executor_is_refused_unless_nobody_listens():
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(pe.PokerError, match="after_hand cannot be used with an executor"):
            arena.match(HOLDEM, BOTS, 6, executor=pool, after_hand=[print, None, None])
        result = arena.match(HOLDEM, BOTS, 6, seed=1, executor=pool, after_hand=[None] * 3)
    assert result == arena.match(HOLDEM, BOTS, 6, seed=1)


@pytest.mark.parametrize(
    ("after_hand", "error"),
    [(print, TypeError), ([print, 1, None], TypeError), ([print], pe.PokerError)],
)
def test_bad_listeners_are_refused(after_hand, error):
    with pytest.raises(error, match="after_hand"):
        arena.match(HOLDEM, BOTS, after_hand=after_hand)


def test_a_failing_listener_is_reported_with_its_hand():
    heard = []

    def listen(view):
        heard.append(view)
        assert len(heard) < 5

    with pytest.raises(arena.BotError, match=r"bot 1 \(call_bot\) failed after hand 4") as failure:
        arena.match(HOLDEM, BOTS, after_hand=[None, listen, None])
    assert HOLDEM.deal([1000] * 3, failure.value.seed).hands[heard[-1].seat] == heard[-1].cards
