"""Finds tables among a page's lines by how their text lines up, whether or not rules are drawn."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from deskhand.readers.captions import is_caption
from deskhand.readers.layout.page import Frame, Line, Span

MARKER = re.compile(
    r"[-–—•●○◦▪■□◆◇►▶➢·*+☐☑☒o]|\(?(?:\d{1,3}|[a-zđA-Z]|[ivxIVX]{2,5})[.)]|\d{1,2}(?:\.\d{1,2})+\.|[⁰¹²³⁴-⁹⁽⁾]+|[*†‡]+"
)
"""Matches a bullet, a list item's number or a footnote mark."""

_FIGURE = re.compile(
    r"[-+−–(~<>\s]*(?:[A-Z]{0,3}[$€£¥₫]|USD|EUR|VND|RMB)?[-+−(\s]*\.?\d(?:[\d.,']| (?=\d{3}\b))*"
    r"[)\s]*(?:[%$€£¥₫đ元x]|[万亿]元?|USD|EUR|VND|VNĐ|pts?|bps)?[)\s*⁰¹²³⁴-⁹⁽⁾]*"
    r"|[$€£¥₫\s]*[-–—]+[\s%]*"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?[-–/] ?\d{2,4})?[\s*⁰¹²³⁴-⁹⁽⁾]*(?:\(\w\))?")
_CURRENCY = ("$", "€", "£", "¥", "US$", "($", "$(", "(")
_BOXES = ("☐", "☑", "☒")
_CLOSERS = re.compile(r"[%)\s]+|₫|đ|元|[⁰¹²³⁴-⁹⁽⁾*]+")
_LOOSE_CURRENCY = re.compile(r"(.*[\d)%—–]) ?([$€£¥])")
_LEADER = re.compile(r"(?: ?[.…_]){4,} ?")
_SECTION_NUMBER = re.compile(
    r"\d{1,2}(?:\.\d{1,2})*|(?:item|note|article|section|điều|chương) \w{1,4}[.:]?", re.IGNORECASE
)


@dataclass(slots=True)
class ColumnExtent:
    left: float
    right: float

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


class Rules:
    """The horizontal lines that are drawn across a table."""

    def __init__(self, frame: Frame, lines: list[Line]) -> None:
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        top, bottom = lines[0].baseline, lines[-1].baseline
        self._heights = sorted(rule.top for rule in frame.horizontals if rule.left < left + 20 and rule.right > left)
        inner = sum(self.between(above, below) for above, below in pairwise(lines))
        has_walls = any(
            left < rule.left < right and rule.top < bottom and top < rule.bottom for rule in frame.verticals
        )
        self.separate_rows = inner >= 2 or (inner == 1 and has_walls and len(lines) < 8)

    def between(self, above: Line, below: Line) -> bool:
        return bisect_left(self._heights, above.baseline) < bisect_left(self._heights, below.baseline - below.size / 2)


def is_amount(text: str) -> bool:
    """Return whether the text is a number, or a dash in place of one. A year is not, since it may head a column."""
    return len(text) < 40 and bool(_FIGURE.fullmatch(text)) and not _YEAR.fullmatch(text)


def is_year(text: str) -> bool:
    return bool(_YEAR.fullmatch(text))


def is_form_line(line: Line) -> bool:
    """Return whether the cells alternate names and values. A name ends in a colon, or is bolder than its value."""
    names, values = line.spans[::2], line.spans[1::2]
    return (
        len(names) == len(values)
        and not all(is_year(value.text) for value in values)
        and all(names_value(name, value) for name, value in zip(names, values, strict=True))
    )


def names_value(name: Span, value: Span) -> bool:
    return (name.text.endswith((":", "：")) and not value.text.endswith((":", "："))) or name.bold > value.bold


def tables_and_prose(lines: list[Line]) -> Iterator[tuple[bool, list[Line]]]:
    """Split the lines into tables and prose. Yield whether each stretch is a table, and its lines."""
    lines = [_with_cells(line) for line in lines]
    done = at = 0
    while at < len(lines):
        if len(lines[at].spans) < 2:
            at += 1
            continue
        end = _table_end(lines, at)
        if _is_table(lines[at:end]):
            start = _table_start(lines, at, end, done)
            if done < start:
                yield False, lines[done:start]
            yield True, lines[start:end]
            done = end
        at = end
    if done < len(lines):
        yield False, lines[done:]


