"""Turns the lines of a table on a page into rows that carry their column labels and the section rows above them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from deskhand.readers.blocks import Block, Row, unwrap
from deskhand.readers.captions import states_period, states_units
from deskhand.readers.layout.page import Frame, Line, Span
from deskhand.readers.layout.table_grid import (
    ColumnExtent,
    Rules,
    column_of,
    columns_of,
    is_amount,
    is_form_line,
    names_value,
    overlapped,
)
from deskhand.readers.layout.table_header import header_lines, is_marked
from deskhand.readers.layout.table_labels import labels_of

_TOTAL = re.compile(r"total|net cash|tổng|cộng|.*[合总總小][计計]", re.IGNORECASE)


@dataclass
class SectionRow:
    text: str
    left: float
    is_bold: bool
    is_flat: bool | None = None
    """Whether the section's rows are not indented under it. It is None until the first of those rows is read."""


@dataclass
class TableLayout:
    """A table's columns, labels and open sections, which carry over if it continues in the next column or page."""

    columns: list[ColumnExtent]
    labels: list[str]
    context: list[str]
    sections: list[SectionRow] = field(default_factory=list)


Cells = dict[int, list[Span]]
"""The lines of each cell of a row, by column."""


def read_table(lines: list[Line], frame: Frame, before: TableLayout | None) -> tuple[list[Block], TableLayout]:
    """Return a table's blocks and its layout.

    `before` is the layout of the previous table, which this one may continue, or None if something stands between the
    two.
    """
    rules = Rules(frame, lines)
    count = header_lines(lines, rules)
    columns = columns_of([line for line in lines[count:] if len(line.spans) > 1] or lines)
    if count:
        columns = _with_empty_columns(columns, lines[count - 1])
    labels, context = labels_of(lines[:count], columns, frame.horizontals)
    is_period = states_period(labels[0]) and any(re.search(r"\d{4}", label) for label in labels[1:])
    if is_period or states_units(labels[0]) or labels[0].startswith("(") or len(labels[0]) > 24:
        context, labels[0] = [*context, labels[0]], ""
    table = TableLayout(columns, labels, context)
    if before and (labels == before.labels and count):
        table.sections = before.sections
    elif before and any(before.labels) and not is_marked(lines, count) and _fits(columns, before):
        count = 0
        table = TableLayout(
            columns if len(columns) == len(before.columns) else before.columns,
            before.labels,
            before.context,
            before.sections,
        )
    return list(_blocks(_rows(lines[count:], table.columns, rules), table)), table


def _with_empty_columns(columns: list[ColumnExtent], heads: Line) -> list[ColumnExtent]:
    """Add the columns that have a header cell but no cells in the body."""
    if len(heads.spans) <= len(columns):
        return columns
    empty = [ColumnExtent(span.left, span.right) for span in heads.spans if not overlapped(span, columns)]
    if len(columns) + len(empty) > len(heads.spans) + 1:
        return columns_of([heads])
    return sorted(columns + empty, key=lambda column: column.left)


def _fits(columns: list[ColumnExtent], before: TableLayout) -> bool:
    """Return whether the columns stand where the earlier table's did, or are all shifted by the same distance."""
    if len(columns) == len(before.columns):
        shift = columns[0].left - before.columns[0].left
        pairs = list(zip(columns, before.columns, strict=True))
        return any(
            all(new.left - by < old.right + 5 and old.left < new.right - by + 5 for new, old in pairs)
            for by in (0, shift)
        )
    under = [overlapped(Span("", column.left, column.right, 0, 0), before.columns) for column in columns]
    return len(columns) > 1 and all(len(each) == 1 for each in under) and len({each[0] for each in under}) == len(under)


def _rows(lines: list[Line], columns: list[ColumnExtent], rules: Rules) -> list[Cells]:
    """Group a table's lines into rows, joining the lines of wrapped cells."""
    steps = [below.baseline - above.baseline for above, below in pairwise(lines)]
    tightest = max(min(steps, default=0), lines[0].size) if lines else 0
    is_spaced = sum(step > 1.2 * tightest for step in steps) >= 2 and tightest < 1.45 * lines[0].size
    rows: list[Cells] = []
    for at, line in enumerate(lines):
        cells: Cells = {}
        for span in line.spans:
            cells.setdefault(column_of(span, columns), []).append(span)
        step = steps[at - 1] if at else 0
        is_close = step < 1.2 * tightest and step < 1.6 * line.size
        may_join = (
            at
            and not is_form_line(line)
            and not rules.between(lines[at - 1], line)
            and (is_close or rules.separate_rows)
        )
        if may_join and _goes_on(rows[-1], cells, columns, rules.separate_rows or is_spaced, step / line.size):
            for column, spans in cells.items():
                rows[-1].setdefault(column, []).extend(spans)
        else:
            rows.append(cells)
    return rows


