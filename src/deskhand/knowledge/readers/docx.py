"""Word files, read as HTML: that covers text boxes, footnotes, content controls and tracked changes."""

import io
from collections.abc import Iterator

import mammoth  # type: ignore[import-untyped]

from deskhand.errors import InputError, TooLarge
from deskhand.knowledge.blocks import Block
from deskhand.knowledge.readers import html
from deskhand.tables import open_office_file

MAX_XML = 50_000_000  # It is parsed into a tree that takes many times the memory.
_STYLES = "p[style-name='Title'] => h0:fresh"


def blocks(content: bytes) -> Iterator[Block]:
    members = open_office_file(content).infolist()
    if sum(member.file_size for member in members if member.filename.endswith(".xml")) > MAX_XML:
        raise TooLarge(f"The document's text unzips to over {MAX_XML // 10**6} MB. Split it into smaller files.")
    try:
        converted = mammoth.convert_to_html(
            io.BytesIO(content), style_map=_STYLES, include_embedded_style_map=False, convert_image=lambda image: []
        )
    except Exception as error:  # Mammoth has no error type of its own.
        raise InputError(f"The file is corrupt, or is not a Word document ({error}). Save it again as DOCX.") from error
    return html.fragment(converted.value)
