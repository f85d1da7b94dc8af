"""Only a clear PokerError or TypeError may come out, whatever goes in.

`make test` runs a few seeded examples. `make fuzz` keeps drawing new ones for FUZZ_SECONDS in all.
"""

import math
import os
import pickle
import tempfile
import time
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import pokereval as pe
from pokereval import arena, casino, games, history, solver
from pokereval._files import as_text
from pokereval._ranges.omaha.range import listed, reading_of
from pokereval.cli._commands.casino.command import read_paytable
from pokereval.cli._commands.casino.games import read_hold
from pokereval.cli._readers import preflop_file, spot_file
from pokereval.cli._readers.amounts import read_amounts
from pokereval.cli._readers.hand_file import HandFile
from pokereval.history._formats.acpc.game import usual_game
from pokereval.history._formats.acpc.notation import play_out, write_betting
from pokereval.history._review.decisions import Grade
from pokereval.history._review.folder import GRADES, Folder
from pokereval.history._review.hands import ReviewedHand
from pokereval.history._review.preflop import FirstRounds
from pokereval.solver._viewer.screens import node_screen
from pokereval.solver._viewer.study import Study
from tests.games.playing import check_down, play
from tests.hands import RANKINGS
from tests.history.formats.acpc.texts import LIMIT, LOGS, NO_LIMIT
from tests.history.formats.sites.texts import SAMPLES
from tests.history.statistics.test_selection import HANDS as SELECTED
from tests.solver.postflop.test_pio import SAMPLE as PIO
from tests.solver.postflop.test_pio import SCRIPT
from tests.spoiling import as_bytes, damaged, mangled, repacked, shuffled_lines, zipped

SECONDS = float(os.environ.get("FUZZ_SECONDS", 0))


def in_a_file(name, read):
    def run(content):
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / name).write_bytes(as_bytes(content))
            read(Path(folder) / name)

    return run


def histories():
    for rules in (games.holdem(ante=1), games.razz(), games.badugi()):
        state = rules.deal([100, 30, 60], 1)
        hand = check_down(play(state, str(state.legal.min_to)))
        for seen in (hand, hand.view(0)):
            fields = history.record(seen).fields.items()
            yield "[1]\n" + "".join(
                f"{k} = {str(v).lower() if v is True else repr(v)}\n" for k, v in fields
            )


def read_history(path):
    for record in history.read(path):
        assert record.replay().state.log
        assert all(step.view().log for step in record.steps())


def read_site_text(path):
    errors = []
    for record in history.read(path, on_error=errors.append):
        replay = record.replay()
        assert sum(replay.payoffs) + replay.rake == record.rules.dead_money * replay.chip or (
            replay.mismatch
        )
        assert all(step.view().log for step in record.steps())
    assert all(0 < len(str(error)) < 1000 for error in errors)


def read_hands(path):
    with as_text(path.read_bytes()) as stream:
        list(HandFile(stream, [], len))


def read_cards(text):
    for read in (
        pe.Card,
        lambda wild: pe.Ranking(wild=wild),
        lambda board: pe.classify("7c 7d", board),
        lambda hand: pe.equity([hand, "AA"], "2c3d4h5s9c"),
    ):
        with suppress(pe.PokerError):
            read(text)
    assert pe.best_hand(text, "joker").strength == pe.evaluate(text, "joker")


def read_range(text):
    assert pe.Range(str(pe.Range(text))) == pe.Range(text)


def read_omaha_range(case):
    text, cards = case
    hands = pe.OmahaRange(text, cards)
    assert reading_of(hands)
    hand = [51, 50, 47, 42, 1, 0][:cards]
    assert (hand in hands) != (hand in pe.OmahaRange("*", cards) - hands)
    if cards == 4:
        assert len(hands) == len(listed(hands)[0])


def small_spot(board="Ks 8d 3h 5c 2d", bets="50%", raises="2.5x"):
    return solver.Spot("AA,76s", "KQs", board, 100, 400, bets, raises, max_raises=2)


