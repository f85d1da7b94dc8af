"""Reading, saving and handing on a solved game."""

import io
import pickle
import zipfile
from functools import cache
from hashlib import sha256

import numpy as np
import pytest

import pokereval as pe
from pokereval import games, solver
from pokereval._ranges.combos import combo_index
from pokereval.solver._spots.starting_hands import buckets_of
from tests.solver.preflop.test_solving import BUCKETS, EXACT, KINDS, PUSH_FOLD, RULES

LINE = "raise 200, fold, call"


@cache
def solved(game):
    return solver.solve(game, iterations=400, seed=1)


def test_a_node_names_its_seat():
    node = solved(PUSH_FOLD).node("fold")
    assert (node.player, node.position, node.paid, node.pot) == (0, "SB", (50, 100, 0), 150)
    assert node.range("btn") == node.range(2) != node.range("SB")
    assert node.grid().startswith("SB to act before the flop\nAfter fold.")
    assert repr(node).startswith("<Node 'fold' before the flop: SB to act, fold ")
    assert sum(node.child(move).chance for move in node.moves) == pytest.approx(node.chance)
    assert (node.values[0] == -50).all()
    assert node.ev("BTN") == node.ev_stderr("BTN") == 0
    assert node.ev(0) + node.ev(1) == pytest.approx(
        0, abs=4 * (node.ev_stderr(0) + node.ev_stderr(1))
    )


def test_values_are_what_equity_says():
    node = solved(EXACT).node("raise, all-in")
    equities = node.equity("SB")
    held = ~np.isnan(node.values[1])
    assert held.sum() == 630
    assert node.values[1, held] == pytest.approx(3000 * equities[held] - 1500, abs=0.05)
    assert (node.stderr[:, held] == 0).all()
    with pytest.raises(pe.PokerError, match="this node has SB, BB, BTN"):
        solved(PUSH_FOLD).node().equity(0)


def test_a_node_stays_as_it_was_when_solving_goes_on():
    solutions = [solver.solve(PUSH_FOLD, iterations=5, seed=1) for _ in range(2)]
    node = solutions[0].node()
    solver.solve(solutions[0], iterations=50)
    assert (node.values == solutions[1].node().values).all()
    assert (node.strategy != solutions[0].node().strategy).any()


@pytest.mark.parametrize("flop", ["Ks 7d 8c", "ks7d8c", pe.parse_cards("Ks 7d 8c")])
def test_play_after_the_flop(flop):
    node = solved(BUCKETS).node(
        [LINE, *([flop] if isinstance(flop, str) else flop), "check", "bet"]
    )
    assert node.path == f"{LINE}, Ks 7d 8c, check, bet 270"
    assert node.parent.parent.parent.path == LINE
    assert node.hand("Kc Kd")["fold"] < 0.05
    assert np.isnan(node.strategy[:, combo_index(pe.parse_cards("Ks Ad"))]).all()
    assert node.values[1, combo_index(pe.parse_cards("Kc Kd"))] > 400


def test_a_rare_decision_after_the_flop_is_solved_on_arrival():
    node = solved(BUCKETS).node(
        "raise, call, call, Ks 7d 8c, check, check, check, Jh, check, check, check, Kd, bet, raise"
    )
    assert node.solved_on_arrival
    assert node.hand("Kc Kh")["fold"] < 0.02 < 0.98 < node.hand("6c 9d")["fold"]


@pytest.mark.parametrize(
    ("game", "path", "message"),
    [
        (BUCKETS, LINE, "the flop comes next: add it"),
        (BUCKETS, f"{LINE}, Ks 7d, check", "the flop has 3 cards, and not 'Ks 7d'"),
        (BUCKETS, f"{LINE}, Ks 7d 2c", "2c"),
        (EXACT, "raise, call", "betting is over"),
        (EXACT, "raise, call, Ks 7d 8c", "no betting after the flop"),
        (PUSH_FOLD, "call", "not one of the actions: fold, raise 1000"),
        (PUSH_FOLD, RULES.deal([1000, 700, 1400]), "its stacks are"),
        (
            PUSH_FOLD,
            games.holdem((50, 100), 5).deal(PUSH_FOLD.stacks),
            "its rules have ante=0, and the hand's have 5",
        ),
    ],
)
def test_bad_paths(game, path, message):
    with pytest.raises(pe.PokerError, match=message):
        solved(game).node(path)


def test_spot_after_is_the_engines_hand():
    game = solver.Preflop(RULES, [2000, 3000, 2500], bets="", payouts=[60, 40], others=[900])
    solution = solver.solve(game, iterations=300, seed=1)
    spot = solution.spot_after("raise, fold, call", "Ks 7d 2c", bets="all-in", raises="")
    state = RULES.deal(game.stacks, board="Ks 7d 2c")
    for move in games.raise_to(250), games.FOLD, games.CALL:
        state.apply(move)
    ranges = {1: spot.oop, 2: spot.ip}
    assert spot == solver.Spot.from_view(
        state, ranges, "all-in", "", payouts=[60, 40], others=[900]
    )
    assert spot.ip.weights == pytest.approx(solution.node().strategy[1], abs=0.003)
    assert spot.oop.weights == pytest.approx(solution.node("raise, fold").strategy[1], abs=0.003)


