"""Reports by class, by card and over many flops, and locks by class and by any card."""

import csv
import math
import pickle

import numpy as np
import pytest

import pokereval as pe
from pokereval import games, solver

OOP, IP = "88-22,KQs,K9s,A5s,76s,QJs,A3o:0.5", "TT+,AQs+,KJs,T9s,65s,AKo"
TURN = solver.Spot(OOP, IP, "Ks 8s 3h 5c", 200, 600, bets="50%", raises="all-in")
APART = ~(pe.COMBOS[:, None, :, None] == pe.COMBOS[None, :, None, :]).any(axis=(2, 3))


@pytest.fixture(scope="module")
def solution():
    return solver.solve(TURN, "1%")


def plain_weights(node, player):
    return node.reach(player) * (APART @ node.reach(1 - player).astype(float))


def plain_mean(by_combo, weights):
    return np.average(by_combo[weights > 0], weights=weights[weights > 0])


@pytest.mark.parametrize("path", ["", "check, bet", "check, check, 9s, check"])
@pytest.mark.parametrize("player", [0, 1])
def test_each_class_is_a_plain_sum_over_its_hands(solution, path, player):
    node = solution.node(path)
    weights, members = plain_weights(node, player), {}
    for combo in np.flatnonzero(weights):
        found = pe.classify(pe.COMBOS[combo].tolist(), node.board)
        draws = [str(draw) for draw in found.draws] or ["no draw"] * (len(node.board) < 5)
        has_both = pe.Draw.FLUSH in found.draws and found.draws >= pe.Draw.OPEN_ENDED
        for name in [str(found.made), *draws, *["combo draw"] * has_both]:
            members.setdefault(name.lower(), np.zeros(1326))[combo] = 1
    rows = node.by_class(player)
    assert {row["class"] for row in rows} == set(members)
    for row in rows:
        own = weights * members[row["class"]]
        assert row["combos"] == pytest.approx(node.reach(player) @ members[row["class"]], rel=1e-5)
        assert row["share"] == pytest.approx(own.sum() / weights.sum(), rel=1e-4)
        assert row["equity"] == pytest.approx(plain_mean(node.equity(player), own), abs=1e-5)
        if player == node.player:
            played = (node.values * node.strategy).sum(axis=0)
            assert row["ev"] == pytest.approx(plain_mean(played, own), abs=1e-2)
            mix = [plain_mean(each, own) for each in node.strategy]
            assert [row[action] for action in node.actions] == pytest.approx(mix, abs=1e-5)
        else:
            assert not row.keys() & set(node.actions)
    made = [row for row in rows if row["kind"] == "made"]
    assert sum(row["share"] * row["ev"] for row in made) == pytest.approx(node.ev(player), abs=1e-2)


def test_the_waiting_player_s_values_follow_from_the_next_decisions(solution):
    root = solution.node()
    total = 0
    for child in map(root.child, root.actions):
        played = np.nan_to_num((child.values * child.strategy).sum(axis=0))
        total += played * (APART @ child.reach(0).astype(float))
    held = root.reach(1) > 0
    expected = total[held] / (APART @ root.reach(0).astype(float))[held]
    assert root.ev_by_combo("ip")[held] == pytest.approx(expected, abs=1e-2)
    assert np.isnan(root.ev_by_combo("ip")[~held]).all()
    copy = pickle.loads(pickle.dumps(root))
    assert copy.by_class("ip") == root.by_class("ip")


def test_realisation_in_the_polar_game():
    """Half nuts and half air wins three quarters of the pot with a pot-sized bet."""
    spot = solver.Spot("AA,22", "KK", "3c 4d 8h 9s Jd", pot=100, stack=100, bets="pot")
    solved = solver.solve(spot, 0.0001)
    assert [solved.node().eqr(each) for each in ("oop", "ip")] == pytest.approx(
        [1.5, 0.5], abs=1e-3
    )
    # The bettor has two thirds of the equity in a pot of 200, and wins all of it.
    assert [solved.node("bet").eqr(each) for each in (0, 1)] == pytest.approx([1.5, 0], abs=1e-2)


def test_without_betting_all_equity_is_realised():
    node = solver.solve(solver.Spot(OOP, IP, "Ks 8s 3h 5c", 200, 600, bets="")).node()
    assert [node.eqr(0), node.eqr(1)] == pytest.approx([1, 1], abs=1e-5)


