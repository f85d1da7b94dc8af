import pickle
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from tests import oracle
from tests.hands import deck_of, lively_hands

UNEVEN = pe.Range("66+:0.3,A6s+,KTo+:0.7,AhJd,9c8c:1e-9")
RANKINGS = [
    pe.Ranking(),
    pe.Ranking(wheel="second"),
    pe.Ranking("short-deck"),
    pe.Ranking("ace-to-five"),
    pe.Ranking("deuce-to-seven"),
    pe.Ranking(wild="2"),
    pe.Ranking(jokers=2, wild="Ks"),
]


def deal(rows, streets, ranking=RANKINGS[0], hole=2, seats=1, seed=1):
    """Hands, padded boards and opponents' hands, half of them rich in flushes and pairs."""
    size = seats * hole + 5
    lively = lively_hands(rows // 2, size, ranking, seed)
    cards = np.concatenate([lively, pe.random_hands(rows - len(lively), size, ranking, seed)])
    boards = cards[:, -5:].copy()
    boards[np.arange(5) >= np.resize(streets, rows)[:, None]] = pe.NO_CARD
    return cards[:, :hole], boards, cards[:, hole:-5]


def shown(row):
    return [card for card in row.tolist() if card != pe.NO_CARD]


def assert_rows_agree(found, hands, boards, others, **options):
    for row, (hand, board) in enumerate(zip(hands, boards, strict=True)):
        # A seed keeps the call from the shortcut that shares the array call's code.
        alone = pe.equity(
            [shown(hand), *others(row)], shown(board), method="exact", seed=0, **options
        )
        expected = alone.equity[0], alone.win[0], alone.tie[0], 0
        got = found.equity[row], found.win[row], found.tie[row], found.stderr[row]
        assert got == pytest.approx(expected, abs=1e-11), row


def plain_showdowns(hand, board, weights, ranking):
    """The weight of each opponent, and the sign of the lead now and after each run-out."""
    deck = sorted(set(deck_of(ranking)) - {*hand, *board})
    pairs = np.array(list(combinations(deck, 2)))
    masks = (1 << pairs).sum(axis=1)
    by_pair = dict(zip(map(tuple, pe.COMBOS.tolist()), weights, strict=True))
    even = (weights == 1).all()
    weight = np.array([1 if even else by_pair.get(tuple(pair), 0) for pair in pairs.tolist()])

    def leads(shared):
        free = (masks & sum(1 << int(card) for card in shared)) == 0
        theirs = pe.evaluate_many(pairs[free], ranking, board=shared).astype(int)
        signs = np.full(len(pairs), np.nan)
        signs[free] = np.sign(pe.evaluate(hand, ranking, board=shared) - theirs)
        return signs

    ends = [leads([*board, *more]) for more in combinations(deck, 5 - len(board))]
    return weight, leads(board), np.array(ends)


@pytest.mark.slow
@pytest.mark.parametrize("versus", ["random", UNEVEN], ids=["random", "range"])
@pytest.mark.parametrize("ranking", RANKINGS, ids=repr)
def test_each_row_agrees_with_ranking_every_showdown(kernel, ranking, versus):
    hands, boards, _ = deal(26, [5, 4] * 6 + [3], ranking, seed=len(kernel))
    found = pe.equity_many(hands, boards, versus, ranking=ranking)
    potential = pe.potential_many(hands, boards, versus, ranking=ranking)
    weights = np.ones(1326) if versus == "random" else versus.weights
    for row, (hand, board) in enumerate(zip(hands, boards, strict=True)):
        weight, now, ends = plain_showdowns(shown(hand), shown(board), weights, ranking)
        table = np.array(
            [
                [weight[now == a] @ (ends[:, now == a] == b).sum(0) for b in (1, 0, -1)]
                for a in (1, 0, -1)
            ]
        )
        win, tie, _ = table.sum(axis=0) / table.sum()
        got = found.equity[row], found.win[row], found.tie[row]
        assert got == pytest.approx((win + tie / 2, win, tie), abs=1e-11)
        ahead, level, behind = table.sum(axis=1)
        expected = (
            (ahead + level / 2) / table.sum(),
            (table[2, 0] + table[2, 1] / 2 + table[1, 0] / 2) / ((behind + level / 2) or 1),
            (table[0, 2] + table[0, 1] / 2 + table[1, 2] / 2) / ((ahead + level / 2) or 1),
        )
        got = potential.strength[row], potential.positive[row], potential.negative[row]
        assert got == pytest.approx(expected, abs=1e-11)


def test_rivers_agree_with_the_plain_oracle():
    hands, boards, theirs = deal(200, [5], seats=2)
    found = pe.equity_many(hands, boards, theirs)
    for row, board in enumerate(boards.tolist()):
        mine, other = (
            oracle.value(cards[row].tolist() + board, pe.Ranking()) for cards in (hands, theirs)
        )
        assert found.equity[row] == (mine > other) + (mine == other) / 2


@pytest.mark.slow
@settings(max_examples=30)
@given(seed=st.integers(0, 2**32))
def test_each_row_agrees_with_a_sweep_of_every_combo(seed):
    hands, boards, _ = deal(6, [3, 4, 5], seed=seed)
    found = pe.equity_many(hands, boards)
    for row, (hand, board) in enumerate(zip(hands, boards, strict=True)):
        swept = pe.equity(["100%", "100%"], shown(board)).by_combo(0)
        assert found.equity[row] == pytest.approx(swept[pe.COMBOS.tolist().index(sorted(hand))])


def test_published_figures():
    found = pe.equity_many(["AhKh", "AsAh"], ["2c 7d 9h", ""])
    aces = (1_781_508_418 + 11_402_312 / 2) / 2_097_572_400
    assert found.equity == pytest.approx([0.548799745839524, aces], abs=1e-12)
    potential = pe.potential_many(["AdQc"], "3h 4c Jh")
    got = [potential.strength[0], potential.positive[0], potential.negative[0]]
    assert got == pytest.approx([0.585106, 0.208324, 0.273693], abs=5e-7)


@pytest.mark.parametrize("rows", [3, 200])
def test_rows_before_the_flop_share_their_work(rows):
    hands, versus = pe.random_hands(rows, 2, seed=1), "TT+,AKs:0.5,KhQh"
    assert_rows_agree(
        pe.equity_many(hands, versus=versus), hands[:12], hands[:12, :0], lambda _: [versus]
    )


def test_wild_rows_on_one_board_share_their_work():
    hands = pe.random_hands(60, 2, "joker", seed=1)
    hands = np.vstack([hands[hands.min(axis=1) > 11], [[52, 40]]])
    boards = np.array([[0, 4, 8, 9], [1, 5, 9, 11]] * len(hands))[: len(hands)]
    found = pe.equity_many(hands, boards, ranking="joker")
    assert_rows_agree(found, hands, boards, lambda _: ["random"], ranking="joker")


@pytest.mark.parametrize(
    ("game", "hole", "seats", "ranking", "streets"),
    [
        ("holdem", 2, 2, "high", [0, 3, 4, 5]),
        ("holdem", 2, 5, "high", [0, 3, 4, 5]),
        ("holdem", 2, 2, "deuces-wild", [3, 4, 5, 3, 4, 5, 0]),
        ("omaha", 4, 2, "high", [0, 3, 4, 5]),
        ("omaha-hi-lo", 4, 3, "high", [0, 3, 4, 5]),
        ("omaha6", 6, 2, "deuces-wild", [3, 4, 5]),
    ],
)
def test_known_hands(game, hole, seats, ranking, streets):
    hands, boards, theirs = deal(12, streets, hole=hole, seats=seats)
    theirs = theirs.reshape(12, seats - 1, hole)
    found = pe.equity_many(hands, boards, theirs, game=game, ranking=ranking)
    assert_rows_agree(
        found, hands, boards, lambda row: theirs[row].tolist(), game=game, ranking=ranking
    )


def test_several_opponents_exactly_on_the_river():
    hands, boards, _ = deal(4, [5])
    found = pe.equity_many(hands, boards, opponents=2)
    assert_rows_agree(found, hands, boards, lambda _: ["random"] * 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "hole", "versus", "opponents"),
    [("holdem", 2, "random", 2), ("holdem", 2, "22+,AT+:0.5", 2), ("omaha", 4, "random", 1)],
)
def test_sampled_rows_have_honest_errors(game, hole, versus, opponents):
    cards = pe.random_hands(150, hole + 5, seed=2)
    asked = cards[:, :hole], cards[:, hole:], versus, opponents, game
    truth, found = pe.equity_many(*asked), pe.equity_many(*asked, samples=2000, seed=1, threads=1)
    scores = (found.equity - truth.equity) / found.stderr
    assert abs(scores).max() < 4.5
    in_doubt = abs(truth.equity - 0.5) < 0.48
    assert 0.75 < scores[in_doubt].std() < 1.25
    assert np.array_equal(
        pe.equity_many(*asked, samples=2000, seed=1, threads=3).equity, found.equity
    )


