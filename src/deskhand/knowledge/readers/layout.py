"""The layout that LiteParse finds on a PDF's pages, as blocks."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import mode

from liteparse.types import LayoutBlock, ParsedPage, WordBox

from deskhand.knowledge.blocks import Block, Heading, Paragraph, unwrap
from deskhand.knowledge.readers.table import table
from deskhand.tables.header import HEADER_ROWS, header_span, kind

_MARKDOWN = re.compile(r"\\([\\*_`#|\[\]])|\*+")
_STATEMENT = re.compile(r"[.。]$|\d[.,]\d+$|\d%")


class Layout:
    """Remembers what a page needs from those before it: running heads, and the header of a table that goes on."""

    def __init__(self) -> None:
        self._page_tops: set[str] = set()
        self._header: list[list[str]] = []

    def blocks(self, page: ParsedPage) -> Iterator[Block]:
        parts = [part for part in page.blocks or () if part.kind not in ("figure", "rule")]
        lines = _lines(page)
        if width := _torn_table(parts, lines):
            for is_table, run in groupby(lines, lambda line: len(line) == width):
                rows = list(run)
                yield from self._table(rows) if is_table else (Paragraph(" ".join(row)) for row in rows)
            return
        for part in parts:
            text = _plain(part.text or "")
            if part is parts[0] and part.kind == "heading":
                if text in self._page_tops:
                    continue
                self._page_tops.add(text)
                if page.page_num == 1:
                    yield Paragraph(text)  # A search for the title should lead to the first page.
            yield from self._part(part, text)

    def _part(self, part: LayoutBlock, text: str) -> Iterator[Block]:
        if part.kind == "table":
            rows = [part.header, *(part.rows or ())]
            yield from self._table([[_plain(cell.text) for cell in row] for row in rows if row])
        elif part.kind == "heading" and not _STATEMENT.search(text):  # Large print alone does not make a heading.
            self._header = []
            yield Heading(text, part.level or 1)
        elif part.kind == "list_item":
            yield Paragraph(f"{part.marker if part.ordered else '-'} {text}")
        else:
            yield Paragraph("\n".join(part.lines or [text]))

    def _table(self, rows: list[list[str]]) -> Iterator[Block]:
        top, end = header_span(rows[:HEADER_ROWS])
        if top < end:
            self._header = rows[top:end]
        elif rows and self._header and len(self._header[0]) == len(rows[0]):
            rows = self._header + rows
        return table(rows)


def _lines(page: ParsedPage) -> list[list[str]]:
    """The page row by row, each row parted into cells where the words stand far apart."""
    rows: list[list[WordBox]] = []
    for word in sorted((word for item in page.text_items for word in item.words), key=lambda word: word.y):
        if rows and word.y - rows[-1][0].y < word.height / 2:
            rows[-1].append(word)
        else:
            rows.append([word])
    return [_cells(sorted(row, key=lambda word: word.x)) for row in rows]


def _cells(words: list[WordBox]) -> list[str]:
    cells = [words[0].text]
    for before, word in pairwise(words):
        if word.x - before.x - before.width > word.height * 0.7:
            cells.append(word.text)
        else:
            cells[-1] += f" {word.text}"
    return cells


def _torn_table(parts: list[LayoutBlock], lines: list[list[str]]) -> int:
    """The width of a table that fills the page and that LiteParse took for columns of prose, or 0."""
    widths = [len(line) for line in lines if len(line) > 1 and any(map(kind, line)) and max(map(len, line)) < 40]
    if len(widths) < 4:
        return 0
    width = mode(widths)
    found = sum(len(row) >= width for part in parts for row in part.rows or ())
    return width if widths.count(width) * 2 > len(lines) and found * 2 < widths.count(width) else 0


def _plain(markdown: str) -> str:
    """LiteParse has joined the lines with spaces, in Chinese too."""
    return unwrap(_MARKDOWN.sub(r"\1", markdown).replace(" ", "\n"))
