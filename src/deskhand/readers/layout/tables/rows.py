"""Groups the lines of a table's body into rows, joining the lines of wrapped cells."""

from dataclasses import dataclass, field
from itertools import pairwise

from deskhand.readers.layout.page import Line, Span
from deskhand.readers.layout.tables.cells import is_amount, is_form_line
from deskhand.readers.layout.tables.columns import ColumnExtent, column_of
from deskhand.readers.layout.tables.rules import Rules

Cells = dict[int, list[Span]]
"""The lines of each cell of a row, by column."""


@dataclass
class BodyRow:
    cells: Cells
    widths: dict[int, int] = field(default_factory=dict)
    """The number of columns that each cell covers, where the file states it."""


def as_section(span: Span, columns: list[ColumnExtent]) -> Span:
    """Return a head that stands over some rows' figures as a section row, which is set left of all their names."""
    return span.part(span.text, columns[0].left - span.size, columns[0].left + 1)


def rows_of(lines: list[Line], columns: list[ColumnExtent], rules: Rules | None) -> list[BodyRow]:
    steps = [below.baseline - above.baseline for above, below in pairwise(lines)]
    tightest = max(min(steps, default=0), lines[0].size) if lines else 0
    is_spaced = sum(step > 1.2 * tightest for step in steps) >= 2 and tightest < 1.45 * lines[0].size
    floors = [bool(rules and rules.between(above, below)) for above, below in pairwise(lines)]
    is_each_ruled = sum(floors) >= max(2, 0.9 * (sum(len(line.spans) > 1 for line in lines) - 1))
    rows: list[Cells] = []
    for at, line in enumerate(lines):
        cells: Cells = {}
        for span in line.spans:
            cells.setdefault(column_of(span, columns), []).append(span)
        step = steps[at - 1] if at else 0
        is_close = step < 1.2 * tightest and step < 1.6 * line.size
        is_ruled = bool(rules and rules.separate_rows)
        may_join = at and not is_form_line(line) and not floors[at - 1]
        may_join = may_join and not _opens_section(rows[-1], line, lines[at + 1 : at + 2])
        if may_join and (
            (is_each_ruled and len(line.spans) == 1 and len(rows[-1]) > 1 and floors[at : at + 1] != [False])
            or ((is_close or is_ruled) and _goes_on(rows[-1], cells, columns, is_ruled or is_spaced, step / line.size))
            or (is_close and _ends_name(rows[-1], cells, lines[at + 1 : at + 2], step, _room(columns, 0, line.size)))
        ):
            for column, spans in cells.items():
                rows[-1].setdefault(column, []).extend(spans)
        else:
            rows.append(cells)
    return list(map(BodyRow, rows))


def _opens_section(row: Cells, line: Line, following: list[Line]) -> bool:
    """Return whether the row is a name alone, under which this line and the next are rows with the same indent."""
    is_indented = list(row) == [0] and line.left > row[0][0].left + 1 and not line.text[0].islower()
    return (
        is_indented
        and len(line.spans) > 1
        and any(each.left > line.left - 1 and len(each.spans) > 1 for each in following)
        and len(row[0]) == 1
        and not row[0][0].text.endswith((",", " and", " of", " or", " in", " to", " for"))
    )


def _ends_name(row: Cells, line: Cells, following: list[Line], step: float, room: float) -> bool:
    """Return whether the line is the rest of a row's name, although it starts with a capital and follows the figures.

    It could be a section row instead. But a section is not indented beyond its rows, nor set closer to the row above.
    """
    if list(line) != [0] or 0 not in row or len(row) == 1:
        return False
    name, rest = row[0][-1], line[0][0]
    if name.bold != rest.bold or rest.text.endswith((":", "：")) or rest.left < name.left - 1:
        return False
    if name.baseline < row[max(row)][0].baseline - 1 < rest.baseline:
        return True  # The figures are centred on the name's lines.
    if name.width < 6 * name.size:
        return False
    if not following:
        return rest.left > name.left + 1 or step < 1.3 * rest.size
    is_hanging = rest.left > max(name.left, following[0].left) + 1
    is_set_close = step < 0.87 * (following[0].baseline - rest.baseline) and following[0].left < rest.left + 1
    is_overflow = _is_wrapped(name, rest, room) and 2 * rest.width < name.width and following[0].left < rest.left + 1
    return is_hanging or is_set_close or (is_overflow and len(following[0].spans) > 1)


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
