"""Reads EPUB e-books, whose chapters are web pages."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from deskhand.core.errors import InputError
from deskhand.readers import html
from deskhand.readers.blocks import Block, Caveat
from deskhand.readers.encoding import decode, decode_markup
from deskhand.readers.front_matter import front_matter
from deskhand.readers.office.archive import attribute, open_office_file, parse_part, reporting_corruption

_SELF_CLOSED = re.compile(r"<(?!br\b)([\w:-]++)([^<>]*)/>")
_NO_TITLE = ("unknown", "unknown title", "untitled")  # Converters write these when a book has no title.
_ENCRYPTION = "META-INF/encryption.xml"


def blocks(content: bytes) -> Iterator[Block]:
    archive = open_office_file(content)
    with reporting_corruption("epub"):
        yield from _book(archive)


def _book(archive: ZipFile) -> Iterator[Block]:
    path = attribute(parse_part(archive, "META-INF/container.xml").find(".//{*}rootfile"), "full-path")
    package = parse_part(archive, path)
    files = {
        item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
        for item in package.iterfind("{*}manifest/*")
    }
    members = set(archive.namelist())
    chapters = dict.fromkeys(files[entry.get("idref")] for entry in package.iterfind("{*}spine/*"))
    locked = parse_part(archive, _ENCRYPTION).findall(".//{*}CipherReference") if _ENCRYPTION in members else []
    if any(unquote(reference.get("URI", "")) in chapters for reference in locked):
        raise InputError("The e-book is encrypted. Use a copy without DRM.")
    published = (package.findtext("{*}metadata/{*}date") or "")[:10]
    title = package.findtext("{*}metadata/{*}title") or ""
    yield from front_matter("" if title.lower() in _NO_TITLE else title, {"date": published})
    css = {name: decode(archive.read(name)) for name in files.values() if name.endswith(".css") and name in members}
    for chapter in chapters:
        if chapter not in members:
            yield Caveat(f"The chapter {chapter} is missing from the file.")
            continue
        # An HTML parser would take XHTML's <title/> for a tag that is never closed.
        markup = _SELF_CLOSED.sub(r"<\1\2></\1>", decode_markup(archive.read(chapter)))
        linked = "".join(rules for name, rules in css.items() if posixpath.basename(name) in markup)
        yield from html.fragment(f"{markup}<style>{linked}</style>")
