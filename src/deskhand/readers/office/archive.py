"""Opens zipped documents, such as DOCX and ODS files, with checks on their size, and reads their XML parts."""

import io
import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from deskhand.core.errors import InputError, TooLarge

MAX_UNZIPPED = 500_000_000
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
"""The first bytes of an Office 2003 file, and also of a newer Office file that has a password."""
ENCRYPTED = "The file is encrypted. Save it without a password."

Element = etree._Element


def open_office_file(content: bytes) -> ZipFile:
    """Open an Office, OpenDocument, EPUB or zip file. Raise an error if it is corrupt, encrypted or too large."""
    if content.startswith(COMPOUND_FILE):
        raise InputError(
            "The file is encrypted, or in the format of Office 2003. Save it in today's format, without a password."
        )
    try:
        archive = ZipFile(io.BytesIO(content))
    except BadZipFile as error:
        raise InputError("The file is corrupt, or is not what its name says. Open it and save it again.") from error
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED:
        raise TooLarge(f"The file unzips to over {MAX_UNZIPPED // 10**6} MB. Split it into smaller files.")
    if "META-INF/manifest.xml" in archive.namelist() and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise InputError(ENCRYPTED)
    return archive


@contextmanager
def reporting_corruption(kind: str) -> Iterator[None]:
    """Turn the errors of a damaged archive, or of missing or malformed XML in it, into one that names the fix."""
    try:
        yield
    except (KeyError, ValueError, BadZipFile, zlib.error, etree.XMLSyntaxError) as error:
        raise corrupt(kind, error) from error


def corrupt(kind: str, error: Exception) -> InputError:
    return InputError(f"The file is corrupt, or is not in {kind.upper()} format ({error}). Open it and save it again.")


def parse_part(archive: ZipFile, part: str) -> Element:
    return etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False, remove_comments=True))


def related_parts(archive: ZipFile, part: str, kind: str) -> dict[str, str]:
    """Return the names of the parts of one kind, such as "header", that a part refers to, by relationship id."""
    folder, name = posixpath.split(part)
    links = posixpath.join(folder, "_rels", f"{name}.rels")
    members = set(archive.namelist())
    targets = {
        link.get("Id", ""): posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", ""))))[1:]
        for link in (parse_part(archive, links) if links in members else ())
        if link.get("Type", "").endswith(f"/{kind}")
    }
    return {key: target for key, target in targets.items() if target in members}


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """Return an attribute's value in any namespace, since the namespaces differ between versions of a format."""
    pairs = () if element is None else element.items()
    return next((str(value) for key, value in pairs if str(key).rpartition("}")[2] == name), default)


def tag(element: Element) -> str:
    """Return the element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]
