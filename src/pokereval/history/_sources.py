"""Finds the hand histories in a file, a folder or a zip archive, and streams what each holds."""

import io
import lzma
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any, BinaryIO, cast

from pokereval._checks.arguments import Progress
from pokereval._checks.errors import PokerError, cause_of
from pokereval._files import as_text
from pokereval.history._formats import PHH, Format, Found, format_of
from pokereval.history._formats.phh.reader import is_named_phh

_HEAD = 1 << 16
_MOST_NESTED_ARCHIVES = 3
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ENTRY_MARK = b"PK\x01\x02"
_UNKNOWN = "this is not a hand history in PHH, or in the English text of PokerStars or GGPoker"
# zipfile raises RuntimeError for a password, and its subclass for an unknown compression.
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError)


class Source:
    """A path that a user named. A file that is no history, or a folder with none, is refused."""

    def __init__(self, path: Path) -> None:
        self._is_folder = path.is_dir()
        self._files = _files_in(path) if self._is_folder else [path]
        self._has_phh_files = self._is_folder and any(map(is_named_phh, map(str, self._files)))
        if not self._files:
            raise PokerError(f"{path}: this folder has no .phh, .phhs, .txt or .zip files")
        if not self._is_folder:
            path.stat()
            if path.is_file() and not is_named_phh(path.name) and not _could_be_read(path):
                raise PokerError(f"{path}: {_UNKNOWN}")

    def hands(self, progress: Progress | None) -> Iterator[Found]:
        """Each hand, or what is wrong with it or with its file. `progress` counts bytes."""
        sizes = [file.stat().st_size if progress and file.exists() else 0 for file in self._files]
        done, total = 0, sum(sizes)
        for file, size in zip(self._files, sizes, strict=True):
            reached = 0  # an archive's members may lie in any order
            try:
                with file.open("rb", _HEAD) as binary:
                    for found in self._hands_in(binary, str(file), 0):
                        if progress and size:
                            reached = max(reached, binary.tell())
                            progress(done + reached, total)
                        yield found
            except OSError as error:
                yield PokerError(f"{file}: {error.strerror or error}")
            done += size

    def _hands_in(self, binary: BinaryIO, name: str, depth: int) -> Iterator[Found]:
        head = _peek(binary)
        was_named = not self._is_folder and not depth
        if head.startswith(_ZIP_MARKS):
            if was_named or _suffix(name) in (".zip", ".txt"):  # a spreadsheet is a zip too
                yield from self._hands_in_archive(binary, name, depth)
            return
        found = _format_of(head, name)
        if found is PHH and not was_named and not self._may_be_phh(name, depth):
            found = None
        if found:
            with as_text(binary) as stream:
                yield from found.read(stream, name)
        elif was_named or (head.strip() and _is_named_as_history(name)):
            yield from self._passed_over(name, _UNKNOWN)

    def _may_be_phh(self, name: str, depth: int) -> bool:
        """Beside PHH files, PHH under another name or in an archive is most often a copy."""
        return (
            not depth and is_named_phh(name) if self._has_phh_files else _is_named_as_history(name)
        )

    def _hands_in_archive(self, binary: BinaryIO, name: str, depth: int) -> Iterator[Found]:
        if depth == _MOST_NESTED_ARCHIVES:
            yield from self._passed_over(name, f"archives may be nested only {depth} deep")
            return
        try:
            archive = zipfile.ZipFile(binary)
        except (*_BAD_ARCHIVE, ValueError) as error:
            yield from self._passed_over(name, f"this zip archive cannot be read: {error}")
            return
        with archive:
            members = [each for each in archive.infolist() if _may_hold_hands(each)]
            held_any = False
            # After a damaged length, zipfile takes the later entries for a part of this one.
            if any(_ZIP_ENTRY_MARK in each.extra + each.comment for each in archive.infolist()):
                yield from self._passed_over(name, "this zip archive has lost some of its files")
            for member in sorted(members, key=lambda each: each.filename):
                for found in self._hands_in_member(archive, member, name, depth):
                    held_any = True
                    yield found
        if not held_any and not self._has_phh_files:
            yield PokerError(f"{name}: this zip archive holds no hands")

    def _hands_in_member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, depth: int
    ) -> Iterator[Found]:
        name = f"{name}/{member.filename}"
        gave_any = False
        try:
            with _buffered(archive.open(member)) as binary:
                for found in self._hands_in(binary, name, depth + 1):
                    gave_any = True
                    yield found
        except (*_BAD_ARCHIVE, OSError, UnicodeDecodeError) as error:  # bz2 raises OSError
            if gave_any:  # the checksum is known only at the end
                yield PokerError(f"{name}: this is damaged, so its hands may be wrong: {error}")
            else:
                cause = "it needs a password" if member.flag_bits & 1 else cause_of(error)
                yield from self._passed_over(name, f"this cannot be unpacked: {cause}")

    def _passed_over(self, name: str, why: str) -> Iterator[PokerError]:
        """A folder of PHH files may hold anything else too, so there this is only a warning."""
        if self._has_phh_files:
            warnings.warn(f"{name} is passed over, beside the folder's PHH files", stacklevel=2)
        else:
            yield PokerError(f"{name}: {why}")


def _files_in(folder: Path) -> list[Path]:
    """Files named as histories, and any others that hold a site's text."""
    files = (each for each in folder.rglob("*") if not each.is_dir() and not _is_clutter(each.name))
    return sorted(each for each in files if _is_named_as_history(each.name) or _is_site_text(each))


def _is_site_text(file: Path) -> bool:
    try:
        return file.is_file() and _format_of(_head_of(file), "") not in (None, PHH)
    except OSError:
        return False


def _could_be_read(file: Path) -> bool:
    head = _head_of(file)
    return head.startswith(_ZIP_MARKS) or _format_of(head, file.name) is not None


def _is_named_as_history(name: str) -> bool:
    return is_named_phh(name) or _suffix(name) in (".txt", ".zip")


def _may_hold_hands(member: zipfile.ZipInfo) -> bool:
    """A folder's entry is empty. One that is not is a file whose name is damaged."""
    is_folder = member.filename.endswith("/") and not member.file_size
    return not is_folder and not _is_clutter(member.filename)


def _is_clutter(name: str) -> bool:
    """What macOS keeps beside each file."""
    return PurePosixPath(name).name.startswith("._")


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _format_of(head: bytes, name: str) -> Format | None:
    return format_of(as_text(_buffered(io.BytesIO(head))).read(), name)


def _head_of(file: Path) -> bytes:
    with file.open("rb") as binary:
        return binary.read(_HEAD)


def _peek(binary: BinaryIO) -> bytes:
    return cast("io.BufferedReader", binary).peek(_HEAD)


def _buffered(binary: IO[bytes]) -> BinaryIO:
    return io.BufferedReader(cast("Any", binary), _HEAD)
