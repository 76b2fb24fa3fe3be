"""Decides which of a table's first lines on a page are its header.

A wrong label does more harm than none, so a form of names and values gets no header.
"""

import re
from itertools import pairwise

from deskhand.readers.captions import is_caption
from deskhand.readers.labelled_rows import is_form
from deskhand.readers.layout.page import Line
from deskhand.readers.layout.tables.cells import has_amounts, is_amount, is_form_line, is_year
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
    if not has_amounts(line):
        return False
    rows = [each for each in below if has_amounts(each)]
    if not rows:
        return True
    is_named = line.left < min(row.spans[0].right for row in rows)
    cells = line.spans[is_named:]
    amounts = [span.text for span in cells if is_amount(span.text) and not is_missing(span.text)]
    figures = [span for row in rows for span in row.spans[1:] if is_amount(span.text)]
    words = [
        span
        for span in cells
        if not (is_amount(span.text) or is_missing(span.text))
        and 2 * sum(span.left < each.right and each.left < span.right for each in figures) > len(rows)
    ]
    stub = min(row.spans[0].right for row in rows)
    is_headed = any(sum(span.left > stub for span in each.spans) >= len(cells) for each in above)
    is_bolder = line.is_bold and not any(each.is_bold for each in rows[:2])
    if any(re.search(r"\d\.\d\d?(?!\d)", text) for text in amounts) and is_headed and is_named:
        return True
    if words and (is_ruled or (len(words) >= len(amounts) and (is_bolder or not is_named))):
        return False
    if len(words) > len(amounts) and not is_headed:
        return False
    steps = _steps(amounts)
    if steps and steps == _steps_of(rows[0]):
        return True
    if len(steps) > 1 and set(steps) == {1} and amounts[0].strip("()") in ("1", "2", "3"):
        return False  # The line numbers the columns.
    is_whole = all(text.rstrip("%").isdigit() for text in amounts)
    is_ordered = bool(steps) and (min(steps) > 0 or max(steps) < 0)
    if (
        len(amounts) > 3
        and above
        and any(amounts == amounts[:size] * (len(amounts) // size) for size in range(2, len(amounts)))
        and len(set(amounts)) > 1
        and is_whole
        and not is_headed
    ):
        return False  # The same heads stand under each of several groups.
    if is_headed:
        return is_named or not (is_ruled and amounts and (is_bolder or is_ordered))
    is_round = len(set(steps)) == 1 or (is_whole and not any(step % 5 for step in steps[1:]))
    is_unlike = is_whole and sum(span.text.rstrip("%").isdigit() for span in figures) < 0.2 * len(figures)
    is_series = is_ordered and (is_unlike or (len(steps) > 1 and is_round and (is_whole or is_ruled or not is_named)))
    names_numbers = is_named and line.spans[0].text[0].isalpha() and all(is_amount(row.spans[0].text) for row in rows)
    is_set_apart = (
        (is_ordered and names_numbers and len(rows) > 1)
        or (is_bolder and (is_whole or is_ordered))
        or (is_ruled and not is_named)
    )
    return not (amounts and (is_series or is_set_apart))


def _steps(amounts: list[str]) -> list[int]:
    """Return the differences between the amounts, going by their digits alone."""
    numbers = [int(re.sub(r"\D", "", text) or 0) for text in amounts]
    return [after - before for before, after in pairwise(numbers)]


def _steps_of(row: Line) -> list[int]:
    return _steps([span.text for span in row.spans[1:] if is_amount(span.text)])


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
