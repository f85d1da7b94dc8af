"""Workers read pieces of files, and must find just what one reader does."""

import zipfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import history
from pokereval.history import _formats
from pokereval.history._reading import map_records
from tests.history.formats.acpc.texts import LOGS
from tests.history.formats.sites.texts import SAMPLES
from tests.history.real_hands import real_hands
from tests.history.statistics.session import SESSION
from tests.history.statistics.site_text import GG_SUMMARY, STARS_SUMMARY, site_hand


def found_in(path, executor):
    found = []
    reader = history.read(path, on_error=lambda error: found.append(str(error)))
    found.extend(map_records(attrgetter("source", "actions"), reader, executor))
    return found


def check_the_same(path, size):
    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(2) as executor:
        patch.setattr(_formats, "_CHARACTERS_IN_A_PIECE", size)
        expected = found_in(path, None)
        assert found_in(path, executor) == expected
    return expected


PARTS = [*SAMPLES[:6], site_hand()[:300], "stray text\n", "\n\n", site_hand().replace("Ann", "Åsa")]


@settings(max_examples=40, derandomize=True)
@given(st.lists(st.sampled_from(PARTS), max_size=10), st.integers(50, 3000), st.booleans())
def test_site_text(tmp_path_factory, parts, size, is_from_windows):
    path = tmp_path_factory.mktemp("hands") / "a.txt"
    form = {"encoding": "utf-16", "newline": "\r\n"} if is_from_windows else {"encoding": "utf-8"}
    path.write_text("".join([site_hand(), *parts]), **form)
    assert check_the_same(path, size)


@pytest.mark.parametrize("odd", ["", "notes = '''\n[9]\nvariant = 1\n'''\n", "oops\n"])
def test_phh(tmp_path, odd):
    history.write(path := tmp_path / "a.phhs", SESSION)
    path.write_text(path.read_text().replace("[4]\n", "[4]\n" + odd))
    assert {len(check_the_same(path, size)) for size in (10, 100, 700)} == {6}


def test_a_folder_of_every_kind(tmp_path):
    (tmp_path / "a.log").write_text(LOGS[0])
    (tmp_path / "b.xml").write_text("<hands/>")
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("d.txt", site_hand(1) + site_hand(2))
    assert len(check_the_same(tmp_path, 100)) > 4


def test_a_reader_that_has_begun_goes_on(tmp_path):
    (path := tmp_path / "a.txt").write_text("".join(map(site_hand, range(5))))
    next(reader := history.read(path))
    with ThreadPoolExecutor(1) as executor:
        assert history.stats(reader, executor=executor).hands == 4


def test_real_hands_in_processes():
    path, errors = real_hands("sites/ggpoker"), ([], [])
    with ProcessPoolExecutor(2) as pool:
        alone, shared = (
            history.stats(
                history.read(path, on_error=seen.append), on_error=seen.append, executor=executor
            )
            for executor, seen in zip((None, pool), errors, strict=True)
        )
    assert (alone, repr(alone), repr(errors[0])) == (shared, repr(shared), repr(errors[1]))
    assert alone.hands > 100


@pytest.mark.parametrize("summary", [STARS_SUMMARY, GG_SUMMARY, "\ufeff" + STARS_SUMMARY])
def test_a_tournament_summary_is_no_error(tmp_path, summary):
    (tmp_path / "a.txt").write_text(site_hand())
    (tmp_path / "b.txt").write_text(summary, encoding="utf-8")
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("d.txt", summary)
    assert len(list(history.read(tmp_path))) == len(check_the_same(tmp_path, 100)) == 1
    with pytest.raises(pe.PokerError, match=r"b\.txt is a tournament summary"):
        history.read(tmp_path / "b.txt")


def test_hands_after_a_long_summary_are_read(tmp_path):
    places = "".join(f"  {place}: Player{place} (Norway),\n" for place in range(4000))
    (path := tmp_path / "a.txt").write_text(STARS_SUMMARY + places + site_hand())
    for each in (path, tmp_path):
        assert [type(found) for found in found_in(each, None)] == [str, tuple]


def test_a_zip_of_a_file_with_no_hands_is_reported(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("b.phhs", "# none yet\n")
    assert check_the_same(tmp_path, 100) == [
        f"{tmp_path / 'a.zip'}: this zip archive holds no hands"
    ]
