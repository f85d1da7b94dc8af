import json
import shutil
import socket
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
import pytest

from pokereval import games, solver
from tests.solver.postflop.test_pio import SAMPLE
from tests.viewer import serving

pytestmark = pytest.mark.slow


def get(address, target, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    try:
        named = {key.replace("_", "-"): value for key, value in headers.items()}
        connection.request("GET", target, headers=named)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers
    finally:
        connection.close()


def ask(address, screen="node", **query):
    return [*map(json.loads, get(address, f"/api/{screen}?{urlencode(query)}")[1].splitlines())]


def test_it_listens_on_loopback_alone(address):
    port = urlsplit(address).port
    listeners = [
        each.laddr.ip
        for each in psutil.net_connections()
        if each.status == psutil.CONN_LISTEN and each.laddr.port == port
    ]
    assert listeners == ["127.0.0.1"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Host": "127.0.0.1:80@example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
    ],
    ids=str,
)
def test_other_hosts_and_origins_are_refused(address, headers):
    assert [get(address, each, **headers)[0] for each in ("/api/node", "/main.js")] == [403, 403]


def test_its_own_page_and_links_to_it_are_served(address):
    assert get(address, "/api/study", Origin=address.rstrip("/"))[0] == 200
    status, _, headers = get(address, "/", Host="localhost:9", Sec_Fetch_Site="cross-site")
    assert status == 200 and "default-src 'self'" in headers["Content-Security-Policy"]


@pytest.mark.parametrize("target", ["/../server.py", "/%2e%2e%2fserver.py", "/server.py", "/api/x"])
def test_no_other_file_of_the_package_is_served(address, target):
    assert get(address, target)[0] == 404


def test_a_folder_serves_only_its_own_solutions(folder, saved, tmp_path):
    study = Path(shutil.copytree(folder[0], tmp_path / "study"))
    shutil.copy(saved, tmp_path / "outside.zip")
    (study / "link.zip").symlink_to(tmp_path / "outside.zip")
    (study / "notes.txt").write_text("private words")
    with serving(study) as address:
        for name in ("../outside.zip", str(tmp_path / "outside.zip"), "link.zip", ""):
            assert "has no file" in ask(address, file=name)[-1]["error"]
        assert "private" not in ask(address, file="notes.txt")[-1]["error"]
        *rows, mean = ask(address, "flops")[-1]["result"]["rows"]
        assert [row["file"] for row in rows] == [row["file"] for row in folder[1]]
        assert mean["board"] == "mean"

        # An edited table is not trusted, and the files' own headers stand in for it.
        (study / "summary.csv").write_text("board;my notes\nAs Kd 2c;1,5\n")
        rows = ask(address, "flops")[-1]["result"]["rows"]
        assert {(row["board"], row["ev_ip"]) for row in rows} == {
            (row["board"], row["ev_ip"]) for row in folder[1]
        }


def test_solving_on_arrival_tells_its_progress_once(address):
    *told, last = ask(address, path="bet, call, 2d, bet, call, 2c")
    assert told and all(done < total for done, total in (each["progress"] for each in told))
    assert "It was solved on arrival." in last["result"]["notes"]
    assert ask(address, path="bet, call, 2d, bet, call, 2c") == [last]


def test_a_page_that_moves_on_leaves_the_server_free(address):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", "/api/cards?path=check,check")
    with connection.getresponse() as response:
        assert "progress" in json.loads(response.readline())
    connection.close()
    assert ask(address, path="check")[-1]["result"]["path"] == "check"


@pytest.mark.parametrize(
    ("query", "message"),
    [({"path": "bet 7"}, "'bet 7' is not one of the actions"), ({"show": "x"}, "show")],
)
def test_a_bad_link_gets_its_cause(address, query, message):
    assert message in ask(address, **query)[-1]["error"]


@pytest.mark.parametrize(
    "game",
    [
        solver.Spot("AA,22", "KK", "3c 4d 8h 9s", 100, 100, "pot", payouts=[7, 3], others=[50]),
        solver.Spot(
            "AA,77", "KK", "6c 7d 8h Js", 150, (50, 100), ranking="short-deck", after="bet 50"
        ),
        solver.Spot("AA,22", "KK", "3c 4d 8h 9s", 100, 100, "pot", ranking="joker"),
        solver.Preflop.push_fold(games.holdem(blinds=(1, 2)), [20, 30, 40]),
    ],
    ids=["prizes", "short deck in mid-street", "joker", "push or fold"],
)
def test_every_node_of_other_games_is_served(game, tmp_path):
    solver.solve(game, iterations=20).save(tmp_path / "a")
    with serving(tmp_path / "a") as address:
        paths = [""]
        for path in paths:
            screen = ask(address, path=path, show="value", hand="AA", tab="equity")[-1]["result"]
            step = screen["line"][-1]
            following = [each["name"] for each in step.get("actions", ())] or step.get("left", [])[
                -1:
            ]
            paths += [f"{path}, {each}" for each in following]
            assert screen["players"][0]["grid"]["rows"][0][0]["hand"] == "AA"
            if step["kind"] == "deal":
                rows = ask(address, "cards", path=screen["byCard"]["path"])[-1]["result"]["rows"]
                assert {row["card"] for row in rows} == set(step["left"])
    assert len(paths) > 3


@pytest.mark.parametrize(
    ("text", "options", "first"),
    [
        (SAMPLE.read_text(), ["--board", "Th 8c 3h 2d 2s"], ["check", "bet 45"]),
        ('oop="AA"\nip="KK"\nboard="3c4d8h9sJd"\npot=9\nstack=9\nbets="a"', [], ["check", "bet 9"]),
        ('stacks="10bb"\nseats=3\npush_fold=true\niterations=9', [], ["fold", "raise 1000"]),
    ],
    ids=["pio", "spot", "preflop"],
)
def test_a_file_is_solved_and_then_served(text, options, first, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "a.txt").write_text(text)
    with serving(tmp_path / "a.txt", *options) as address:
        assert [each["name"] for each in ask(address)[0]["result"]["line"][0]["actions"]] == first
    assert len([*tmp_path.rglob("*.solution")]) == ("push_fold" in text)


def test_what_cannot_be_viewed_gets_one_message(run, saved, tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, message in [
            ([tmp_path], "holds no solved spots"),
            ([tmp_path / "absent"], "No such file"),
            ([saved, "--seconds", 1], "--seconds is for a file to solve"),
            ([saved, "--port", taken.getsockname()[1]], "cannot be used"),
        ]:
            done = run("view", "--no-browser", *arguments)
            assert done.status == 2 and message in done.err
    monkeypatch.delitem(sys.modules, "pokereval.solver._viewer.server")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert "needs Starlette and uvicorn" in run("view", saved).err
