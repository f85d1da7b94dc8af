import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import pokereval as pe
from pokereval import arena, games, history
from tests.arena.acpc.tables import assert_no_process_is_left, command, wait_until

RULES = games.holdem()


def lines_in(folder):
    [file] = folder.glob("*.lines")
    return file.read_bytes().decode().split("\r\n")[:-1]


def never_folds_for_nothing(view):
    action = arena.random_bot(view)
    return action if view.legal.call or action != games.FOLD else games.CALL


@pytest.mark.parametrize(
    ("limit", "seats", "duplicate"), [("no", 2, False), ("fixed", 2, True), ("no", 3, True)]
)
def test_programs_play_as_the_same_bots_in_python(tmp_path, limit, seats, duplicate):
    def play(caller, name):
        ends, bots = [], [*[caller] * (seats - 1), never_folds_for_nothing]
        options = {"history": tmp_path / name, "after_hand": [ends.append, *[None] * (seats - 1)]}
        result = arena.match(games.holdem(limit=limit), bots, 60, 1000, 1, duplicate, **options)
        actions = [record.actions for record in history.read(tmp_path / name)]
        return result.net, actions, [view.log for view in ends]

    program = arena.Program(command(tmp_path, seats=seats))
    assert play(program, "a.phhs") == play(arena.call_bot, "b.phhs")
    assert (tmp_path / "left").exists()
    assert_no_process_is_left(tmp_path)


def test_a_known_strategy_is_held_to_the_protocols_rules_too(tmp_path):
    def quitter(view):
        return games.FOLD

    quitter.strategy = lambda view: ([games.FOLD], [[1] * 1326])
    result = arena.match(RULES, [arena.Program(command(tmp_path)), quitter], 40, seed=1)
    assert result.adjusted.by_strategy == (False, True)
    # It loses its small blinds, and checks down its big ones.
    assert abs(result.adjusted.bb_per_100[0] - 25) < 3 * result.adjusted.stderr[0]


def test_a_program_hears_of_every_change_and_sees_only_its_own_cards(tmp_path, capfd):
    def bot(view):
        return games.FOLD if view.street and view.seat else games.CALL

    ends = []
    bots = [arena.Program(command(tmp_path)), bot]
    arena.match(RULES, bots, 2, seed=1, after_hand=[ends.append, None])
    heard = [line.split(":") for line in lines_in(tmp_path)]
    # The fold for nothing is a check.
    rounds = ["cc/" * street + so_far for street in range(4) for so_far in ("", "c")]
    assert [line[1:4] for line in heard] == [
        [hand, hand, betting] for hand in "01" for betting in [*rounds, "cc/cc/cc/cc"]
    ]
    mine, theirs = ("".join(map(str, cards)) for cards in ends[0].hands)
    assert [line[4].split("/")[0] for line in heard[:9]] == [f"{mine}|"] * 8 + [f"{mine}|{theirs}"]
    assert [line[4].count("/") for line in heard[:9]] == [0, 0, 1, 1, 2, 2, 3, 3, 3]
    assert capfd.readouterr() == ("", "the player's own output\n")


def test_a_round_has_at_most_64_actions(tmp_path):
    def raiser(view):
        return games.raise_to(view.legal.min_to) if not view.street else games.CALL

    arena.match(RULES, [raiser, raiser, arena.Program(command(tmp_path, seats=3))], 3, 10**6)
    first_rounds = [line.split(":")[3].split("/")[0] for line in lines_in(tmp_path)]
    assert max(sum(map(str.isalpha, each)) for each in first_rounds) in (63, 64)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("die", "exited with status 3"),
        ("slow", "took over 1 s to answer"),
        ("repeat x", "a line of over 4,096 bytes"),
        ("repeat #\n", "took over 1 s to answer"),
        ("\x1b[2J", r"sent '\\x1b\[2J', but must send MATCHSTATE:0:4:c:"),
        ("{}:x", "'x' is not an action"),
        ("{}:r", "'r' is not an action of no-limit"),
        ("{}:r1001", "'r1001' is not legal: position 0 has c, r20 to r1000"),
    ],
)
def test_a_fault_ends_the_match_and_keeps_the_finished_hands(tmp_path, how, cause):
    bots = [arena.Program(command(tmp_path, how), timeout=1), arena.call_bot]
    with pytest.raises(arena.BotError, match=cause) as failed:
        arena.match(RULES, bots, 100, history=tmp_path / "a.phhs")
    assert (failed.value.bot, failed.value.hand, failed.value.result.hands) == (0, 4, 4)
    assert len(list(history.read(tmp_path / "a.phhs"))) == 4
    assert_no_process_is_left(tmp_path)


