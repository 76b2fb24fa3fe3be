"""Turns a grid of cells, from any format, into `Row` blocks whose cells carry their column labels."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, groupby, islice, pairwise, zip_longest

from deskhand.readers.blocks import Block, Caveat, Heading, Paragraph, Row
from deskhand.readers.split import LABEL_LIMIT
from deskhand.readers.tables import number_tables
from deskhand.readers.tables.forms import COLONS, as_label, has_values_beneath, has_values_beside, pairs
from deskhand.readers.tables.header import HEADER_ROWS, Grid, column_labels, header_span, is_missing, kind
from deskhand.readers.tables.stacks import listed, unstacked

TITLE = 9
"""The heading level of a table's title, which is deeper than every heading of the document."""
MAX_NAME = 80
"""The most characters in the name of a table, or of a section in it."""

_COLUMN_WORDS = re.compile(
    r"\b(?:action|address|amount|answer|category|city|code|comment|contact|cost|date|day|deadline|definition|department"
    r"|description|detail|e-?mail|example|explanation|fee|function|hour|id|limit|location|manager|meaning|name|note"
    r"|number|office|owner|phone|price|purpose|rate|remark|requirement|response|responsibility|result|role|solution|status"
    r"|time|title|total|type|value|giá|mô tả|trả lời|nội dung|ghi chú|ý nghĩa|tên|phí|số|địa chỉ|thời gian"
    r"|chức vụ|phòng ban|điện thoại|giới tính|ngày)s?\b"
    r"|说明|描述|内容|答案|回答|备注|含义|名称|姓名|价格|金额|费用|电话|地址|时间|日期|值|部门|职务|性别|(?-i:^[a-z_]+$)",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"\b(?:sub)?total\b|^tổng|^cộng|[合小总]计", re.IGNORECASE)
_MAX_FORM_ROWS = 30
_UNPAIRED = Caveat("Lines stacked in a table's cells could not be paired, so each cell's lines are given as a list.")


def table(rows: Iterable[Sequence[str]], header_rows: int | None = None) -> Iterator[Block]:
    """Yield the blocks for a grid of cells, which may hold several tables, one above the other.

    Pass `header_rows` if the format marks the header, and 0 if it marks the table as a form. Otherwise the header is
    detected. The caller must fill every position of a merged cell with that cell's value, and keep a cell's lines.
    """
    doubts: list[Caveat] = []
    tidy = ([" ".join(cell.split()) for cell in row] for row in _without_stacks(rows, header_rows, doubts))
    if header_rows is not None:
        yield from _one_table(tidy, header_rows)
    else:
        for _, numbered in groupby(number_tables(tidy), lambda pair: pair[0]):
            yield from _one_table((row for _, row in numbered), None)
    yield from doubts[:1]


def _without_stacks(
    rows: Iterable[Sequence[str]], header_rows: int | None, doubts: list[Caveat]
) -> Iterator[Sequence[str]]:
    """Yield the rows, with a row for each of the lines that are stacked in one. Add a caveat if they do not pair up."""
    for at, row in enumerate(rows):
        lines = max((cell.strip().count("\n") + 1 for cell in row if "\n" in cell), default=0)
        may_be_header = at == 0 and header_rows is None and lines == 2 and not any(colon in row[0] for colon in COLONS)
        if not lines or at < (header_rows or 0) or may_be_header:
            yield row
        elif found := unstacked(row):
            yield from found
        else:
            doubts.append(_UNPAIRED)
            yield list(map(listed, row))


def _one_table(rest: Iterator[Sequence[str]], header_rows: int | None) -> Iterator[Block]:
    first = list(islice(dropwhile(lambda row: not any(row), rest), HEADER_ROWS))
    lead = next((at for at, row in enumerate(first) if len(set(row) - {""}) > 1), len(first))
    top, end = header_span(first) if header_rows is None else (min(lead, max(header_rows - 1, 0)), header_rows)
    is_guessed = header_rows is None and top <= lead and len(first) < HEADER_ROWS
    titles = [_line(row) for row in first[:top] if any(row)]
    if is_guessed and has_values_beneath(first[top:]):
        yield from _titled(titles, _beneath(first[top:]))
    elif header_rows == 0 or (is_guessed and has_values_beside(first[top:]) and not _names_a_column(first[lead])):
        # A name whose value was left blank is no title.
        top = next((at for at, row in enumerate(first[:top]) if _line(row).endswith(COLONS)), top)
        titles = [_line(row) for row in first[:top] if any(row)]
        yield from _titled(titles, _beside(chain(first[top:], rest), is_marked=header_rows == 0))
    else:
        is_headless = header_rows is None and (is_form(first[top:], end - top) or _is_prose(first[top:]))
        if is_headless or not any(map(any, first[end:])):
            end = top
        header = first[top:end]
        body = (row for row in chain(first[end:], rest) if row not in header)
        yield from labelled(column_labels(header), body, titles)


def _is_prose(rows: Grid) -> bool:
    """Return whether the rows are lines of text in one column, whose first is too long to be a label for the rest."""
    lines = [cells for row in rows if (cells := set(row) - {""})]
    texts = [min(cells) for cells in lines]
    is_long = bool(texts) and (len(texts[0].split()) > 2 or len(texts[0].encode()) > 24)
    return is_long and all(len(cells) == 1 for cells in lines) and not all(map(kind, texts[1:]))


def _names_a_column(row: Sequence[str]) -> bool:
    """Return whether a row's second cell is a label such as "Description", above what is said of each field."""
    cells = [cell for cell, _ in groupby(row) if cell]
    return len(cells[1].split()) <= 2 and bool(_COLUMN_WORDS.search(cells[1])) and not cells[0].endswith(COLONS)