def read_sizes(text):
    for name in ("bets", "raises"):
        with suppress(pe.PokerError):
            spot = small_spot(**{name: text})
            assert small_spot(bets=spot.bets, raises=spot.raises) == spot
            assert sum(solver.solve(spot, iterations=1).node().frequencies) == pytest.approx(1)
    small_spot(raises=text)


def read_path(text):
    node = SOLUTION.node(text)
    assert SOLUTION.node(node.path).path == node.path
    assert node.frequencies.sum() == pytest.approx(1)


@cache
def saved_solutions():
    files = []
    for board, compress, rivers in [
        ("Ks 8d 3h 5c 2d", False, True),
        ("Ks 8d 3h 5c 2d", True, True),
        ("Ks 8d 3h 5c", False, False),
    ]:
        locks = {"check": {"KhQh": "check"}} if compress else None
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "a"
            solver.solve(small_spot(board), 0, compress, locks, iterations=5).save(path, rivers)
            files.append(path.read_bytes())
    return files


def read_solution(path):
    solution = solver.load(path)
    assert math.isfinite(solution.exploitability + sum(solution.ev))
    for node in map(solution.node, ["", "check"]):
        assert node.frequencies.sum() == pytest.approx(1, abs=0.01)
        assert not np.isinf(node.values).any()
    assert math.isfinite(solver.solve(solution, 0, iterations=1).exploitability)


@cache
def short_stacks():
    """It is sampled and has no buckets, so nothing need be counted first."""
    game = solver.Preflop(games.holdem(), [100] * 6, ["2bb", "all-in"], max_to_flop=2, bets="")
    return solver.solve(game, iterations=2, seed=1)


@cache
def other_solutions():
    flop = solver.Spot("AA,76s", "KQs", "Ks 8d 3h", 100, 50, "all-in", add_lines=["bet 20"])
    game = solver.Preflop.push_fold(games.holdem(), [50, 70, 90], [2, 1])
    solutions = [
        solver.solve(flop, iterations=2, sample_rivers=2),
        solver.solve(game, locks={"": {"22+": "all-in"}}, iterations=2, seed=1),
    ]
    with tempfile.TemporaryDirectory() as folder:
        solutions[0].save(Path(folder, "flop"))
        solutions[1].save(Path(folder, "game"))
        solutions[1].save(Path(folder, "rounded"), strategy_only=True)
        return [each.read_bytes() for each in sorted(Path(folder).iterdir())]


def read_other_solution(path):
    assert solver.load(path).node().frequencies.sum() == pytest.approx(1, abs=0.01)


def read_lines(text):
    for name in ("add_lines", "remove_lines"):
        with suppress(pe.PokerError):
            spot = solver.Spot("AA,76s", "KQs", "Ks 8d 3h 5c", 100, 400, "50%", **{name: [text]})
            assert pickle.loads(pickle.dumps(spot)) == spot
    solver.solve(small_spot("Ks 8d 3h 5c"), locks={text: {"top pair": "check"}}, iterations=0)


def ask_the_viewer(query):
    screens = node_screen(Study(Path("a"), SOLUTION), dict(parse_qsl(query)), lambda *_: None)
    assert all(each["players"] for each in screens)


def read_match_state(text):
    betting, _, cards = text.partition(":")
    assert write_betting(play_out(usual_game("no", 2), betting, cards)) == betting


def read_filter(case):
    name, text = case
    assert history.stats(SELECTED, **{name: text}).hands <= len(SELECTED)


def plan_a_review(path):
    """All but the solving."""
    rounds = FirstRounds(short_stacks(), "")
    for record in history.read(path, on_error=id):
        for seat in {step.seat for step in record.steps()}:
            hand = ReviewedHand(record, record.replay(), [seat], [])
            if hand.later and 2 < len(record.players) < 6:
                assert rounds.ranges(hand.betting)
            hand.grades |= dict.fromkeys([*hand.questions, *hand.later], Grade("not yet"))
            assert all(row["reason"] for row in hand.rows(0))


