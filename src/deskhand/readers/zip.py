"""Unpacks zip archives into the files that they hold."""

import zlib
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipInfo

from deskhand.core.errors import TooLarge
from deskhand.readers.blocks import Caveat
from deskhand.readers.encoding import decode
from deskhand.readers.formats import MAX_BYTES, is_clutter
from deskhand.readers.members import Member
from deskhand.readers.office.archive import open_office_file

_ENCRYPTED = 0x1
_UTF8_NAME = 0x800


def parts(content: bytes) -> Iterator[Member | Caveat]:
    archive = open_office_file(content)
    members = [member for member in archive.infolist() if not member.is_dir()]
    for member, name in zip(members, _names(members), strict=True):
        if is_clutter(name):
            continue
        if member.file_size > MAX_BYTES:
            raise TooLarge(f"{name} unzips to over {MAX_BYTES // 2**20} MB. Split it into smaller files.")
        if member.flag_bits & _ENCRYPTED:
            yield Caveat(f"{name} is encrypted. Zip it without a password.")
        elif member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Python unzips other methods without a bound.
            yield Caveat(f"{name} is compressed in an unusual way. Zip it with the default method, Deflate.")
        else:
            try:
                with archive.open(member) as file:
                    yield Member(name, file.read(member.file_size))
            except (BadZipFile, zlib.error, EOFError):
                yield Caveat(f"{name} is corrupt. Zip it again.")


def _names(members: list[ZipInfo]) -> list[str]:
    """Return the members' decoded names.

    Windows and macOS do not say how they encode names, and one name is too short to detect the encoding from, so all
    are decoded together.
    """
    legacy = [member.filename for member in members if not member.flag_bits & _UTF8_NAME]
    decoded = dict(zip(legacy, decode("\n".join(legacy).encode("cp437", "replace")).split("\n"), strict=False))
    return [decoded.get(member.filename, member.filename).replace("\\", "/") for member in members]
