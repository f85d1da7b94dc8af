"""The order of hands, against the oracle and a peer."""

import hashlib
from itertools import combinations

import numpy as np
import pokerkit
import pytest

import pokereval as pe
from tests import oracle
from tests.hands import RANKINGS, every_hand, lively_hands


def classes_of(hands, ranking):
    """Equal for five-card hands that the rules cannot tell apart."""
    symbol = np.arange(53) // 4
    suit_bit = (1 << np.arange(53) % 4).astype(np.uint8)
    wild = list(oracle.wild_ids(ranking))
    symbol[wild] = 14
    suit_bit[[*wild, 52]] = 0
    weight = 6**symbol
    ranks, suits = np.zeros(len(hands), np.int64), np.zeros(len(hands), np.uint8)
    if ranking.kind == "badugi":
        # Here it matters which cards share a suit.
        pairs = combinations(suit_bit[hands].T, 2)
        pattern = sum((one == other) << place for place, (one, other) in enumerate(pairs))
        return symbol[hands] @ 64 ** np.arange(1, 5) + pattern
    for column in hands.T:
        ranks += weight[column]
        suits |= suit_bit[column]
    return 2 * ranks + (suits & (suits - 1) == 0)


@pytest.mark.slow
@pytest.mark.parametrize("ranking", RANKINGS, ids=repr)
def test_every_five_card_hand_agrees_with_the_oracle(ranking):
    hands = every_hand(4 if ranking.kind == "badugi" else 5, ranking)
    strengths = pe.evaluate_many(hands, ranking)
    _, first, inverse = np.unique(classes_of(hands, ranking), True, True)
    assert (strengths == strengths[first][inverse]).all()

    values = [oracle.value(hand, ranking) for hand in hands[first]]
    oracle.assert_same_order(strengths[first], values)
    names = [pe.Category(code).name for code in pe.category(strengths[first], ranking)]
    assert names == [oracle.category(value) for value in values]


@pytest.mark.slow
@pytest.mark.parametrize("ranking", RANKINGS, ids=repr)
def test_all_sizes_share_one_scale(kernel, ranking):
    strengths, values = [], []
    for size in range(1, 8):
        hands = lively_hands(1500 if size > 5 else 200, size, ranking)
        batch = pe.evaluate_many(hands, ranking).tolist()
        assert batch == [pe.evaluate(hand, ranking) for hand in hands.tolist()]
        strengths += batch
        values += [oracle.value(hand, ranking) for hand in hands]
    oracle.assert_same_order(strengths, values)


@pytest.mark.slow
@pytest.mark.parametrize("ranking", [each for each in RANKINGS if each.kind != "badugi"], ids=repr)
def test_exactly_so_many_from_the_hand(ranking):
    strengths, values = [], []
    for held, shared, use in [(4, 5, 2), (6, 5, 2), (5, 3, 2), (4, 1, 2), (3, 5, 1), (6, 2, 5)]:
        for cards in lively_hands(40, held + shared, ranking).tolist():
            hand, board = cards[:held], cards[held:]
            strengths.append(pe.evaluate(hand, ranking, board=board, use=use))
            values.append(oracle.value(hand, ranking, board, use))
    oracle.assert_same_order(strengths, values)


@pytest.mark.slow
@pytest.mark.parametrize("size", [5, 6, 7])
def test_plain_hands_agree_with_phevaluator(kernel, size):
    evaluate_cards = pytest.importorskip("phevaluator").evaluate_cards
    plain = pe.Ranking()
    hands = np.concatenate([pe.random_hands(50_000, size, seed=1), lively_hands(5000, size, plain)])
    expected = [evaluate_cards(*hand) for hand in hands.tolist()]
    assert pe.classic_rank(pe.evaluate_many(hands)).tolist() == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ranking", "peer", "size"),
    [
        ("short-deck", pokerkit.ShortDeckHoldemHand, 7),
        ("ace-to-five", pokerkit.RegularLowHand, 7),
        ("eight-or-better", pokerkit.EightOrBetterLowHand, 7),
        ("deuce-to-seven", pokerkit.StandardLowHand, 5),
        ("deuce-to-seven", pokerkit.StandardLowHand, 7),
        ("badugi", pokerkit.BadugiHand, 4),
        ("high", pokerkit.OmahaHoldemHand, 9),
        ("eight-or-better", pokerkit.OmahaEightOrBetterLowHand, 9),
    ],
)
def test_other_rankings_agree_with_pokerkit(ranking, peer, size):
    strengths, values = [], []
    held, use = (4, 2) if size == 9 else (size, None)
    for cards in lively_hands(600, size, pe.Ranking(ranking)).tolist():
        hole, board = (
            pe.format_cards(part).replace(" ", "") for part in (cards[:held], cards[held:])
        )
        if ranking == "deuce-to-seven" and set("A2345") <= set(hole):
            continue  # pokerkit takes this for a straight
        made = peer.from_game_or_none(hole, board)
        strengths.append(pe.evaluate(hole, ranking, board=board, use=use))
        values.append(-1e9 if made is None else made.entry.index * (-1 if made.low else 1))
    oracle.assert_same_order(strengths, values)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rankings", "checksum"),
    [(RANKINGS[:14], "95e1bd24689184c9"), (RANKINGS[14:24], "5606fdb4fbea41d5")],
    ids=["high", "others"],
)
def test_strengths_never_change(kernel, rankings, checksum):
    """Users store strengths. A change that alters a checksum is a fault, however fast."""
    digest = hashlib.sha256()
    for ranking in rankings:
        for size in (1, 2, 3, 4, 5):
            digest.update(pe.evaluate_many(every_hand(size, ranking), ranking).astype("<u2"))
        for size in (6, 7):
            hands = pe.random_hands(200_000, size, ranking, seed=size)
            digest.update(pe.evaluate_many(hands, ranking).astype("<u2"))
    assert digest.hexdigest()[:16] == checksum
