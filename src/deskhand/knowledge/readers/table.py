"""Any format's table, as rows that keep their column labels."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, zip_longest

from deskhand.grids import HEADER_ROWS, column_labels, header_span
from deskhand.knowledge.split import Block, Heading, Paragraph, Row

CAPTION = 9
"""The level of a table's title: below every heading of the document."""


def table(rows: Iterable[list[str]], header_rows: int | None = None) -> Iterator[Block]:
    """Give `header_rows` if the format marks them. Merged cells come filled with their value."""
    rest = ([" ".join(cell.split()) for cell in row] for row in rows)
    first = list(islice(rest, HEADER_ROWS))
    top, end = header_span(first) if header_rows is None else (0, header_rows)
    if not any(map(any, first[end:])):
        end = top  # Labels without rows would be lost.
    labels = column_labels(first[top:end])
    titles = [_line(row) for row in first[:top] if any(row)]
    if titles:
        yield Heading(titles[0], CAPTION)
        yield from map(Paragraph, titles[1:])
    for row in chain(first[end:], rest):
        if len(row) > 1 and len(set(row)) == 1 and not row[0][:1].isdigit():
            yield Paragraph(row[0])  # A note across the whole table belongs to no column.
        else:
            yield Row([cell for cell, _ in groupby(zip_longest(labels, row, fillvalue=""))])
    if titles:
        yield Heading("", CAPTION)


def _line(row: list[str]) -> str:
    return " ".join(cell for cell, _ in groupby(row) if cell)