@pytest.mark.parametrize("path", ["check, check", "check, bet, call", "bet, all-in, call"])
def test_the_cards_add_up_to_the_node_before_them(solution, path):
    told = []
    rows = solution.runouts(path, progress=lambda *counts: told.append(counts))
    before = solution.node().child(path)
    assert (len(rows), rows[0]["card"], told[-1]) == (48, "As", (48, 48))
    assert sum(row["chance"] for row in rows) == pytest.approx(1)
    assert sum(row["chance"] * row["ev_ip"] for row in rows) == pytest.approx(
        before.ev(1), abs=0.05
    )
    shares = pe.equity([before.range(0), before.range(1)], before.board).equity
    assert sum(row["chance"] * row["equity_oop"] for row in rows) == pytest.approx(
        shares[0], abs=1e-5
    )


def test_a_report_by_card_may_be_of_a_later_decision(solution):
    row = solution.runouts("check, check, *, check")[5]
    node = solution.node(f"check, check, {row['card']}, check")
    assert [row[action] for action in node.actions] == node.frequencies.tolist()
    assert (row["ev_oop"], row["eqr_ip"]) == (node.ev(0), node.eqr(1))


def test_what_has_no_report_is_refused(solution):
    short = solver.Spot("AA", "KK", "6c 7d 8h Ks Jd", 10, 10, ranking="short-deck")
    prizes = solver.Spot("AA", "KK", "6c 7d 8h Qs Jd", 10, 10, payouts=[7, 3], others=[9])
    three = solver.Preflop.push_fold(games.holdem(blinds=(1, 2)), [20] * 3)
    early = solver.solve(three, iterations=1, seed=1).node()
    for call, message in [
        (lambda: solution.runouts("check"), "after 'check', no card is due"),
        (lambda: solution.runouts("check, check, *, *"), r"one \*"),
        (lambda: solver.solve(short).node().by_class(), "plain high ranking"),
        (lambda: solver.solve(prizes).node().eqr(0), "prizes"),
        (early.by_class, "from the flop on"),
        (lambda: early.eqr(0), "one of two players"),
        (lambda: solution.node().grid("colour"), "show"),
    ]:
        with pytest.raises(pe.PokerError, match=message):
            call()


def flop_spots(flops):
    return [solver.Spot("TT+,AKs,76s", "99,AQs,KJs", flop, 100, 80, bets="50%") for flop in flops]


def test_many_flops_are_reported_at_any_decisions(tmp_path):
    flops = {"As Kd 2c": 3, "9h 8h 2s": 1}
    study = {"weights": flops.values(), "exploitability": "3%", "rivers": False}
    solver.solve_many(flop_spots(flops), tmp_path, **study)
    rows = solver.solve_many(
        flop_spots(flops), tmp_path, nodes=["", "check", "check, bet 50%"], **study
    )
    nodes = [solver.load(tmp_path / row["file"]).node("check") for row in rows]
    for row, node in zip(rows, nodes, strict=True):
        assert [row["check: check"], row["check: bet 50"]] == node.frequencies.tolist()
        assert (row["check: eqr_ip"], row["eqr_oop"]) == (node.eqr(1), node.parent.eqr(0))
        assert row["check, bet 50: fold"] == node.child("bet").frequencies[0]
    *_, mean = csv.DictReader((tmp_path / "summary.csv").read_text().splitlines())
    deals = np.array([row["weight"] * row["match_ups"] for row in rows])
    bets = np.average([n.frequencies[1] for n in nodes], weights=deals * [n.chance for n in nodes])
    assert float(mean["check: bet 50"]) == pytest.approx(bets)
    realised = float(mean["ev_oop"]) / (100 * float(mean["equity_oop"]))
    assert float(mean["eqr_oop"]) == pytest.approx(realised, rel=1e-4)
    # Its own table is replaced unasked, whatever its columns.
    assert "eqr_oop" not in solver.solve_many(flop_spots(flops), tmp_path, **study)[0]


def test_a_decision_that_a_spot_lacks_is_refused_before_solving(tmp_path):
    with pytest.raises(pe.PokerError, match=r"spot 0 \(As Kd 2c\): nodes: .*'bet 7'"):
        solver.solve_many(flop_spots(["As Kd 2c"]), tmp_path / "study", nodes=["bet 7"])
    assert not list(tmp_path.iterdir())


def test_spots_of_other_pots_leave_each_other_s_columns_empty(tmp_path):
    spots = [solver.Spot("AA,22", "KK", "3c 4d 8h 9s Jd", pot, 500, "pot") for pot in (100, 200)]
    for _ in range(2):
        small, large = solver.solve_many(spots, tmp_path, nodes="bet")
    assert math.isnan(small["bet 200: fold"]) and large["bet 200: fold"] > 0.4


