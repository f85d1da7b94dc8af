"""Unpacks the files of a zip archive, in no more memory than their packed size warrants."""

import bz2
import copy
import lzma
import zipfile
import zlib

from pokereval._checks.errors import PokerError, cause_of
from pokereval._checks.resources import in_units
from pokereval._files import MOST_BYTES

# zipfile raises RuntimeError for a password, and its subclass for an unknown compression.
BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)

_ALWAYS_ALLOWED = 64 * 10**6
_MOST_GROWTH = 300  # real hands pack to a tenth or a twentieth


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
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
    except (*BAD_ARCHIVE, OSError) as error:  # bz2 raises OSError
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