def _goes_on(row: Cells, line: Cells, columns: list[ColumnExtent], are_rows_parted: bool, step: float) -> bool:
    """Return whether a line continues the row above it.

    `are_rows_parted` says that rules or extra space separate the table's rows.
    """
    both = [(row[at][-1], line[at][0], _room(columns, at, line[at][0].size)) for at in line if at in row]
    if any(is_amount(above.text) and is_amount(below.text) for above, below, _ in both):
        return False
    if not both:
        return step < 0.9 or 0 not in line or are_rows_parted  # Cells may be centred on the height of their row.
    wrapped = [_is_wrapped(*each) for each in both]
    if 0 not in line:
        return are_rows_parted or any(wrapped) or len(line) == 1
    has_amounts = [any(is_amount(spans[0].text) for at, spans in each.items() if at) for each in (row, line)]
    if has_amounts[0]:
        name = line[0][0].text
        is_rest = name[0].islower() or (row.get(0, line[0])[-1].baseline < row[max(row)][0].baseline - 1)
        return (
            not has_amounts[1]
            and wrapped[0]
            and not name.endswith(":")
            and (is_rest or (len(line) > 1 and all(wrapped)))
        )
    if has_amounts[1] or len(row) == 1:
        return all(wrapped) and (len(row) == 1 or are_rows_parted)
    if are_rows_parted:
        return len(line) < len(row) or any(wrapped)
    return all(wrapped) and (len(line) < len(row) or line[0][0].text[0].islower())


def _room(columns: list[ColumnExtent], at: int, size: float) -> float:
    """Return how far to the right a line in this column is known to be able to reach."""
    return max([columns[at].right, *(after.left - 6 * size for after in columns[at + 1 : at + 2])])


def _is_wrapped(above: Span, below: Span, room: float) -> bool:
    if above.text.endswith((":", "：")) or above.bold != below.bold:
        return False
    if (below.text[0].islower() and not above.text.islower()) or above.text.endswith((",", " and", " of", " or")):
        return True
    word = below.width * len(below.text.split()[0]) / len(below.text)
    is_full = above.right + min(word, 8 * below.size) + below.size / 2 > room
    return is_full and above.width > 9 * above.size


def _blocks(rows: list[Cells], table: TableLayout) -> Iterator[Block]:
    sections = table.sections
    unused = dict(enumerate(table.labels))
    for row, following in pairwise([*rows, {}]):
        texts = {at: _text(spans) for at, spans in sorted(row.items())}
        first = row[min(row)][0]
        if list(row) == [0] and following and len(table.columns) > 1:
            yield from _open(sections, SectionRow(texts[0], first.left, first.bold), table)
            continue
        while sections and 0 in row and not _is_within(first, sections[-1]):
            yield from _close(sections, table)
        for section in sections:
            section.is_flat = bool(section.is_flat)
        yield Row(
            _cells(row, texts, table.labels),
            (*table.context, *(each.text for each in sections)),
        )
        unused = {at: label for at, label in unused.items() if at not in texts}
        if sections and sections[-1].is_flat and _TOTAL.match(texts.get(0, "")):
            sections.pop()
    if text := " ".join(filter(None, [*([] if rows else table.context), *unused.values()])):
        yield Row([("", text)], tuple(table.context if rows else ()))


def _cells(row: Cells, texts: dict[int, str], labels: list[str]) -> list[tuple[str, str]]:
    """Pair each cell with its column's label. In a form, which has no header, each name labels the value beside it."""
    names, values = list(texts)[::2], list(texts)[1::2]
    pairs = list(zip(names, values, strict=False))
    if not any(labels) and len(names) == len(values) and all(names_value(row[a][-1], row[b][0]) for a, b in pairs):
        return [(texts[name].rstrip(":： "), texts[value]) for name, value in pairs]
    return [(labels[at], text) for at, text in texts.items()]


def _open(sections: list[SectionRow], new: SectionRow, table: TableLayout) -> Iterator[Block]:
    """Open a section, and end the open ones that are indented at least as far.

    An open section stays if it has no rows yet, or if the new one is in lighter type at the same indent.
    """
    while sections and sections[-1].is_flat is not None and sections[-1].left > new.left - 2:
        if sections[-1].is_bold > new.is_bold and sections[-1].left < new.left + 2:
            break
        sections.pop()
    while sections[2:]:
        yield from _close(sections, table)
    sections.append(new)


def _close(sections: list[SectionRow], table: TableLayout) -> Iterator[Block]:
    """End the innermost section. If it had no rows under it, yield its text as a row of its own."""
    if (section := sections.pop()).is_flat is None:
        yield Row([("", section.text)], (*table.context, *(each.text for each in sections)))


def _is_within(name: Span, section: SectionRow) -> bool:
    if section.is_flat is None:
        section.is_flat = name.left < section.left + 2
    return section.is_flat or name.left >= section.left + 2


def _text(spans: list[Span]) -> str:
    text = unwrap("\n".join(span.text for span in spans))
    return re.sub(r"(?<=[$€£¥(]) (?=[\d(—])|(?<=[\d)]) (?=[)%])", "", text)
