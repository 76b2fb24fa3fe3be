"""Reads a table whose cells the file states, by its tags or its ruled lines."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from deskhand.readers.blocks import Block, Paragraph
from deskhand.readers.captions import is_caption
from deskhand.readers.labelled_rows import is_form
from deskhand.readers.layout.page import Line, lines_of
from deskhand.readers.layout.tables.cells import has_amounts, is_amount, is_form_line, is_year
from deskhand.readers.layout.tables.columns import ColumnExtent
from deskhand.readers.layout.tables.grids import FilledCell, FilledGrid
from deskhand.readers.layout.tables.header import is_data, is_marked, starts_with_values
from deskhand.readers.layout.tables.labels import label_of
from deskhand.readers.layout.tables.rows import BodyRow, Cells, as_section, rows_of
from deskhand.readers.layout.tables.writing import TableLayout, continued, table_blocks

_MAX_HEADER = 6
_LOOKED_AT = 32  # A header shows in how it differs from so many of the first rows.

_Row = list[FilledCell]


def read_grid(grid: FilledGrid, before: TableLayout | None) -> tuple[list[Block], TableLayout]:
    """Return the table's blocks and its layout. `before` is that of a table which this one may continue."""
    columns = _extents(grid)
    blocks: list[Block] = []
    for title, rows in _tables(grid.rows, grid.width):
        lines = [_as_line(row, columns) for row in rows[:_LOOKED_AT]]
        count = _header_rows(rows[:_LOOKED_AT], lines)
        labels, shared = _labels(rows[:count], len(columns))
        table = TableLayout.of(columns, labels, [*title, *shared])
        is_own = bool(count) and (_is_tagged(rows[0]) or is_marked(lines, count))
        if earlier := continued(table, before, is_own):
            blocks += (Paragraph(text) for text in title if text not in earlier.context)
            count, table = count * (table.labels == earlier.labels), earlier
        blocks += table_blocks([part for row in rows[count:] for part in _body_rows(row, rows, table.columns)], table)
        before = table
    return blocks, table


def _extents(grid: FilledGrid) -> list[ColumnExtent]:
    """Return how far the text of each column reaches."""
    extents = []
    for at in range(grid.width):
        cells = [cell for cell in grid.cells if at in cell.columns]
        narrowest = min(len(cell.columns) for cell in cells)
        spans = [span for cell in cells if len(cell.columns) == narrowest for span in cell.spans]
        extents.append(ColumnExtent(min(span.left for span in spans), max(span.right for span in spans)))
    return extents


def _as_line(row: _Row, columns: list[ColumnExtent]) -> Line:
    """Return the row as one line, with a span for each cell. A cell that starts with a figure counts as that figure."""
    spans = []
    for cell in row:
        parts = cell.parts
        text = parts[0].text if parts[1:] and all(is_amount(part.text) for part in parts) else cell.text
        left, right = columns[cell.columns.start].left, columns[cell.columns[-1]].right
        spans.append(parts[0].part(text, left, right))
    return Line(spans, spans[0].baseline, spans[0].size)


def _tables(rows: list[_Row], width: int) -> Iterator[tuple[list[str], list[_Row]]]:
    """Yield each table's title and rows. One grid may hold several tables, each under a header of its own."""
    first = next(row for row in rows if len(row) > 1)
    heads = [cell.text for cell in first[1:]]
    title: list[str] = []
    start = 0
    for at, (above, row) in enumerate(pairwise(rows[:-1]), 1):
        if len(row) < 2 or at < start + 2 or not any(is_amount(cell.lines[0].text) for cell in rows[at + 1][1:]):
            continue
        texts = [cell.text for cell in row[1:]]
        is_new = all(cell.spans[0].bold or is_year(text) for cell, text in zip(row[1:], texts, strict=True))
        is_new &= len(row) > width / 2 and not any(map(is_amount, texts)) and not rows[at + 1][-1].spans[0].bold
        has_title = len(above) == 1
        earlier = rows[at - 1 - has_title]
        if (texts == heads or is_new) and at - has_title > start + 1 and _is_figures(earlier):
            yield title, rows[start : at - has_title]
            title, start = [above[0].text] * has_title, at
    yield title, rows[start:]


