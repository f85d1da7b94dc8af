"""Finds the files of hands at a path, in folders and zip archives too, and opens each in turn."""

import bz2
import copy
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO, TextIO

from pokereval._checks.errors import PokerError, cause_of
from pokereval._checks.resources import in_units
from pokereval._files import MOST_BYTES, as_text, read_bytes
from pokereval.history._formats import ACPC, PHH, SITES, Document, Format, format_of
from pokereval.history._formats.acpc import reader as acpc
from pokereval.history._formats.phh.reader import is_empty, is_named_phh
from pokereval.history._formats.sites import is_site_text, is_tournament_summary

_HEAD = 1 << 16
_MOST_NESTED_ARCHIVES = 3
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ENTRY_MARK = b"PK\x01\x02"
_UNKNOWN = (
    "this is not a hand history in PHH, in the English text of PokerStars or GGPoker, "
    "or from an ACPC dealer"
)

_OWN = (".phh", ".phhs", ".txt", ".zip")
# Other programs keep hands in these, so to pass over one in silence might leave hands out.
_FOREIGN = (
    *(".xml", ".csv", ".tsv", ".json", ".jsonl", ".ohh", ".hh", ".hhf"),
    *(".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst"),
)
# These may quote PHH or a log, and are no hands.
_DOCUMENTS = (".md", ".rst", ".py", ".ipynb")

# zipfile raises RuntimeError for a password, and its subclass for an unknown compression.
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)

_ALWAYS_ALLOWED = 64 * 10**6
_MOST_GROWTH = 300  # real hands pack to a tenth or a twentieth


class SummaryError(PokerError):
    """A file is the summary of a tournament, which a site saves beside the hands."""

    def __str__(self) -> str:
        return f"{self.args[0]} is a tournament summary, which holds no hands"


class Source:
    """A path that a user named. A file that is no history, or a folder with none, is refused."""

    def __init__(self, path: Path) -> None:
        self._is_folder = path.is_dir()
        self._files = files_at(path)
        if not self._files:
            raise PokerError(
                f"{path}: this folder has no .phh, .phhs, .txt or .zip files, and no ACPC log"
            )
        if not self._is_folder:
            path.stat()
            if path.is_file() and not is_named_phh(path.name):
                head = _head_of(path)
                if not head.startswith(_ZIP_MARKS) and not _format_of(head):
                    if not is_tournament_summary(as_text(head).read()):
                        raise PokerError(f"{path}: {_UNKNOWN}")
                    if not _hides_hands(as_text(self._open(path).read())):
                        raise SummaryError(str(path))
        self._sizes = list(map(_size_of, self._files))
        self.size, self._finished, self._reached = sum(self._sizes), 0, 0
        self._binary: BinaryIO | None = None

    def documents(self) -> Iterator[Document | PokerError]:
        """Each file of hands, or what is wrong with it. Read one before asking for the next."""
        for file, size in zip(self._files, self._sizes, strict=True):
            try:
                binary = self._open(file)
            except (OSError, PokerError) as error:
                yield PokerError(f"{file}: {getattr(error, 'strerror', None) or error}")
            else:
                with binary:
                    self._binary, beside = binary if size else None, partial(_file_beside, file)
                    yield from _documents_in(binary, str(file), 0, not self._is_folder, beside)
            self._binary, self._finished, self._reached = None, self._finished + size, 0

    def bytes_read(self) -> int:
        if self._binary and not self._binary.closed:  # an archive's members may lie in any order
            self._reached = max(self._reached, self._binary.tell())
        return self._finished + self._reached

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


def _documents_in(
    binary: BinaryIO, name: str, depth: int, was_named: bool, beside: acpc.Beside
) -> Iterator[Document | PokerError]:
    """`binary` is in memory, unless it is an archive."""
    head, suffix = binary.read(_HEAD), _suffix(name)
    binary.seek(0)
    is_expected = was_named or suffix in _OWN + _FOREIGN
    if head.startswith(_ZIP_MARKS):
        if is_expected or _lists_histories(binary):  # a spreadsheet is a zip too
            yield from _documents_in_archive(binary, name, depth)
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
    elif found is ACPC:  # the one format that needs a second file
        if was_named or suffix not in _DOCUMENTS:
            yield Document(
                ACPC._replace(read=partial(acpc.read_hands, beside=beside)), stream, name
            )
    elif found:
        if len(start) == _HEAD or not is_empty(name, start):  # or its zip would seem to hold hands
            yield Document(found, stream, name)
    elif is_tournament_summary(start):
        yield Document(SITES, stream, name) if _hides_hands(stream) else SummaryError(name)
    elif was_named or (is_expected and start.strip()):
        yield PokerError(f"{name}: {_UNKNOWN}")


