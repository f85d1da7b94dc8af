from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pandas as pd
import polars as pl
import pytest

import pokereval as pe
from pokereval import games, history, solver
from pokereval.history._review import work
from pokereval.history._review.folder import GRADES
from pokereval.history._review.tables import UsualGame
from tests.history.review.hands import RULES, played, push_fold, shallow
from tests.history.statistics.session import hand
from tests.history.statistics.site_text import site_hand

pytestmark = pytest.mark.slow

SMALL_POT = played("200 c 100 f", ["Kh Kd", "8c 8d"], board="2s 3s 4s")
LARGE_POT = played("200 c 100 300 f", ["Kh Kd", "8c 8d"], board="2s 3s 4s")
NO_FLOP = played("f", [None, "As Ad"], board="")
HANDS = [SMALL_POT, NO_FLOP, LARGE_POT]


def review(records=HANDS, **options):
    return history.review(records, **{"blueprints": [shallow()]} | options)


@pytest.fixture(scope="module")
def expected():
    return review()


@pytest.fixture
def solved(monkeypatch):
    """The number of moves of each hand whose flop is solved."""
    found, grade = [], work.grade_streets
    monkeypatch.setattr(
        work, "grade_streets", lambda task: found.append(len(task.hand.moves)) or grade(task)
    )
    return found


def test_the_costliest_come_first_and_frames_take_the_rows(expected):
    losses = [row["loss"] for row in expected]
    assert losses == sorted(losses, reverse=True)
    rows = review([played("f", [None] * 2, rules=games.omaha()), NO_FLOP])
    assert [bool(row["reason"]) for row in rows] == [False, True]
    assert set(pl.DataFrame(rows + expected).dtypes) == {pl.String, pl.Int64, pl.Float64}
    assert pd.DataFrame(rows).loss.sum() == rows[0]["loss"] > 1


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_changes_nothing(expected, pool):
    with pool(2) as executor:
        assert review(executor=executor) == expected


def test_the_largest_pot_goes_first_and_a_second_run_goes_on(expected, tmp_path, solved):
    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        review(folder=tmp_path, progress=interrupt)
    assert stop.value.result == [row for row in expected if row["hand"]]
    told = []
    assert review(folder=tmp_path, progress=lambda *counts: told.append(counts)) == expected
    assert review(folder=tmp_path) == expected
    assert (solved, told) == ([5, 4], [(2, 3), (3, 3)])


def test_a_kept_grade_is_not_used_if_damaged_or_for_another_game(tmp_path):
    (first,) = review(NO_FLOP, folder=tmp_path)
    kept = tmp_path / GRADES
    kept.write_text(kept.read_text().replace(str(first["loss"]), "99.0") + "\n0 [")
    assert review(NO_FLOP, folder=tmp_path) == [first]
    assert review(NO_FLOP, folder=tmp_path, blueprints=[push_fold()])[0]["loss"] != first["loss"]


def test_a_game_that_no_blueprint_is_near_is_solved_once(tmp_path, monkeypatch):
    solve, starts = solver.solve, []

    def quickly(start, **options):
        starts.append(start)
        solution = solve(start, **options, iterations=100)
        if len(starts) == 1:
            vars(solution)["_work"].stopped = "interrupted"
            raise solver.Interrupted(solution)
        return solution

    records = [played("f", [None, cards], 480, "") for cards in ("As Ad", "Ks Kd", "Qs Qd")]
    blueprints = [shallow()]
    monkeypatch.setattr(solver, "solve", quickly)
    with pytest.raises(KeyboardInterrupt):
        history.review(records[:2], None, blueprints, tmp_path)
    rows = history.review(records[:2], None, blueprints, tmp_path)
    assert {row["assumed"] for row in rows} == {"2 seats at 5 bb"}
    assert history.review(records, None, blueprints, tmp_path)[:2] == rows
    assert (starts[0], starts[1].iterations, len(starts)) == (UsualGame(2, 5, 0).preflop(), 200, 2)


def test_whose_decisions(tmp_path):
    text = site_hand(1) * 2 + site_hand(2, "Bob")
    (tmp_path / "a.txt").write_text(
        text.replace("Hold'em No Limit", "6+ Hold'em No Limit").replace("2c", "6c")
    )

    def who(player):
        rows = history.review(history.read(tmp_path), player)
        return [(row["hand_id"], row["player"]) for row in rows]

    assert who(None) == [("1", "Ann")] * 3 + [("2", "Bob")] * 3
    assert who("Ann") == [("1", "Ann")] * 3 + [("2", "Ann")] * 3
    with pytest.raises(pe.PokerError, match="'ann' played none of these hands"):
        who("ann")


def test_an_illegal_hand_is_refused_before_any_work(solved):
    records, errors = [LARGE_POT, hand("p1 f")], []
    with pytest.raises(pe.PokerError, match="p3 is to act"):
        review(records)
    assert review(records[1:], on_error=errors.append) == solved == []
    assert len(errors) == 1


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (solver.Spot("AA", "KK", "2c 3c 4c 5c 7d", 10, 10), "a Spot"),
        (solver.Preflop.push_fold(RULES, [1000] * 3, [2, 1]), "prizes"),
        (solver.Preflop(games.holdem(limit="fixed"), [100] * 3, bets=""), "not no-limit"),
    ],
)
def test_a_blueprint_that_cannot_grade_is_refused(game, message):
    with pytest.raises(pe.PokerError, match=f"blueprint 1: .*{message}"):
        review(blueprints=[solver.solve(game, iterations=1)])


@pytest.mark.parametrize(
    "options",
    [{"records": "a.txt"}, {"records": [1]}, {"player": 0}, {"blueprints": ["a"]}, {"executor": 2}],
)
def test_wrong_types(options):
    with pytest.raises(TypeError, match="must be"):
        review(**options)
