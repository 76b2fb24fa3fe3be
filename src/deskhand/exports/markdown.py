"""Write an answer as one Markdown file, with its charts inside it."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence

from deskhand.core.text import paragraphs, spliced
from deskhand.core.text.markdown import blanked, new_parser
from deskhand.exports.contents import FileContents
from deskhand.exports.pictures import picture_of
from deskhand.exports.tables import FileTable

_MARKUP = re.compile(r"[\\`*\[\]<|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_STARTS_A_BLOCK = re.compile(r"^(?=[#>]|[-+] )|(?<=^[0-9])(?=[.)] )")
_ACTIVE = re.compile(r"\\.|(?P<sign><(?!br ?/?>|https?://[^\s<>]+>)(?=[!?/A-Za-z])|!(?=\[))")
"""Matches an escape, or else the sign that begins an HTML tag or a picture, which a viewer would run or fetch."""


def write(contents: FileContents) -> bytes:
    parts = _rows_only(contents) if contents.only_rows else _whole(contents)
    return f"{paragraphs(*parts)}\n".encode()


def _rows_only(contents: FileContents) -> Iterator[str]:
    for table in contents.source_tables:
        yield from _table(table, "#")


def _whole(contents: FileContents) -> Iterator[str]:
    say = contents.say
    pictures = [picture_of(svg, say) for svg in contents.charts]
    yield f"# {_escaped(contents.title)}"
    yield "\n>\n".join([f"> **{contents.byline}**", *(f"> {_line(caveat)}" for caveat in contents.caveats)])
    yield _answer(contents.run.answer)
    for number, picture in enumerate(pictures, 1):
        yield f"![{_escaped(picture.title)}][chart-{number}]"
        yield _line(picture.warning or f"{picture.title}: {picture.values}")  # Some viewers hide embedded pictures.
    if contents.sources:
        yield f"## {say('sources')}"
    for source, name, url in contents.sources:
        address = f" <{url.replace('<', '%3C').replace('>', '%3E')}>" if url else ""
        yield f"\\[{source.id}\\] {_escaped(name)}".rstrip() + address
    if contents.source_tables:
        yield f"## {say('data')}"
    for table in contents.source_tables:
        yield from _table(table, "###")
    for number, picture in enumerate(pictures, 1):
        yield f"[chart-{number}]: data:image/png;base64,{b64encode(picture.png).decode()}"


def _answer(text: str) -> str:
    """Return the answer with its HTML and pictures disabled, and with a code block closed if it was left open."""
    signs = _ACTIVE.finditer(blanked(text, ["code", "block", "formula"]))
    text = spliced(text, ((found.start(), found.start(), "\\") for found in signs if found["sign"])).rstrip()
    last = new_parser().parse(f"{text}\n\nend")[-1]
    return f"{text}\n{last.markup}" if last.type == "fence" else text


def _table(table: FileTable, level: str) -> Iterator[str]:
    def row(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(_escaped, cells))} |"

    yield f"{level} {_escaped(table.title)}"
    yield from map(_line, table.notes)
    rule = "".join("---:|" if is_numeric else "---|" for is_numeric in table.numeric)
    yield "\n".join([row(table.columns), f"|{rule}", *map(row, table.rows)])


def _line(text: str) -> str:
    return _STARTS_A_BLOCK.sub(r"\\", _escaped(text))


def _escaped(text: str) -> str:
    """Return text on one line, in a form that Markdown shows as it is."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
