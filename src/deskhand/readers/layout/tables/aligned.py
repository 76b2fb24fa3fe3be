"""Reads a table whose rows and columns show only in how its text lines up."""

from collections import Counter

from deskhand.readers.blocks import Block
from deskhand.readers.layout.page import Frame, Line
from deskhand.readers.layout.tables.cells import is_amount
from deskhand.readers.layout.tables.close_cells import heads_apart
from deskhand.readers.layout.tables.columns import ColumnExtent, column_of, columns_of, overlapped
from deskhand.readers.layout.tables.header import header_lines, is_marked
from deskhand.readers.layout.tables.labels import labels_of
from deskhand.readers.layout.tables.rows import BodyRow, as_section, rows_of
from deskhand.readers.layout.tables.rules import Rules
from deskhand.readers.layout.tables.writing import TableLayout, continued, table_blocks


def read_lines(lines: list[Line], frame: Frame, before: TableLayout | None) -> tuple[list[Block], TableLayout]:
    """Return the table's blocks and its layout. `before` is that of a table which this one may continue."""
    rules = Rules(frame, lines)
    count = header_lines(lines, rules)
    columns = columns_of([line for line in lines[count:] if len(line.spans) > 1] or lines)
    if panels := [
        at for at in range(count, len(lines) - 1) if _heads_panel(lines[at], lines[at + 1 : at + 3], columns)
    ]:
        if count > 1 and _heads_panel(lines[count - 1], lines[count : count + 2], columns):
            count -= 1
            panels.append(count)
        lines = [
            Line([as_section(line.spans[0], columns)], line.baseline, line.size) if at in panels else line
            for at, line in enumerate(lines)
        ]
    header = heads_apart(lines[:count], columns, frame)
    if header:
        columns = _with_empty_columns(columns, header[-1])
    heads = labels_of(header, columns, rules)
    table = TableLayout.of(columns, heads.labels, heads.shared)
    if earlier := continued(table, before, is_marked(lines, count)):
        if any(table.labels) and table.labels == earlier.labels:
            table = earlier
        else:
            return list(table_blocks(rows_of(lines, earlier.columns, rules), earlier)), earlier
    if header and _are_muddled(lines[count:], columns):
        table = TableLayout(columns, [""] * len(columns), _as_they_stand(header), is_doubtful=True)
        rows = [BodyRow({at: [span] for at, span in enumerate(line.spans)}) for line in lines[count:]]
        table.labels = [""] * max(len(columns), *(len(row.cells) for row in rows))
        return list(table_blocks(rows, table)), table
    rows = rows_of(lines[count:], columns, rules)
    if heads.is_doubtful or _lack_heads(rows, table.labels):
        table.context, table.is_doubtful = _as_they_stand(header), True
    return list(table_blocks(rows, table)), table


def _heads_panel(line: Line, below: list[Line], columns: list[ColumnExtent]) -> bool:
    """Return whether the line is words centred over the figures below it, such as "Percent", which head those rows."""
    if len(line.spans) > 1 or len(columns) < 3 or line.left < columns[0].right or not line.text[0].isupper():
        return False
    centre = line.spans[0].centre
    is_centred = any(abs(centre - (first.left + columns[-1].right) / 2) < 2.5 * line.size for first in columns[:2])
    cells = [span.text for each in below for span in each.spans[1:]]
    return is_centred and sum(map(is_amount, cells)) > 0.7 * len(cells)


def _as_they_stand(header: list[Line]) -> list[str]:
    return [" | ".join(span.text for span in line.spans) for line in header]


def _lack_heads(rows: list[BodyRow], labels: list[str]) -> bool:
    """Return whether the table has several columns of figures, and one of them has no label."""
    if all(labels[1:]):
        return False
    counts = Counter(at for row in rows for at, spans in row.cells.items() if at and is_amount(spans[0].text))
    figures = [at for at, count in counts.items() if count >= max(3, len(rows) / 2)]
    return len(figures) > 1 and not all(labels[at] for at in figures)


def _are_muddled(body: list[Line], columns: list[ColumnExtent]) -> bool:
    """Return whether many rows have figures that lie across two columns, or two figures in one column."""
    figures = [own for line in body[:20] if (own := [span for span in line.spans[1:] if is_amount(span.text)])]
    muddled = sum(
        len({column_of(span, columns) for span in own}) < len(own)
        or any(len(overlapped(span, columns)) > 1 for span in own)
        for own in figures
    )
    return 4 * muddled > len(figures)


def _with_empty_columns(columns: list[ColumnExtent], heads: Line) -> list[ColumnExtent]:
    """Add the columns that have a header cell but no cells in the body."""
    if len(heads.spans) <= len(columns):
        return columns
    empty = [ColumnExtent(span.left, span.right) for span in heads.spans if not overlapped(span, columns)]
    if len(columns) + len(empty) > len(heads.spans) + 1:
        return columns_of([heads])
    return sorted(columns + empty, key=lambda column: column.left)