def _is_figures(row: _Row) -> bool:
    return 2 * sum(is_amount(cell.lines[0].text) for cell in row[1:]) >= max(1, len(row) - 1)


def _is_tagged(row: _Row) -> bool:
    return all(cell.is_head for cell in row[1:] or row)


def _header_rows(rows: list[_Row], lines: list[Line]) -> int:
    """Return how many of the first rows are the header."""
    wide = [at for at, row in enumerate(rows) if len(row) > 1 or row[0].columns.start]
    if len(wide) < 2:
        return 0
    top = wide[0]
    if not _is_tagged(rows[top]) and not _starts_with_header(rows[top:], [lines[at] for at in wide]):
        return 0
    count = top + 1
    while count < min(wide[-1], top + _MAX_HEADER) and _is_lower_level(rows, lines, count):
        count += 1
    return count if _is_tagged(rows[top]) or not _is_boxed_form(rows[count - 1], rows[count:]) else 0


def _is_boxed_form(heads: _Row, body: list[_Row]) -> bool:
    """Return whether the rows of words are divided in different ways under one head, as the boxes of a form are."""
    for head in (cell.columns for cell in heads if len(cell.columns) > 1 and cell.columns.start):
        under = [[cell for cell in row if cell.columns.start in head] for row in body]
        divided = [cell for cells in under if len(cells) > 1 for cell in cells]
        is_ever_whole = any(cell.columns == head for cells in under for cell in cells)
        if is_ever_whole and 2 * sum(is_amount(cell.text) for cell in divided) < len(divided):
            return True
    return False


def _starts_with_header(rows: list[_Row], lines: list[Line]) -> bool:
    first, *others = lines
    if any(len(cell.columns) > 1 for cell in rows[0]) and len(rows[1]) > len(rows[0]) and not is_form_line(first):
        return not has_amounts(first) or not has_amounts(others[0])
    if rows[0][0].columns.start and not has_amounts(first):
        return True
    if is_data(first, [], others[:5], is_ruled=rows[0][0].columns.start > 0) or starts_with_values(lines):
        return False
    return is_marked(lines, 1) or not is_form([[span.text for span in line.spans] for line in lines], 1)


def _is_lower_level(rows: list[_Row], lines: list[Line], at: int) -> bool:
    """Return whether the row belongs to the header above it."""
    above, row, line, below = rows[at - 1], rows[at], lines[at], lines[at + 1 : at + 6]
    width = max(each[-1].columns.stop for each in rows)
    if len(row) == 1 and (not row[0].columns.start or any(_heads_panel(each, width) for each in rows[at + 1 :])):
        return False
    if any(cell in above for cell in row) or all(cell.is_head for cell in row):
        return True
    if is_data(line, lines[:at], below, is_ruled=row[0].columns.start > 0):
        return False
    groups = [cell.columns for cell in above if len(cell.columns) > 1]
    is_divided = any(sum(cell.columns.start in group for cell in row) > 1 for group in groups)
    is_marked_so = line.is_bold and not any(each.is_bold for each in below[:2] if len(each.spans) > 1)
    is_over_figures = any(map(has_amounts, below[:2]))
    if is_divided or (len(row) > len(above) + 1 and is_over_figures):
        return (
            is_over_figures
            or is_marked_so
            or row[0].columns.start > 0
            or (at == 1 and any(group.start for group in groups))
        )
    is_unnamed = row[0].columns.start > 0 or not any(cell.columns.start == 0 for cell in above)
    is_dated = all(is_year(span.text) for span in line.spans[1:])
    return (
        is_marked_so or has_amounts(line) or (is_over_figures and (row[0].columns.start > 0 or is_unnamed & is_dated))
    )


