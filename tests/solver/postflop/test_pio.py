import math
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval.solver import Spot
from tests.solver.postflop.test_editing import lines_of

SAMPLE = Path(__file__).with_name("pio-tree.txt")
SETTINGS = dict(line[1:].split("#") for line in SAMPLE.read_text().splitlines())
STREETS = ("Flop", "Turn", "River")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(changed=(), commands="", **changes):
        given = SETTINGS | {"Range0": "AA", "Range1": "KK"} | dict(changed)
        path = tmp_path_factory.mktemp("pio") / "tree.txt"
        path.write_text("".join(f"#{key}#{value}\n" for key, value in given.items()) + commands)
        return Spot.from_pio(path, **changes)

    return read


def plain_lines(given, street=0, seat=0, put=(0, 0), start=0, bets=0, bettor=None):
    """Pio's rules stated again, in each player's chips since the start, with nothing of ours."""
    stack, faced = int(given["EffectiveStacks"]), max(put)
    pot, config = int(given["Pot"]) + 2 * faced, f"{STREETS[street]}Config{'IP' * seat}"

    def next_street(bettor):
        if street == 2 or faced == stack:
            return {()}
        return plain_lines(given, street + 1, 0, (faced, faced), faced, 0, bettor)

    if bets:
        found = {("fold",)} | {("call", *rest) for rest in next_street(1 - seat)}
    else:
        checked = next_street(None) if seat else plain_lines(given, street, 1, put, start)
        found = {("check", *rest) for rest in checked}
    key = "RaiseSize" if bets else "DonkBetSize" if bettor == 1 else "BetSize"
    totals = set()
    if faced < stack and not (bets == 2 and given.get(f"{config}.Dont3bet") == "True"):
        for size in given[f"{config}.{key}"].split():
            total = faced + math.floor(Fraction(int(size) * pot, 100) + Fraction(1, 2))
            total = max(total, 2 * faced - min(put))
            totals.add(stack if 100 * total > int(given["AllinThreshold"]) * stack else total)
    is_small = 100 * (stack - faced) < int(given["AddAllinOnlyIfLessThanThisTimesThePot"]) * pot
    totals |= {stack} if totals and is_small and given[f"{config}.AddAllin"] == "True" else set()
    for total in totals:
        now = (faced, total) if seat else (total, faced)
        after = plain_lines(given, street, 1 - seat, now, start, bets + 1)
        found |= {(f"{'raise' if bets else 'bet'} {total - start}", *rest) for rest in after}
    return found


def test_the_sample(read):
    spot = Spot.from_pio(SAMPLE)
    assert (spot.pot, spot.stack, pe.format_cards(spot.board)) == (60, 300, "Th 8c 3h")
    assert (spot.oop.weight("9c9d"), spot.oop.weight("AcKd"), len(spot.ip)) == (0.75, 1, 40)
    lines = lines_of(read())
    assert lines == plain_lines(SETTINGS)
    # Half the pot would make 234 of the 300, though it is only two thirds of what is left.
    assert ("bet 30", "raise 102", "call", "bet 198", "fold") in lines
    assert first_steps(read(), "check", "bet 30", "raise 102") == {"fold", "call"}


@pytest.mark.slow
@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.data())
def test_any_settings_give_the_plain_tree(read, data):
    sizes = st.sampled_from(["", "40", "75", "55 150"])
    given = SETTINGS | {
        "EffectiveStacks": data.draw(st.integers(50, 900)),
        "AllinThreshold": data.draw(st.integers(40, 100)),
        "AddAllinOnlyIfLessThanThisTimesThePot": data.draw(st.integers(100, 600)),
    }
    for key in SETTINGS:
        if "Config" in key:
            given[key] = data.draw(sizes if "Size" in key else st.sampled_from(["True", "False"]))
    assert lines_of(read(given)) == plain_lines(given)


@pytest.mark.parametrize(
    ("changed", "changes", "gone"),
    [
        ({"ForceIPBet": True}, {}, [("bet 30",), ("check", "check")]),
        ({"RemovedLines": "Bet 30, Raise 102"}, {}, [("bet 30", "raise 102")]),
        (
            {"RemovedLines": "Bet, Raise, Call, Bet 198"},
            {},
            [("bet 30", "raise 102", "call", "bet 198")],
        ),
        ({}, {"remove_lines": "bet"}, [("bet 30",)]),
    ],
)
def test_a_line_may_be_removed_where_pio_s_rules_differ_from_ours(read, changed, changes, gone):
    left = {line for line in plain_lines(SETTINGS) if all(line[: len(cut)] != cut for cut in gone)}
    assert lines_of(read(changed, **changes)) == left


def test_a_subgame_with_other_sizes_has_none_of_the_old(read):
    root = pe.solver.solve(read(), iterations=0).node()
    assert lines_of(root.subgame()) == plain_lines(SETTINGS)
    assert first_steps(root.subgame(bets="25%")) == {"check", "bet 15"}


def first_steps(spot, *start):
    return {line[len(start)] for line in lines_of(spot) if line[: len(start)] == start}


RIVER = {"Board": "Th 8c 3h 5s 5d", "RiverConfig.AddAllin": False, "RiverConfigIP.AddAllin": False}