def columns_of(lines: list[Line]) -> list[ColumnExtent]:
    """Return the extents of a table's columns, from left to right.

    The lines with the most cells set the columns. Other cells widen a column or add one, unless they lie across
    several.
    """
    columns: list[ColumnExtent] = []
    for line in sorted(lines, key=lambda line: -len(line.spans)):
        used = None
        for span in line.spans:
            under = overlapped(span, columns)
            if not under:
                columns.append(used := ColumnExtent(span.left, span.right))
                columns.sort(key=lambda column: column.left)
            elif len(under) == 1 and (column := columns[under[0]]) is not used:
                column.left, column.right, used = min(column.left, span.left), max(column.right, span.right), column
    # Cells that are aligned differently, such as a centred dash among figures, may have been given a column each.
    filled: list[set[int]] = [set() for _ in columns]
    for row, line in enumerate(lines):
        for span in line.spans:
            filled[column_of(span, columns)].add(row)
    for at in range(len(columns) - 1, 0, -1):
        if not filled[at] & filled[at - 1] and columns[at].left - columns[at - 1].right < lines[0].size:
            columns[at - 1].right = columns.pop(at).right
            filled[at - 1] |= filled.pop(at)
    return columns


def overlapped(span: Span, columns: list[ColumnExtent]) -> list[int]:
    left, right = span.left, span.right
    return [at for at, column in enumerate(columns) if left < column.right and column.left < right]


def column_of(span: Span, columns: list[ColumnExtent]) -> int:
    if under := overlapped(span, columns):
        return under[0]
    return min(range(len(columns)), key=lambda at: max(columns[at].left - span.right, span.left - columns[at].right))


def _with_cells(line: Line) -> Line:
    """Return the line with one span for each cell.

    This joins what belongs together though it stands apart, such as a bullet and its text, or a currency sign and its
    amount.
    """
    if len(line.spans) == 1 and not _LEADER.search(line.spans[0].text):
        return line
    cells: list[Span] = []
    sign = None
    for span in _with_boxes([part for whole in line.spans for part in _without_leader(whole)]):
        if sign:
            span, sign = replace(span, text=sign.text + span.text, left=max(sign.left, span.left - span.size)), None
        if span.text in _CURRENCY:
            sign = span
            continue
        if loose := _LOOSE_CURRENCY.fullmatch(span.text):
            is_last = span.right >= line.right
            if not is_last and any(other.text[0] == loose[2] for other in line.spans):
                sign = replace(span, text=loose[2], left=span.right - span.size / 2)
                span = replace(span, text=loose[1], right=span.right - span.size)
        if (
            cells
            and _CLOSERS.fullmatch(span.text)
            and is_amount(cells[-1].text)
            and span.left - cells[-1].right < 2 * span.size
        ):
            cells[-1] = replace(cells[-1], text=cells[-1].text + span.text)
        elif len(cells) == 1 and _introduces(cells[0], span, len(line.spans)):
            cells[0] = replace(span, text=f"{cells[0].text} {span.text}", left=cells[0].left)
        else:
            cells.append(span)
    return Line([*cells, sign] if sign else cells or line.spans, line.baseline, line.size)


def _with_boxes(spans: list[Span]) -> list[Span]:
    """Join each tick box to the nearer of the words beside it. A box with no word near it stays a cell of its own."""
    for at in reversed([at for at, span in enumerate(spans) if span.text in _BOXES]):
        gaps = {
            first: spans[first + 1].left - spans[first].right
            for first, other in ((at, at + 1), (at - 1, at - 1))
            if 0 <= other < len(spans) and not any(box in spans[other].text for box in _BOXES)
        }
        if gaps and gaps[first := min(gaps, key=gaps.__getitem__)] < 2 * spans[at].size:
            one, other = spans[first : first + 2]
            spans[first : first + 2] = [replace(one, text=f"{one.text} {other.text}", right=other.right)]
    return spans


def _introduces(first: Span, second: Span, count: int) -> bool:
    if is_amount(second.text):
        return False
    if MARKER.fullmatch(first.text):
        return second.left - first.right < 6 * second.size
    is_heading = first.bold and second.bold and (first.text[-1] in ".:" or first.text[0].isdigit())
    is_clause = "." in first.text and first.text[0].isdigit() and second.width > 15 * second.size
    return count == 2 and (is_heading or is_clause) and bool(_SECTION_NUMBER.fullmatch(first.text))


def _without_leader(span: Span) -> list[Span]:
    """Split a span into two cells at a dot leader, the row of dots between a name and its value."""
    found = _LEADER.search(span.text)
    if not found:
        return [span]
    before, after = span.text[: found.start()], _LEADER.sub(" ", span.text[found.end() :]).strip()
    name = replace(span, text=before, right=min(span.left + len(before) * span.size / 2, span.right - span.size))
    value = replace(span, text=after, left=max(span.right - len(after) * span.size / 2, name.right + 1))
    return [part for part in (name, value) if part.text]