def _beside(rows: Iterable[Sequence[str]], *, is_marked: bool) -> Iterator[Block]:
    for row in rows:
        yield Paragraph(row[0]) if _is_note(row) else Row(pairs(row, is_marked=is_marked) or _cells([], row))


def _beneath(rows: Grid) -> Iterator[Block]:
    for names, values in zip_longest(rows[::2], rows[1::2], fillvalue=[""]):
        cells = (cell for cell, _ in groupby(zip_longest(names, values, fillvalue="")))
        yield Row([(as_label(name), value) if value else ("", name) for name, value in cells])


def _titled(titles: Sequence[str], blocks: Iterable[Block]) -> Iterator[Block]:
    if titles:
        yield Heading(titles[0], TITLE)
    yield from map(Paragraph, titles[1:])
    yield from blocks
    if titles:
        yield Heading("", TITLE)


def labelled(
    labels: list[str], rows: Iterable[Sequence[str]], titles: Sequence[str] = (), context: Sequence[str] = ()
) -> Iterator[Block]:
    """Yield the blocks for a table whose labels are known. `context` opens every passage that has one of its rows."""
    labels = [as_label(" ".join(label.split())) for label in labels] if any(labels) else []
    tidy = ([" ".join(cell.split()) for cell in row] for row in rows)
    first = list(islice(tidy, HEADER_ROWS))
    lone = [bool(row[0]) and not any(row[1:]) for row in first if any(row)]
    body = _rows(labels, chain(first, tidy), has_sections=lone[:1] == [True] and sum(lone) > 1)
    if context:
        body = (Row(block.cells, context) if isinstance(block, Row) else block for block in body)
    # Rows carry only the start of a long label, so it is also given once in full.
    texts = [*(label for label in labels if len(label.encode()) > LABEL_LIMIT), *(() if lone else context)]
    return _titled(titles, chain(map(Paragraph, texts), body))


def _rows(labels: list[str], rows: Iterable[Sequence[str]], has_sections: bool) -> Iterator[Block]:
    """Yield a table's body. A section row, such as "North" above that region's shops, is repeated in its rows.

    A row with only its first cell filled is usually a section row only if the table has sections or an empty row comes
    before it. Otherwise it is an ordinary row whose values are missing.
    """
    section = ""
    after_gap = False
    unused = dict(enumerate(labels))  # The labels of empty columns are still text of the document.
    for row, following in pairwise(chain(rows, [[]])):
        if not any(row):
            section, after_gap = "", True
        elif labels and _is_section(row, following, after_gap or has_sections):
            section, has_sections = row[0], True
        elif _is_note(row):
            yield Paragraph(row[0])
        else:
            yield Row([("", section)] * bool(section) + _cells(labels, row))
            unused = {at: label for at, label in unused.items() if not any(row[at : at + 1])}
            section = "" if section and _TOTAL.search(row[0]) else section
            after_gap = False
    yield Paragraph(_line(unused.values()))


def _is_section(row: Sequence[str], following: Sequence[str], is_expected: bool) -> bool:
    name = row[0]
    if not 0 < len(name) <= MAX_NAME or name.endswith((".", "。")) or len(set(following) - {""}) < 2:
        return False
    if len(row) > 1 and set(row) == {name}:
        return len(row) > 2 or not kind(name)
    if any(row[1:]) or kind(name) == "number":
        return False
    if name.endswith(COLONS) or not following[0]:
        return True
    return is_expected and (len(set(following) - {""}) > 2 or any(map(kind, following[1:])))


def is_form(rows: Grid, header_rows: int) -> bool:
    """Return whether the rows are a form of names and values, whose first row must not be taken for a header."""
    filled = [cells for row in rows if len(cells := [cell for cell, _ in groupby(row) if cell]) > 1]
    if not filled or not header_rows or len(filled[0]) % 2:
        return False
    name, value, *_ = filled[0]
    if value.endswith((*COLONS, "?", ")")):
        return False
    if all(cell.endswith(COLONS) for cell in filled[0][::2]) or (len(filled[0]) == 2 and len(value.split()) > 6):
        return True
    if len(filled) <= _MAX_FORM_ROWS and all(len(row) in (2, 4) for row in filled) and len(filled[0]) == 4:
        # A form with two pairs on each line has words such as "Phone" down its name columns, whereas a table has them
        # side by side in its first row.
        below = [cell for row in filled[1:] for cell in row[::2]]
        is_named = 2 * sum(bool(_COLUMN_WORDS.search(cell)) for cell in below) > len(below)
        return is_named and not any(map(_COLUMN_WORDS.search, filled[0][1::2]))
    names = [row[0] for row in filled]
    if len(filled) > _MAX_FORM_ROWS or any(len(row) > 2 for row in filled) or any(map(kind, names)):
        return False
    figures = [kind(row[1]) for row in filled[1:] if not is_missing(row[1])]
    is_label = _COLUMN_WORDS.search(value) and len(value.split()) <= 4 and not re.search(r"[\d@]", value)
    return not is_label and not all(figures) and len(set(names)) == len(names) and name != value


def _cells(labels: list[str], row: Sequence[str]) -> list[tuple[str, str]]:
    """Pair each cell with its label. Text that is merged across columns with the same label is given once."""
    cells = list(zip_longest(labels, row, fillvalue=""))
    return [cell for before, cell in pairwise([("", ""), *cells]) if cell != before or kind(cell[1])]


def _is_note(row: Sequence[str]) -> bool:
    """Return whether the row is one long text merged across the whole table, which belongs to no column."""
    return len(row) > 2 and len(set(row)) == 1 and len(row[0]) > 20


def _line(row: Iterable[str]) -> str:
    return " ".join(cell for cell, _ in groupby(row) if cell)
