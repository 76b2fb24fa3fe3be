"""A table's lines, as rows that carry their column labels and the section rows above them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from deskhand.knowledge.blocks import Block, Row, unwrap
from deskhand.knowledge.captions import states_units
from deskhand.knowledge.readers.layout.grid import (
    Column,
    column_of,
    columns_of,
    is_amount,
    is_form_line,
    is_year,
    names_value,
    overlapped,
)
from deskhand.knowledge.readers.layout.heads import labels_of
from deskhand.knowledge.readers.layout.page import Frame, Line, Span

_MAX_HEADER_LINES = 9
_TOTAL = re.compile(r"total|net cash|tổng|cộng|.*[合总總小][计計]", re.IGNORECASE)


@dataclass
class Section:
    text: str
    left: float
    is_bold: bool
    is_flat: bool | None = None
    """Whether its rows are not indented under it. Not known until the first of them."""


@dataclass
class Table:
    """What the rest of a table needs, if it goes on in the next column or on the next page."""

    columns: list[Column]
    labels: list[str]
    context: list[str]
    sections: list[Section] = field(default_factory=list)


Cells = dict[int, list[Span]]
"""The lines of each cell of a row, by column."""


def read_table(lines: list[Line], frame: Frame, before: Table | None) -> tuple[list[Block], Table]:
    """`before` is the table that the last page ended with, if nothing stands between it and this one."""
    rules = _Rules(frame, lines)
    count = _header_lines(lines, rules)
    columns = columns_of([line for line in lines[count:] if len(line.spans) > 1] or lines)
    if count:
        columns = _with_empty_columns(columns, lines[count - 1])
    labels, context = labels_of(lines[:count], columns, frame.horizontals)
    if states_units(labels[0]) or labels[0].startswith("(") or len(labels[0]) > 24:
        context, labels[0] = [*context, labels[0]], ""
    table = Table(columns, labels, context)
    if before and (labels == before.labels and count):
        table.sections = before.sections
    elif before and any(before.labels) and not _is_marked_header(lines, count) and _fits(columns, before):
        count = 0
        table = Table(
            columns if len(columns) == len(before.columns) else before.columns,
            before.labels,
            before.context,
            before.sections,
        )
    return list(_blocks(_rows(lines[count:], table.columns, rules), table)), table


class _Rules:
    """The rules that are drawn across a table."""

    def __init__(self, frame: Frame, lines: list[Line]) -> None:
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        top, bottom = lines[0].baseline, lines[-1].baseline
        self._heights = sorted(rule.top for rule in frame.horizontals if rule.left < left + 20 and rule.right > left)
        inner = sum(self.between(above, below) for above, below in pairwise(lines))
        has_walls = any(
            left < rule.left < right and rule.top < bottom and top < rule.bottom for rule in frame.verticals
        )
        self.part_rows = inner >= 2 or (inner == 1 and has_walls and len(lines) < 8)

    def between(self, above: Line, below: Line) -> bool:
        return bisect_left(self._heights, above.baseline) < bisect_left(self._heights, below.baseline - below.size / 2)


def _header_lines(lines: list[Line], rules: _Rules) -> int:
    """How many of the first lines are the header. Where nothing marks it, the first row of a table of words is one."""
    wide = [at for at, line in enumerate(lines) if len(line.spans) > 1]
    if any(is_form_line(lines[at]) and not _has_figures_under(lines[at + 1 :]) for at in wide[:1]) or (
        len(wide) > 2
        and all(is_form_line(lines[at]) and len(lines[at].spans) > 2 for at in wide[1:3])
        and len(lines[wide[0]].spans) < len(lines[wide[1]].spans)
    ):
        return 0
    first = next((at for at in wide if _is_data(lines[at], lines[at + 1 :])), None)
    left = min(line.left for line in lines)
    if first is not None and first <= _MAX_HEADER_LINES and not _has_word_rows(lines[:first], left):
        second = min(lines[at].spans[1].left for at in wide if at >= first)
        while first and len(lines[first - 1].spans) == 1 and lines[first - 1].right < second:
            if states_units(lines[first - 1].text) and lines[first - 1].text.startswith("("):
                break
            first -= 1  # A section row, or the start of a long name.
        return 0 if _is_names_and_values(lines, first) else first
    if len(wide) < 2:
        return 0
    count = wide[0] + 1
    ruled = next((at for at in range(count, min(len(lines), 5)) if rules.between(lines[at - 1], lines[at])), 0)
    if rules.part_rows and ruled and not _has_word_rows(lines[:ruled], left):
        count = ruled
    while (
        count < wide[-1]
        and count < 4
        and _is_bold(lines[count])
        and not _is_bold(lines[wide[-1]])
        and lines[count].right > lines[wide[0]].spans[1].left
    ):
        count += 1
    return 0 if count > wide[-1] or _is_names_and_values(lines, count) else count


def _has_figures_under(below: list[Line]) -> bool:
    rows = [other for other in below if len(other.spans) > 1][:4]
    return len(rows) > 1 and not any(map(is_form_line, rows)) and all(is_amount(row.spans[-1].text) for row in rows[1:])


def _is_data(line: Line, below: list[Line]) -> bool:
    amounts = [span for span in line.spans[1:] if is_amount(span.text)]
    # Columns may be headed by figures, such as 1, 2 and 3, if they are in bold and the rows beneath are not.
    is_head = (
        all(span.text.isdigit() for span in amounts) and _is_bold(line) and below and not any(map(_is_bold, below[:3]))
    )
    return bool(amounts) and not is_head


def _has_word_rows(lines: list[Line], left: float) -> bool:
    """Whether these lines hold rows of their own, and not only the wrapped lines of a header."""
    rows = [
        line for line in lines if len(line.spans) > 1 and line.left < left + 2 and not line.spans[0].text[0].islower()
    ]
    return len([line for line in rows[1:] if not line.spans[-1].bold and not is_year(line.spans[-1].text)]) >= 2 or (
        len(rows) > 1 and _is_bold(rows[0]) and not any(span.bold for span in rows[1].spans)
    )


def _is_names_and_values(lines: list[Line], count: int) -> bool:
    """A form has a name and its value in its first row, as in all the others."""
    if not count or _is_marked_header(lines, count):
        return False
    first = next((line for line in lines[:count] if len(line.spans) > 1), None)
    if first is None:
        return False
    value = first.spans[1]
    rows = [line for line in lines[count:] if len(line.spans) > 1]
    if max(len(line.spans) for line in lines) > 2:
        return False
    return not all(is_amount(line.spans[1].text) for line in rows) and (len(rows) < 12 or len(value.text) > 30)


def _is_marked_header(lines: list[Line], count: int) -> bool:
    """Whether its type, or the figures beneath it, show that the header is no ordinary row."""
    header, body = lines[:count], [line for line in lines[count:] if len(line.spans) > 1]
    if not header or not body:
        return False
    if all(map(_is_bold, header)) and not all(map(_is_bold, body)):
        return True
    figures = [span for line in body[:5] for span in line.spans[1:] if is_amount(span.text)]
    heads = [span for line in header for span in line.spans if not span.text.endswith((":", "："))]
    over = [
        head
        for head in heads
        if sum(head.left < each.right and each.left < head.right for each in figures) * 2 > len(body[:5])
    ]
    return any(not re.search(r"\d", head.text) or is_year(head.text) or len(over) > 1 for head in over)


def _is_bold(line: Line) -> bool:
    return all(span.bold for span in line.spans)


def _with_empty_columns(columns: list[Column], heads: Line) -> list[Column]:
    """A column may have a head and no cells."""
    if len(heads.spans) <= len(columns):
        return columns
    empty = [Column(span.left, span.right) for span in heads.spans if not overlapped(span, columns)]
    if len(columns) + len(empty) > len(heads.spans) + 1:
        return columns_of([heads])
    return sorted(columns + empty, key=lambda column: column.left)


def _fits(columns: list[Column], before: Table) -> bool:
    """Whether the columns stand where the earlier table's did, or all equally far to one side of there."""
    if len(columns) == len(before.columns):
        shift = columns[0].left - before.columns[0].left
        pairs = list(zip(columns, before.columns, strict=True))
        return any(
            all(new.left - by < old.right + 5 and old.left < new.right - by + 5 for new, old in pairs)
            for by in (0, shift)
        )
    under = [overlapped(Span("", column.left, column.right, 0, 0), before.columns) for column in columns]
    return len(columns) > 1 and all(len(each) == 1 for each in under) and len({each[0] for each in under}) == len(under)


