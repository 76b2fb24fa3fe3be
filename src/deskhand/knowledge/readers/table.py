"""Any format's table, as rows that keep their column labels."""

from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, groupby, islice, pairwise, zip_longest

from deskhand.knowledge.blocks import Block, Heading, Paragraph, Row
from deskhand.knowledge.split import LABEL_LIMIT
from deskhand.tables.header import HEADER_ROWS, column_labels, header_span, is_missing, kind

TITLE = 9
"""The level of a table's title: below every heading of the document."""


def table(rows: Iterable[list[str]], header_rows: int | None = None) -> Iterator[Block]:
    """Give `header_rows` if the format marks them. Merged cells come filled with their value."""
    rest = ([" ".join(cell.split()) for cell in row] for row in rows)
    first = list(islice(dropwhile(lambda row: not any(row), rest), HEADER_ROWS))
    top, end = header_span(first) if header_rows is None else (0, header_rows)
    if not any(map(any, first[end:])) or (header_rows is None and _is_pair(first[top:end])):
        end = top
    titles = [_line(row) for row in first[:top] if any(row)]
    labels = column_labels(first[top:end])
    if titles:
        yield Heading(titles[0], TITLE)
    yield from map(Paragraph, titles[1:])
    yield from (Paragraph(label) for label in labels if len(label.encode()) > LABEL_LIMIT)  # Rows carry only its start.
    yield from _rows(labels, chain(first[end:], rest))
    if titles:
        yield Heading("", TITLE)


def _rows(labels: list[str], rows: Iterable[list[str]]) -> Iterator[Block]:
    last: list[str] = []
    after_gap = False
    unused = dict(enumerate(labels))  # The labels of empty columns are still text of the document.
    for row, following in pairwise(chain(rows, [[]])):
        if not any(row):
            after_gap = True
        elif _is_note(row):
            yield Paragraph(row[0])
        elif after_gap and _starts_another_table(last, row, following):
            yield Paragraph(_line(unused.values()))
            labels, unused, after_gap = row, dict(enumerate(row)), False
        else:
            yield Row(_cells(labels, row))
            unused = {at: label for at, label in unused.items() if not any(row[at : at + 1])}
            last, after_gap = row, False
    yield Paragraph(_line(unused.values()))


def _is_pair(header: list[list[str]]) -> bool:
    """A name and its value are not the labels of two columns."""
    cells = [cell for row in header for cell in row if cell]
    if len(cells) != 2 or cells[1].endswith((":", "：", "?", ")")):
        return False
    return cells[0].endswith((":", "：")) or len(cells[1].split()) > 6


def _cells(labels: list[str], row: list[str]) -> list[tuple[str, str]]:
    """Words that were merged across columns are said once for each label."""
    cells = list(zip_longest(labels, row, fillvalue=""))
    return [cell for before, cell in pairwise([("", ""), *cells]) if cell != before or kind(cell[1])]


def _is_note(row: list[str]) -> bool:
    """Words merged across the whole table belong to no column."""
    return len(row) > 2 and len(set(row)) == 1 and len(row[0]) > 20


def _starts_another_table(last: list[str], row: list[str], following: list[str]) -> bool:
    """Words stand wherever the rows before and after have figures."""
    if len(set(row) - {""}) < 2 or any(map(kind, row)) or not any(map(kind, last)):
        return False
    above_figures = [cell for cell, below in zip_longest(row, following, fillvalue="") if kind(below)]
    return bool(above_figures) and not any(map(is_missing, above_figures))


def _line(row: Iterable[str]) -> str:
    return " ".join(cell for cell, _ in groupby(row) if cell)