@pytest.mark.parametrize(
    ("changed", "start", "expected"),
    [
        ({"RiverConfig.BetSize": "25, 20c;e 100%"}, "", "check, bet 15, bet 20, bet 60, bet 300"),
        ({"RiverConfigIP.RaiseSize": "2.5x ai"}, "bet 45", "fold, call, raise 113, raise 300"),
        (
            {"RiverConfig.RaiseSize": "2x 3x", "EffectiveStacks": 900},
            "bet 45, raise 135",
            "fold, call, raise 225, raise 315",
        ),
        ({"ForceOOPBet": True}, "", "bet 45"),
        ({"ForceIPBet": True}, "", "check"),
        ({"ForceIPBet": True}, "check", "bet 45"),
        ({"ExtraLines": r"Bet 7\nBet 8, Raise 99"}, "bet 8", "fold, call, raise 54, raise 99"),
        ({"RemovedLines": r"Check, Bet\nBet 45, Raise"}, "check", "check"),
        ({"CapEnabled": True, "Cap": 3}, "bet 45, raise 135", "fold, call, raise 300"),
        ({"MinimumBetsize": 10, "Novelty": False}, "", "check, bet 45"),
        (
            {"RiverConfig.BetSize": "50 60 75", "MergeSimilarBets": True}
            | {"MergeSimilarBetsThreshold": 12},
            "",
            "check, bet 30, bet 45",
        ),
    ],
)
def test_a_setting(read, changed, start, expected):
    steps = first_steps(read(RIVER | changed), *filter(None, start.split(", ")))
    assert steps == set(expected.split(", "))


def test_rake_and_changes(read):
    spot = read({"Rake.Enabled": True, "Rake.Fraction": 0.05, "Rake.Cap": 8}, board="As Kd 2c 2d")
    assert (spot.rake, spot.rake_cap, len(spot.board)) == (0.05, 8, 4)
    assert read(stack=500) == read({"EffectiveStacks": 500})
    assert first_steps(read(RIVER, add_lines="bet 9")) == {"check", "bet 9", "bet 45"}


SCRIPT = """set_pot 0 0 60
set_eff_stack 300
clear_lines
add_line 0 20 20 20 70 300
add_line 0 0 300 300 300 300
remove_line 0 20 0
build_tree
"""


def test_the_lines_of_a_script_are_its_tree(read):
    spot = read({"Board": "Th 8c 3h 5s", "UseUnifiedBetAfterRaise": True}, SCRIPT)
    assert {", ".join(line) for line in lines_of(spot)} == {
        "check, check, check, check",
        "check, check, bet 300, fold",
        "check, check, bet 300, call",
        "check, bet 20, call, check, check",
        "check, bet 20, call, check, bet 50, fold",
        "check, bet 20, call, check, bet 50, call",
        "check, bet 20, call, check, bet 50, raise 280, fold",
        "check, bet 20, call, check, bet 50, raise 280, call",
    }


def test_a_script_whose_sizes_were_edited_is_refused(read):
    script = "add_line 44 133 300\nadd_line 0 45 135\n"  # one is rounded the other way
    assert first_steps(read(RIVER, script)) == {"check", "bet 44"}
    for sizes, bet in ("33", 44), ("33 75", 20):
        with pytest.raises(pe.PokerError, match=f"differ over a bet of {bet} on the river"):
            read(RIVER | {"RiverConfig.BetSize": sizes}, script)


@pytest.mark.parametrize(
    ("changed", "commands", "changes", "message"),
    [
        ({"CapEnabled": True, "Cap": 2}, "", {}, "CapEnabled = 'True' cannot be honoured"),
        ({"UseUnifiedBetAfterRaise": True}, "", {}, "UseUnifiedBetAfterRaise = "),
        ({"MinimumBetsize": 40}, "", {}, "MinimumBetsize = '40' .* bets 30"),
        ({"ICM.Enabled": True}, "", {}, "ICM.Enabled = .* payouts"),
        ({"Type": "Limit"}, "", {}, "Type = 'Limit'"),
        ({"Novelty": 3}, "", {}, "Novelty = '3' cannot be honoured"),
        ({"Rake.Enabled": True, "Rake.Fraction": 0.05}, "", {}, "Rake.Cap"),
        ({"Rake.Fraction": "0,05"}, "", {}, "Rake.Fraction must be a number"),
        ({"TurnConfig.BetSize": "3x"}, "", {}, "TurnConfig.BetSize: 3x multiplies"),
        ({"ForceIPBet": "yes"}, "", {}, "ForceIPBet must be True or False"),
        ({"AllinThreshold": 0.67}, "", {}, "AllinThreshold = '0.67' .* a percentage"),
        ({"Board": ""}, "", {}, "it has no Board"),
        ({}, "#Pot#61", {}, "Pot is given twice"),
        ({}, "lock_node r:0", {}, "the command 'lock_node'"),
        ({}, "add_line 30 40", {}, "cannot put in 40"),
        ({"Pot": 70}, SCRIPT, {}, "another pot"),
        ({}, SCRIPT, {"stack": 200}, "another pot, stack"),
        ({}, SCRIPT, {"board": "As Kd 2c 2d"}, "another street"),
        ({}, "", {"bets": "50%"}, "takes no bets"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(read, changed, commands, changes, message):
    with pytest.raises(pe.PokerError, match=f"tree.txt: .*{message}"):
        read(changed, commands, **changes)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(encoding, tmp_path):
    (tmp_path / "a").write_text(SAMPLE.read_text(), encoding, newline="\r\n")
    assert Spot.from_pio(tmp_path / "a") == Spot.from_pio(SAMPLE)