def _rows(lines: list[Line], columns: list[Column], rules: _Rules) -> list[Cells]:
    """Join the lines of cells that are wrapped."""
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
            at and not is_form_line(line) and not rules.between(lines[at - 1], line) and (is_close or rules.part_rows)
        )
        if may_join and _goes_on(rows[-1], cells, columns, rules.part_rows or is_spaced, step / line.size):
            for column, spans in cells.items():
                rows[-1].setdefault(column, []).extend(spans)
        else:
            rows.append(cells)
    return rows


def _goes_on(row: Cells, line: Cells, columns: list[Column], are_rows_parted: bool, step: float) -> bool:
    """Whether a line belongs to the row above it. `are_rows_parted` if rules or extra space stand between rows."""
    both = [(row[at][-1], line[at][0], _room(columns, at, line[at][0].size)) for at in line if at in row]
    if any(is_amount(above.text) and is_amount(below.text) for above, below, _ in both):
        return False
    if not both:
        return step < 0.9 or 0 not in line or are_rows_parted  # Cells that are centred on the height of their row.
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


def _room(columns: list[Column], at: int, size: float) -> float:
    """How far right a line of this column is known to be able to reach."""
    return max([columns[at].right, *(after.left - 6 * size for after in columns[at + 1 : at + 2])])


