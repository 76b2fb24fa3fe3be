"""What Excel's two binary formats, XLS and XLSB, share."""

import re
from typing import Protocol

from deskhand.readers.superscripts import lowered, raised
from deskhand.readers.tables.sheet import Position, Sheet

SUBTOTAL = re.compile(rb"[\x22\x42\x62][\x02-\x1e]\x58\x01")
"""Matches a call of SUBTOTAL in a compiled formula."""
_RAISED, _LOWERED = 1, 2


class CellFont(Protocol):
    @property
    def struck_out(self) -> int: ...

    @property
    def escapement(self) -> int: ...


def apply_fonts(sheet: Sheet, at: Position, fonts: list[tuple[int, CellFont]]) -> None:
    """Show a cell's superscripts, and remove its struck-out parts. Each font comes with its offset in the text."""
    if any(font.struck_out or font.escapement for _, font in fonts):
        text = sheet.shown(*at)
        ends = [*(start for start, _ in fonts[1:]), len(text)]
        runs = ((text[start:end], font) for (start, font), end in zip(fonts, ends, strict=True) if not font.struck_out)
        sheet.texts[at] = "".join(
            raised(run) if font.escapement == _RAISED else lowered(run) if font.escapement == _LOWERED else run
            for run, font in runs
        )
    if any(font.struck_out for _, font in fonts):
        sheet.struck.add(at)
