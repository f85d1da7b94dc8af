"""Finds the hand histories in a file, a folder or a zip archive, and streams what each holds."""

import io
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from pokereval._checks.arguments import Progress
from pokereval._checks.errors import PokerError
from pokereval._files import as_text, read_bytes
from pokereval.history._archives import BAD_ARCHIVE, unpack
from pokereval.history._formats import PHH, Format, Found, format_of
from pokereval.history._formats.phh.reader import is_named_phh

_HEAD = 1 << 16
_MOST_NESTED_ARCHIVES = 3
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ENTRY_MARK = b"PK\x01\x02"
_UNKNOWN = "this is not a hand history in PHH, or in the English text of PokerStars or GGPoker"

_OWN = (".phh", ".phhs", ".txt", ".zip")
# Other programs keep hands in these, so to pass over one in silence might leave hands out.
_FOREIGN = (
    *(".xml", ".csv", ".tsv", ".json", ".jsonl", ".ohh", ".hh", ".hhf"),
    *(".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst"),
)
# These may quote PHH, and are no hands.
_DOCUMENTS = (".md", ".rst", ".py", ".ipynb")


class Source:
    """A path that a user named. A file that is no history, or a folder with none, is refused."""

    def __init__(self, path: Path) -> None:
        self._is_folder = path.is_dir()
        self._files = files_at(path)
        if not self._files:
            raise PokerError(f"{path}: this folder has no .phh, .phhs, .txt or .zip files")
        if not self._is_folder:
            path.stat()
            if path.is_file() and not is_named_phh(path.name):
                head = _head_of(path)
                if not head.startswith(_ZIP_MARKS) and not _format_of(head):
                    raise PokerError(f"{path}: {_UNKNOWN}")

    def hands(self, progress: Progress | None) -> Iterator[Found]:
        """Each hand, or what is wrong with it or with its file. `progress` counts bytes."""
        sizes = [file.stat().st_size if progress and file.exists() else 0 for file in self._files]
        done, total = 0, sum(sizes)
        for file, size in zip(self._files, sizes, strict=True):
            reached = 0  # an archive's members may lie in any order
            try:
                binary = self._open(file)
            except (OSError, PokerError) as error:
                yield PokerError(f"{file}: {getattr(error, 'strerror', None) or error}")
            else:
                with binary:
                    for found in _hands_in(binary, str(file), 0, not self._is_folder):
                        if progress and size:
                            reached = max(reached, binary.tell())
                            progress(done + reached, total)
                        yield found
            done += size

    def _open(self, file: Path) -> BinaryIO:
        """Only an archive stays on the disk."""
        if file.is_file():
            head = _head_of(file)
            if head.startswith(_ZIP_MARKS):
                return file.open("rb")
            if _suffix(file.name) in _FOREIGN and not _format_of(head):
                return io.BytesIO(head)  # which is enough to refuse it
        elif self._is_folder and file.exists():
            raise PokerError("this is neither an ordinary file nor a folder that can be listed")
        with file.open("rb") as stream:
            return io.BytesIO(read_bytes(stream))


def files_at(path: Path) -> list[Path]:
    """The files that reading this path would open, with any folder that cannot be listed."""
    if not path.is_dir():
        return [path]
    found: list[Path] = []
    visited = set()  # links may lead round in a circle
    walk = os.walk(path, onerror=lambda error: found.append(Path(error.filename)), followlinks=True)
    for folder, folders, names in walk:
        if (real := os.path.realpath(folder)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders.sort()
        found += filter(_may_hold_hands, (Path(folder, name) for name in names))
    return sorted(found)


def _may_hold_hands(file: Path) -> bool:
    if _is_clutter(file.name):
        return False
    if _suffix(file.name) in _OWN + _FOREIGN:
        return True
    try:
        file.stat()  # a broken link may have led to a folder of hands
        head = _head_of(file) if file.is_file() else b""
        return head.startswith(_ZIP_MARKS) or _format_of(head) is not None
    except OSError:
        return True


def _hands_in(binary: BinaryIO, name: str, depth: int, was_named: bool) -> Iterator[Found]:
    """`binary` is in memory, unless it is an archive."""
    head, suffix = binary.read(_HEAD), _suffix(name)
    binary.seek(0)
    is_expected = was_named or suffix in _OWN + _FOREIGN
    if head.startswith(_ZIP_MARKS):
        if is_expected or _lists_histories(binary):  # a spreadsheet is a zip too
            yield from _hands_in_archive(binary, name, depth)
        return
    assert isinstance(binary, io.BytesIO)
    stream = as_text(binary.getvalue(), binary)
    start = stream.read(_HEAD)
    stream.seek(0)
    found = format_of(start, name)
    if found is PHH and not was_named and suffix not in _OWN:
        # Such a file is often a backup, and may be an older state of hands that are read.
        if suffix not in _DOCUMENTS:
            yield PokerError(f"{name}: this looks like PHH: to read it, name it .phh or .phhs")
    elif found:
        yield from found.read(stream, name)
    elif was_named or (is_expected and start.strip()):
        yield PokerError(f"{name}: {_UNKNOWN}")


def _hands_in_archive(binary: BinaryIO, name: str, depth: int) -> Iterator[Found]:
    if depth == _MOST_NESTED_ARCHIVES:
        yield PokerError(f"{name}: archives may be nested only {depth} deep")
        return
    try:
        archive = zipfile.ZipFile(binary)
    except (*BAD_ARCHIVE, OSError) as error:
        yield PokerError(f"{name}: this zip archive cannot be read: {error}")
        return
    with archive:
        held_any = False
        # After a damaged length, zipfile takes the later entries for a part of this one.
        if any(_ZIP_ENTRY_MARK in each.extra + each.comment for each in archive.infolist()):
            yield PokerError(f"{name}: this zip archive has lost some of its files")
        for member in sorted(filter(_is_file, archive.infolist()), key=lambda each: each.filename):
            for found in _hands_in_member(archive, member, f"{name}/{member.filename}", depth):
                held_any = True
                yield found
    if not held_any:
        yield PokerError(f"{name}: this zip archive holds no hands")


def _lists_histories(binary: BinaryIO) -> bool:
    try:
        return any(_suffix(name) in _OWN for name in zipfile.ZipFile(binary).namelist())
    except (*BAD_ARCHIVE, OSError):
        return True  # so that it is reported


def _hands_in_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, depth: int
) -> Iterator[Found]:
    try:
        binary = io.BytesIO(unpack(archive, member))
    except PokerError as error:
        yield PokerError(f"{name}: {error}")
    else:
        yield from _hands_in(binary, name, depth + 1, False)


def _is_file(member: zipfile.ZipInfo) -> bool:
    """A folder's entry is empty. One that is not is a file whose name is damaged."""
    is_folder = member.filename.endswith("/") and not member.file_size
    return not is_folder and not _is_clutter(member.filename)


def _is_clutter(name: str) -> bool:
    """What macOS keeps beside each file, or the draft of a file that is being written."""
    name = PurePosixPath(name).name
    return name.startswith("._") or (name.startswith(".") and name.endswith(".part"))


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _format_of(head: bytes) -> Format | None:
    return format_of(as_text(head).read(), "")


def _head_of(file: Path) -> bytes:
    with file.open("rb") as binary:
        return binary.read(_HEAD)