def test_like_rows_are_sampled_independently():
    found = pe.equity_many(["AhKh"] * 50, samples=1000, seed=1)
    assert 0.6 < found.equity.std() / found.stderr.mean() < 1.4


@pytest.mark.parametrize(
    "versus",
    [
        [["As", "KsKd"]],
        [["As", pe.NO_CARD, "Ks", "Kd"]],
        [[51, 255, 47, 45]],
        [[[51], [47, 45]]],
        [[[255, 51], "KsKd"]],
        [51, 255, 47, 45],
        np.array([51, 255, 47, 45]),
        np.array([[51, 255, 47, 45]], object),
        np.array([[[51, 255], [47, 45]]]),
    ],
    ids=str,
)
def test_an_opponent_with_an_unknown_card_takes_none_from_the_next(versus):
    expected = pe.equity(["QhQd", "As", "KsKd"], "2c 3c 8d 9s").equity[0]
    assert pe.equity_many(["QhQd"], "2c 3c 8d 9s", versus).equity == pytest.approx([expected])


@pytest.mark.parametrize(
    ("versus", "message"),
    [
        ([["AsAd"], ["AsAd", "KsKd"]], "row 1 of versus: .*same number of opponents"),
        (["AsAd KsKd", "As KsKd"], "row 1 of versus: 3 cards"),
        ([["AsAdKs", "Kd"]] * 2, "row 0 of versus: 3 cards"),
        (np.array([[[51, 50, 47, 45]]] * 2), "2 cards for each opponent, not 4"),
        ([], "no cards"),
    ],
    ids=str,
)
def test_opponents_that_cannot_be_told_apart_are_refused(versus, message):
    with pytest.raises(pe.PokerError, match=message):
        pe.equity_many(["QhQd"] * 2, "2c 3c 8d 9s", versus)


