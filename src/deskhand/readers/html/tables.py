"""Reads an HTML table: it builds the grid of cells, and finds the header rows from the markup."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from selectolax.lexbor import LexborNode

from deskhand.core.errors import TooLarge
from deskhand.readers.blocks import Block
from deskhand.readers.html.cleanup import FIELD
from deskhand.readers.labelled_rows import table
from deskhand.readers.tables import MAX_CELLS

_EMPTY_LINE = "\u200b"


def holds_data(node: LexborNode) -> bool:
    """Return whether a table holds data, and does not merely lay out the page or draw a box around paragraphs."""
    if node.attrs.sget("role") == "presentation" or node.css_first("table table table, h1, h2, h3"):
        return False
    rows = _cells(node)
    is_frame = len(rows) == 1 and any(cell.css_first("table") for cell in rows[0])
    return any(len(row) > 1 for row in rows) and not is_frame


def table_blocks(node: LexborNode, text_of: Callable[[LexborNode], str]) -> Iterator[Block]:
    """Return a table's blocks. `text_of` gives a cell's text, with a line for each of its paragraphs."""
    rows = _cells(node)
    header_rows = _header_rows(rows)
    # Empty lines set a figure level with its name in the next cell, so they must outlast the removal of spaces.
    for empty in node.css("p, div"):
        if not empty.text().strip() and not empty.css_first("br") and len(empty.css("p, div")) == 1:
            empty.insert_child(_EMPTY_LINE)
    for line_break in node.css("br"):
        line_break.insert_before(_EMPTY_LINE)

    def lines_of(cell: LexborNode) -> str:
        text = text_of(cell).replace(_EMPTY_LINE, "")
        return text.replace("\n", " ") if "\n" in text and cell.css_first("table") else text

    return table(_grid(rows, lines_of), header_rows)


def is_bold(node: LexborNode) -> bool:
    bold = "".join(part.text() for part in node.css("b, strong"))
    return bool(bold.strip()) and len("".join(bold.split())) >= len("".join(node.text().split()))


def number(node: LexborNode, attribute: str, default: int = 1) -> int:
    value = node.attrs.sget(attribute).strip()
    return max(1, int(value[:9])) if value.isdecimal() else default


def _cells(node: LexborNode) -> list[list[LexborNode]]:
    lines = [row for part in node.iter() for row in part.iter() if row.tag == "tr"]
    return [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in lines]


def _header_rows(rows: list[list[LexborNode]]) -> int | None:
    """Return the number of header rows according to the markup, or None if the markup does not say."""
    stressed = [[cell.tag == "th" or is_bold(cell) for cell in row] for row in rows[:6] if len(row) > 1]
    fields = next(([FIELD in cell.attrs for cell in row] for row in rows[:6] if len(row) > 1), [])
    if (
        stressed
        and stressed[0] == [True, False] * (len(stressed[0]) // 2)
        and stressed[0] in (stressed[1:] or stressed)
    ):
        return 0  # The table is a form: each row holds names and their values.
    marked = list(takewhile(lambda row: row and all(map(_is_head, row)), rows))
    while marked and len(marked[-1]) == 1:  # This names the first section, or else the table.
        marked.pop()
    if fields and fields == [False, True] * (len(fields) // 2) and not marked:
        return 0
    if marked and not any(cell.text().strip() for row in marked for cell in row):
        return None  # A Markdown table must have a header, so an author who wants none leaves it empty.
    if 0 < len(marked) < min(5, len(rows)):
        return len(marked)
    return 1 if stressed[:1] == [[True, True]] and {len(row) for row in rows} == {2} and not all(stressed[-1]) else None


def _is_head(cell: LexborNode) -> bool:
    group = cell.parent and cell.parent.parent
    return cell.tag == "th" or (group is not None and group.tag == "thead")


def _grid(rows: list[list[LexborNode]], text_of: Callable[[LexborNode], str]) -> list[list[str]]:
    """Return the table as a grid of text, in which a merged cell's text fills every position that it spans."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    slots = 0
    for top, row in enumerate(rows):
        left = 0
        for cell in row:
            while left in grid[top]:
                left += 1
            columns = range(left, left + min(number(cell, "colspan"), 100))
            spanned = dict.fromkeys(columns, text_of(cell))
            for below in grid[top : top + number(cell, "rowspan")]:
                below.update(spanned)
                slots += len(spanned)
            if slots > MAX_CELLS:
                raise TooLarge(f"A table spans over {MAX_CELLS:,} cells. Split it.")
    return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in grid]
