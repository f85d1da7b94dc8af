"""Finding histories in files, folders and archives, by their content."""

import io
import pickle
import random
import tracemalloc
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest

import pokereval as pe
from pokereval import history
from tests.history.samples import HAND, site_text


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def read(path, **options):
    errors = []
    records = list(history.read(path, on_error=errors.append, **options))
    return [record.hand_id for record in records], [str(error) for error in errors]


@pytest.mark.parametrize("name", ["hands.txt", "hands", "hands.phhs", "hands.zip"])
def test_the_content_tells_the_format(tmp_path, name):
    (tmp_path / name).write_text(site_text(1) + site_text(2), "utf-16")
    assert read(tmp_path / name) == read(tmp_path) == (["1", "2"], [])
    history.write(tmp_path / "a.phhs", [history.record(HAND, hand=7)] * 2)
    (tmp_path / "a.phhs").replace(tmp_path / name)
    assert read(tmp_path / name) == (["7", "7"], [])


def test_archives_and_folders_hold_one_another(tmp_path):
    inner = zipped({"c.txt": site_text(3)})
    members = {"b.txt": site_text(2), "a/": "", "a/a.txt": site_text(1), "c.zip": inner}
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "sent.zip").write_bytes(zipped({**members, "__MACOSX/._b.txt": "\0\5"}))
    (tmp_path / "sheet.xlsx").write_bytes(zipped({"sheet.xml": "<sheet/>"}))
    (tmp_path / "empty.txt").touch()
    seen = []
    assert read(tmp_path, progress=lambda *at: seen.append(at)) == (["1", "2", "3"], [])
    assert seen == sorted(seen)
    assert all(done <= total for done, total in seen)
    first, *_ = history.read(tmp_path)
    assert "sent.zip/a/a.txt" in first.source


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("notes.txt", b"He bluffs the river.", "notes.txt: this is not a hand history"),
        ("cut.zip", zipped({"a.txt": site_text(1)})[:-30], "cut.zip: this zip archive cannot"),
        ("none.zip", zipped({"a.png": "x"}), "none.zip: this zip archive holds no hands"),
        ("bad.zip", zipped({"a.txt": "x" * 999}).replace(b"a.txt", b"b.txt", 1), "be unpacked"),
        ("deep.zip", zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "3 deep"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_reported_and_the_rest_are_read(tmp_path, name, content, why):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "z.txt").write_text(site_text(9))
    hands, (error,) = read(tmp_path)
    assert hands == ["9"]
    assert why in error


def test_files_lost_from_an_archives_index_are_reported(tmp_path):
    packed = bytearray(zipped({"a.txt": site_text(1), "b.txt": site_text(2)}))
    packed[packed.index(b"PK\1\2") + 33] = 1  # the length of the first entry's comment
    (tmp_path / "a.zip").write_bytes(packed)
    hands, (error,) = read(tmp_path)
    assert hands == ["1"]
    assert "a.zip: this zip archive has lost some of its files" in error


@pytest.mark.parametrize("damage", ["a name like a folder's", "a name's length"])
def test_a_damaged_name_is_reported_briefly(tmp_path, damage):
    packed = bytearray(zipped({"a/1.txt": site_text(1), "b.txt": site_text(2)}, zipfile.ZIP_STORED))
    if damage == "a name's length":
        packed[27] = 255
    else:
        packed[packed.rindex(b"a/1.txt") + 2] = 0
    (tmp_path / "a.zip").write_bytes(packed)
    hands, (error,) = read(tmp_path)
    assert hands == ["2"]
    assert "cannot be unpacked" in error and len(error) < 400


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_member_does_not_hide_the_next(tmp_path, method):
    packed = bytearray(zipped({"a.txt": site_text(1), "b.txt": site_text(2)}, method))
    packed[60:70] = bytes(10)
    (tmp_path / "a.zip").write_bytes(packed)
    hands, (error,) = read(tmp_path)
    assert hands == ["2"]
    assert "a.zip/a.txt: this cannot be unpacked" in error