@pytest.mark.parametrize(
    "hands", [["As Ah 2s"], [[51, 50, 3] + [255] * 4], np.array([[51, 50, 3]], np.int8)], ids=str
)
def test_every_stud_hand_may_be_on_an_early_street(hands):
    options = {"game": "stud", "samples": 500, "seed": 1}
    expected = pe.equity_many(np.array([[51, 50, 3] + [255] * 4]), **options)
    assert pe.equity_many(hands, **options).equity == expected.equity


def test_stud_hands_may_have_cards_to_come():
    hands = ["Ah 2h 3h 4c 9d Ks", "9s 9c 8s 7c 6d 4s 2d"]
    found = pe.equity_many(hands, versus="Kd Kc Qh Qd 5c 5d Jd", game="razz")
    expected = [pe.equity([hand, "Kd Kc Qh Qd 5c 5d Jd"], game="razz").equity[0] for hand in hands]
    assert found.equity == pytest.approx(expected)


@pytest.mark.parametrize("options", [{}, {"samples": 100}, {"ranking": "deuces-wild"}], ids=str)
def test_a_row_that_blocks_the_whole_range_is_nan(options):
    found = pe.equity_many(["AsKd", "KsKd"], "2c 7d 9h", "AsAh", **options)
    assert (
        np.isnan([found.equity, found.win, found.tie, found.stderr]).tolist() == [[True, False]] * 4
    )
    assert np.isnan(pe.potential_many(["AsKd", "KsKd"], "2c 7d 9h", "AsAh").positive).tolist() == [
        True,
        False,
    ]


class Tensor:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


@pytest.mark.parametrize(
    "form",
    [
        lambda rows: rows.astype(np.int64),
        lambda rows: rows.astype(">u2"),
        np.asfortranarray,
        np.ndarray.tolist,
        Tensor,
        lambda rows: [pe.format_cards(shown(row)) for row in rows],
        lambda rows: np.array([pe.format_cards(shown(row)) for row in rows], object),
    ],
)
def test_any_form_of_the_arrays_gives_the_same(form):
    hands, boards, _ = deal(20, [3, 4, 5])
    expected = pe.equity_many(hands, boards).equity
    assert np.array_equal(pe.equity_many(form(hands), form(boards)).equity, expected)


