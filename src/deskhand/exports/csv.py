"""Write the tables as CSV. Numbers are bare, with a decimal point, and all text is quoted."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from deskhand.core.text.markdown import MARKER
from deskhand.exports.cells import NumberCell, TypedCell
from deskhand.exports.contents import FileContents
from deskhand.exports.lines import lines_of
from deskhand.exports.tables import FileTable

Record = Sequence[str | Decimal]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_MISREAD = re.compile(r"0[0-9]+|[0-9]{12,}|[0-9]{1,3}[.,][0-9]{3}")
"""Matches text that a spreadsheet would spoil by taking it for a number: 007, a long id, or the ambiguous 1.250."""
_AFTER_A_SEPARATOR = re.compile(r"(?<=[;\t\r\n])(?=[ \"]*[=+@]|[ \"]*-\S)")
"""Matches where a formula could begin if the file is split at semicolons, as Excel does in many countries."""


class _Digits(Decimal):
    """A number that is written in full, where `Decimal` would write 1.2E+6."""

    def __str__(self) -> str:
        return f"{self:f}"


def write(contents: FileContents) -> bytes:
    tables = [*contents.answer_tables, *contents.source_tables]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for record in _of_tables(tables, contents) if tables else _of_text(contents):
        writer.writerow([_inert(field) if isinstance(field, str) else _Digits(field) for field in record])
    return text.getvalue().encode("utf-8-sig")  # Without the byte order mark, Excel misreads all but ASCII.


def _of_tables(tables: list[FileTable], contents: FileContents) -> Iterator[Record]:
    """Yield one table from the first line on, or several under their titles. Any notes follow the rows."""
    for at, table in enumerate(tables):
        if tables[1:]:
            yield from [[], [table.title]] if at else [[table.title]]
        yield from zip(*(_column(*column) for column in table.for_spreadsheet(contents.say)), strict=True)
        yield from _remarks(table.notes)
    if not contents.only_rows and (tables[1:] or not contents.is_sound or _has_markers(tables)):
        yield from _remarks([contents.byline, *contents.caveats, *_sources(contents)])


def _of_text(contents: FileContents) -> Iterator[Record]:
    yield [contents.title]
    yield from ([line.text] for line in lines_of(contents.blocks))
    yield from _remarks([contents.byline, *contents.caveats, *_sources(contents)])


def _column(heading: str, cells: list[TypedCell]) -> Record:
    """Return a heading and its fields. A unit that all the numbers share moves to the heading, as in `price ($)`."""
    numbers = [cell for cell in cells if isinstance(cell, NumberCell)]
    if len({number.units for number in numbers}) > 1:
        return [heading, *(_with_unit(cell) if isinstance(cell, NumberCell) else cell for cell in cells)]
    unit = max((f"{number.before}{number.after}".strip() for number in numbers), key=len, default="")
    heading = heading if not unit or f"({unit})" in heading else f"{heading} ({unit})"
    return [heading, *(cell.value if isinstance(cell, NumberCell) else cell for cell in cells)]


def _with_unit(number: NumberCell) -> str | Decimal:
    return f"{number.before}{number.value:f}{number.after}" if number.units else number.value


def _has_markers(tables: list[FileTable]) -> bool:
    return any(MARKER.search(cell) for table in tables if not table.source for row in table.rows for cell in row)


def _sources(contents: FileContents) -> list[str]:
    return [" ".join(filter(None, (f"[{source.id}]", name, url))) for source, name, url in contents.sources]


def _remarks(lines: list[str]) -> list[Record]:
    return [[], *([line] for line in lines)] if lines else []


def _inert(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run or misread. Quoting it does not prevent that."""
    text = _AFTER_A_SEPARATOR.sub("'", text)
    return f"'{text}" if _MISREAD.fullmatch(text) or (_FORMULA.match(text) and text != "-") else text
