import json
import subprocess
import sys

import pytest

NAMES = ["Royal flush", "Pair of tens"]
PLAIN = "As Ks Qs Js Ts\n10h 10d 2c 3c 9s\n"
COMMAND = [sys.executable, "-m", "pokereval", "rank"]


def names_in(outcome):
    assert outcome.status == 0, outcome.err
    return [json.loads(line)["name"] for line in outcome.out.splitlines()]


def test_arguments(run):
    assert names_in(run("rank", *PLAIN.splitlines(), "--json")) == NAMES
    assert names_in(run("rank", "As", "Ks", "Qs", "Js", "Ts", "--json")) == NAMES[:1]
    assert "Pair of kings (Kd Kc Jk=As)" in run("rank", "Kc Kd Jk", "--bug").out


@pytest.mark.slow
@pytest.mark.parametrize(
    "saved",
    [
        *(
            PLAIN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        PLAIN.replace("\n", "\r\n").encode(),
        PLAIN.replace("\n", "\r").encode(),
        PLAIN.replace("s", "♠").rstrip().encode(),
        PLAIN.replace(" ", "\u00a0").encode("cp1252"),
        PLAIN.replace("\n", "\n\n  \n,,,\n# a remark on As\n").encode(),
        *(("Hand\n" + PLAIN.replace(" ", mark)).encode() for mark in ",;\t"),
        b"sep=;\nMy hands\n\nc1;c2;c3;c4;c5\nAs;Ks;Qs;Js;Ts\n;;;;\nTh;Td;2c;3c;9s\n",
        b'#,Name,Hole cards,Board,Note\n1,Zo\xeb,AsKs,"Qs,Js,Ts","a\nb"\n2,Al,ThTd,2c3c9s,\n',
    ],
)
def test_files_as_people_save_them(run, tmp_path, saved):
    (tmp_path / "hands.csv").write_bytes(saved)
    assert names_in(run("rank", tmp_path / "hands.csv", "--json")) == NAMES
    assert names_in(run("rank", "--json", stdin=saved)) == NAMES


def test_columns_can_be_chosen(run):
    saved = b"who,hand,b1\nAs,ThTd,2c\n"
    assert "choose the columns with --column" in run("rank", stdin=saved).err
    outcome = run("rank", "--column", "Hand", "--column", "3", stdin=saved)
    assert "Pair of tens (Th Td 2c)" in outcome.out


def test_a_board_column_is_the_board(run):
    saved = b"flop,hand\n3h7h9h,AhKhQdQc\n"
    assert "Flush, ace high" in run("rank", "--use", 2, stdin=saved).out


def test_a_skipped_heading_is_reported(run):
    assert "line 1 was read as a heading: 'Friday'" in run("rank", stdin=b"Friday\nAs\n").err


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"As Kd\n\nQh Qh\n", "stdin, line 3: Qh appears twice"),
        (b"Ax Kx\nAs Kd\n", "line 1: 'Ax' is not a card"),
        (b"AsKdQx\nAs Kd\n", "line 1: 'qx' in 'AsKdQx'"),
        (b"As Kd\nhand\n", "line 2: 'hand' is not a card"),
        (b"id,hand\n1,As\n2,\n", "line 3: this row has no cards"),
        (b"hello\nworld\n", "line 1: found no hands"),
        (b"PK\3\4\0\0", "not a text file"),
        (b"As " * 10_000, "at most 10,000 characters"),
        (b"As \x1b[31m[bold]\n", r"'\x1b' is not a card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_lines(run, saved, message):
    outcome = run("rank", stdin=saved)
    assert outcome.status == 2
    assert message in outcome.err


def test_each_line_is_answered_before_the_next_is_read():
    with subprocess.Popen(
        COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        for line, name in zip(PLAIN.splitlines(), NAMES, strict=True):
            print(line, file=child.stdin, flush=True)
            assert name in child.stdout.readline()


def test_a_closed_pipe_is_no_error_message(tmp_path):
    (tmp_path / "many.txt").write_text(PLAIN * 20_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, tmp_path / "many.txt"], **pipes) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


def test_suits_are_coloured_only_on_a_terminal(run, monkeypatch):
    assert "Ah" in run("rank", "Ah").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[31mA♥" in run("rank", "Ah").out


def test_showdown(run):
    report = json.loads(run("showdown", "AhKh", "QsQd", "--board", "2h7h9cJh3s", "--json").out)
    assert (report["winners"], report["shares"]) == ([0], [1, 0])
    assert report["hands"][0]["cards"] == ["Ah", "Kh", "Jh", "7h", "2h"]


def test_each_seat_adds_its_own_wilds_to_the_tables(run):
    asked = ("showdown", "3cKdKh", "9sAh2d", "--game", "low-hole-wild", "--json")
    asked += ("--seat-wild", "3", "--seat-wild", "9")
    assert json.loads(run(*asked).out)["winners"] == [0]
    assert json.loads(run(*asked, "--wild", "2").out)["winners"] == [1]
    assert "once for each hand: 2 times, not 3" in run(*asked, "--seat-wild", "4").err


def test_changing_wilds_must_be_named(run):
    asked = ("showdown", "3cKdKh", "QsAh2d", "--game")
    for game, option in (("follow-the-queen", "--wild"), ("low-hole-wild", "--seat-wild")):
        refused = run(*asked, game)
        assert (refused.status, refused.out) == (2, "")
        assert option in refused.err
    assert "Seat 1 wins" in run(*asked, "follow-the-queen", "--wild", "Q").out


def test_census(run):
    report = json.loads(run("census", 5, "--wild", 2, "--kernel", "portable", "--json").out)
    assert (report["total"], report["counts"]["FIVE_OF_A_KIND"]) == (2_598_960, 672)