def _labels(header: list[_Row], width: int) -> tuple[list[str], list[str]]:
    """Return the columns' labels, and the heads that stand over all the columns of values."""
    parts: list[list[str]] = [[] for _ in range(width)]
    shared = []
    for cell in {id(cell): cell for row in header for cell in row}.values():
        text = cell.text
        is_upper = cell not in header[-1]
        is_over_all = len(cell.columns) > 1 and cell.columns.start <= 1 and cell.columns.stop == width
        if is_upper and (is_over_all or ([cell] in header and (is_caption(text) or not cell.columns.start))):
            shared.append(text)
        else:
            for at in _reach(cell, header) if is_upper else cell.columns:
                parts[at].append(text)
    return [label_of([text for text, _ in groupby(part)]) for part in parts], shared


def _reach(cell: FilledCell, header: list[_Row]) -> range:
    """Return the columns of an upper head. One of several alike groups may have empty cells in place of merged ones."""
    lowest = {each.columns.start: each.text for each in header[-1]}
    start = cell.columns.start
    twins = [at for at, text in lowest.items() if at != start and text == lowest.get(start)]
    if len(cell.columns) > 1 or not twins:
        return cell.columns
    group = range(start, start + min(abs(at - start) for at in twins))
    others = {each.columns.start for row in header if cell in row for each in row if each is not cell}
    is_first = min(start, *twins) <= 2 and set(group) <= lowest.keys()
    return group if is_first and others.isdisjoint(group) else cell.columns


def _heads_panel(row: _Row, width: int) -> bool:
    """Return whether the row is one cell over all the columns of values, such as "Percent", which heads later rows."""
    return len(row) == 1 and width > 2 and row[0].columns == range(1, width) and not is_amount(row[0].text)


def _body_rows(row: _Row, rows: list[_Row], columns: list[ColumnExtent]) -> list[BodyRow]:
    """Return the row, or its several rows if no lines are drawn between those."""
    if _heads_panel(row, len(columns)) and row is not rows[-1]:
        return [BodyRow({0: [as_section(part, columns) for part in row[0].parts]})]
    cells = {cell.columns.start: cell.parts for cell in row}
    widths = {cell.columns.start: len(cell.columns) for cell in row}
    own = {at: cells[at] for cell in row if len(cell.rows) == 1 for at in [cell.columns.start]}
    if sum(len(spans) > 1 for spans in own.values()) < 2 or not _holds_rows(own, len(rows)):
        return [BodyRow(cells, widths)]
    # A cell of one line beside several rows, and none of their figures, names all of them.
    common = {at: spans for at, spans in cells.items() if at not in own or (at == 0 and len(spans) == 1)}
    lines = lines_of(span for at, spans in cells.items() if at not in common for span in spans)
    parts = [part.cells for part in rows_of(lines, columns, None)]
    return [BodyRow({at: common.get(at, []) + part.get(at, []) for at in common | part}, widths) for part in parts]


def _holds_rows(cells: Cells, count: int) -> bool:
    """Return whether the lines of these cells are rows, and not the two or three lines of one row's cells.

    `count` is the number of ruled rows in the table. If that is small, they may be just a header, a body and a total.
    """
    starts = [
        [span for span in spans if not span.text[0].islower() and span.text[0] not in "(["] for spans in cells.values()
    ]
    tall = [spans for spans in starts if len(spans) > 1]
    if len(tall) < 2:
        return False
    names, *others = tall
    figures = [[span for span in spans if is_amount(span.text)] for spans in others]
    stacked = max(figures, key=len)
    if len(stacked) > 1:
        return 2 * sum(
            any(abs(name.baseline - each.baseline) < 1.5 * each.size for name in names) for each in stacked
        ) > len(stacked)
    baselines = [{round(span.baseline / 2) for span in spans} for spans in tall]
    is_short = all(len(spans) > 0.7 * len(own) for spans, own in zip(starts, cells.values(), strict=True))
    # Chinese has no small letters to show that a line goes on, but all its wrapped lines are full.
    is_wrapped = any(
        min(span.width for span in spans[:-1]) > max(6 * spans[0].size, 0.9 * max(span.width for span in spans))
        for spans in tall
    )
    return count <= 3 and is_short and not is_wrapped and len(set.intersection(*baselines)) > 2