def read_grades(content):
    """A damaged grade is lost, and never changed."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, GRADES).write_bytes(content)
        assert Folder(Path(folder)).grades("a") in (None, {3: GRADE})


def kept_grades():
    with tempfile.TemporaryDirectory() as folder:
        for key in "abc":
            Folder(Path(folder)).keep(key, {3: GRADE})
        return Path(folder, GRADES).read_bytes()


def study(folder):
    rows = solver.solve_many([small_spot()], folder, iterations=2, overwrite=True)
    return rows, (Path(folder) / "summary.csv").read_bytes()


@cache
def finished_study():
    with tempfile.TemporaryDirectory() as folder:
        [row], summary = study(folder)
        solver.load(path := Path(folder) / row["file"]).save(path)  # without the seconds it took
        return row, summary, path.read_bytes()


def run_study_again(files):
    row, summary, _ = finished_study()
    with tempfile.TemporaryDirectory() as folder:
        for name, content in zip([row["file"], "summary.csv"], files, strict=True):
            (Path(folder) / name).write_bytes(content)
        try:
            assert study(folder) == ([row], summary)
        except pe.PokerError as error:
            raise AssertionError("a damaged file must be solved again") from error


def archives_of_hands():
    members = {"a/1.txt": SAMPLES[0], "2.phhs": next(histories())}
    methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
    packed = [zipped(members, method) for method in methods]
    return [*packed, zipped({"inner.zip": packed[1]})]


def read_archive(path):
    """No hand may be lost without a word."""
    errors = []
    records = list(history.read(path, on_error=errors.append))
    assert all(0 < len(str(error)) < 1000 for error in errors)
    assert errors or len(records) == 2


def read_machine(path):
    game = casino.VideoPoker("deuces-wild", read_paytable(path))
    assert game.settle("As Ks Qs Js Ts") >= game.paytable["royal_flush"] - 1


@cache
def advised_hand():
    hand = pe.parse_cards("As Kd Th Jk 2c")
    return hand, casino.VideoPoker("joker-poker").advise(hand)


def read_held_cards(text):
    hand, advice = advised_hand()
    with suppress(KeyError, pe.PokerError):
        assert advice[text] == advice[pe.parse_cards(text)[::-1]]
    held = read_hold(" ".join(text.lower().split()), hand)
    assert list(held) == [card for card in hand if card in held]


def read_stacks_and_prizes(texts):
    (stacks, _), (prizes, _) = map(read_amounts, ["stacks", "payouts"], texts)
    assert solver.icm(stacks, prizes).sum() == pytest.approx(sum(prizes[: len(stacks)]))


def use_array(case):
    array, ranking, use = case
    for call in (
        lambda: pe.evaluate_many(array, ranking, use=use, board=[51] * bool(use)),
        lambda: pe.evaluate(array, ranking),
        lambda: pe.category(array, ranking),
        lambda: pe.classic_rank(array),
        lambda: pe.classify(array, "2c 7d 9h"),
        lambda: pe.classify("Ah Kh", array),
        lambda: pe.Range.from_weights(array),
        lambda: INDEXER.index(array),
        lambda: INDEXER.unindex(1, array),
        lambda: SHOWDOWN.values(array),
    ):
        with suppress(pe.PokerError, TypeError):
            call()


def use_rows(case):
    hands, boards, ranking = case
    for call in (
        lambda: pe.equity_many(hands, boards, ranking=ranking, samples=20).equity,
        lambda: pe.equity_many(hands, boards, "QQ+, AKs:0.5").equity,
        lambda: pe.equity_many(hands, versus=boards, samples=20).equity,
        lambda: pe.potential_many(hands, boards).positive,
        lambda: pe.classify_many(hands, boards).outs / 15,
    ):
        try:
            shares = call()
        except (pe.PokerError, TypeError) as error:
            # Each row that the core refuses must get its reason.
            assert "changed while" not in str(error)
            assert isinstance(error, pe.PokerError) or " must " in str(error)
        else:
            assert len(shares) == len(hands)
            assert not ((shares < 0) | (shares > 1 + 1e-9)).any()


@st.composite
def spoilt_rows(draw):
    """Sound hands and boards but for a few ids, so that the checks of shape let them through."""
    rows, width = draw(st.integers(1, 4)), draw(st.sampled_from([4, 5, 6, 7, 7]))
    cards = pe.random_hands(rows, width, seed=draw(st.integers(0, 999))).astype(np.int64)
    ids = st.integers(-1, 55) | st.sampled_from([pe.NO_CARD, 254, 256, 511, 2**32])
    for place, card in draw(st.lists(st.tuples(st.integers(0, cards.size - 1), ids), max_size=3)):
        cards.flat[place] = card
    cards = cards.astype(draw(arrays.integer_dtypes() | arrays.unsigned_integer_dtypes()))
    return cards[:, :2], cards[:, 2:], draw(st.sampled_from(RANKINGS))


INDEXER, SHOWDOWN = solver.Indexer([2, 3]), solver.Showdown("2c 7d 9h 3s 4d")
GAME = """blinds = [100, 200]
ante = 25
stacks = "10bb / 12.5bb / 8bb"
raises = ["2bb", { ip = "3x", SB = "4x", oop = "all-in" }, "all-in"]
limps = ["SB"]
bets = ""
payouts = [50, 30, 20]
others = [2500]
seed = 1
[locks]
"fold" = { "22+" = "raise" }
"""
SOLUTION = solver.solve(small_spot("Ks 8d 3h 5c"), iterations=5)
SHAPES = arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=8) | st.sampled_from(
    [(1326,), (70, 7)]
)
ARRAYS = arrays.arrays(
    arrays.scalar_dtypes() | arrays.unicode_string_dtypes(), SHAPES
) | arrays.arrays(arrays.integer_dtypes(), SHAPES, elements=st.integers(-1, 55))
PAYTABLE = "".join(
    f"{hand.name.lower()} = {odds}.5\n" for hand, odds in casino.LetItRide().paytable.items()
)
MACHINE = "[paytable]\n" + "".join(
    f"{line} = {odds}\n" for line, odds in casino.VideoPoker("deuces-wild").paytable.items()
)
AMOUNTS = mangled("12,500 8k $1,500.00 2M", "50% 30% 20%", '"1,500";3e3\n', "12bb\n8.5 bb\n", "5/3")
SPOT = """oop = "AA,22"
ip = "KK"
board = "3c 4d 8h 9s Jd"
pot = 100
stack = 300
rake = 0.05
ranking = { wild = "2" }
bets = { oop = ["50%", 80], ip = "all-in" }
seconds = 1.5
max_memory = "1GB"
[locks]
"bet 50" = { KK = { call = 0.5, fold = "50%" } }
"" = [0.5, 0.5, 0]
"""

GRADE = Grade("", 1.5, 0.25, "call", 0.0, "call: 100%", "2 seats at 100 bb")
FILTERS = {
    "game": "no-limit holdem, plo8",
    "stake": "$0.05/$0.10, 2",
    "since": "2024-02-29",
    "until": "2024-03",
    "seats": "2-4, 6",
    "position": "UTG+1, BTN",
    "hand": "QQ+, AKs",
}

TARGETS = {
    "cards": (read_cards, mangled("As Kd 10h Jk", "A♠K♦", "[2c, 3c]")),
    "ranges": (read_range, mangled("QQ+, A5s-A2s:0.5, [50]AhKh,T9o[/50] 0.5(15%) 77@5")),
    "omaha ranges": (
        read_omaha_range,
        st.tuples(
            mangled("AA$ds, (KQxJx-,T8+)![2s,J,c][9-7]R", "5%-12.5%:$B$l!RR", "AsKs10h2♦,[JJ+]ww"),
            st.integers(4, 6),
        ),
    ),
    "hand files": (in_a_file("a.csv", read_hands), mangled('id,hand,board\n1,"As Kd",2c3c4c\n')),
    "paytables": (
        in_a_file("a.toml", lambda path: casino.LetItRide(read_paytable(path))),
        mangled(PAYTABLE),
    ),
    "spots": (
        in_a_file("a.toml", lambda path: spot_file.read_job(spot_file.read_settings(path, {}))),
        mangled(SPOT),
    ),
    "games": (
        in_a_file(
            "a.toml", lambda path: preflop_file.read_job(preflop_file.read_settings(path, {}))
        ),
        mangled(GAME),
    ),
    "histories": (in_a_file("a.phhs", read_history), mangled(*histories())),
    "site text": (
        in_a_file("a.txt", read_site_text),
        mangled(*SAMPLES) | shuffled_lines(*SAMPLES),
    ),
    "acpc logs": (in_a_file("a.log", read_site_text), mangled(*LOGS) | shuffled_lines(*LOGS)),
    "acpc games": (in_a_file("a.game", arena.read_gamedef), mangled(LIMIT, NO_LIMIT)),
    "sizes": (read_sizes, mangled("33%, 75.5%, all-in", "2.5x 120", "e, 2e, a")),
    "pio": (
        in_a_file("tree.txt", solver.Spot.from_pio),
        mangled(PIO.read_text(), PIO.read_text() + SCRIPT),
    ),
    "paths": (read_path, mangled("check, bet 50, raise to 125, call, 5d, bet", "bet call Ah")),
    "solutions": (
        in_a_file("a.zip", read_solution),
        st.deferred(lambda: damaged(*saved_solutions()) | repacked(*saved_solutions())),
    ),
    "other solutions": (
        in_a_file("a.zip", read_other_solution),
        st.deferred(lambda: damaged(*other_solutions()) | repacked(*other_solutions())),
    ),
    "lines": (read_lines, mangled("check, bet 150%, raise 3x", "bet 50, call, *", "bet all-in")),
    "viewer": (
        ask_the_viewer,
        mangled(
            "path=check, bet 50&show=value&hand=KQs&further=call, 2d",
            "class=top pair&action=check&versus=IP",
        ),
    ),
    "acpc states": (
        read_match_state,
        mangled("r300c/cr900:AsKd|/2c7h9s", "r20000c///:2c2d|AhAd/3c4c5c/6d/Kh"),
    ),
    "filters": (
        read_filter,
        st.one_of(st.tuples(st.just(name), mangled(text)) for name, text in FILTERS.items()),
    ),
    "reviews": (in_a_file("a.txt", plan_a_review), mangled(*SAMPLES) | shuffled_lines(*SAMPLES)),
    "grades": (read_grades, damaged(kept_grades())),
    "studies": (
        run_study_again,
        st.deferred(lambda: st.tuples(damaged(finished_study()[2]), damaged(finished_study()[1]))),
    ),
    "archives": (in_a_file("a.zip", read_archive), damaged(*archives_of_hands())),
    "machines": (in_a_file("a.toml", read_machine), mangled(MACHINE)),
    "holds": (read_held_cards, mangled("hold As Kd", "10h joker", "1 3, 5", "135", "none")),
    "amounts": (read_stacks_and_prizes, st.tuples(AMOUNTS, AMOUNTS)),
    "rows": (use_rows, spoilt_rows()),
    "odd rows": (
        use_rows,
        st.tuples(ARRAYS | st.just(["AhKh"]), ARRAYS | st.just("2c7d9h"), st.just("high")),
    ),
    "arrays": (
        use_array,
        st.tuples(
            ARRAYS | ARRAYS.map(np.flip), st.sampled_from(RANKINGS), st.sampled_from([None, 2])
        ),
    ),
}
# Fewer than the usual 200, to keep `make test` quick.
EXAMPLES = dict.fromkeys(["solutions", "studies", "archives", "machines", "holds", "amounts"], 30)
EXAMPLES |= dict.fromkeys(["other solutions", "lines", "viewer", "reviews"], 30)


@pytest.mark.slow
@pytest.mark.sanitized
@pytest.mark.parametrize("name", TARGETS)
def test_fuzz(name):
    read, inputs = TARGETS[name]

    @settings(
        max_examples=EXAMPLES.get(name, 200),
        derandomize=not SECONDS,
        deadline=10_000 if SECONDS else None,
    )
    @given(inputs)
    def feed(value):
        try:
            read(value)
        except pe.PokerError as error:
            assert 0 < len(str(error)) < 1000
        except TypeError as error:
            assert " must " in str(error)  # ours, and not an accident

    stop = time.monotonic() + SECONDS / len(TARGETS)
    feed()
    while time.monotonic() < stop:
        feed()