@pytest.mark.parametrize("count", [25, 50, 100, 200])
def test_a_small_set_of_flops_has_the_textures_of_all(count):
    subset = dict(solver.flops(count=count))
    assert len(subset) == count and sum(subset.values()) == math.comb(52, 3)
    assert subset.keys() <= dict(solver.flops()).keys() and min(subset.values()) > 0
    for has, flops in [
        (lambda flop: len(set(flop[::3])) < 3, 3796),
        (lambda flop: len(set(flop[1::3])) == 1, 1144),
        (lambda flop: "A" in flop, 4804),
    ]:
        assert abs(sum(subset[flop] for flop in subset if has(flop)) - flops) < 22_100 * 0.3 / count


def test_there_are_no_other_small_sets():
    with pytest.raises(pe.PokerError, match="one of 25, 50, 100, 200"):
        solver.flops(count=49)
    with pytest.raises(pe.PokerError, match="plain high"):
        solver.flops("short-deck", count=25)


@pytest.mark.parametrize(
    ("hands", "same"),
    [
        ("top pair", "KQs,K9s"),
        (pe.Made.SET, "88,55,33"),
        ("Top_Pair+", "KQs,K9s,88,55,33"),
        ("underpair -", "77,66,44,22,QJs,76s"),
        ("sets, open-ended", "88,55,33,76s"),
        (pe.Draw.FLUSH, "As5s,7s6s,QsJs"),
    ],
)
def test_a_lock_by_class_is_that_of_its_hands(hands, same):
    first, second = (
        solver.solve(TURN, locks={"check, bet": {each: "fold"}}, iterations=3)
        for each in (hands, same)
    )
    assert first.ev == second.ev


def test_a_star_locks_every_card_but_those_with_a_lock_of_their_own(tmp_path):
    locks = {"check, check, 9s": "check", "check, check, *": {"flush": "bet", "nothing": "check"}}
    solver.solve(TURN, locks=locks, iterations=3).save(tmp_path / "a")
    rows = {
        (card, row["class"]): row["check"]
        for card in ("9s", "2s", "2d")
        for row in solver.load(tmp_path / "a").node(f"check, check, {card}").by_class()
    }
    assert (rows["9s", "flush"], rows["2s", "flush"], rows["2d", "nothing"]) == (1, 0, 1)
    assert 0 < rows["2d", "top pair"] < 1


@pytest.mark.parametrize(
    ("locks", "message"),
    [
        ({"": {"top pear": "check"}}, "The classes are .*top pair"),
        ({"": {"set, middle pair": "check"}}, "'middle pair' is not a class.*second pair"),
        ({"": {"gutshot+": "check"}}, "no made hand"),
        ({"check, check, *": {"straight flush": "check"}}, "holds none of 'straight flush'"),
        ({"check, *": "check"}, "no card is due"),
        ({"check, check, *": "check", "check check *": "bet"}, "locked twice"),
    ],
)
def test_a_bad_lock_is_refused(locks, message):
    with pytest.raises(pe.PokerError, match=message):
        solver.solve(TURN, locks=locks)


def test_arrays_over_combos_pass_between_calls_as_they_are(solution):
    node = solution.node("check, check, 9s")
    board, bets = list(node.board), node.reach(0) * node.strategy[1]
    is_left, whole = ~np.isin(pe.COMBOS, board).any(axis=1), node.child("bet").range(0)
    assert np.isnan(bets).any() and pe.Range.from_weights(bets).weights == pytest.approx(
        whole.weights
    )
    assert solver.Spot(bets, node.equity(1) > 0.5, board, 10, 10).oop == pe.Range.from_weights(bets)
    shares = pe.equity([bets, node.reach(1)], board).equity
    assert shares == pytest.approx(pe.equity([whole, node.range(1)], board).equity)
    showdown = solver.Showdown(board)
    assert (showdown.values(bets) == showdown.values(np.nan_to_num(bets))).all()
    for call, blocked in [
        (lambda hands: pe.evaluate_many(hands, board=board), 0),
        (lambda hands: pe.classify_many(hands, board).made, 255),
        (lambda hands: pe.equity_many(hands, board, versus=bets).equity, np.nan),
        (lambda hands: pe.potential_many(hands, board).strength, np.nan),
    ]:
        np.testing.assert_array_equal(call(pe.COMBOS)[is_left], call(pe.COMBOS[is_left]))
        np.testing.assert_array_equal(call(pe.COMBOS)[~is_left], blocked)
        with pytest.raises(pe.PokerError, match="row"):  # any other array is still checked
            call(pe.COMBOS[::-1])


def test_a_second_deck_blocks_no_combo():
    assert pe.evaluate_many(pe.COMBOS, pe.Ranking(decks=2), board="As Kd 2c").min() > 0
    assert (pe.evaluate_many(pe.COMBOS, "short-deck", board="As Kd 7c") > 0).sum() == math.comb(
        33, 2
    )