def _table_end(lines: list[Line], start: int) -> int:
    """Return the index after the last line of the table that begins at `start`.

    A table continues over lines of one cell, such as section rows, until prose crosses its columns or another table
    begins.
    """
    end = start + 1
    last = fullest = lines[start]
    second = last.spans[1].left  # This is where the second column begins.
    has_figures = has_amounts(last)
    for at in range(start + 1, len(lines)):
        line, above = lines[at], lines[at - 1]
        step = (line.baseline - above.baseline) / max(line.size, above.size)
        if step > 4.5:
            break
        if len(line.spans) > 1:
            is_apart = step > 2.2 or at > end
            if has_figures and not has_amounts(line) and _starts_header(lines[at : at + 8], fullest, is_apart):
                break
            if (
                is_apart
                and is_form_line(line) != is_form_line(last)
                and not has_amounts(line if is_form_line(line) else last)
            ):
                break
            if (
                is_apart
                and has_figures == has_amounts(line)
                and not (_lines_up(line, last) or _lines_up(line, fullest))
            ):
                break
            end, last, fullest = at + 1, line, max(line, fullest, key=lambda each: len(each.spans))
            second = line.spans[1].left if has_amounts(line) else min(second, line.spans[1].left)
            has_figures |= has_amounts(line)
            continue
        span = line.spans[0]
        stands_out = has_figures or (span.bold > last.is_bold and step > 1.8)
        is_heading = span.size > (1.15 if stands_out else 1.45) * last.size and step > 1.3
        is_crossing = span.left < second - 3 * span.size and span.right > max(second, last.spans[-1].left) + span.size
        is_units = not has_figures and is_caption(span.text) and span.left > fullest.left
        if is_heading or (is_crossing and not is_units) or at - end > (5 if span.right < second else 30):
            break
        is_next = at == end and step < 1.45 and span.bold <= last.spans[0].bold
        is_in_later_cell = span.left > second - 1 and _lines_up(line, last)
        if is_next and (not has_figures or span.text[0].islower() or is_in_later_cell):
            end = at + 1
    return end


def has_amounts(line: Line) -> bool:
    return any(is_amount(span.text) for span in line.spans[1:])


def _starts_header(lines: list[Line], row: Line, is_apart: bool) -> bool:
    """Return whether the first line, which has no amounts although `row` above it has, is a new table's header."""
    name, *heads = lines[0].spans
    if not is_apart:
        return len(heads) > 1 and all(is_year(span.text) for span in heads)
    if is_amount(name.text) or not any(map(has_amounts, lines)):
        return False
    is_marked = any(span.bold or is_year(span.text) for span in heads)
    is_narrower = len(lines[0].spans) == len(lines[1].spans) < len(row.spans) - 1 and has_amounts(lines[1])
    return is_marked or is_narrower or len(heads) > 1 or name.left > row.left + 10 * name.size


def _lines_up(line: Line, other: Line) -> bool:
    few, many = sorted((line.spans, other.spans), key=len)
    hits = [sum(span.left < each.right + 2 and each.left < span.right + 2 for each in many) for span in few[1:] or few]
    return hits.count(1) * 2 > len(hits)


def _is_table(lines: list[Line]) -> bool:
    rows = [line for line in lines if len(line.spans) > 1]
    if len(rows) == 1:
        return True
    # Prose with wide gaps in it has no clear strip down the page.
    columns = columns_of(rows)
    crossing = sum(len(overlapped(span, columns)) > 1 for line in rows for span in line.spans)
    return len(columns) > 1 and (crossing <= len(rows) or any(map(has_amounts, rows)))


def _table_start(lines: list[Line], first: int, end: int, earliest: int) -> int:
    """Return the index of the table's first line.

    Lines just above `first` belong to the table if they do not stand over its first column, since they are the upper
    levels of its header.
    """
    left = min(line.left for line in lines[first:end])
    edge = min((line.spans[0].right for line in lines[first:end] if line.left < left + 1), default=left)
    middle = (left + max(line.right for line in lines[first:end])) / 2
    start = first
    while start > earliest and first - start < 5:
        line = lines[start - 1]
        is_title = abs((line.left + line.right) / 2 - middle) < 2 * line.size
        is_title |= line.size > 1.25 * lines[first].size and line.size > 1.25 * lines[end - 1].size
        if line.left < edge or is_title or lines[start].baseline - line.baseline > 2.3 * line.size:
            break
        start -= 1
    return start
