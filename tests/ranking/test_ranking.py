import inspect

import pytest

import pokereval as pe


def test_equal_options_make_equal_rankings():
    spellings = ["2 Js", "js,2", "2c2d2h2sJs", ["2", "J♠"], [0, 1, 2, 3, 39]]
    assert {pe.Ranking("High", wild=wild) for wild in spellings} == {pe.Ranking(wild="2 Js")}
    assert repr(pe.Ranking(wild="10", decks=2)) == "Ranking('high', wild='T', decks=2)"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "hihg"}, "'hihg'"),
        ({"jokers": 3}, "jokers must be from 0 to 2"),
        ({"decks": 0}, "decks must be from 1 to 16"),
        ({"wild": "deuces"}, "'deuces'"),
        ({"wild": "JK"}, "jacks and kings"),
        ({"bug": True}, "needs jokers"),
        ({"kind": "badugi", "jokers": 1, "bug": True}, "no bug"),
        ({"kind": "short-deck", "wild": "2"}, "2c is not in the short deck"),
        ({"kind": "ace-to-five", "wheel": "second"}, "only the high ranking"),
        ({"wheel": "top"}, "lowest, second"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(pe.PokerError, match=message):
        pe.Ranking(**options)


@pytest.mark.parametrize("options", [{"jokers": "1"}, {"bug": "no"}, {"wild": 2}, {"decks": 1.5}])
def test_wrong_types(options):
    with pytest.raises(TypeError):
        pe.Ranking(**options)


def test_a_ranking_is_frozen():
    with pytest.raises(AttributeError):
        pe.Ranking().jokers = 1


@pytest.mark.parametrize(
    ("cards", "options", "message"),
    [
        ("Qh Qh 9c 5d 2s", {}, "Qh appears twice"),
        ("Qh Jk", {}, "Jk .* has none"),
        ([53], {}, "id 53"),
        ([52, 53], {"ranking": "joker"}, "Jk appears twice"),
        ("Jk Jk Jk", {"ranking": pe.Ranking(jokers=2)}, "Jk appears 3 times"),
        ("2c 2c", {"ranking": "deuces-wild"}, "2c appears twice"),
        ("As As As", {"ranking": pe.Ranking(decks=2)}, "As appears 3 times"),
        ("As Kd", {"board": "As 2c 3c"}, "As appears twice"),
        ("As Kd Qh Jc", {"board": "2c 3c 4c 5c Jc", "use": 2}, "Jc appears twice"),
        ("As 5s", {"ranking": "short-deck"}, "5s is not in the short deck"),
        ("As Kd", {"ranking": "badugi", "use": 2}, "badugi"),
        ("", {}, "1 to 10 cards"),
        (list(range(11)), {}, "not 11"),
        (list(range(40)), {}, "not 40"),
        ("As", {"use": 2}, "2 to 8 cards"),
        ("As", {"use": 0}, "use must be"),
        ("As Kd", {"use": 258}, "use must be"),
        ("As", {"ranking": "wild"}, "unknown ranking 'wild'"),
    ],
)
@pytest.mark.parametrize("call", [pe.evaluate, pe.best_hand])
def test_hands_that_the_deck_cannot_deal(call, cards, options, message):
    with pytest.raises(pe.PokerError, match=message):
        call(cards, **options)


def test_jokers_are_interchangeable():
    assert pe.evaluate([53, 0], "joker") == pe.evaluate([52, 0], "joker") == pe.evaluate("2c 2d")
    assert pe.evaluate([52, 52], pe.Ranking(jokers=2)) == pe.evaluate("As Ad")


def test_a_missing_card_is_the_worst_kicker():
    assert pe.evaluate("Ks Kd As Qd Jc") < pe.evaluate("As Ad") < pe.evaluate("As Ad 2c")


def test_the_wheel_option():
    wheel, king_high, ace_high = "As 2d 3c 4h 5s", "9s Td Jc Qh Ks", "As Td Jc Qh Ks"
    second = pe.Ranking(wheel="second")
    assert pe.evaluate(wheel) < pe.evaluate("2d 3c 4h 5s 6s")
    assert (
        pe.evaluate(king_high, second) < pe.evaluate(wheel, second) < pe.evaluate(ace_high, second)
    )


def test_evaluate_shows_its_signature():
    assert str(inspect.signature(pe.evaluate)) == "(cards, ranking='high', *, board=(), use=None)"
