"""The all-in adjusted net, against dealing out every card that could have come."""

from itertools import combinations, permutations

import pytest

import pokereval as pe
from pokereval import games, history
from tests.games.playing import check_down, play
from tests.history.statistics.session import hand
from tests.history.statistics.site_text import CASHED_OUT, ONCE, TWICE, site_hand


def adjusted(record):
    return [row["all_in_adjusted_net"] for row in history.rows(record)]


def unseen(rules, *cards):
    return sorted(set(rules.cards) - set(pe.parse_cards(" ".join(cards))))


def mean_payoffs(states):
    payoffs = [state.payoffs for state in states]
    return [sum(seat) / len(payoffs) for seat in zip(*payoffs, strict=True)]


@pytest.mark.parametrize(
    ("rules", "stacks", "hands", "board", "moves"),
    [
        # Three pots' worth of players, and a folded hand that holds two outs.
        (
            games.holdem(),
            [120, 360, 600, 600],
            ["Ah Kh", "9c 9d", "Js Ts", "Qh 8h"],
            "2h 7h 9s",
            "c f c c 110 350 c",
        ),
        (
            games.omaha(hi_lo=True, limit="fixed"),
            [24, 44, 96],
            ["Ah 2c Kd Ks", "As 2d 9h Th", "Qc Qd 3s 4s"],
            "5h 8h Qs Jc",
            "c c c 10 c c 4 24 c",
        ),
    ],
)
def test_side_pots_and_split_pots(rules, stacks, hands, board, moves):
    def played(rest):
        return play(rules.deal(stacks, 1, hands, [*pe.parse_cards(board), *rest]), moves)

    runouts = list(combinations(unseen(rules, board, *hands), 5 - len(board.split())))
    assert len(played(runouts[0]).pots) == 2
    expected = mean_payoffs(map(played, runouts))
    assert adjusted(history.record(played(runouts[0]))) == pytest.approx(expected, abs=1e-9)


def test_stud_counts_a_folded_players_cards_as_dead():
    rules, hands = games.seven_card_stud(bring_in=2), ["Ah Kh 9h 4h Jc 3d", "Qs Qd Qc 5s 6d 8c"]

    def played(last):
        dealt = [f"{held} {card}" for held, card in zip(hands, last, strict=True)]
        return play(rules.deal([16, 16, 50], 1, [*dealt, "7h 6h 2h"]), "c 5 c f c c c c 10 c")

    rivers = list(permutations(unseen(rules, *hands, "7h 6h 2h"), 2))
    expected = mean_payoffs(map(played, rivers))
    assert adjusted(history.record(played(rivers[0]))) == pytest.approx(expected)


def test_before_the_flop():
    # The published figure for aces against kings of the other two suits is 81.26%.
    record = hand("p2 cbr 100, p1 cc, d db 2c7d9h, d db Js, d db Ks", ["AsAh", "KcKd"])
    assert adjusted(record) == pytest.approx([62.51, -62.51], abs=0.01)


TURN = "p2 cc, p1 cc, d db 2c7d9h, p1 cc, p2 cc, d db Js, p1 cbr 98, p2 cc"


def test_equity_is_taken_after_rake():
    record = hand(f"{TURN}, d db Ks", ["AcAd", "KcKd"], finishing_stacks=[0, 190])
    assert adjusted(record) == pytest.approx([190 * 42 / 44 - 100, 190 * 2 / 44 - 100])


@pytest.mark.parametrize(
    "record",
    [
        hand(f"{TURN}, d db Ks, p2 sm KcKd, p1 sm", ["????", "????"]),
        hand(TURN.replace("cbr 98", "cc") + ", d db Ks, p1 cbr 98, p2 cc", ["AcAd", "KcKd"]),
        history.record(check_down(play(games.deuce_to_seven().deal([50, 50], 1), "50 c"))),
        history.record(check_down(play(games.holdem().deal([10, 50, 50], 1), "20 c c"))),
        history.record(check_down(games.seven_card_stud(bring_in=2).deal([2] * 8, 3))),
    ],
    ids=[
        "a hand is unknown",
        "on the river",
        "with a draw to come",
        "others play on",
        "stud's shared card",
    ],
)
def test_what_keeps_its_result(record):
    assert adjusted(record) == list(record.replay().net)
    assert not any(player.all_ins for player in history.stats(record).values())


@pytest.mark.parametrize(
    ("ending", "nets", "ann"),
    [
        (ONCE, [97, -100], 197 * 42 / 44 - 100),
        (TWICE, [-1.5, -1.5], 197 * 42 / 44 - 100),
        (CASHED_OUT, [97, 86.16], 86.16),
    ],
    ids=["run once", "run twice", "cashed out"],
)
def test_a_sites_hand(tmp_path, ending, nets, ann):
    (tmp_path / "a.txt").write_text(site_hand(ending=ending))
    rows = list(history.rows(history.read(tmp_path / "a.txt")))
    assert [(row["net"], row["hero"]) for row in rows] == [(nets[0], False), (nets[1], True)]
    assert [row["all_in_adjusted_net"] for row in rows] == pytest.approx([197 * 2 / 44 - 100, ann])