def test_a_subgame_in_mid_street():
    spot = solved(BUCKETS).node(f"{LINE}, Ks 7d 8c, check, bet").subgame()
    assert (spot.after, spot.pot, spot.stack) == ("check, bet 270", 720, (1300, 1030))


def test_a_subgame_leaves_out_a_seat_that_only_checked_and_folded():
    flop = solved(BUCKETS).node("raise, call, call, Ks 7d 8c")
    spot = solved(BUCKETS).node(f"{flop.path}, check, check, bet, fold").subgame()
    assert (spot.after, spot.pot) == ("check, bet 360", 960)
    with pytest.raises(pe.PokerError, match="leaves SB, BB, BTN"):
        flop.subgame()


def test_a_chart_says_where_the_tree_has_no_call():
    game = solver.Preflop(games.holdem((50, 100)), [1000] * 3, "all-in", max_to_flop=2, bets="")
    solution = solver.solve(game, iterations=1)
    assert "no call" in solution.node("raise, call").grid()
    assert "no call" not in solution.node("raise").grid() + solution.node().grid()


@pytest.mark.parametrize(
    ("line", "flop", "message"),
    [
        ("raise", "Ks 7d 8c", "SB has yet to act"),
        ("fold, fold", "Ks 7d 8c", "hand is over"),
        ("raise, call, call", "Ks 7d 8c", "leaves SB, BB, BTN"),
        ("raise, all-in, fold, call", "Ks 7d 8c", "all-in"),
        (LINE, "Ks 7d 8c 9c", "three cards"),
    ],
)
def test_lines_that_lead_to_no_spot(line, flop, message):
    with pytest.raises(pe.PokerError, match=message):
        solved(BUCKETS).spot_after(line, flop)


def test_a_node_pickles():
    node = solved(PUSH_FOLD).node("all-in")
    copy = pickle.loads(pickle.dumps(node))
    assert (copy.position, copy.chance, copy.ev(1), copy.grid()) == (
        "SB",
        node.chance,
        node.ev(1),
        node.grid(),
    )
    assert (copy.stderr == node.stderr).all()


@KINDS
def test_saving(game, tmp_path):
    solution, path = solved(game), tmp_path / "a.solution"
    solution.save(path, strategy_only=True)
    small, rounded = path.stat().st_size, solver.load(path)
    assert rounded.node().strategy == pytest.approx(
        solution.node().strategy, abs=0.004, nan_ok=True
    )
    with pytest.raises(pe.PokerError, match="without its regrets"):
        solver.solve(rounded, iterations=1)
    solution.save(path)
    whole = solver.load(path)
    assert (whole.spot, whole.seed, repr(whole)) == (game, solution.seed, repr(solution))
    assert path.stat().st_size > small
    for other in (rounded, solver.solve(game, iterations=1)):
        with pytest.raises(pe.PokerError, match=r"a\.solution"):
            other.save(path)
    with pytest.raises(pe.PokerError, match="keeps its rivers"):
        solution.save(path, rivers=False)


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("strategy", lambda data: data[:-4]),
        ("strategy", lambda data: np.float32(-1).tobytes() + data[4:]),
        ("regrets", lambda data: np.float32("nan").tobytes() + data[4:]),
        ("tree.json", lambda data: data.replace(b"1000", b"999")),
        ("solution.json", lambda data: data.replace(b"1300", b'"x"')),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, member, change):
    solved(PUSH_FOLD).save(path := tmp_path / "a.solution")
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    with pytest.raises(pe.PokerError, match=r"a\.solution"):
        solver.load(path)


@pytest.mark.slow
def test_buckets_follow_equity_and_never_change():
    """Saved solutions go by them."""
    buckets, digest = buckets_of(pe.Ranking(), 2), sha256()
    for text in ("Ks 7d 2c", "Jh Th 9h", "5c 5d 8c Ac", "2s 6s Ts Ks 3d", "Qc Qd 4h 9s 8c"):
        board = pe.parse_cards(text)
        found = buckets.of_all(board)
        equities = pe.equity(["random", "random"], board, method="exact").by_combo(0)
        held = ~np.isnan(equities)
        assert np.corrcoef(found[held], equities[held])[0, 1] > 0.9
        renamed = buckets.of_all([card ^ 1 for card in board])
        assert (renamed[[combo_index((pair ^ 1).tolist()) for pair in pe.COMBOS]] == found).all()
        digest.update(found.tobytes())
    assert digest.hexdigest()[:16] == "ee3cdc9fab4ba9cd"
