"""Writes a table's rows as blocks that carry their column labels and the section rows above them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from deskhand.readers.blocks import Block, Paragraph, Row
from deskhand.readers.captions import states_period, states_units
from deskhand.readers.layout.page import Span
from deskhand.readers.layout.tables.cells import names_value, text_of
from deskhand.readers.layout.tables.columns import ColumnExtent, overlapped
from deskhand.readers.layout.tables.rows import BodyRow
from deskhand.readers.split import LABEL_LIMIT

_TOTAL = re.compile(r"total|net cash|tổng|cộng|.*[合总總小][计計]", re.IGNORECASE)


@dataclass
class SectionRow:
    text: str
    left: float
    is_bold: bool
    is_flat: bool | None = None
    """Whether the section's rows are not indented under it. It is None until the first of those rows is read."""
    has_plain_rows: bool = False


@dataclass
class TableLayout:
    """A table's columns, labels and open sections, which carry over if it continues in the next column or page."""

    columns: list[ColumnExtent]
    labels: list[str]
    context: list[str]
    sections: list[SectionRow] = field(default_factory=list)
    is_doubtful: bool = False
    """Whether some heads could not be matched to columns. The header's lines are then in `context`, as they stand."""

    @classmethod
    def of(cls, columns: list[ColumnExtent], labels: list[str], context: list[str]) -> "TableLayout":
        """Return a new table's layout. A period, units or a long text in the header's corner becomes context."""
        corner, *heads = labels
        is_period = states_period(corner) and any(re.search(r"\d{4}", head) for head in heads)
        if is_period or states_units(corner) or corner.startswith("(") or (len(corner) > 24 and corner not in heads):
            return cls(columns, ["", *heads], [*context, corner])
        return cls(columns, labels, context)


def continued(table: TableLayout, before: TableLayout | None, has_own_header: bool) -> TableLayout | None:
    """Return the layout to go on with if the table continues the one before, whether or not it repeats its header."""
    if not before or not (any(before.labels) or before.is_doubtful):
        return None
    if any(table.labels) and table.labels == before.labels:
        return replace(table, sections=before.sections)
    if has_own_header or not _fits(table.columns, before):
        return None
    return replace(before, columns=table.columns) if len(table.columns) == len(before.columns) else before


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


def table_blocks(rows: list[BodyRow], table: TableLayout) -> Iterator[Block]:
    """Yield the rows. Lists that stand side by side under the same heads are given one after the other."""
    labels = table.labels
    # Rows carry only a part of a long text, so it is also given once in full.
    yield from (
        Paragraph(text) for text in dict.fromkeys([*table.context, *labels]) if len(text.encode()) > LABEL_LIMIT
    )
    width = next((at for at in range(2, len(labels)) if all(labels) and labels == labels[:at] * (len(labels) // at)), 0)
    if not width:
        yield from _blocks(rows, table)
        return
    for start in range(0, len(labels), width):
        parts = ({at - start: row.cells[at] for at in range(start, start + width) if at in row.cells} for row in rows)
        yield from _blocks(
            [BodyRow(part) for part in parts if part], replace(table, labels=labels[:width], sections=[])
        )


def _blocks(rows: list[BodyRow], table: TableLayout) -> Iterator[Block]:
    sections = table.sections
    unused = dict(enumerate(table.labels))
    for body_row, following in pairwise([*rows, None]):
        assert body_row
        row = body_row.cells
        texts = {at: text_of(spans) for at, spans in sorted(row.items())}
        first = row[min(row)][0]
        if list(row) == [0] and following and len(table.columns) > 1:
            yield from _open(sections, SectionRow(texts[0], first.left, first.bold), table)
            continue
        while sections and 0 in row and not _is_within(first, sections[-1]):
            yield from _close(sections, table)
        for section in sections:
            section.is_flat = bool(section.is_flat)
        yield Row(
            _cells(body_row, texts, table.labels),
            (*table.context, *(each.text for each in sections)),
        )
        used = {at + offset for at in texts for offset in range(body_row.widths.get(at, 1) if at else 1)}
        unused = {at: label for at, label in unused.items() if at not in used}
        if sections and sections[-1].is_flat and _TOTAL.match(texts.get(0, "")):
            sections.pop()
    if text := " ".join(filter(None, [*([] if rows else table.context), *unused.values()])):
        yield Row([("", text)], tuple(table.context if rows else ()))


def _cells(row: BodyRow, texts: dict[int, str], labels: list[str]) -> list[tuple[str, str]]:
    """Pair each cell with its column's label. In a form, which has no header, each name labels the value beside it."""
    names, values = list(texts)[::2], list(texts)[1::2]
    pairs = list(zip(names, values, strict=False))
    if (
        not any(labels)
        and len(names) == len(values)
        and all(names_value(row.cells[a][-1], row.cells[b][0]) for a, b in pairs)
    ):
        return [(texts[name].rstrip(":： "), texts[value]) for name, value in pairs]
    covered = {at: dict.fromkeys(labels[at : at + (row.widths.get(at, 1) if at else 1)]) for at in texts}
    return [(" / ".join(filter(None, covered[at])), text) for at, text in texts.items()]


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
    """Return whether a row belongs to the section, which ends with its indent or at a name in its own bold type."""
    is_indented = name.left > section.left + 0.15 * name.size
    if section.is_flat is None:
        section.is_flat, section.has_plain_rows = not is_indented, not name.bold
    if section.is_flat and section.is_bold and section.has_plain_rows and name.bold and not is_indented:
        return bool(_TOTAL.match(name.text))
    return section.is_flat or is_indented