@pytest.mark.parametrize(
    "board", ["2c 7d 9h", ["2c", "7d", "9h"], [0, 21, 30], np.array([0, 21, 30])], ids=repr
)
def test_one_board_may_serve_every_row(board):
    assert pe.equity_many(["AhKh"] * 3, board).equity == pytest.approx([0.548799745839524] * 3)


def test_no_rows():
    assert (
        pe.equity_many([], []).equity.shape
        == pe.potential_many(np.empty((0, 2), int), []).strength.shape
        == (0,)
    )


@pytest.mark.slow
def test_threads_and_progress():
    hands, boards, _ = deal(40_000, [3, 4, 5, 5, 0], seats=1)
    calls = []
    found = pe.equity_many(
        hands, boards, "QQ+", threads=3, progress=lambda *call: calls.append(call)
    )
    assert np.array_equal(
        found.equity, pe.equity_many(hands, boards, "QQ+", threads=1).equity, equal_nan=True
    )
    assert calls == sorted(calls)
    assert calls.index((40_000, 40_000)) == len(calls) - 1
    with pytest.raises(ZeroDivisionError):
        pe.equity_many(hands, boards, progress=lambda done, total: 1 / 0)


def test_results_pickle():
    found = pickle.loads(pickle.dumps(pe.equity_many(["AhKh"] * 2, "2c 7d 9h")))
    assert repr(found) == "<Equities of 2 hands: [0.549, 0.549]>"
    potential = pickle.loads(pickle.dumps(pe.potential_many(["AdQc"], "3h 4c Jh")))
    assert potential.negative == pytest.approx([0.273693], abs=1e-6)


@pytest.mark.parametrize("call", [pe.equity_many, pe.potential_many])
@pytest.mark.parametrize(
    ("dtype", "card", "message"),
    [
        ("int64", -1, "-1 is not a card"),
        ("int8", -1, "-1 is not a card"),
        ("int16", 511, "511 is not a card"),
        ("uint8", 54, "54 is not a card"),
        ("uint8", 52, "Jk .* has none"),
        ("uint8", 51, "As appears twice"),
    ],
)
def test_a_bad_card_names_its_row(call, dtype, card, message):
    hands, boards = (
        np.tile([51, 50], (9000, 1)),
        np.tile([0, 5, 10, 15, 20], (9000, 1)).astype(dtype),
    )
    boards[[8000, 8500], 4] = card
    with pytest.raises(pe.PokerError, match=f"row 8000: {message}"):
        call(hands, boards)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["AhKh"], ["2c 7d"]), {}, "row 0: a board has 0, 3, 4 or 5 cards, not 2"),
        ((["AhKh"] * 2, ["2c 7d 9h"]), {}, "boards has 1 row, and hands has 2"),
        ((["AhKh", "banana"],), {}, "row 1 of hands: .*not a card"),
        ((["AhKhQhJh"],), {}, "holdem has 2 cards.*is the game right"),
        ((["AhKh"], [range(6)]), {}, "5 board cards, not 6"),
        ((["AhKh"], None, ["AhQd"]), {}, "row 0: Ah appears twice"),
        ((["AhKh"], None, ["QsQd"]), {"opponents": 2}, "for each opponent"),
        ((["AhKh"], None, "QQ,banana"), {}, "versus: 'banana'"),
        ((["AhKh"], None, "22"), {"game": "short-deck"}, "no combo"),
        ((["AhKh"],), {"opponents": 3}, "hours: give samples="),
        ((["AhKhQhJh"] * 1000,), {"game": "omaha"}, "hours: give samples="),
        ((["AhKhQhJh2c3c"],), {"game": "omaha6", "opponents": 8}, "9 players need 59 cards"),
        ((["AhKh"],), {"samples": 0}, "samples must be from 1"),
        ((["AhKh", "QsQd"],), {"dead": "Qd"}, "row 1: Qd appears twice"),
        ((["AhKh"], None, "QsQd"), {"dead": "Qd"}, "Qd appears twice"),
        ((["AhKh"],), {"dead": "2c 2c"}, "2c appears twice"),
        ((["AhKh"], None, "22"), {"dead": "2c 2d 2h"}, "no combo"),
        ((["AhKh"],), {"dead": range(44)}, "2 players need 9 cards, and the deck has 8"),
    ],
)
def test_refusals(arguments, options, message):
    with pytest.raises(pe.PokerError, match=message):
        pe.equity_many(*arguments, **options)


