"""Decides which of a table's first lines on a page are its header.

A wrong label does more harm than none, so a form of names and values gets no header.
"""

import re

from deskhand.readers.captions import is_caption
from deskhand.readers.labelled_rows import is_form
from deskhand.readers.layout.page import Line
from deskhand.readers.layout.tables.cells import has_amounts, is_amount, is_form_line, is_year
from deskhand.readers.layout.tables.number_heads import NumberedLine
from deskhand.readers.layout.tables.rules import Rules
from deskhand.readers.tables.header import is_missing

_MAX_LINES = 9
_LONG_LIST = 12  # Two columns of words with this many rows are a table, and with fewer may be a form.


def header_lines(lines: list[Line], rules: Rules) -> int:
    """Return how many of the first lines are the header."""
    wide = [at for at, line in enumerate(lines) if len(line.spans) > 1]
    if len(wide) < 2 or starts_with_values([lines[at] for at in wide]):
        return 0
    crossed = next((at for at in range(wide[0], min(_MAX_LINES, wide[-1])) if rules.cross(*lines[at : at + 2])), None)
    first = next(
        (at for at in wide if is_data(lines[at], lines[:at], lines[at + 1 : at + 6], is_ruled=at == crossed)),
        len(lines),
    )
    ruled = crossed + 1 if crossed is not None and crossed < first else 0
    if first > min(_MAX_LINES, wide[-1]) or _has_word_rows(lines[: first + 1], rules, ruled):
        count = _above_words(lines, wide, rules)
    else:
        count = first
        second = min(lines[at].spans[1].left for at in wide if at >= first)
        while count and (_is_name_alone(lines[count - 1], second) or _is_first_row(lines, count - 1, rules)):
            count -= 1
    return 0 if _is_names_and_values(lines, count, rules) else count


def is_marked(lines: list[Line], count: int) -> bool:
    """Return whether bold type, or amounts beneath them, show that the first `count` lines are a real header."""
    header, body = lines[:count], [line for line in lines[count:] if len(line.spans) > 1]
    if not header or not body:
        return False
    if all(line.is_bold for line in header) and not all(line.is_bold for line in body):
        return True
    if has_amounts(header[0]):
        return False
    figures = [span for line in body[:5] for span in line.spans[1:] if is_amount(span.text)]
    over = [
        head.text
        for line in header
        for head in line.spans
        if 2 * sum(head.left < each.right and each.left < head.right for each in figures) > len(body[:5])
        and not is_missing(head.text)
    ]
    return len(over) > 1 or any(is_year(text) or not re.search(r"\d", text) for text in over)


def starts_with_values(rows: list[Line]) -> bool:
    """Return whether the table starts with data: a numbered first row, or a form's pairs of names and values."""
    first, *others = rows[:5]
    if is_amount(first.spans[0].text) and first.left < min(row.left for row in others) + 30 and not first.is_bold:
        return True
    if is_form_line(first):
        is_corner_bold = not any(map(is_form_line, others)) and all(is_amount(row.spans[-1].text) for row in others)
        return len(others) < 2 or not is_corner_bold
    return len(others) > 1 and all(
        is_form_line(row) and len(row.spans) > max(2, len(first.spans)) for row in others[:2]
    )


def is_data(line: Line, above: list[Line], below: list[Line], *, is_ruled: bool) -> bool:
    """Return whether the line is a row of amounts, and no part of a header that has numbers among its heads.

    `is_ruled` says that the table's first rule lies just under the line, or that the line is set apart in a like way.
    """
    rows = list(filter(has_amounts, below))
    return has_amounts(line) and not (rows and NumberedLine(line, above, rows, is_ruled).is_header())


def _has_word_rows(lines: list[Line], rules: Rules, ruled: int) -> bool:
    """Return whether rows of words stand between the header and the last line, which is the first with an amount.

    The first `ruled` lines stand above the table's first rule, and so are no rows.
    """
    *above, data = lines
    left = min(line.left for line in lines)
    named = [at for at, line in enumerate(above) if len(line.spans) > 1 and line.left < left + 3 * line.size]
    rows = [
        at
        for at in named[1:]
        if at >= ruled
        and not above[at].spans[-1].bold
        and not has_amounts(above[at])
        and not above[at].text[0].islower()
        and not any(is_year(span.text) or span.text.startswith("(") for span in above[at].spans)
    ]
    if len(rows) != 1:
        return len(rows) > 1
    head, row = above[named[0]], above[rows[0]]
    if head.is_bold or rules.between(head, row):
        return True
    return len(head.spans) == len(row.spans) == len(data.spans) and not rules.between(row, data)


def _above_words(lines: list[Line], wide: list[int], rules: Rules) -> int:
    """Return the number of header lines in a table whose amounts do not show it.

    The header is then the first row, down to the rule under it or to the end of its bold type.
    """
    count = wide[0] + 1
    ruled = next((at for at in range(count, min(len(lines), count + 3)) if rules.between(lines[at - 1], lines[at])), 0)
    if ruled and not any(len(line.spans) >= len(lines[wide[0]].spans) for line in lines[count + 1 : ruled]):
        count = ruled if rules.separate_rows or ruled < wide[-1] - 1 else count
    second = lines[wide[0]].spans[1].left
    while count < min(wide[-1], 4) and lines[count].is_bold > lines[wide[-1]].is_bold and lines[count].right > second:
        count += 1
    return count if count <= wide[-1] else 0


def _is_name_alone(line: Line, second_column: float) -> bool:
    """Return whether the line is a section row, or the first line of a long row name."""
    return (
        len(line.spans) == 1
        and line.left < second_column - 3 * line.size
        and not is_caption(line.text)
        and (line.right < second_column or line.right - line.left > 2 * (line.right - second_column))
    )


def _is_first_row(lines: list[Line], at: int, rules: Rules) -> bool:
    """Return whether the line is the top of a tall cell, and so stands closer to the row below than to the header."""
    if not at or lines[at].is_bold or is_caption(lines[at].text) or rules.between(lines[at], lines[at + 1]):
        return False
    if any(is_year(span.text) for span in lines[at].spans) or lines[at].text.startswith("("):
        return False
    end = max((other for other in range(at) if len(lines[other].spans) > len(lines[at].spans)), default=None)
    if end is None:
        return False
    first_step, step = (lines[each + 1].baseline - lines[each].baseline for each in (end, at))
    return rules.between(lines[end], lines[end + 1]) or first_step > 1.15 * step


def _is_names_and_values(lines: list[Line], count: int, rules: Rules) -> bool:
    first = next((line for line in lines[:count] if len(line.spans) > 1), None)
    if first and max(len(line.spans) for line in lines) > 2:
        return count == 1 and not first.is_bold and is_form([[span.text for span in each.spans] for each in lines], 1)
    if first is None or is_marked(lines, count):
        return False
    if rules.between(lines[count - 1], lines[count]) and not rules.separate_rows:
        return False
    values = [line.spans[1].text for line in lines[count:] if len(line.spans) > 1]
    return not all(map(is_amount, values)) and (len(values) < _LONG_LIST or len(first.spans[1].text) > 30)