def _hides_hands(summary: TextIO) -> bool:
    """Where files were joined, hands may follow a summary that lists thousands of players."""
    found = any(map(is_site_text, summary))
    summary.seek(0)
    return found


def _documents_in_archive(
    binary: BinaryIO, name: str, depth: int
) -> Iterator[Document | PokerError]:
    if depth == _MOST_NESTED_ARCHIVES:
        yield PokerError(f"{name}: archives may be nested only {depth} deep")
        return
    try:
        archive = zipfile.ZipFile(binary)
    except (*_BAD_ARCHIVE, OSError) as error:
        yield PokerError(f"{name}: this zip archive cannot be read: {error}")
        return
    with archive:
        held_any = False
        # After a damaged length, zipfile takes the later entries for a part of this one.
        if any(_ZIP_ENTRY_MARK in each.extra + each.comment for each in archive.infolist()):
            yield PokerError(f"{name}: this zip archive has lost some of its files")
        for member in sorted(filter(_is_file, archive.infolist()), key=lambda each: each.filename):
            for found in _documents_in_member(archive, member, f"{name}/{member.filename}", depth):
                held_any = True
                yield found
    if not held_any:
        yield PokerError(f"{name}: this zip archive holds no hands")


def _lists_histories(binary: BinaryIO) -> bool:
    try:
        return any(_suffix(name) in _OWN for name in zipfile.ZipFile(binary).namelist())
    except (*_BAD_ARCHIVE, OSError):
        return True  # so that it is reported


def _documents_in_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, depth: int
) -> Iterator[Document | PokerError]:
    try:
        binary = io.BytesIO(_unpack(archive, member))
    except PokerError as error:
        yield PokerError(f"{name}: {error}")
    else:
        yield from _documents_in(
            binary, name, depth + 1, False, partial(_member_beside, archive, member)
        )


def _file_beside(file: Path, name: str) -> bytes | None:
    other = file.parent / name
    try:
        if not other.is_file():
            return None
        with other.open("rb") as stream:
            return read_bytes(stream, _ALWAYS_ALLOWED)
    except OSError as error:
        raise PokerError(f"{other}: {error.strerror}") from None


def _member_beside(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes | None:
    folder, slash, _ = member.filename.rpartition("/")
    try:
        return _unpack(archive, archive.getinfo(folder + slash + name))
    except KeyError:
        return None


def _is_file(member: zipfile.ZipInfo) -> bool:
    """A folder's entry is empty. One that is not is a file whose name is damaged."""
    is_folder = member.filename.endswith("/") and not member.file_size
    return not is_folder and not _is_clutter(member.filename)


def _is_clutter(name: str) -> bool:
    """What macOS keeps beside each file, or the draft of a file that is being written."""
    name = PurePosixPath(name).name
    return name.startswith("._") or (name.startswith(".") and name.endswith(".part"))


def _size_of(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:  # which is reported when it is opened
        return 0


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _format_of(head: bytes) -> Format | None:
    return format_of(as_text(head).read(), "")


def _head_of(file: Path) -> bytes:
    with file.open("rb") as binary:
        return binary.read(_HEAD)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """A file of the archive, in no more memory than its packed size warrants."""
    size, packed = member.file_size, member.compress_size
    if size > (most := min(max(_ALWAYS_ALLOWED, _MOST_GROWTH * packed), MOST_BYTES)):
        raise PokerError(
            f"this would unpack from {in_units(packed)} to {in_units(size)}, "
            f"and the most is {in_units(most)}"
        )
    try:
        if member.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
            return _unpack_by_hand(archive, member)
        with archive.open(member) as stream:
            return stream.read(size + 1)
    except (*_BAD_ARCHIVE, OSError) as error:  # bz2 raises OSError
        cause = "it needs a password" if member.flag_bits & 1 else cause_of(error)
        raise PokerError(f"this cannot be unpacked: {cause}") from None


def _unpack_by_hand(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """With these two methods zipfile unpacks all that it reads, whatever size is declared."""
    raw = copy.copy(member)
    raw.compress_type, raw.file_size = zipfile.ZIP_STORED, member.compress_size
    del raw.CRC
    with archive.open(raw) as stream:
        packed = stream.read()
    if member.compress_type == zipfile.ZIP_BZIP2:
        data = bz2.BZ2Decompressor().decompress(packed, member.file_size)
    else:
        # A .lzma file has the same five bytes of settings, and then a size, here unknown.
        alone = packed[4:9] + b"\xff" * 8 + packed[9:]
        data = lzma.LZMADecompressor(lzma.FORMAT_ALONE, 1 << 31).decompress(alone, member.file_size)
    if zlib.crc32(data) != member.CRC:
        raise zipfile.BadZipFile("its checksum is wrong")
    return data
