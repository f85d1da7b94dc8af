"""Only a clear PokerError or TypeError may come out, whatever goes in.

`make test` runs a few seeded examples. `make fuzz` keeps drawing new ones for FUZZ_SECONDS in all.
"""

import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import pokereval as pe
from pokereval import casino, games, history, solver
from pokereval._files import as_text
from pokereval.cli._commands.casino.command import read_paytable
from pokereval.cli._readers.hand_file import HandFile
from pokereval.cli._readers.spot_file import read_job, read_spot_file
from tests.games.playing import check_down, play
from tests.hands import RANKINGS

SECONDS = float(os.environ.get("FUZZ_SECONDS", 0))
PIECES = [
    *"\n\r\0\t \"'[](){},;:-+%@#=.?\\/0189AKTJaxsohcdp♠\ufeff\u0663\u00b2\ud800",
    *[
        "inf",
        "nan",
        "-1",
        "1e400",
        "1e-99",
        "9" * 50,
        "true",
        "[[",
        "'''",
        "??",
        "Jk",
        "10",
        "[1]\n",
    ],
    *[
        "p1",
        "p2",
        "p9",
        " sm",
        " sd",
        " pb",
        " cbr ",
        " cc",
        " f",
        "d db ",
        "d dh ",
        "variant",
        "FR",
    ],
]


def mangled(*texts):
    """One of the texts, with a few stretches replaced."""
    edit = st.tuples(
        st.floats(0, 1), st.integers(0, 4), st.sampled_from(["", *PIECES]) | st.text(max_size=2)
    )

    def apply(text, edits):
        for where, length, piece in edits:
            at = int(where * len(text))
            text = text[:at] + piece + text[at + length :]
        return text

    return st.builds(apply, st.sampled_from(texts), st.lists(edit, max_size=3))


def in_a_file(name, read):
    def run(text):
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / name).write_bytes(text.encode(errors="surrogatepass"))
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


def read_hands(path):
    with as_text(path.open("rb")) as stream:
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

TARGETS = {
    "cards": (read_cards, mangled("As Kd 10h Jk", "A♠K♦", "[2c, 3c]")),
    "ranges": (read_range, mangled("QQ+, A5s-A2s:0.5, [50]AhKh,T9o[/50] 0.5(15%) 77@5")),
    "hand files": (in_a_file("a.csv", read_hands), mangled('id,hand,board\n1,"As Kd",2c3c4c\n')),
    "paytables": (
        in_a_file("a.toml", lambda path: casino.LetItRide(read_paytable(path))),
        mangled(PAYTABLE),
    ),
    "spots": (in_a_file("a.toml", lambda path: read_job(read_spot_file(path))), mangled(SPOT)),
    "histories": (in_a_file("a.phhs", read_history), mangled(*histories())),
    "sizes": (read_sizes, mangled("33%, 75.5%, all-in", "2.5x 120")),
    "paths": (read_path, mangled("check, bet 50, raise to 125, call, 5d, bet", "bet call Ah")),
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


@pytest.mark.parametrize("name", TARGETS)
def test_fuzz(name):
    read, inputs = TARGETS[name]

    @settings(max_examples=200, derandomize=not SECONDS, deadline=10_000 if SECONDS else None)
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
