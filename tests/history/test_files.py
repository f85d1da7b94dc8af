import random
import tracemalloc
import warnings
from dataclasses import replace

import pokerkit
import pytest

import pokereval as pe
from pokereval import games, history
from pokereval.history._variants import VARIANTS
from tests.games.playing import check_down, random_action


def random_hands(code, count, stacks, **options):
    generator = random.Random(code)
    for seed in range(count):
        rules = replace(VARIANTS[code], ante=1, **options)
        if rules.blinds and seed % 3 == 0:
            rules = replace(rules, ante=7, ante_from="big-blind")
        seats = generator.randint(2, min(rules.max_players, 8))
        state = rules.deal([generator.randint(*stacks) for _ in range(seats)], seed)
        while not state.done:
            state.apply(random_action(state, generator, folds=seed % 2 / 8, raises=0.15))
        yield state


@pytest.mark.slow
@pytest.mark.parametrize("code", VARIANTS)
def test_any_hand_reads_back_whole_or_as_a_seat_saw_it(code, tmp_path):
    states = list(random_hands(code, 100, (1, 200)))
    history.write(tmp_path / "whole.phhs", states)
    history.write(tmp_path / "seen.phhs", (state.view(1) for state in states))
    files = (history.read(tmp_path / name) for name in ("whole.phhs", "seen.phhs"))
    for state, whole, seen in zip(states, *files, strict=True):
        assert (whole.variant, whole.replay().state.log) == (code, state.log)
        assert seen.replay().stacks == seen.finishing_stacks == state.stacks


@pytest.mark.slow
@pytest.mark.parametrize("code", VARIANTS)
def test_pokerkit_reads_what_is_written(code, tmp_path):
    """Deep stacks avoid its other rules for short all-ins. Its odd chips differ."""
    plain = tuple(replace(street, pair_bet=0) for street in VARIANTS[code].streets)
    for state in random_hands(code, 30, (10**6, 10**6), streets=plain, cap=4):
        history.write(tmp_path / "hand.phh", state)
        with warnings.catch_warnings(action="ignore"):
            *_, end = pokerkit.HandHistory.loads((tmp_path / "hand.phh").read_text())
        assert not end.status
        assert end.stacks == pytest.approx(
            list(state.stacks), abs=max(len(state.pots[0].won) - 1, 0)
        )


HAND = check_down(games.holdem().deal([100, 100], seed=1))


def test_names_and_user_fields_survive(tmp_path):
    names = ['O\'Neil "the\\Kid"\n[2]\nvariant = 1', "Zoë ♠\x1b"]
    written = history.record(HAND, players=names, _notes={"a": [{"b": 1}]})
    history.write(tmp_path / "a.phhs", [written, written])
    assert list(history.read(tmp_path / "a.phhs")) == [written, written]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["A.PHH", "A.PHHS"])
def test_files_as_windows_saves_them(tmp_path, encoding, name):
    history.write(tmp_path / name, HAND)
    (tmp_path / name).write_text((tmp_path / name).read_text(), encoding, newline="\r\n")
    assert [record.replay().stacks for record in history.read(tmp_path)] == [HAND.stacks]


def test_bad_hands_are_reported_and_the_rest_are_read(tmp_path):
    path = tmp_path / "a.phhs"
    history.write(path, [HAND] * 5)
    text = path.read_text().replace("[2]", "[2]\nx = [1,").replace("[3]", '[3]\n_a = """\n[9]\n"""')
    path.write_text(text.replace("[4]\nvariant", "[4]\nvariety"))
    errors = []
    assert [each.source[-6:] for each in history.read(path, on_error=errors.append)] == [
        *("hand 1", "hand 3", "hand 5")
    ]
    assert "a.phhs, hand 2 (from line" in str(errors[0])
    assert "a.phhs, hand 4: the field variant is missing" in str(errors[1])

    records = history.read(path)
    next(records)
    with pytest.raises(pe.PokerError, match="hand 2"):
        next(records)
    assert next(records).source.endswith("hand 3")


@pytest.mark.parametrize(
    "rules",
    [
        games.five_card_stud(),
        games.holdem(ranking="joker"),
        games.omaha(cards=5),
        games.seven_card_stud(),
    ],
    ids=str,
)
def test_a_failed_write_leaves_the_file_intact(tmp_path, rules):
    (tmp_path / "a.phhs").write_text("precious")
    with pytest.raises(pe.PokerError, match="PHH cannot express"):
        history.write(tmp_path / "a.phhs", [HAND, rules.deal([100, 100])])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_phh_file_holds_one_hand(tmp_path):
    with pytest.raises(pe.PokerError, match="exactly one hand"):
        history.write(tmp_path / "a.phh", [HAND, HAND])


@pytest.mark.slow
def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak(hands):
        history.write(tmp_path / "a.phhs", [history.record(HAND)] * hands)
        tracemalloc.start()
        assert sum(record.replay().done for record in history.read(tmp_path / "a.phhs")) == hands
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(2000) < peak(200) + 200_000


def test_many_hands_in_a_file_named_phh_are_read(tmp_path):
    written = [history.record(HAND, hand=number, _notes={"a": 1}) for number in range(3)]
    history.write(tmp_path / "a.phhs", written)
    (tmp_path / "a.phh").write_text("# Tuesday\n\n" + (tmp_path / "a.phhs").read_text())
    assert list(history.read(tmp_path / "a.phh")) == written
    history.write(tmp_path / "a.phh", written[0])
    assert list(history.read(tmp_path / "a.phh")) == written[:1]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (games.omaha(cards=5), "4 cards, not 5$"),
        (games.holdem(ranking="joker"), "no wild cards$"),
        (games.seven_card_stud(), "need a bring-in$"),
        (games.holdem(limit="pot"), "it has only fixed-limit Texas hold'em, no-limit"),
    ],
)
def test_a_game_that_phh_lacks_is_refused_with_the_cause(rules, cause):
    with pytest.raises(pe.PokerError, match=cause):
        history.record(rules.deal([100, 100]))