def test_a_damaged_file_in_an_archive_gives_no_hands(tmp_path):
    packed = zipped({"a.txt": "".join(map(site_text, range(1, 400)))}, zipfile.ZIP_STORED)
    (tmp_path / "a.zip").write_bytes(packed.replace(b"#1:", b"#7:"))
    hands, errors = read(tmp_path)
    assert hands == []
    assert "a.zip/a.txt: this cannot be unpacked" in errors[-1]


def test_a_named_file_that_is_no_history_is_refused_at_once(tmp_path):
    (tmp_path / "notes.md").write_text("He bluffs the river.")
    with pytest.raises(pe.PokerError, match=r"notes\.md: this is not a hand history"):
        history.read(tmp_path / "notes.md")
    with pytest.raises(pe.PokerError, match="this folder has no"):
        history.read(tmp_path)


def test_every_hand_of_a_folder_is_read_or_reported(tmp_path):
    folder, elsewhere = tmp_path / "hands", tmp_path / "elsewhere"
    folder.mkdir(), elsewhere.mkdir()
    history.write(folder / "a.phh", history.record(HAND, hand=7))
    text = (folder / "a.phh").read_text()
    (folder / "all.zip").write_bytes(zipped({"b.phh": text.replace("= 7", "= 8")}))
    (elsewhere / "c.txt").write_text(site_text(1))
    (elsewhere / "circle").symlink_to(folder)
    (folder / "linked").symlink_to(elsewhere)
    (folder / "download").write_bytes(zipped({"a.txt": site_text(2)}))
    (folder / "sums.xlsx").write_bytes(zipped({"sheet.xml": "<sheet/>"}))
    (folder / "README.md").write_text(text)
    (folder / "photo.png").write_bytes(bytes(range(256)))
    assert read(folder) == (["7", "8", "2", "1"], [])

    reported = {"a.phh.bak": text, "cut.zip": "PK\x03\x04", "d.csv": "1,2", "e.xml": "<game/>"}
    for name, content in reported.items():
        (folder / name).write_text(content)
    (folder / "gone").symlink_to(tmp_path / "unplugged")
    hands, errors = read(folder)
    assert hands == ["7", "8", "2", "1"]
    assert [Path(error.split(": ")[0]).name for error in errors] == [*reported, "gone"]


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
@pytest.mark.parametrize("is_declared", [True, False])
@pytest.mark.slow
def test_a_zip_bomb_is_refused_in_little_memory(tmp_path, method, is_declared):
    size = 70_000_000
    packed = zipped({"a.phh": bytes(size)}, method)
    if not is_declared:
        packed = packed.replace(size.to_bytes(4, "little"), (500).to_bytes(4, "little"))
    (tmp_path / "a.zip").write_bytes(packed)
    tracemalloc.start()
    hands, [error] = read(tmp_path / "a.zip")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ("the most is 64.0 MB" if is_declared else "cannot be unpacked") in error
    assert (hands, peak < size / 3) == ([], True)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_an_archive_in_an_archive_is_unpacked_once(tmp_path, monkeypatch, method):
    """To go back in a packed file is to unpack it again from its start."""
    numbers = random.Random(1).sample(range(100, 150), 50)
    inner = zipped({f"{number}.txt": site_text(number) for number in numbers}, method)
    (tmp_path / "a.zip").write_bytes(zipped({"inner.zip": inner}, method))
    monkeypatch.delattr(zipfile.ZipExtFile, "seek")
    assert read(tmp_path / "a.zip") == ([*map(str, sorted(numbers))], [])


def test_a_hand_that_phh_lacks_still_pickles(tmp_path):
    text = site_text(1, game="5 Card Omaha Pot Limit", cards="As Kd 2c 3c 4c")
    (tmp_path / "a.txt").write_text(text)
    (record,) = history.read(tmp_path)
    copy = pickle.loads(pickle.dumps(record))
    assert (copy, copy.source, copy.replay().rake) == (record, record.source, Decimal("0.03"))
    assert copy.actions[3] == "p3 cbr 0.30"
    with pytest.raises(pe.PokerError, match=r"a\.txt.*PHH cannot express"):
        history.write(tmp_path / "a.phh", record)
