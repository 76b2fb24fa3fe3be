"""One sheet of a workbook. Its text never becomes a formula, and its rows grow to fit their text."""

import io
import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from itertools import accumulate
from typing import Any

from deskhand.core.text import clip
from deskhand.exports.cells import NumberCell, TypedCell
from deskhand.exports.pictures import ZOOM, ChartPicture
from deskhand.exports.widths import width_of

Look = dict[str, Any]
"""The properties of one of XlsxWriter's formats."""

PAGE_WIDTH = 92
"""The letters that fit across an upright page."""
MOST_CHARACTERS = 32_000
"""Excel refuses a cell of much more than this."""
_FONT_POINTS, _ROW_POINTS, _ROW_PIXELS, _TALLEST_ROW, _SPARE_COLUMNS, _A4 = 11, 15, 20, 409, [9] * 8, 9
_DAY = re.compile(r"(?:19|2[0-9])[0-9]{2}-[0-9]{2}-[0-9]{2}")


class SheetWriter:
    """Writes a sheet from the top down. `row` is the index of the next row."""

    def __init__(self, sheet: Any, widths: Sequence[int], format: Callable[..., Any]) -> None:
        self.sheet, self.row, self._widths, self._format = sheet, 0, widths, format
        for at, width in enumerate(widths):
            sheet.set_column(at, at, width)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # Excel would offer to turn 007 into 7.
        sheet.set_paper(_A4)
        sheet.set_margins(left=0.4, right=0.4)
        sheet.set_footer("&C&A · &P")  # These codes print the sheet's name and the page's number.
        sheet.fit_to_pages(1, 0)
        if sum(widths) > PAGE_WIDTH:
            sheet.set_landscape()

    def add_row(self, cells: Sequence[TypedCell], looks: Sequence[Look]) -> None:
        heights = [self._write(at, *each) for at, each in enumerate(zip(cells, looks, self._widths, strict=True))]
        self._end_row(max(heights))

    def add_headings(self, headings: Sequence[str], looks: Sequence[Look]) -> None:
        """Add a row that is on each printed page, and that stays on the screen unless many notes stand above it."""
        self.sheet.repeat_rows(self.row)
        if self.row <= 4:
            self.sheet.freeze_panes(self.row + 1, 0)
        self.add_row(headings, looks)

    def add_note(self, note: str, look: Look) -> None:
        """Add a row whose text runs across several columns."""
        reach, wanted = list(accumulate([*self._widths, *_SPARE_COLUMNS])), min(max(sum(self._widths), 60), PAGE_WIDTH)
        if last := next(at for at, width in enumerate(reach) if width >= wanted):
            self.sheet.merge_range(self.row, 0, self.row, last, "", self._format(**look))
        self._end_row(self._write(0, note, look, reach[last]))

    def add_gap(self) -> None:
        self._end_row(_ROW_POINTS / 2)

    def add_picture(self, picture: ChartPicture) -> None:
        options = {"image_data": io.BytesIO(picture.png), "description": f"{picture.title}: {picture.values}"}
        self.sheet.insert_image(self.row, 0, "chart.png", options | {"x_scale": 1 / ZOOM, "y_scale": 1 / ZOOM})
        self.row += math.ceil(picture.height / _ROW_PIXELS)

    def _end_row(self, height: float) -> None:
        """Set the row's height, since not every program fits a row to its text when it opens a file."""
        if height != _ROW_POINTS:
            self.sheet.set_row(self.row, min(height, _TALLEST_ROW))
        self.row += 1

    def _write(self, column: int, cell: TypedCell, look: Look, width: int) -> float:
        """Write a cell, and return the height that it needs. A look with a `link` makes it a link to that sheet."""
        place = self.row, column
        if isinstance(cell, NumberCell):
            value = float(cell.value.scaleb(-2) if cell.is_percent else cell.value)
            self.sheet.write_number(*place, value, self._format(num_format=_number_format(cell), **look))
        elif day := _day(cell):
            self.sheet.write_datetime(*place, day, self._format(num_format="yyyy-mm-dd", **look))
        elif "link" in look:
            blue = self._format(font_color="#1A5FB4", underline=1)
            self.sheet.write_url(*place, f"internal:'{look['link']}'!A1", blue, cell)
        elif cell:
            # With `quote_prefix`, text stays text even after somebody has edited the cell.
            text, format = clip(cell, MOST_CHARACTERS), self._format(quote_prefix=True, text_wrap=True, **look)
            if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this into the file as XML.
                self.sheet.write_rich_string(*place, text[:1], text[1:2], text[2:], format)
            else:
                self.sheet.write_string(*place, text, format)
            return _height(text, look, width)
        return _ROW_POINTS


def _height(text: str, look: Look, width: int) -> float:
    size: float = look.get("font_size", _FONT_POINTS) / _FONT_POINTS
    letters = max(1, (width - 1.5 * look.get("indent", 0) - 1) / size / (1.2 if "font_name" in look else 1))
    lines = sum(math.ceil(width_of(line) / letters) or 1 for line in text.split("\n"))
    return _ROW_POINTS * max(1, size) * lines


def _number_format(number: NumberCell) -> str:
    """Return the format that shows a number as it was written, but with the reader's own separators."""
    if not (number.units or number.is_grouped or number.in_brackets) and number.decimals > 6:
        return "General"
    digits = ("#,##0" if number.is_grouped else "0") + f".{'0' * min(number.decimals, 15)}".rstrip(".")
    before, after = (f'"{unit}"' if unit else "" for unit in (number.before, number.after))
    shown = f"{before}{digits}{'%' if number.is_percent else after}"
    return f"{shown};({shown})" if number.in_brackets else shown


def _day(text: str) -> date | None:
    if _DAY.fullmatch(text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    return None
