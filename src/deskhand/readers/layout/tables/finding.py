"""Finds tables among a page's lines by how their text lines up, whether or not rules are drawn."""

from collections.abc import Iterator
from heapq import nlargest

from deskhand.readers.captions import is_caption
from deskhand.readers.layout.page import Frame, Line
from deskhand.readers.layout.tables.cells import (
    figures_apart,
    has_amounts,
    is_amount,
    is_form_line,
    is_year,
    with_cells,
)
from deskhand.readers.layout.tables.close_cells import cells_apart, heads_apart
from deskhand.readers.layout.tables.columns import columns_of, overlapped
from deskhand.readers.layout.tables.side_by_side import sides_of


def tables_and_prose(lines: list[Line], frame: Frame) -> Iterator[tuple[bool, list[Line]]]:
    """Split the lines into tables and prose. Yield whether each stretch is a table, and its lines."""
    lines = [with_cells(figures_apart(line, frame)) for line in lines]
    for at in reversed(range(len(lines) - 1)):
        if len(lines[at].spans) == 1:
            lines[at] = _as_heads(lines[at], lines[at + 1 : at + 7], frame)
    done = at = 0
    while at < len(lines):
        if len(lines[at].spans) < 2:
            at += 1
            continue
        end = _table_end(lines, at)
        if _is_table(lines[at:end]):
            columns = columns_of(nlargest(8, filter(has_amounts, lines[at:end]), lambda line: len(line.spans)))
            lines[at:end] = [cells_apart(line, columns, frame) for line in lines[at:end]]
            start = _table_start(lines, at, end, done, frame)
            if done < start:
                yield False, lines[done:start]
            if sides := sides_of(lines[start:end], frame):
                yield from (part for side in sides for part in tables_and_prose(side, frame))
            else:
                yield True, lines[start:end]
            done = end
        at = end
    if done < len(lines):
        yield False, lines[done:]


def _as_heads(line: Line, below: list[Line], frame: Frame) -> Line:
    """Return the line cut into heads, if it only looks like prose because those stand close together."""
    rows = [each for each in below if len(each.spans) > 2]
    if len(rows) < 2 or rows[0].baseline - line.baseline > 5 * line.size or line.text.endswith((".", ":")):
        return line
    if line.right < rows[0].spans[-1].left - 3 * line.size or not any(map(has_amounts, rows)):
        return line
    columns = columns_of(rows)
    heads = cells_apart(line, columns, frame)
    if line.left > columns[0].right:
        [heads] = heads_apart([heads], columns, frame)
    elif 2 * sum(span.text[0].islower() for span in heads.spans) >= len(heads.spans):
        return line  # It is justified prose, which starts at the margin.
    return heads if len(heads.spans) >= 0.7 * (len(columns) - 1) else line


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
            # Heads that start far to the right of this line are the upper levels of its header.
            are_heads = (
                not has_figures and at - start < 5 and min(each.left for each in lines[start:at]) > line.spans[0].right
            )
            is_apart = (step > 2.2 or at > end) and not are_heads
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
    if len(rows) == 1 or sum(map(has_amounts, rows[:4])) > 1:
        return True
    # Prose with wide gaps in it has no clear strip down the page.
    columns = columns_of(rows)
    crossing = sum(len(overlapped(span, columns)) > 1 for line in rows for span in line.spans)
    return len(columns) > 1 and (crossing <= len(rows) or any(map(has_amounts, rows)))


def _table_start(lines: list[Line], first: int, end: int, earliest: int, frame: Frame) -> int:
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
        is_title &= not any(
            0 < rule.top - line.baseline < line.size
            and edge < rule.left < line.left - line.size < line.right < rule.right
            for rule in frame.horizontals
        )  # A rule under some of the columns shows that the line heads those.
        is_title |= line.size > 1.25 * lines[first].size and line.size > 1.25 * lines[end - 1].size
        is_title |= len(line.text) > 40 and line.text.endswith((":", "."))
        if line.left < edge or is_title or lines[start].baseline - line.baseline > 2.3 * line.size:
            break
        start -= 1
    # The last line of a wrapped title may stand over the columns too.
    if earliest < start < first:
        above, line = lines[start - 1 : start + 1]
        is_wrapped = above.right - above.left > middle - left and line.baseline - above.baseline < 1.4 * line.size
        start += is_wrapped and above.size == line.size and line.left < left + 8 * line.size
    return start
