"""Tables as people save them: CSV and XLSX files as rows, and the place of the header among those rows."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import accumulate, groupby, islice, zip_longest

from deskhand.errors import InputError, TooLarge

MAX_UNZIPPED = 500_000_000
MAX_CELLS = 20_000_000
HEADER_ROWS = 50
"""`find_header` looks no further than this."""

Cell = str | int | float | bool | date | datetime | time | timedelta
"""An empty cell is "". Whole numbers are `int`."""

_SEP_LINE = re.compile(r'"?sep=(.)"?[ \t]*(?:\r\n?|\n)', re.IGNORECASE)
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]+)(\d+)["'][^<>]*(?<!/)>(?!</)""")
_FIGURE = re.compile(r"[-+−(]?[$€£¥₫]?\s?[-+]?\d[\d\s.,:/'T-]*(?:%|[$€£¥₫đ元]|[A-Z]{3})?\)?")
_YEAR = re.compile(r"(?:19|20)\d\d")


def decode(content: bytes) -> str:
    """Text in whatever encoding it was saved, without its byte order mark."""
    from charset_normalizer import from_bytes

    found = from_bytes(content).best()
    if found is None:
        raise InputError("The file is not text in any known encoding. Save it as UTF-8.")
    return str(found)


def delimiter(text: str) -> str:
    """The delimiter that gives the most rows one width. `csv.Sniffer` is misled by titles and decimal commas."""
    if declared := _SEP_LINE.match(text):
        return declared[1]

    def agreement(candidate: str) -> int:
        rows = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=candidate, skipinitialspace=True)
        return max(Counter(len(row) for row in islice(rows, 200) if len(row) > 1).values(), default=0)

    best = max("\t;,|", key=agreement)
    return best if agreement(best) else ","


def csv_rows(text: str) -> Iterator[list[str]]:
    """Every row, empty ones too, but for Excel's `sep=` line."""
    csv.field_size_limit(MAX_UNZIPPED)
    lines = io.StringIO(text, newline="")
    if _SEP_LINE.match(text):
        next(lines)
    yield from csv.reader(lines, delimiter=delimiter(text), skipinitialspace=True)


def open_office_file(content: bytes) -> zipfile.ZipFile:
    """The zip archive that a DOCX, PPTX or XLSX file is, if it is whole and of a size that is safe to unzip."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            "The file is encrypted, or in the format of Office 2003. Save it in today's format, without a password."
        )
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except zipfile.BadZipFile as error:
        raise InputError("The file is corrupt, or is not what its name says. Open it and save it again.") from error
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED:
        raise TooLarge(f"The file unzips to over {MAX_UNZIPPED // 10**6} MB. Split it into smaller files.")
    return archive


def sheets(content: bytes) -> Iterator[tuple[str, list[list[Cell]]]]:
    """Each visible sheet that has cells, as rows of one length. A merged cell's value fills its whole range."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        _refuse_giant_sheets(open_office_file(content))
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            for about in workbook.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                    continue
                sheet = workbook.get_sheet_by_name(about.name)
                if sheet.start is None:
                    continue
                rows = [[_whole(cell) for cell in row] for row in sheet.to_python()]
                down, right = sheet.start
                for (top, left), (bottom, end) in sheet.merged_cell_ranges or ():
                    _fill(rows, top - down, left - right, bottom - down, end - right)
                yield about.name, rows
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"The workbook is corrupt ({error}). Open it and save it again.") from error


def _refuse_giant_sheets(archive: zipfile.ZipFile) -> None:
    """Calamine allocates the rectangle around a sheet's cells, so one stray cell at XFD1048576 would end the process."""
    cells = 0
    for name in archive.namelist():
        if "worksheets/" not in name:
            continue
        columns, height = {b"A"}, 0
        for found in _FILLED_CELL.finditer(archive.read(name)):
            columns.add(found[1])
            height = max(height, int(found[2]))
        last = max(columns, key=lambda letters: (len(letters), letters))
        cells += height * sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))
        if cells > MAX_CELLS:
            raise TooLarge(
                f"The workbook spans over {MAX_CELLS:,} cells: a sheet reaches to {last.decode()}{height}. "
                "Delete any stray cells far from the table, or split the file."
            )


def _whole(cell: Cell) -> Cell:
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53 else cell


def _fill(rows: list[list[Cell]], top: int, left: int, bottom: int, right: int) -> None:
    if 0 <= top < len(rows) and 0 <= left < len(rows[top]):
        width = min(right + 1, len(rows[top])) - left
        for row in rows[top : bottom + 1]:
            row[left : left + width] = [rows[top][left]] * width


def find_header(rows: Sequence[Sequence[object]]) -> tuple[list[str], int]:
    """A distinct label for each column, and the index of the first data row.

    Titles and empty rows above the header are passed over. The levels of a merged header are joined, as in
    "2024 Q1". A column without a label is "column 3", as are all those of a table that starts with data.
    """
    grid = [[" ".join(str(cell).split()) for cell in row] for row in rows[:HEADER_ROWS]]
    top, end = header_span(grid)
    names = column_labels(grid[top:end])
    names += [""] * (max(map(len, grid), default=0) - len(names))
    labels: list[str] = []
    taken: set[str] = set()
    for column, name in enumerate(names):
        label = name = name or f"column {column + 1}"
        copy = 1
        while label.casefold() in taken:
            copy += 1
            label = f"{name} {copy}"
        taken.add(label.casefold())
        labels.append(label)
    return labels, end


def column_labels(header: Sequence[Sequence[str]]) -> list[str]:
    """Join the levels of a header, column by column."""
    levels = [*map(_spread, header[:-1]), *header[-1:]]
    columns = zip_longest(*levels, fillvalue="")
    return [" ".join(part for part, _ in groupby(column) if part) for column in columns]


def header_span(grid: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The rows `top:end` of the grid that hold its header. There are none if the table starts with data."""
    counts = [len(set(row) - {""}) for row in grid]
    if not any(counts):
        return len(grid), len(grid)
    filled = sorted(count for count in counts if count > 1)
    typical = filled[len(filled) // 2] if filled else 1
    top = next(index for index, count in enumerate(counts) if count >= min(2, typical) and count * 2 > typical)
    if not _is_labels(grid[top]):
        return top, top
    end = top + 1
    while top and counts[top - 1] > 1 and end - top < 3 and _groups(grid[top - 1], grid[top]):
        top -= 1
    while end < len(grid) - 1 and end - top < 3 and _groups(grid[end - 1], grid[end]):
        end += 1
    return top, end


def _is_labels(row: Sequence[str]) -> bool:
    figures = [cell for cell in row if _FIGURE.fullmatch(cell) and not _YEAR.fullmatch(cell)]
    return len(figures) * 2 < len([cell for cell in row if cell])


def _groups(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether a label of the upper row spans columns that the lower row tells apart."""
    if any(_FIGURE.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in lower):
        return False
    spread = _spread(upper)
    return any(
        spread[at] and spread[at] == spread[at + 1] and lower[at] and lower[at + 1] and lower[at] != lower[at + 1]
        for at in range(min(len(upper), len(lower)) - 1)
    )


def _spread(row: Sequence[str]) -> list[str]:
    """In a CSV file, a merged label stands in its first column only."""
    return list(accumulate(row, lambda before, cell: cell or before))