@pytest.mark.parametrize(
    ("how", "seconds", "cause"),
    [
        ("exit at once", 60, "exited with status 7 before it connected"),
        ("never connect", 1, "did not connect within 1 s"),
        ("no version", 60, "must start with VERSION:2.0.0, not 'hello'"),
    ],
)
def test_a_bad_start(tmp_path, how, seconds, cause):
    program = arena.Program(command(tmp_path, how), connect_timeout=seconds)
    with pytest.raises(arena.BotError, match=cause) as failed:
        arena.match(RULES, [arena.Program(command(tmp_path)), program])
    assert (failed.value.bot, failed.value.result) == (1, None)
    assert_no_process_is_left(tmp_path)


def test_a_missing_program(tmp_path):
    with pytest.raises(arena.BotError, match="cannot start"):
        arena.match(RULES, [arena.Program(tmp_path / "none"), arena.call_bot])


@pytest.mark.parametrize(("answer", "played"), [("r1", "cr20c/"), ("r9999", "cr1000c///")])
def test_repair_makes_a_raise_legal(tmp_path, answer, played):
    program = arena.Program(command(tmp_path, "{}:" + answer), repair=True)
    assert arena.match(RULES, [program, arena.call_bot], 6).hands == 6
    assert any(line.startswith(f"MATCHSTATE:0:4:{played}:") for line in lines_in(tmp_path))


@pytest.mark.slow
def test_a_program_that_stays_is_killed_with_its_children(tmp_path):
    assert arena.match(RULES, [arena.Program(command(tmp_path, "stay")), arena.call_bot], 2).hands
    assert_no_process_is_left(tmp_path)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_program_and_keeps_the_history(tmp_path, ending):
    script = f"""
import signal
from pokereval import arena, games
signal.signal(signal.SIGINT, signal.default_int_handler)
bots = [arena.Program({command(tmp_path, "slow")}), arena.call_bot]
arena.match(games.holdem(), bots, history="a.phhs")
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as running:
        wait_until((tmp_path / "stuck").exists)
        running.send_signal(ending)
    assert running.returncode
    assert len(list(history.read(tmp_path / "a.phhs"))) == 4
    assert_no_process_is_left(tmp_path)


def test_it_listens_on_loopback(tmp_path, monkeypatch):
    addresses, create = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at: addresses.append(at) or create(at))
    arena.match(RULES, [arena.Program(command(tmp_path)), arena.call_bot], 2)
    assert addresses == [("127.0.0.1", 0)]


@pytest.mark.parametrize(
    ("rules", "options", "cause"),
    [
        (games.omaha(limit="no"), {}, "only the cards and streets of Texas hold'em"),
        (games.short_deck(), {}, "only the usual ranking"),
        (games.holdem(limit="pot"), {}, "no pot limit"),
        (games.holdem(ante=1), {}, "no ante"),
        (games.holdem(rake="5%"), {}, "no rake"),
        (games.holdem(runs=2), {}, "no runs"),
        (games.holdem(min_bet=20), {}, "no minimum bet but the big blind"),
        (games.holdem(blinds=[10]), {}, "a small blind and a big one"),
        (RULES, {"stack": 10}, "above the big blind"),
        (RULES, {"stack": 2**31}, "at most 2,147,483,647"),
        (RULES, {"executor": ThreadPoolExecutor()}, "cannot play with an executor"),
    ],
)
def test_what_cannot_be_played_is_refused_before_the_program_starts(
    tmp_path, rules, options, cause
):
    with pytest.raises(pe.PokerError, match=cause):
        arena.match(rules, [arena.Program(command(tmp_path)), arena.call_bot], **options)
    assert not any(tmp_path.iterdir())


def test_commands_and_names():
    program = arena.Program("bin/bot 'my game' #1")
    assert (program.command, program.__name__) == (("bin/bot", "my game", "#1"), "bot my game #1")
    assert arena.Program(Path("my bot")).command == (str(Path("my bot").absolute()),)
    with pytest.raises(pe.PokerError, match="only a match can seat it"):
        program(RULES.deal([100, 100]).view(1))


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"command": " "}, pe.PokerError),
        ({"command": "a 'b"}, pe.PokerError),
        ({"command": "a\0"}, pe.PokerError),
        ({"host": ""}, pe.PokerError),
        ({"timeout": 0}, pe.PokerError),
        ({"command": ["a", 1]}, TypeError),
        ({"command": None}, TypeError),
        ({"name": 1}, TypeError),
        ({"repair": "no"}, TypeError),
    ],
)
def test_bad_arguments(given, error):
    with pytest.raises(error):
        arena.Program(**{"command": "bot"} | given)