@pytest.mark.parametrize("versus", ["random", "TT+,AhQh,87s:0.5", ["Qs", "Qd"]], ids=str)
@pytest.mark.parametrize(
    ("ranking", "boards", "dead"),
    [
        (pe.Ranking(), ["", "2h 7h 9c", "2h 7h 9c 3s", "2h 7h 9c 3s Td"], "4h 5h Ac"),
        (pe.Ranking(jokers=2), ["2h 7h 9c", "2h 7h 9c 3s", "2h 7h 9c joker Td"], "4h joker"),
    ],
    ids=["plain", "jokers"],
)
def test_dead_cards_are_out_of_every_row(versus, ranking, boards, dead):
    hands = ["AhKh"] * len(boards)
    theirs = versus if isinstance(versus, str) else "".join(versus)
    found = pe.equity_many(hands, boards, versus, ranking=ranking, dead=dead)
    alone = [
        pe.equity(["AhKh", theirs], board, dead, ranking=ranking, method="exact").equity[0]
        for board in boards
    ]
    assert found.equity == pytest.approx(alone, abs=1e-12)
    sampled = pe.equity_many(
        hands, boards, versus, ranking=ranking, samples=20_000, seed=1, dead=dead
    )
    assert (abs(sampled.equity - alone) < 4 * sampled.stderr).all()


def test_potential_leaves_out_dead_cards():
    """Three hearts are left that do not pair the board."""
    found = pe.potential_many(["AhKh"], "2h 7h 9c 3s", "9s9d", dead="4h 5h 6h 8h")
    assert found.positive == pytest.approx([3 / 40])
    with pytest.raises(pe.PokerError, match="row 0: Kh appears twice"):
        pe.potential_many(["AhKh"], "2h 7h 9c", dead="Kh")


def test_potential_needs_a_flop():
    with pytest.raises(pe.PokerError, match="row 1: a board has 3, 4 or 5 cards, not 0"):
        pe.potential_many(["AhKh"] * 2, ["2c 7d 9h", ""])


@pytest.mark.parametrize("form", [list, tuple, np.array])
def test_as_many_single_cards_as_rows_are_ambiguous(form):
    hands, board = ["AhKh", "QsQd"], "2c 7d 9h"
    with pytest.raises(pe.PokerError, match="or one card for each row"):
        pe.equity_many(hands, board, form(["As", "Ad"]))
    apart = pe.equity_many(hands, board, [["As"], ["Ad"]])
    assert apart.equity[1] == pytest.approx(pe.equity(["QsQd", "Ad"], board).equity[0])


@pytest.mark.parametrize(
    "game",
    [
        pe.games.short_deck(),
        pe.games.holdem(deck=[rank + suit for rank in "9TJQKA" for suit in "cdhs"]),
    ],
    ids=["short deck", "chosen deck"],
)
def test_potential_follows_the_game(game):
    hand, board = pe.parse_cards("Ah Jh"), pe.parse_cards("Jd Qh 9h")
    rest = [card for card in game.cards if card not in hand + board]
    versus = pe.Range("TT+, AK, KQs, T9s")
    others = [pair for pair in combinations(rest, 2) if pair in versus]

    def lead(other, shown):
        mine, theirs = (pe.evaluate([*each, *shown], game.ranking) for each in (hand, other))
        return (np.sign(mine - theirs) + 1) / 2

    now, later = np.transpose(
        [
            (lead(other, board), lead(other, [*board, *run_out]))
            for other in others
            for run_out in combinations(set(rest) - set(other), 2)
        ]
    )
    gain, loss = np.maximum(later - now, 0).sum(), np.maximum(now - later, 0).sum()
    found = pe.potential_many([hand], board, versus, game=game)
    assert np.ravel([found.strength, found.positive, found.negative]) == pytest.approx(
        [now.mean(), gain / (1 - now).sum(), loss / now.sum()]
    )


@pytest.mark.parametrize("game", ["omaha", "stud"])
def test_potential_refuses_other_deals(game):
    with pytest.raises(pe.PokerError, match="potential needs two hole cards"):
        pe.potential_many(["AhKh"], "2c 7d 9h", game=game)