def _is_wrapped(above: Span, below: Span, room: float) -> bool:
    if above.text.endswith((":", "：")) or above.bold != below.bold:
        return False
    if (below.text[0].islower() and not above.text.islower()) or above.text.endswith((",", " and", " of", " or")):
        return True
    word = below.width * len(below.text.split()[0]) / len(below.text)
    is_full = above.right + min(word, 8 * below.size) + below.size / 2 > room
    return is_full and above.width > 9 * above.size


def _blocks(rows: list[Cells], table: Table) -> Iterator[Block]:
    sections = table.sections
    unused = dict(enumerate(table.labels))
    for row, following in pairwise([*rows, {}]):
        texts = {at: _text(spans) for at, spans in sorted(row.items())}
        first = row[min(row)][0]
        if list(row) == [0] and following and len(table.columns) > 1:
            yield from _open(sections, Section(texts[0], first.left, first.bold), table)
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
    """In a form, which has no header, each name labels the value beside it."""
    names, values = list(texts)[::2], list(texts)[1::2]
    pairs = list(zip(names, values, strict=False))
    if not any(labels) and len(names) == len(values) and all(names_value(row[a][-1], row[b][0]) for a, b in pairs):
        return [(texts[name].rstrip(":： "), texts[value]) for name, value in pairs]
    return [(labels[at], text) for at, text in texts.items()]


def _open(sections: list[Section], new: Section, table: Table) -> Iterator[Block]:
    """A section row ends those that are indented as far, unless it directly follows one or is in lighter type."""
    while sections and sections[-1].is_flat is not None and sections[-1].left > new.left - 2:
        if sections[-1].is_bold > new.is_bold and sections[-1].left < new.left + 2:
            break
        sections.pop()
    while sections[2:]:
        yield from _close(sections, table)
    sections.append(new)


def _close(sections: list[Section], table: Table) -> Iterator[Block]:
    """A section row with nothing under it is a row of its own."""
    if (section := sections.pop()).is_flat is None:
        yield Row([("", section.text)], (*table.context, *(each.text for each in sections)))


def _is_within(name: Span, section: Section) -> bool:
    if section.is_flat is None:
        section.is_flat = name.left < section.left + 2
    return section.is_flat or name.left >= section.left + 2


def _text(spans: list[Span]) -> str:
    text = unwrap("\n".join(span.text for span in spans))
    return re.sub(r"(?<=[$€£¥(]) (?=[\d(—])|(?<=[\d)]) (?=[)%])", "", text)
